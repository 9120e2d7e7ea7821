// Every shortcut, declared once for both the keyboard and the sheet that lists them.

import { go, isLike, state, TABS, UNLIKE } from "./core/address.js";
import { Refusal } from "./core/api.js";
import { openDialog } from "./core/dialogs.js";
import { $, h } from "./core/dom.js";
import { library } from "./core/library.js";
import { rowsInSight, visit } from "./list/list.js";
import { idsBetween, inTurn, results, select, stepped } from "./list/results.js";
import { drawSoon, zoom } from "./map/map.js";
import { step } from "./map/pointing.js";
import { isPlaying, play, player, position, stop, toggle } from "./sound/player.js";
import { chooseFile, findLike, record } from "./sound/similar.js";
import { copyPath, exportSounds, reveal } from "./sound/taking.js";
import { newTaxonomy } from "./teach/classes.js";
import { chooseLabel, KEYS, label, labelByKey, undo } from "./teach/labels.js";
import { confirm, skip } from "./teach/review.js";

const withCurrent = (act) => () =>
  inTurn(() => {
    if (!results.current) throw new Refusal("Choose a sound first.");
    Promise.resolve(act(results.current)); // not awaited, or the next key would wait for its end
  });

export function focusResults() {
  const target = $({ map: "#plot", model: "#model" }[state.tab] ?? "#list");
  target.focus();
  // It may be hidden still, and then a button must not keep Enter for itself.
  if (document.activeElement !== target) document.activeElement.blur();
}

export function showTab(tab) {
  go({ tab });
  focusResults();
}

function move(event, findPlace, direction) {
  focusResults();
  if (state.tab !== "map") return visit(findPlace, { extend: event.shiftKey });
  if (direction) return step(...direction).then(drawSoon);
  if (event.key === "Home") zoom(0);
}

function sideways(event) {
  const sign = event.key === "ArrowRight" ? 1 : -1;
  if (state.tab === "map") return move(event, null, [sign, 0]);
  if (state.tab === "review" && sign > 0) return inTurn(() => {}).then(skip);
  return withCurrent((row) =>
    play(row, sign > 0 ? (isPlaying(row) ? position() : 0) + row.duration / 10 : null),
  )();
}

function vertically(event) {
  const sign = event.key.endsWith("Down") ? 1 : -1;
  if (event.key.startsWith("Page")) return move(event, () => stepped(sign * rowsInSight()));
  return move(event, () => stepped(sign), [0, sign]);
}

function back() {
  if (results.selected.size) select([]);
  else if (isLike()) go(UNLIKE);
  else stop();
}

const turnTab = ({ key }) =>
  showTab(TABS.at((TABS.indexOf(state.tab) + (key === "]" ? 1 : -1)) % TABS.length));

// How it is written, what it does, the keys, and the action. "^" stands for Ctrl or ⌘.
const SHORTCUTS = {
  Listen: [
    ["↑ ↓", "Move and play; with Shift, select", "ArrowUp ArrowDown PageUp PageDown", vertically],
    [
      "Home End",
      "First or last sound",
      "Home End",
      (event) => move(event, () => (event.key === "End" ? Infinity : 0)),
    ],
    [
      "Space",
      "Play or stop",
      "Space",
      (event) => (player.voice ? stop() : withCurrent(toggle)(event)),
    ],
    ["← →", "Play again, or skip ahead", "ArrowLeft ArrowRight", sideways],
    ["Ctrl A", "Select all results", "^a", () => inTurn(async () => select(await idsBetween(0)))],
    ["Esc", "Deselect, or stop comparing", "Escape", back],
  ],
  Find: [
    ["/", "Search", "/", () => $("#query").select()],
    ["S", "Sounds like this one", "s", withCurrent(findLike)],
    ["O", "Sounds like a file", "o", chooseFile],
    ["R", "Sounds like a recording", "r", record],
    ["[ ]", "Previous or next view", "[ ]", turnTab],
    ["+ −", "Zoom the map", "+ = -", ({ key }) => zoom(key === "-" ? -1 : 1)],
  ],
  Teach: [
    ["1 … 9", "Label with that class", KEYS.join(" "), ({ key }) => labelByKey(key)],
    ["0", "Take the label away", "0", () => label(null)],
    ["L", "Label with any class", "l", chooseLabel],
    [
      "Enter",
      "In the review, confirm",
      "Enter",
      () => (state.tab === "review" ? confirm() : withCurrent(play)()),
    ],
    ["Z", "Undo", "z ^z", () => undo()],
    ["T", "New taxonomy", "t", newTaxonomy],
  ],
  "Take away": [
    ["C", "Copy the path", "c", withCurrent(copyPath)],
    ["F", "Show in the file manager", "f", withCurrent(reveal)],
    ["E", "Export the selection or results", "e", exportSounds],
    ["?", "This sheet", "?", showShortcuts],
  ],
};
const SEARCHES = [
  ["kick dark", "In names, folders, tags, classes and character"],
  ["-808", "Without that word"],
  ["duration:<0.5", "Any descriptor's range, such as centroid:2k..5k"],
  ["pitch:C2..C3", "Between two notes"],
  ["sounds:drum", "In a class of any taxonomy"],
  ["is:loop", "Or is:one-shot, is:offline"],
  ["sort:-centroid", "Ordered by any descriptor"],
];
const ACTIONS = new Map(
  Object.values(SHORTCUTS)
    .flat()
    .flatMap(([, , keys, act]) => keys.split(" ").map((key) => [key, act])),
);

export function showShortcuts() {
  const group = (title, lines, mark) =>
    h(
      "section",
      h("h3", title),
      h(
        "dl",
        lines.map(([keys, meaning]) => [h("dt", mark(keys)), h("dd", meaning)]),
      ),
    );
  const caps = (keys) => keys.split(" ").map((key) => (key === "…" ? key : h("kbd", key)));
  const groups = Object.entries(SHORTCUTS).map(([title, lines]) => group(title, lines, caps));
  const searches = group("Search", SEARCHES, (query) => h("code", query));
  openDialog("Shortcuts", h("div.sheet", groups, searches), { wide: true });
}

function nameOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  // Where digits need Shift, as in France, the bare key works too.
  const digit = /^Digit/.test(code) && !shiftKey && !ACTIONS.has(key) ? code.at(-1) : key;
  const name = key === " " ? "Space" : key.length === 1 ? digit.toLowerCase() : key;
  if (ctrlKey && altKey) return key; // AltGr, which some keyboards need for [ and ]
  if (altKey) return "[]".includes(key) ? key : null;
  return ctrlKey || metaKey ? `^${name}` : name;
}

addEventListener("keydown", (event) => {
  const [name, { target }] = [nameOf(event), event];
  if ($("dialog") || event.isComposing || (!library.files && name !== "?")) return;
  if (target.id === "query") {
    if (!["ArrowDown", "Enter", "Escape"].includes(name)) return;
    event.preventDefault();
    return name === "Escape" ? focusResults() : move(event, () => 0, [0, 1]);
  }
  const isMove = /^(Arrow|Page|Home|End)/.test(name);
  const isPress = name === "Space" || name === "Enter";
  if (target.matches("select, input") && (isMove || isPress)) return;
  if ((target.matches("button") && isPress) || (state.tab === "model" && isMove)) return;
  if (!ACTIONS.has(name) || (name === "^z" && event.shiftKey)) return;
  event.preventDefault();
  if (isMove || !event.repeat) ACTIONS.get(name)(event);
});
