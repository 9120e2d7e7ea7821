// How well the taxonomy has learned, what it mixes up, and what tells its classes apart.

import { go, state } from "../core/address.js";
import { post } from "../core/api.js";
import { colourOf, swatch } from "../core/colours.js";
import { $, h, render } from "../core/dom.js";
import { drawOn, emit, on, oneAtATime } from "../core/events.js";
import { count, percent, quantity } from "../core/format.js";
import { isOwn, taxonomy } from "../core/library.js";
import { blank, button, meter } from "../core/widgets.js";
import { newTaxonomy } from "./classes.js";
import { askForLabels } from "./labels.js";

let found = null;

on(
  "address library",
  oneAtATime(async () => {
    if (state.tab !== "model" || !taxonomy().learned.length) return;
    const name = state.taxonomy;
    found = { ...(await post("assessment", { taxonomy: name })), name };
    emit("assessment");
  }),
);

const named = (label) => h("strong", swatch(label), label);
const card = (title, ...content) =>
  h("section.card", { "aria-label": title }, h("h2", title), content);
const byValue = ({ typical }) =>
  Object.entries(typical)
    .filter(([, value]) => value != null)
    .sort((one, other) => other[1] - one[1]);

/** As in "hat is brighter than kick (8 kHz against 200 Hz)". */
function sentence(contrast) {
  const sorted = byValue(contrast);
  const [[high, most], [low, least]] = [sorted[0], sorted.at(-1)];
  const values = `${quantity(most, contrast.unit)} against ${quantity(least, contrast.unit)}`;
  return [
    h("strong", high),
    ` is ${contrast.more} than `,
    h("strong", low),
    h("span.dim", ` (${values})`),
  ];
}

/** Each class's typical value, on a line from the lowest to the highest. */
function scale(trait) {
  const sorted = byValue(trait);
  const isByRatios = ["Hz", "s"].includes(trait.unit) && sorted.at(-1)?.[1] > 0;
  const places = sorted.map(([, value]) => (isByRatios ? Math.log(value) : value));
  const dot = ([label, value], n) =>
    h("span.swatch", {
      title: `${label}: ${quantity(value, trait.unit)}`,
      style: {
        "--colour": colourOf(label),
        left: percent((places[n] - places.at(-1)) / (places[0] - places.at(-1) || 1)),
      },
    });
  return h("div.scale", sorted.map(dot));
}

function drawAccuracy({ scores, tested, by_folder }) {
  if (!isOwn()) {
    return card(
      "The built-in taxonomy",
      h(
        "p",
        `It knows ${taxonomy().learned.length} kinds of sound, and does not learn from you. `,
        "A taxonomy of your own does, and this page then says how well.",
      ),
      button("New taxonomy", newTaxonomy, { class: "primary" }),
    );
  }
  if (!scores)
    return card(
      "Expected accuracy",
      h("p", "Give two classes three labels each, and it can test itself."),
    );
  const labels = new Map(taxonomy().classes.map((each) => [each.name, each.labels]));
  const recall = ([name, share]) =>
    h(
      "div.share",
      h("span", swatch(name), name, h("span.dim", ` ${count(labels.get(name) ?? 0, "label")}`)),
      meter(share ?? 0, colourOf(name)),
      h("span", share == null ? "–" : percent(share)),
    );
  return card(
    "Expected accuracy",
    h(
      "p.figure",
      h("strong", percent(scores.accuracy)),
      ` right; probably ${scores.interval.map(percent).join(" to ")}`,
    ),
    h(
      "p.dim",
      `It guessed ${count(tested, "sound")} that you labelled, each with that label hidden`,
      by_folder
        ? ", along with all others from its folder."
        : ". Near twins from one pack flatter it, so expect less from a new pack.",
    ),
    Object.entries(scores.recall).map(recall),
  );
}

function drawMixUp({ truth, answer, times, contrast }) {
  const doubtful = { tab: "list", label: answer, source: "predicted", sort: "confidence" };
  return h(
    "li",
    h(
      "div",
      h(
        "p",
        named(truth),
        " and ",
        named(answer),
        ` were mixed up ${times === 1 ? "once" : `${times} times`}`,
      ),
      h(
        "p.small",
        contrast
          ? ["Usually ", sentence(contrast)]
          : "No plain quality sets them apart; more labels will help.",
      ),
    ),
    button("Check", () => go(doubtful), { title: `List the least sure of those called ${answer}` }),
  );
}

const drawTrait = (title, text, trait) =>
  h("li", h("div", h("p", title), h("p.small", text)), scale(trait));

function drawModel() {
  if (!taxonomy().learned.length) {
    const advice = "Label a few sounds with the number keys, and it starts to learn.";
    return askForLabels("Nothing learned yet", advice);
  }
  if (found?.name !== state.taxonomy) return blank("Testing the model…", "");
  const { scores, mix_ups, contrasts, separators } = found;
  return [
    drawAccuracy(found),
    scores &&
      card(
        "What gets confused",
        mix_ups.length ? h("ul", mix_ups.map(drawMixUp)) : h("p", "Nothing, so far."),
      ),
    contrasts.length > 0 &&
      card(
        "What tells them apart",
        h(
          "ul",
          contrasts.map((each) => drawTrait(each.title, sentence(each), each)),
        ),
      ),
    card(
      "Descriptors that separate them best",
      h(
        "ul",
        separators.map((each) =>
          drawTrait(
            each.meaning,
            [
              h("code", each.name),
              ` · ${percent(each.separation)} of its variation is between classes`,
            ],
            each,
          ),
        ),
      ),
    ),
  ];
}

drawOn("address library assessment learning colours", () => {
  if (state.tab === "model") render($("#model"), drawModel());
});
