// The spectrogram, and the curves below it on the same axis of time.

import { fromBase64 } from "../core/api.js";
import { h } from "../core/dom.js";
import { quantity } from "../core/format.js";
import { play } from "./player.js";
import { timeline } from "./waveform.js";

const SHADES = [
  [8, 10, 16],
  [24, 30, 72],
  [20, 104, 122],
  [60, 190, 150],
  [236, 226, 110],
  [255, 255, 240],
];
const MARKS = [100, 1000, 10000]; // Hz

export function paintSpectrogram(canvas, { levels, columns }) {
  const values = fromBase64(levels);
  const image = new ImageData(columns, values.length / columns);
  values.forEach((value, n) => {
    const place = (value / 256) ** 1.3 * (SHADES.length - 1);
    const [low, high, share] = [SHADES[place | 0], SHADES[(place | 0) + 1], place % 1];
    for (let c = 0; c < 3; c++) image.data[4 * n + c] = low[c] + share * (high[c] - low[c]);
    image.data[4 * n + 3] = 255;
  });
  canvas.getContext("2d").putImageData(image, 0, 0);
}

export function spectrogram(row, { start, stop, lowest, highest, columns, levels }) {
  const height = Math.floor(atob(levels).length / columns);
  const mark = (hertz) => {
    const share = Math.log(hertz / lowest) / Math.log(highest / lowest);
    return h("span", { style: { bottom: `${100 * share}%` } }, quantity(hertz, "Hz"));
  };
  const canvas = h("canvas", { width: columns, height, role: "img", "aria-label": "Spectrogram" });
  return [
    timeline(
      "div.spectrogram",
      row,
      [start, stop],
      (_, at) => play(row, at),
      canvas,
      MARKS.map(mark),
    ),
    h(
      "div.axis",
      h("span", quantity(start < 0.001 ? 0 : start, "s")),
      h("span", quantity(stop, "s")),
    ),
  ];
}

const inDecibels = ({ meaning, values }) => ({
  meaning,
  unit: "dB",
  values: values.map((value) => (value > 0 ? 10 * Math.log10(value) : null)),
});

export function curve(title, { start, stop, times }, track) {
  const { unit, meaning, values } = track.unit === "FS²" ? inDecibels(track) : track;
  const known = values.filter((value) => value != null);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  // A steady value should look steady, and not fill the height with its last digits.
  const range = Math.max(most - least, 0.1 * Math.abs(most)) || 1;
  const steps = values.map((value, n) => {
    if (value == null) return "";
    const x = (100 * (times[n] - start)) / (stop - start);
    const point = `${x.toFixed(2)},${(50 - (84 * (value - (least + most) / 2)) / range).toFixed(1)}`;
    return values[n - 1] == null ? `M${point}h0` : `L${point}`;
  });
  const ends = new Set([quantity(least, unit), quantity(most, unit)]);
  const span = known.length ? [...ends].join(" to ") : "none found";
  return h(
    "figure.curve",
    { title: meaning },
    h("figcaption", title, h("span.dim", span)),
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": meaning },
      h("path", { d: steps.join("") }),
    ),
  );
}
