// What an empty library shows in place of everything else.

import { $, h, render } from "../core/dom.js";
import { drawOn } from "../core/events.js";
import { count, lastName } from "../core/format.js";
import { library } from "../core/library.js";
import { button, icon } from "../core/widgets.js";
import { addFolder, problemList } from "./folders.js";
import { startScan } from "./scanning.js";

function drawWelcome() {
  const { failed, folders, failures } = library;
  const outcome = failed
    ? `${count(failed, "file")} failed:`
    : `${folders.map(lastName).join(", ")} has no sound files.`;
  return h(
    "div",
    h("img", { src: "/static/icon.svg", alt: "", width: 56, height: 56 }),
    h("h2", "Where are your sounds?"),
    h(
      "p",
      "Timbrary listens to a folder of samples, says what each one is, finds those that sound alike, and learns your own classes.",
    ),
    h(
      "div.actions",
      button([icon("folder"), "Choose a folder"], addFolder, { class: "primary" }),
      button("Try the demo sounds", () => startScan("scan/demo")),
    ),
    h(
      "p.small",
      "WAV, AIFF, FLAC, Ogg, MP3, CAF and M4A. Your files are only read, and nothing leaves this computer.",
    ),
    folders.length > 0 &&
      h("p.problem", { role: "alert" }, `Nothing could be added yet. ${outcome}`),
    failed > 0 && problemList(failures),
  );
}

drawOn("library scan", () => {
  const isEmpty = !library.files && !library.scan.is_running;
  document.body.classList.toggle("empty", isEmpty);
  $("#welcome").hidden = !isEmpty;
  render($("#welcome"), isEmpty && drawWelcome());
});
