// What surrounds the results: the tabs and tools above, and the status line below.

import { state, TABS } from "./core/address.js";
import { $, h, render } from "./core/dom.js";
import { drawOn, emit, on } from "./core/events.js";
import { capital, count, whole } from "./core/format.js";
import { isOwn, library, taxonomy } from "./core/library.js";
import { button, icon, iconButton } from "./core/widgets.js";
import { showLibrary } from "./keep/folders.js";
import { scanProgress } from "./keep/scanning.js";
import { focusResults, showShortcuts, showTab } from "./keys.js";
import { results, select } from "./list/results.js";
import { player, setVolume } from "./sound/player.js";
import { chooseFile, microphone, record } from "./sound/similar.js";
import { exportSounds } from "./sound/taking.js";
import { chooseLabel, learning, undo } from "./teach/labels.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const theme = () => localStorage.theme ?? (prefersDark.matches ? "dark" : "light");

function applyTheme() {
  document.documentElement.style.colorScheme = theme();
  emit("colours");
}

function switchTheme() {
  localStorage.theme = theme() === "dark" ? "light" : "dark";
  applyTheme();
}

prefersDark.addEventListener("change", applyTheme);
applyTheme();

on("address library results", () => {
  const hasQueue = state.tab === "review" && results.queue.length > 0;
  $("#results").hidden = !(state.tab === "list" || hasQueue);
  for (const tab of ["map", "review", "model"]) $(`#${tab}`).hidden = state.tab !== tab;
});

drawOn("address microphone colours", () => {
  const tab = (name) =>
    button(capital(name), () => showTab(name), {
      "aria-current": state.tab === name ? "page" : null,
    });
  const oninput = (event) => setVolume(Number(event.target.value));
  const range = { type: "range", max: 1, step: 0.05, value: player.volume, oninput };
  render($("#tabs"), TABS.map(tab));
  render(
    $("#tools"),
    iconButton("sound", "Find sounds like a file (O)", chooseFile, { class: "bare needs-sounds" }),
    iconButton("microphone", "Find sounds like a recording (R)", record, {
      class: "bare needs-sounds",
      "aria-pressed": Boolean(microphone.recorder),
    }),
    h(
      "label.volume.needs-sounds.last",
      icon("volume"),
      h("input", { ...range, "aria-label": "Volume" }),
    ),
    button([icon("folder"), "Library"], showLibrary),
    iconButton("theme", `Use the ${theme() === "dark" ? "light" : "dark"} theme`, switchTheme),
    iconButton("help", "Shortcuts and search help (?)", showShortcuts),
  );
});

drawOn("results selection library scan learning address", () => {
  const { total, selected } = results;
  const { last_change } = taxonomy();
  const link = (content, act, title) => button(content, act, { class: "link", title });
  const some = total === library.files ? "" : `${whole(total ?? 0)} of `;
  render(
    $("footer"),
    h(
      "span",
      { id: "total", role: "status" },
      total != null && some + count(library.files, "sound"),
    ),
    selected.size > 0 && [
      h("strong", `${whole(selected.size)} selected`),
      link([icon("tag"), "Label"], chooseLabel, "Or press a number key"),
      link([icon("close"), "Deselect"], () => select([]), "Esc"),
    ],
    total > 0 &&
      link([icon("export"), "Export"], exportSounds, "The selection, or else all results (E)"),
    last_change && link([icon("undo"), "Undo"], () => undo(), `Undo “${last_change}” (Z)`),
    h("span.last", isOwn() && learning.isBusy && "Learning…"),
    scanProgress(),
    library.offline > 0 && link(`${whole(library.offline)} offline`, showLibrary),
    library.failed > 0 && link(`${whole(library.failed)} failed`, showLibrary),
  );
});

// After a click, Space and the arrows should be for the sounds again, not for what was clicked.
let isPointing = false;
for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(kind, () => (isPointing = kind === "pointerdown"), { capture: true });
}
for (const [kind, controls] of [
  ["click", "button"],
  ["change", "select, [type=range]"],
]) {
  addEventListener(kind, ({ target }) => {
    if (isPointing && target.closest(controls) && !$("dialog")) focusResults();
  });
}
