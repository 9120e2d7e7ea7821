import { h } from "./dom.js";

const ICONS = {
  add: "M8 3v10M3 8h10",
  check: "M3 8.5l3.2 3.2L13 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7v7H6zM10 6V3H3v7h3",
  down: "M4 6l4 4 4-4",
  edit: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  export: "M8 10V2.5M5 5.3l3-3 3 3M3 9v4h10V9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  folder: "M2 3.5h4.2l1.5 1.8H14v7.2H2z",
  help: "M5.7 5.8a2.3 2.3 0 1 1 3.5 2C8.4 8.3 8 8.7 8 9.7M8 12.5v.1",
  less: "M3 8h10",
  microphone: "M6 4a2 2 0 0 1 4 0v3.5a2 2 0 0 1-4 0zM3.5 7.5a4.5 4.5 0 0 0 9 0M8 12v2",
  play: "M5 3l8 5-8 5z",
  remove: "M3 4.5h10M6.5 4.5v-2h3v2M4.3 4.5l.6 9h6.2l.6-9",
  similar: "M2 6c2-3 4-3 6-1s4 2 6-1M2 12c2-3 4-3 6-1s4 2 6-1",
  sound: "M4 2h5l3.5 3.5V14H4zM6.3 9v2M8.3 7.5v5M10.3 9v2",
  stop: "M4 4h8v8H4z",
  tag: "M2.5 2.5h5l6 6-5 5-6-6zM5.5 5.5v.1",
  theme: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6",
  up: "M8 13V3M4 7l4-4 4 4",
  volume: "M2.5 6h2L8 3v10l-3.5-3h-2zM10.7 5.5a3.5 3.5 0 0 1 0 5",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: ICONS[name] }));

export const button = (content, onclick, settings = {}) =>
  h("button", { type: "button", onclick, ...settings }, content);

export const iconButton = (name, title, onclick, settings = {}) =>
  button(icon(name), onclick, { class: "bare", title, "aria-label": title, ...settings });

/** `options` are pairs of a value and its wording. */
export const select = (title, options, chosen, choose) =>
  h(
    "select",
    { "aria-label": title, title, onchange: (event) => choose(event.target.value) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );

export const segments = (title, options, chosen, choose) =>
  h(
    "div.segments",
    { role: "group", "aria-label": title },
    options.map(([value, text]) =>
      button(text, () => choose(value), { "aria-pressed": value === chosen }),
    ),
  );

export const meter = (share, colour = "var(--accent)") =>
  h("span.meter", { style: { "--share": share, "--colour": colour } });

export const field = (title, control, hint) =>
  h("label.field", h("span", title), control, hint && h("small", hint));

export const textBox = (name, settings = {}) =>
  h("input", { name, type: "text", autocomplete: "off", spellcheck: "false", ...settings });

export const blank = (title, text, ...actions) =>
  h("div.blank", h("h2", title), h("p", text), h("div.actions", actions));
