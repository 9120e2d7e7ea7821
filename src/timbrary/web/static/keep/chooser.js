import { post, Refusal } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { count, lastName } from "../core/format.js";
import { button, field, icon, iconButton, textBox } from "../core/widgets.js";

/** A form's field "folder", to type in or to walk to. It starts where `memory` last left it. */
export function folderChooser(title, memory) {
  const path = textBox("folder", { required: true, oninput: () => show(path.value, true) });
  const body = h("div.chooser");
  let latest = 0;

  const entry = (folder) =>
    button([icon("folder"), h("span.text", lastName(folder))], () => show(folder), {
      class: "facet",
      title: folder,
    });

  async function show(wanted, isTyped) {
    const [turn, before] = [++latest, path.value];
    if (isTyped && !/^([/\\]|~$|~[/\\]|[a-z]:[/\\])/i.test(wanted)) return;
    const found = await post("folders", { path: wanted }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (turn !== latest || !found) return;
    if (!isTyped && path.value === before) {
      path.value = found.path;
      if (document.activeElement === path) path.select(); // so that typing replaces it
    }
    const summary = `${count(found.folders.length, "folder")} and ${count(found.sounds, "sound")} here`;
    const hadFocus = body.contains(document.activeElement);
    render(
      body,
      h("div.places", { role: "group", "aria-label": "Places" }, found.places.map(entry)),
      h(
        "div.inside",
        h(
          "div.strip",
          iconButton("up", "Up one folder", () => found.parent && show(found.parent)),
          h("span.text.dim", { role: "status" }, found.error ?? summary),
        ),
        h(
          "div.scrolling",
          { role: "group", "aria-label": "Folders inside" },
          found.folders.map(entry),
        ),
      ),
    );
    if (hadFocus && !body.contains(document.activeElement))
      body.querySelector(".inside button").focus();
  }

  show(localStorage[memory] ?? null);
  return [field(title, path), body];
}
