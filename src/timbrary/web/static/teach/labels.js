// Labelling and undoing, and the learning that follows by itself.

import { go, state } from "../core/address.js";
import { post, Refusal } from "../core/api.js";
import { openDialog } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { emit, inOrder, on, oneAtATime } from "../core/events.js";
import { count } from "../core/format.js";
import { checkLibrary, isOwn, showTaxonomy, taxonomy } from "../core/library.js";
import { tell } from "../core/notices.js";
import { blank, button, field, textBox } from "../core/widgets.js";
import { inTurn, targets } from "../list/results.js";

export const KEYS = [..."123456789"];
export const learning = { isBusy: false, problem: null };

/** In place of a view that needs a model. */
export const askForLabels = (title, advice) =>
  blank(
    title,
    learning.problem ?? advice,
    button("Go to the list", () => go({ tab: "list" })),
  );

/** Says what was done, and offers to take it back. */
export function tellChange(text, change) {
  tell(text, { action: ["Undo", () => undo(change.taxonomy)] });
  return checkLibrary();
}

/** Changes reach the server in order, and no key waits for them. */
export const inWriting = inOrder();

/** Null takes the labels away. */
export async function label(name) {
  const body = { taxonomy: state.taxonomy, label: name, files: await inTurn(targets) };
  if (!body.files.length) throw new Refusal("Choose a sound first.");
  const written = inWriting(() => post("labels", body));
  if (name != null) emit("labelled");
  const change = await written;
  const what = body.files.length > 1 ? count(change.sounds, "sound") : "it";
  if (!change.sounds) tell(name == null ? "There was no label." : `That is already ${name}.`);
  else tellChange(name == null ? `Unlabelled ${what}.` : `Labelled ${what} as ${name}.`, change);
}

export function labelByKey(key) {
  const chosen = isOwn() && taxonomy().classes[KEYS.indexOf(key)];
  if (chosen) return label(chosen.name);
  throw new Refusal(
    isOwn()
      ? `No class has the key ${key} yet; add one.`
      : "Number keys label in a taxonomy of your own. Press T to make one.",
  );
}

export function chooseLabel() {
  const { classes, learned } = taxonomy();
  const names = new Set([...classes.map(({ name }) => name), ...learned]);
  const hint = isOwn()
    ? "A new name makes a new class."
    : "This corrects only these sounds. A taxonomy of your own learns from its labels.";
  const content = [
    field("Class", textBox("name", { list: "classes", required: true, maxlength: 255 }), hint),
    h(
      "datalist",
      { id: "classes" },
      [...names].map((value) => h("option", { value })),
    ),
  ];
  openDialog(`Label ${count(targets().length, "sound")} in ${state.taxonomy}`, content, {
    verb: "Label",
    act: ({ name }) => label(name),
    others: [["Remove label", () => label(null)]],
  });
}

export async function undo(name = state.taxonomy) {
  await inTurn(() => {});
  await inWriting(async () => {
    if (name === state.taxonomy && !(await checkLibrary().then(taxonomy)).last_change) {
      throw new Refusal(`There is nothing to undo in ${name}.`);
    }
    tell(`Undid “${(await post("undo", { taxonomy: name })).summary}”.`);
  });
  const isElsewhere = name !== state.taxonomy;
  await checkLibrary();
  if (isElsewhere) showTaxonomy(name);
}

let attempt = null; // one for each state of the taxonomy, since it may fail

export const learn = oneAtATime(async () => {
  if (!taxonomy().is_behind) return;
  learning.isBusy = true;
  emit("learning");
  try {
    learning.problem = (await post("learn", { taxonomy: state.taxonomy })).problem;
    await checkLibrary();
  } finally {
    learning.isBusy = false;
    emit("learning");
  }
});

on("library address", () => {
  if (attempt?.name !== taxonomy().name) learning.problem = null;
  if (attempt !== taxonomy()) learn();
  attempt = taxonomy();
});
