import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { timeLeft, whole } from "../core/format.js";
import { checkLibrary, library } from "../core/library.js";
import { button } from "../core/widgets.js";

export async function startScan(path, folders) {
  library.scan = await post(path, folders && { folders });
  await checkLibrary();
}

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
