// Dialogs that make and change taxonomies and their classes.

import { go, state } from "../core/address.js";
import { post, Refusal } from "../core/api.js";
import { openDialog } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { checkLibrary, library, showTaxonomy, taxonomy } from "../core/library.js";
import { tell } from "../core/notices.js";
import { field, textBox } from "../core/widgets.js";
import { tellChange } from "./labels.js";

const folded = (name) => name.trim().replace(/\s+/g, " ").normalize("NFKC").toLowerCase();
const split = (text) => text.split(",").filter((name) => name.trim());
const namesField = (required) =>
  field(
    "Classes",
    textBox("classes", { placeholder: "kick, snare, hat", required }),
    "With commas between. The first nine get the keys 1 to 9, and drum/kick puts kick under drum.",
  );

export function newTaxonomy() {
  const content = [
    h("p", "A taxonomy is your own way of sorting sounds. Label a few, and it sorts the rest."),
    field("Name", textBox("name", { placeholder: "drums", required: true, maxlength: 255 })),
    namesField(false),
  ];
  const act = async ({ name, classes }) => {
    if (library.taxonomies.some((each) => folded(each.name) === folded(name))) {
      throw new Refusal(`There is already a taxonomy called ${name}.`);
    }
    const made = await post("classes/add", { taxonomy: name, classes: split(classes) });
    await checkLibrary();
    const names = library.taxonomies.map((each) => each.name); // it may have an older spelling
    showTaxonomy(names.find((each) => folded(each) === folded(made.taxonomy)) ?? made.taxonomy);
    tell("Now pick a sound, and press its class's number.");
  };
  openDialog("New taxonomy", content, { verb: "Create", act });
}

export function addClasses() {
  const act = async ({ classes }) => {
    await post("classes/add", { taxonomy: state.taxonomy, classes: split(classes) });
    await checkLibrary();
  };
  openDialog(`Add to ${state.taxonomy}`, namesField(true), { verb: "Add", act });
}

async function change(action, parts, text) {
  await tellChange(text, await post(`classes/${action}`, { taxonomy: state.taxonomy, ...parts }));
  go({ label: null }, { replace: true });
}

export function editClass(old) {
  const others = taxonomy().classes.filter(({ name }) => name !== old);
  const act = ({ name }) =>
    others.some((each) => folded(each.name) === folded(name))
      ? change("merge", { old, new: name }, `Merged ${old} into ${name}.`)
      : change("rename", { old, new: name }, `Renamed ${old} to ${name}.`);
  const remove = () => change("remove", { classes: [old] }, `Removed ${old} and its labels.`);
  const name = textBox("name", { value: old, required: true, maxlength: 255 });
  openDialog(`The class ${old}`, field("Name", name, "Another class's name merges the two."), {
    verb: "Rename",
    act,
    others: [["Remove class", remove]],
  });
  name.select();
}

export function removeTaxonomy() {
  const { name, classes } = taxonomy();
  const labels = classes.reduce((sum, each) => sum + each.labels, 0);
  const text = `Its ${count(labels, "label")} and its model go with it. No file is touched.`;
  openDialog(`Remove ${name}?`, h("p", text), {
    verb: "Remove",
    act: () => change("remove", { classes: null }, `Removed ${name}.`),
  });
}
