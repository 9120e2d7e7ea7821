// A class has the same colour everywhere. Too many classes to tell apart share their family's.

import { h } from "./dom.js";
import { emit, on } from "./events.js";
import { taxonomy } from "./library.js";

const PALETTE = [
  ...["#ee7752", "#3d9ff0", "#dfa620", "#35b784", "#a97ff0", "#ea6aac"],
  ...["#25b4c4", "#93b334", "#6f80ee", "#bd8658", "#dc4c64", "#6d9f8a"],
  ...["#c45fd6", "#5a8fb0"],
];
const GREY = "#838a96";
let [groups, family] = [null, null];

on("address library", () => {
  groups = null;
});

/** Gives the classes of one family colours of their own, when little else is in view. */
export function splitFamily(name) {
  if (name === family) return;
  [groups, family] = [null, name];
  emit("colours");
}

/** The node that gives a class its colour. */
export function groupOf(label) {
  groups ??= findGroups();
  const steps = label?.split("/") ?? [];
  while (steps.length && !groups.has(steps.join("/"))) steps.pop();
  return steps.join("/");
}

export function colourOf(label) {
  const group = groupOf(label);
  return groups.get(group) ?? GREY;
}

export const swatch = (label) => h("span.swatch", { style: { "--colour": colourOf(label) } });

function findGroups() {
  const { classes, learned } = taxonomy();
  const names = [...new Set([...classes.map(({ name }) => name), ...learned])];
  const coloured = (nodes) =>
    [...new Set(nodes)].map((node, place) => [node, PALETTE[place % PALETTE.length]]);
  if (names.length <= PALETTE.length) return new Map(coloured(names));
  const members = names.filter((name) => name.startsWith(`${family}/`));
  const families = names.map((name) => name.split("/")[0]);
  if (!members.length) return new Map(coloured(families));
  const inside = coloured(members.map((name) => name.split("/", 2).join("/")));
  return new Map([...families.map((name) => [name, GREY]), ...inside]);
}
