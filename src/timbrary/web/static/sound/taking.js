// Take sounds away: by dragging, by their paths, or as an export.

import { state } from "../core/address.js";
import { post, Refusal, token } from "../core/api.js";
import { openDialog } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { count, whole } from "../core/format.js";
import { tell } from "../core/notices.js";
import { field, textBox } from "../core/widgets.js";
import { folderChooser } from "../keep/chooser.js";
import { problemList } from "../keep/folders.js";
import { results } from "../list/results.js";

const FORMS = {
  copies: "Copies, in a folder for each class",
  links: "Links, in a folder for each class",
  ".m3u8": "A playlist (.m3u8)",
  ".csv": "A table (.csv)",
};

export function dragOut({ dataTransfer }, row) {
  const original = `${location.origin}/api/files/${row.id}/original?token=${token}`;
  const name = row.name.replaceAll(":", "_");
  dataTransfer.effectAllowed = "copy"; // a file manager may never move the original
  dataTransfer.setData("DownloadURL", `application/octet-stream:${name}:${original}`);
  dataTransfer.setData("text/uri-list", row.uri);
  dataTransfer.setData("text/plain", row.path);
}

export const reveal = (row) => post(`files/${row.id}/reveal`);

export async function copyPath(row) {
  await navigator.clipboard.writeText(row.path).catch(() => {
    throw new Refusal("The browser did not allow copying.");
  });
  tell("Copied the path.");
}

/** The selection, or else all the results. */
export function exportSounds() {
  const only = [...results.selected];
  const view = only.length ? { taxonomy: state.taxonomy, only } : results.view;
  const amount = count(only.length || results.total, only.length ? "selected sound" : "sound");
  const forms = Object.entries(FORMS).map(([value, text]) => h("option", { value }, text));
  const content = [
    h(
      "div.pair",
      field("As", h("select", { name: "form" }, forms)),
      field("Called", textBox("name", { value: "Timbrary export", required: true })),
    ),
    folderChooser("In the folder", "exportFolder"),
  ];
  const act = async ({ form, name, folder }) => {
    const suffix = form.startsWith(".") && !name.toLowerCase().endsWith(form) ? form : "";
    const done = await post("export", {
      view,
      to: `${folder}/${name}${suffix}`,
      link: form === "links",
    });
    localStorage.exportFolder = folder;
    const present = done.present ? ` ${whole(done.present)} were there already.` : "";
    const summary = `Exported ${count(done.exported, "sound")} to ${done.destination}.${present}`;
    if (!done.failed) return tell(summary);
    const left = h("h3", `${count(done.failed, "file")} left out`);
    openDialog("Export", [h("p", summary), left, problemList(done.failures)], { wide: true });
  };
  openDialog(`Export ${amount}`, content, { verb: "Export", act, wide: true });
}
