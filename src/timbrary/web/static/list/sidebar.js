// Facets: classes, folders and character, each with how many files it would show.

import { go, state, toggleTrait, traits, view } from "../core/address.js";
import { post } from "../core/api.js";
import { splitFamily, swatch } from "../core/colours.js";
import { $, h, render } from "../core/dom.js";
import { drawOn, emit, on, oneAtATime, pause } from "../core/events.js";
import { count, lastName, whole } from "../core/format.js";
import { isOwn, library, showTaxonomy, taxonomy } from "../core/library.js";
import { button, icon, iconButton, select } from "../core/widgets.js";
import { addFolder } from "../keep/folders.js";
import { addClasses, editClass, newTaxonomy, removeTaxonomy } from "../teach/classes.js";
import { KEYS, label } from "../teach/labels.js";
import { seedFromFolders } from "../teach/seeding.js";

export const SOURCES = { labelled: "Your labels", predicted: "Predicted", unknown: "Unknown" };
const AFTER_THE_LIST_MILLISECONDS = 30;
const NEARLY_ALL = 0.8;
const folded = new Set();
let facets = { classes: [], sources: [], trail: [], folders: [], traits: [] };

on(
  "loaded",
  oneAtATime(async () => {
    await pause(AFTER_THE_LIST_MILLISECONDS);
    const counted = await post("facets", { view: { ...view(), like: null, upload: null } });
    if (!counted.mistake) facets = counted;
    splitFamily(openBranch()?.split("/")[0]);
    emit("facets");
  }),
);

/** The chosen class, or else the family that nearly all of the results belong to. */
function openBranch() {
  const families = facets.classes.filter(({ value }) => !value.includes("/"));
  const all = families.reduce((sum, { files }) => sum + files, 0);
  return state.label ?? families.find(({ files }) => files > NEARLY_ALL * all)?.value;
}

function facet(part, { value, files }, mark, text, depth = 0) {
  const isChosen = state[part] === value;
  const tab = state.tab === "model" ? "list" : state.tab;
  return button(
    [mark, h("span.text", text), h("span.count", whole(files))],
    () => go({ [part]: isChosen ? null : value, tab }),
    {
      class: files || isChosen ? "facet" : "facet dim",
      title: part === "source" ? null : value,
      "aria-pressed": isChosen,
      style: { "--depth": depth },
    },
  );
}

const classTree = () =>
  facets.classes.map((node) => {
    const steps = node.value.split("/");
    const isOpen = `${openBranch()}/`.startsWith(`${steps.slice(0, -1).join("/")}/`);
    const isShown = (steps.length === 1 || isOpen) && (node.files || node.value === state.label);
    return isShown && facet("label", node, swatch(node.value), steps.at(-1), steps.length - 1);
  });

function ownClasses() {
  const { classes } = taxonomy();
  const files = new Map(facets.classes.map(({ value, files }) => [value, files]));
  const leaves = new Set(classes.map(({ name }) => name));
  const parents = facets.classes.filter(({ value }) => !leaves.has(value));
  return [
    classes.map(({ name, labels }, place) =>
      h(
        "div.own",
        button(KEYS[place] ?? icon("tag"), () => label(name), {
          class: "key",
          title: `Label the selection as ${name}; it has ${count(labels, "label")}`,
          "aria-label": `Label as ${name}`,
        }),
        facet("label", { value: name, files: files.get(name) ?? 0 }, swatch(name), name),
        iconButton("edit", `Change the class ${name}`, () => editClass(name)),
      ),
    ),
    parents.map((node) => facet("label", node, swatch(node.value), `all of ${node.value}`)),
    h(
      "div.actions",
      button([icon("add"), "Add class"], addClasses, { class: "link" }),
      button([icon("folder"), "From folders"], seedFromFolders, { class: "link" }),
    ),
  ];
}

function section(title, tools, ...content) {
  const isOpen = !folded.has(title);
  const fold = () => {
    if (!folded.delete(title)) folded.add(title);
    draw();
  };
  const heading = h("h2", button([title, icon("down")], fold, { "aria-expanded": isOpen }));
  return h("section", { "aria-label": title }, h("div.heading", heading, tools), isOpen && content);
}

const traitChip = ({ value, files }) =>
  button([value, h("span.count", whole(files))], () => toggleTrait(value), {
    class: "chip",
    "aria-pressed": traits().includes(value),
    disabled: !files && !traits().includes(value),
  });

const draw = drawOn("facets library address", () => {
  const names = library.taxonomies.map(({ name }, n) => [name, n ? name : `${name} (built in)`]);
  const folder = (each, depth) =>
    facet("folder", each, icon("folder"), lastName(each.value), depth);
  const sources = facets.sources.filter(({ value, files }) => files || value === state.source);
  render(
    $("#sidebar"),
    section(
      "Classes",
      [
        isOwn() && iconButton("remove", "Remove this taxonomy", removeTaxonomy),
        iconButton("add", "New taxonomy", newTaxonomy),
      ],
      select("Taxonomy", names, state.taxonomy, showTaxonomy),
      isOwn() ? ownClasses() : classTree(),
      h(
        "div.sources",
        sources.map((each) => facet("source", each, null, SOURCES[each.value])),
      ),
      names.length === 1 && button("Teach it your own classes", newTaxonomy, { class: "invite" }),
    ),
    section("Character", null, h("div.chips", facets.traits.map(traitChip))),
    section(
      "Folders",
      iconButton("add", "Add a folder", addFolder),
      facets.trail.map(folder),
      facets.folders.map((each) => folder(each, facets.trail.length)),
    ),
  );
});
