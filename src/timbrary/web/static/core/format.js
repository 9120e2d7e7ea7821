const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const whole = (amount) => amount.toLocaleString("en");
export const count = (amount, noun) => `${whole(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const lastName = (path) => path.split(/[\\/]/).findLast(Boolean) ?? path;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export function quantity(value, unit) {
  if (value == null) return "–";
  const size = Math.abs(value);
  if (unit === "Hz" && size >= 999.5) return `${digits.format(value / 1000)} kHz`;
  if (unit === "s" && size < 0.9995) return `${digits.format(value * 1000)} ms`;
  const number = size && size < 1e-3 ? value.toExponential(1) : digits.format(value);
  return `${number} ${unit}`.trim();
}

export function length(seconds) {
  if (seconds < 59.95) return `${seconds.toFixed(seconds < 9.995 ? 2 : 1)} s`;
  const rounded = Math.round(seconds);
  return `${Math.floor(rounded / 60)}:${String(rounded % 60).padStart(2, "0")}`;
}

export function timeLeft(seconds) {
  if (seconds < 90) return `about ${5 * Math.ceil(seconds / 5)} s left`;
  if (seconds < 5400) return `about ${Math.round(seconds / 60)} min left`;
  return `about ${(seconds / 3600).toFixed(1)} hours left`;
}

export const ASPECTS = {
  spectrum: "tone colour",
  envelope: "shape over time",
  pitch: "pitch",
  texture: "texture",
};
