// The list. Only the rows in sight exist.

import { go, isLike, state } from "../core/address.js";
import { colourOf } from "../core/colours.js";
import { $, h, render } from "../core/dom.js";
import { drawOn, on, oneAtATime, pause } from "../core/events.js";
import { length, percent } from "../core/format.js";
import { button, icon, iconButton } from "../core/widgets.js";
import { play, prefetch } from "../sound/player.js";
import { findLike } from "../sound/similar.js";
import { dragOut } from "../sound/taking.js";
import { waveform } from "../sound/waveform.js";
import {
  inTurn,
  isListed,
  load,
  moveTo,
  results,
  rowAt,
  select,
  setCurrent,
  targets,
} from "./results.js";

const [ROW, HEADING] = [32, 30];
const TALLEST = 8e6; // browsers cut off a taller element, so a longer list scrolls faster
const TYPING_PAUSE_MILLISECONDS = 200;
const COLUMNS = {
  name: "Name",
  class: "Class",
  confidence: "Sure",
  note: "Note",
  length: "Length",
};
const list = $("#list");

export const rowsInSight = () => Math.floor((list.clientHeight - HEADING) / ROW);

/** How many pixels of rows pass for each one scrolled. */
function gearing() {
  const [full, room] = [results.total * ROW, list.clientHeight - HEADING];
  return full > TALLEST ? (full - room) / (TALLEST - room) : 1;
}

/** Moves to a place and plays what is there. */
export const visit = (findPlace, { extend, start } = {}) =>
  inTurn(async () => {
    const row = await moveTo(findPlace, extend);
    if (row) play(row, start);
    for (const step of [1, -1, 2, rowsInSight()]) prefetch(rowAt(results.place + step));
  });

function click(event, row, place, start) {
  event.stopPropagation();
  list.focus();
  if (!(event.ctrlKey || event.metaKey))
    return visit(() => place, { extend: event.shiftKey, start });
  const chosen = new Set(isListed() || results.selected.size ? targets() : []);
  if (!chosen.delete(row.id)) chosen.add(row.id);
  setCurrent(row, place);
  select(chosen);
}

export function classMark({ label, is_labelled }) {
  const style = { "--colour": colourOf(label) };
  if (is_labelled) {
    return h(
      "span.class.labelled",
      { style, title: "Your label" },
      icon("check"),
      h("span", label),
    );
  }
  const cut = (label?.lastIndexOf("/") ?? 0) + 1;
  const name = label ? [h("span.dim", label.slice(0, cut)), label.slice(cut)] : "unknown";
  return h(
    "span.class",
    { style, class: !label && "dim", title: label ? `Predicted: ${label}` : "Like no known class" },
    h("span.ring"),
    h("span", name),
  );
}

function drawRow(place, top) {
  const row = rowAt(place);
  const settings = { role: "row", "aria-rowindex": place + 2, style: { top: `${top}px` } };
  if (!row) return h("div.row", settings);
  const isCurrent = row.id === results.current?.id;
  const cell = (kind, ...content) => h(`div.${kind}`, { role: "gridcell" }, content);
  const like = (event) => {
    event.stopPropagation();
    findLike(row);
  };
  return h(
    "div.row",
    {
      ...settings,
      id: `file-${row.id}`,
      class: `${isCurrent ? "current" : ""} ${row.offline ? "offline" : ""}`,
      "aria-selected": results.selected.size ? results.selected.has(row.id) : isCurrent,
      draggable: row.offline ? null : "true",
      ondragstart: (event) => dragOut(event, row),
      onpointerdown: () => prefetch(row),
      onclick: (event) => click(event, row, place),
    },
    cell(
      "shape",
      waveform(row, (event, start) => click(event, row, place, start)),
    ),
    cell(
      "name",
      h("span.file", { title: row.path }, row.name),
      row.offline ? h("span.away", "offline") : h("span.folder", row.folder),
      iconButton("similar", "Find similar (S)", like, { tabindex: -1 }),
    ),
    cell("kind", classMark(row)),
    cell("number.dim", row.label && !row.is_labelled && percent(row.confidence)),
    cell("number", row.note ?? (row.kind === "loop" && h("span.dim", "loop"))),
    cell("number.dim", length(row.duration)),
  );
}

function drawHeading([name, title]) {
  const order = { [name]: "ascending", [`-${name}`]: "descending" }[state.sort];
  const next = { ascending: `-${name}`, descending: null }[order];
  const sort = () => go({ sort: order ? next : name });
  const disabled = state.tab === "review";
  return h(
    "div",
    { role: "columnheader", "aria-sort": disabled ? null : order, class: name },
    button(title, sort, { title: `Sort by ${name}`, disabled }),
  );
}

const draw = drawOn("results current selection playing library address colours", () => {
  if ($("#results").hidden) {
    results.scrollTo ??= results.sight[0]; // a hidden element forgets how far it was scrolled
    return;
  }
  const isNearest = isLike() && !state.sort && state.tab !== "review";
  const first = h("div", { role: "columnheader" }, isNearest ? "Nearest first" : "Waveform");
  render(
    $("#columns"),
    h("div.row", { role: "row" }, first, Object.entries(COLUMNS).map(drawHeading)),
  );
  $("#rows").style.height = `${Math.min(TALLEST, results.total * ROW)}px`;
  if (results.scrollTo != null) list.scrollTop = (results.scrollTo * ROW) / gearing();
  results.scrollTo = null;
  const passed = list.scrollTop * gearing();
  const top = Math.floor(passed / ROW);
  results.sight = [top, top + rowsInSight() + 1];
  const rows = [];
  for (let place = top; place <= Math.min(results.sight[1], results.total - 1); place++) {
    rows.push(drawRow(place, list.scrollTop + place * ROW - passed));
  }
  render($("#rows"), rows);
  list.ariaRowCount = results.total + 1;
  list.setAttribute("aria-activedescendant", isListed() ? `file-${results.current.id}` : "");
  load();
});

// Once typing pauses, the first result is the likeliest to be played.
on(
  "loaded",
  oneAtATime(async () => {
    await pause(TYPING_PAUSE_MILLISECONDS);
    prefetch(rowAt(0));
  }),
);
on("moved", () => {
  const [top, passed] = [results.place * ROW, list.scrollTop * gearing()];
  const lowest = top + ROW - (list.clientHeight - HEADING);
  list.scrollTop = Math.min(top, Math.max(lowest, passed)) / gearing();
});
list.addEventListener("scroll", draw);
new ResizeObserver(draw).observe(list);
