// The review: ten sounds at a time that the model is torn about, to confirm or correct.

import { go, state, UNFILTERED, UNLIKE, view } from "../core/address.js";
import { post, Refusal } from "../core/api.js";
import { swatch } from "../core/colours.js";
import { $, h, render } from "../core/dom.js";
import { drawOn, emit, on, oneAtATime } from "../core/events.js";
import { percent } from "../core/format.js";
import { checkLibrary, isOwn, taxonomy } from "../core/library.js";
import { blank, button } from "../core/widgets.js";
import { visit } from "../list/list.js";
import { inTurn, isListed, load, results, setCurrent, stepped } from "../list/results.js";
import { newTaxonomy } from "./classes.js";
import { askForLabels, chooseLabel, inWriting, KEYS, label, learn } from "./labels.js";

const offered = new Set(); // a sound that was skipped does not come back
let [source, isChoosing] = [null, false];

const isReady = () => state.tab === "review" && isOwn() && taxonomy().has_model;

const nextRound = oneAtATime(async () => {
  isChoosing = true;
  setCurrent(null); // so that a hasty key does not relabel the last one
  emit("review");
  try {
    await inWriting(checkLibrary).then(learn);
    const queue = isReady() ? await post("review", { view: view(), skip: [...offered] }) : [];
    results.queue = queue.mistake ? [] : queue;
    await load();
  } finally {
    isChoosing = false;
    emit("review");
  }
  if (isReady() && results.queue.length) await visit(() => 0);
});

on("address library", () => {
  const wanted = isReady() ? JSON.stringify(view()) : null;
  if (wanted === source) return;
  [source, results.queue] = [wanted, []];
  if (wanted) nextRound();
  else load();
});

export function skip() {
  if (!isReady() || isChoosing) return;
  if (stepped(1) < results.queue.length) return visit(() => stepped(1));
  for (const id of results.queue) offered.add(id);
  return nextRound();
}

on("labelled", skip);

// The question stays as it was asked. A new model must not change what Enter is about to confirm.
let asked = null;
on("current", () => {
  if (results.current?.id !== asked?.id || results.current?.is_labelled) asked = results.current;
});

/** Only a class can be a label, and not a parent that the model fell back on. */
const guess = () => taxonomy().classes.find(({ name }) => name === asked?.label)?.name;

export async function confirm() {
  const name = await inTurn(guess);
  if (!name) throw new Refusal("There is no guess to confirm; press a class's number.");
  return label(name);
}

function drawQuestion(row) {
  const [name, { classes }] = [guess(), taxonomy()];
  const choice = (each, place) =>
    button([h("kbd", KEYS[place]), swatch(each.name), each.name], () => label(each.name));
  const sureness = row.is_labelled ? "your label" : name && `${percent(row.confidence)} sure`;
  return h(
    "div.question",
    h("p.dim", `${results.place + 1} of ${results.queue.length} that would teach it most`),
    h(
      "h2",
      name ? ["Is this ", h("strong", name), "? "] : "Which class is this? ",
      h("small", sureness),
    ),
    h(
      "div.actions",
      name && button([h("kbd", "Enter"), "Yes"], confirm, { class: "primary" }),
      classes.slice(0, KEYS.length).map(choice),
      button([h("kbd", "L"), "Other"], chooseLabel),
      button([h("kbd", "→"), "Skip"], skip),
    ),
  );
}

function drawReview() {
  if (!isOwn()) {
    const text =
      "Make a taxonomy and label a few sounds. It will then ask about those it is unsure of.";
    return blank(
      "Teach it your own classes",
      text,
      button("New taxonomy", newTaxonomy, { class: "primary" }),
    );
  }
  if (!taxonomy().has_model) {
    const advice = "In the list, give each class a sound or two with the number keys.";
    return askForLabels("It needs a first example", advice);
  }
  if (isChoosing)
    return h(
      "div.question",
      h("p.dim", "Learning from your answers"),
      h("h2", "Choosing the next sounds…"),
    );
  if (!results.queue.length) {
    const everywhere = () => {
      offered.clear();
      go({ ...UNFILTERED, ...UNLIKE });
      nextRound();
    };
    const text = "Every sound here is labelled, skipped or offline.";
    return blank(
      "Nothing left to review",
      text,
      button("Start again, without filters", everywhere),
    );
  }
  return isListed() ? drawQuestion(asked) : h("div.question");
}

drawOn("address library current results review learning", () => {
  if (state.tab === "review") render($("#review"), drawReview());
});
