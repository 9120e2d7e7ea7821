// The library's folders: adding and forgetting them, and the files that failed.

import { post } from "../core/api.js";
import { openDialog } from "../core/dialogs.js";
import { h, render } from "../core/dom.js";
import { drawOn, on } from "../core/events.js";
import { count, lastName, whole } from "../core/format.js";
import { checkLibrary, library } from "../core/library.js";
import { tell } from "../core/notices.js";
import { button, icon } from "../core/widgets.js";
import { folderChooser } from "./chooser.js";
import { scanProgress, startScan } from "./scanning.js";

const holdings = h("div");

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

drawOn("library scan", () => {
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
