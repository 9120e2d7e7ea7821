// The library's folders: the first run, adding, scanning, forgetting, and the files that failed.

import { post } from "../core/api.js";
import { openDialog } from "../core/dialogs.js";
import { $, h, render } from "../core/dom.js";
import { drawOn, on } from "../core/events.js";
import { count, lastName, timeLeft, whole } from "../core/format.js";
import { checkLibrary, library } from "../core/library.js";
import { tell } from "../core/notices.js";
import { button, icon } from "../core/widgets.js";
import { folderChooser } from "./chooser.js";

const holdings = h("div");

async function startScan(path, folders) {
  library.scan = await post(path, folders && { folders });
  await checkLibrary();
}

export function addFolder() {
  const act = async ({ folder }) => {
    await startScan("scan", [folder]);
    localStorage.soundFolder = folder;
  };
  const note = h(
    "p.dim",
    "The folders inside it are included. Your files are only read, never changed.",
  );
  openDialog("Add a folder of sounds", [folderChooser("Folder", "soundFolder"), note], {
    verb: "Add this folder",
    act,
    wide: true,
  });
}

function forget(title, text, what) {
  const act = async () => {
    tell(`Forgot ${count(await post("forget", what), "file")}.`);
    await checkLibrary();
  };
  openDialog(title, h("p", `${text} Nothing is deleted, and your labels are kept.`), {
    verb: "Forget",
    act,
  });
}

export const problemList = (problems) =>
  h(
    "ul.problems.scrolling",
    { tabindex: 0, "aria-label": "Files and reasons" },
    problems.map(({ path, reason }) =>
      h("li", h("strong", lastName(path)), ` ${reason}`, h("p.small.dim", path)),
    ),
  );

export function scanProgress() {
  const { is_running, done, total, seconds_left } = library.scan;
  if (!is_running) return null;
  const isAnalysing = done < total;
  const left = seconds_left == null ? "" : `, ${timeLeft(seconds_left)}`;
  const text = isAnalysing
    ? `Analysed ${whole(done)} of ${whole(total)}${left}`
    : total
      ? "Sorting the new sounds…"
      : "Looking for sounds…";
  return h(
    "div.scan",
    h("progress", { "aria-label": "Scan", max: total || 1, value: isAnalysing && done }),
    h("span", text),
    button("Stop", () => post("scan/stop"), { class: "link" }),
  );
}

function drawHoldings() {
  const { files, offline, failed, failures, folders, scan } = library;
  const folder = (path) =>
    h(
      "li",
      icon("folder"),
      h("span.text", { title: path }, path),
      button(
        "Forget",
        () =>
          forget(`Forget ${lastName(path)}?`, "Its sounds leave the library.", { folders: [path] }),
        {
          class: "link",
          "aria-label": `Forget ${path}`,
        },
      ),
    );
  const forgetOffline = () =>
    forget("Forget the offline files?", "They leave the library.", { offline: true });
  return [
    h("p", `${count(files, "sound")} in ${count(folders.length, "folder")}.`),
    h("ul.folders", folders.map(folder)),
    h(
      "div.actions",
      button([icon("add"), "Add a folder"], addFolder, { class: "primary" }),
      button("Rescan", () => startScan("scan", []), {
        title: "Find new, changed and moved files",
        disabled: scan.is_running || !folders.length,
      }),
      scanProgress(),
    ),
    offline > 0 && [
      h("h3", `${count(offline, "file")} offline`),
      h(
        "p",
        "Their folder was away at the last scan. Rescan when it is back, or ",
        button("forget them", forgetOffline, { class: "link" }),
        ".",
      ),
    ],
    failed > 0 && [
      h(
        "h3",
        `${count(failed, "file")} failed`,
        failed > failures.length && `; these are the first ${whole(failures.length)}`,
      ),
      problemList(failures),
    ],
  ];
}

export function showLibrary() {
  render(holdings, drawHoldings());
  openDialog("Library", holdings, { wide: true });
}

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
  if (holdings.isConnected) render(holdings, drawHoldings());
});

on("scanned", () => {
  const { error, counts } = library.scan;
  if (!counts)
    return tell(error ?? "Stopped. A rescan goes on from there.", { isProblem: Boolean(error) });
  const parts = Object.entries(counts).filter(([what, files]) => files || what === "analysed");
  const text = parts.map(([what, files]) => `${whole(files)} ${what}`).join(", ");
  tell(`Scan finished: ${text}.`, { action: counts.failed ? ["See why", showLibrary] : null });
});
