import { isFiltered, isLike, view } from "../core/address.js";
import { post, Refusal } from "../core/api.js";
import { openDialog } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { taxonomy } from "../core/library.js";
import { button, textBox } from "../core/widgets.js";
import { tellChange } from "./labels.js";

const stem = (name) => name.split("/").at(-1).toLowerCase().replace(/s$/, "");

export async function seedFromFolders() {
  const among = view();
  const names = await post("folder-names", { view: among });
  // "Kicks" is ticked already if there is a class "kick".
  const classes = new Map(taxonomy().classes.map(({ name }) => [stem(name), name]));
  const line = ({ value, files }, n) => {
    const known = classes.get(stem(value));
    const tick = h("input", { type: "checkbox", name: `use ${n}`, checked: Boolean(known) });
    const oninput = () => {
      tick.checked = true;
    };
    return h(
      "li",
      h("label", tick, h("span", value)),
      h("span.dim", count(files, "file")),
      textBox(`class ${n}`, { value: known ?? value, "aria-label": `Class for ${value}`, oninput }),
    );
  };
  const scope = isFiltered() || isLike() ? "among the current results" : "in the library";
  const list = h("ul.seeds.scrolling", names.map(line));
  const tickAll = (text, checked) => {
    const tick = () => {
      for (const box of list.querySelectorAll("[type=checkbox]")) box.checked = checked;
    };
    return button(text, tick, { class: "link" });
  };
  const content = [
    h(
      "p",
      `Tick the folders ${scope} whose names say what is in them, and name each one's class. `,
      "The innermost ticked folder decides, and labels that you have given stay.",
    ),
    list,
    h("div.actions", tickAll("Tick all", true), tickAll("Tick none", false)),
  ];
  const act = async (fields) => {
    const ticked = names.flatMap(({ value }, n) =>
      fields[`use ${n}`] ? [[value, fields[`class ${n}`]]] : [],
    );
    if (!ticked.length) throw new Refusal("Tick at least one folder.");
    const change = await post("seed", { view: among, classes: Object.fromEntries(ticked) });
    if (!change.sounds) throw new Refusal("The sounds in those folders all have labels already.");
    await tellChange(`Labelled ${count(change.sounds, "sound")} by their folders.`, change);
  };
  openDialog("Labels from folder names", content, { verb: "Label", act, wide: true });
}
