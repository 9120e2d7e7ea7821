// The search box, and the strip that says what else narrows the list.

import {
  go,
  isFiltered,
  isLike,
  state,
  toggleTrait,
  traits,
  UNFILTERED,
  UNLIKE,
} from "../core/address.js";
import { $, h, render } from "../core/dom.js";
import { drawOn, on } from "../core/events.js";
import { count, lastName } from "../core/format.js";
import { library } from "../core/library.js";
import { blank, button, icon } from "../core/widgets.js";
import { likeStrip } from "../sound/similar.js";
import { results } from "./results.js";
import { SOURCES } from "./sidebar.js";

const SAME_SEARCH_MILLISECONDS = 2500; // so that Back does not go letter by letter
const box = $("#query");
let [typedAt, typedHash] = [0, null];

box.addEventListener("input", () => {
  const replace = location.hash === typedHash && Date.now() - typedAt < SAME_SEARCH_MILLISECONDS;
  go(
    { query: box.value.toWellFormed(), tab: state.tab === "model" ? "list" : state.tab },
    { replace },
  );
  [typedAt, typedHash] = [Date.now(), location.hash];
});

on("address", () => {
  if (box.value.toWellFormed() !== state.query) box.value = state.query;
  document.title = state.query ? `${state.query} – Timbrary` : "Timbrary";
});

const chip = (text, title, remove) =>
  button([h("span", text), icon("close")], remove, {
    class: "chip",
    title,
    "aria-label": `Remove the filter ${text}`,
  });

function drawChips() {
  const chips = [
    state.label && chip(state.label, "Class", () => go({ label: null })),
    state.source && chip(SOURCES[state.source], "Source", () => go({ source: null })),
    state.folder && chip(lastName(state.folder), state.folder, () => go({ folder: null })),
    ...traits().map((trait) => chip(trait, "Character", () => toggleTrait(trait))),
  ].filter(Boolean);
  const clear = button("Clear all", () => go(UNFILTERED), { class: "link" });
  return chips.length > 0 && h("div.strip", chips, clear);
}

function drawEmpty() {
  const reset = (text, changes) => button(text, () => go(changes));
  if (results.mistake && !results.mistake.span) {
    const everything = { ...UNFILTERED, ...UNLIKE, sort: null };
    return blank(
      "That cannot be shown",
      results.mistake.mistake,
      reset("Show all sounds", everything),
    );
  }
  if (results.total !== 0 || state.tab === "review") return null;
  if (library.scan.is_running && !library.files) {
    return blank(
      "Listening to your sounds",
      "They appear here as they are analysed. The very first scan takes a little while to start.",
    );
  }
  if (!isFiltered()) return blank("Nothing to compare with", "Add more sounds to the library.");
  const advice = `None of your ${count(library.files, "sound")} passes every word and filter.`;
  return blank("No sound matches", advice, reset("Clear the search and filters", UNFILTERED));
}

drawOn("address results mistake library scan playing", () => {
  const mistake = results.mistake?.span ? results.mistake.mistake : null;
  box.ariaInvalid = Boolean(mistake);
  render($("#mistake"), mistake);
  const hasResults = state.tab !== "model";
  render($("#filters"), hasResults && [isLike() && likeStrip(), drawChips()]);
  const empty = hasResults && drawEmpty();
  $("#empty").hidden = !empty;
  render($("#empty"), empty);
});
