// The panel on the current sound.

import { state } from "../core/address.js";
import { get } from "../core/api.js";
import { colourOf } from "../core/colours.js";
import { $, h, render } from "../core/dom.js";
import { drawOn, emit, on, oneAtATime, pause } from "../core/events.js";
import { ASPECTS, length, percent, quantity } from "../core/format.js";
import { library } from "../core/library.js";
import { blank, button, icon, iconButton, meter, select } from "../core/widgets.js";
import { classMark } from "../list/list.js";
import { results } from "../list/results.js";
import { chooseLabel } from "../teach/labels.js";
import { isPlaying, play, toggle } from "./player.js";
import { curve, paintSpectrogram, spectrogram } from "./portrait.js";
import { findLike } from "./similar.js";
import { copyPath, dragOut, reveal } from "./taking.js";
import { waveform } from "./waveform.js";

const SETTLE_MILLISECONDS = 90; // so that running down the list analyses nothing on the way
const TITLES = { energy: "Level", spectral_centroid: "Brightness" };
const REASONS = 3;
let [tracks, chosenTrack, painted] = [null, "fundamental", null];
let shown = {}; // the last sound's stay, dimmed, until those of the next arrive

const load = oneAtATime(async () => {
  const row = results.current;
  if (row?.id !== shown.id) await pause(SETTLE_MILLISECONDS);
  if (!row || row.id !== results.current?.id) return;
  const picture = [row.id, row.waveform, row.offline, chosenTrack].join();
  const curves = [...Object.keys(TITLES), chosenTrack].map((name) => ["track", name]);
  const portray = () => (row.offline ? { reason: "" } : get(`files/${row.id}/portrait`, curves));
  tracks ??= await get("tracks");
  const [details, portrait] = await Promise.all([
    get(`files/${row.id}/details`, { taxonomy: state.taxonomy }),
    picture === shown.picture ? shown.portrait : portray(),
  ]);
  shown = { id: row.id, picture, portrait, ...details };
  emit("details");
});

on("current", load);

function drawPortrait(row, portrait) {
  if (!portrait.levels) {
    const advice =
      "Its class and labels are kept. If its drive was unplugged, plug it in and rescan.";
    return h("p.note", portrait.reason || "This file is offline.", " ", advice);
  }
  const choose = (name) => {
    chosenTrack = name;
    load();
  };
  const options = tracks.map((name) => [name, name.replaceAll("_", " ")]);
  const titles = [...Object.values(TITLES), select("Curve", options, chosenTrack, choose)];
  return [
    spectrogram(row, portrait),
    portrait.curves.map((each, n) => curve(titles[n], portrait, each)),
  ];
}

const leaf = (label) => label.split("/").at(-1);

function drawReason({ name, meaning, unit, value, typical }, classes) {
  const cell = (label, amount) =>
    h("div", h("dt", { title: label }, label), h("dd", quantity(amount, unit)));
  return h(
    "li",
    h("p", { title: name }, meaning),
    h(
      "dl",
      cell("this sound", value),
      classes.map((label) => cell(leaf(label), typical[label])),
    ),
  );
}

function drawWhy(row, { chances, decision }) {
  if (!decision) return h("p.note", `${state.taxonomy} has no guess for this sound yet.`);
  const classes = [decision.label, decision.runner_up];
  const reasons = decision.reasons.filter(({ evidence }) => evidence > 0).slice(0, REASONS);
  const [first, second] = Object.entries(decision.aspects)
    .filter(([, evidence]) => evidence > 0)
    .sort((one, other) => other[1] - one[1])
    .map(([aspect]) => ASPECTS[aspect]);
  return [
    !row.label && h("p.note", "It is unlike every class. If it had to be one of them:"),
    row.is_labelled && h("p.note", "Your label stands. The model says:"),
    chances
      .filter(({ probability }, n) => n < 2 || probability >= 0.01)
      .map(({ label, probability }) =>
        h(
          "div.share",
          h("span", label),
          meter(probability, colourOf(label)),
          h("span", percent(probability)),
        ),
      ),
    h("h3", `Why ${leaf(classes[0])}, and not ${leaf(classes[1])}`),
    first && h("p", `Mostly by its ${first}${second ? `, then by its ${second}` : ""}.`),
    h(
      "ol.reasons",
      reasons.map((reason) => drawReason(reason, classes)),
    ),
  ];
}

const drawFact = ({ title, name, meaning, unit, value }) =>
  value != null &&
  h("div", { title: `${name}: ${meaning}` }, h("dt", title), h("dd", quantity(value, unit)));

function drawSound(row) {
  const disabled = row.offline;
  const traits = [length(row.duration), row.kind, row.note, ...row.character].filter(Boolean);
  const drag = { draggable: disabled ? null : "true", ondragstart: (event) => dragOut(event, row) };
  return [
    h(
      "section",
      h("h2", { ...drag, title: row.path }, row.name),
      h("p.dim", traits.join(" · ")),
      h(
        "div.actions",
        iconButton(isPlaying(row) ? "stop" : "play", "Play or stop (Space)", () => toggle(row), {
          disabled,
          class: "primary",
        }),
        button([icon("similar"), "Similar"], () => findLike(row), { title: "Find similar (S)" }),
        button([icon("tag"), "Label"], chooseLabel, { title: "Choose a label (L)" }),
        iconButton("folder", "Show in the file manager (F)", () => reveal(row), {
          disabled,
          class: "bare last",
        }),
        iconButton("copy", "Copy the path (C)", () => copyPath(row)),
      ),
      waveform(row, (_, start) => play(row, start)),
    ),
    !shown.id && h("section", h("p.note", "Looking closer…")),
    shown.id &&
      h(
        "div",
        { "aria-busy": shown.id !== row.id },
        h("section", drawPortrait(row, shown.portrait)),
        h(
          "section",
          { "aria-label": "Why this class" },
          h("div.verdict", classMark(row)),
          drawWhy(row, shown),
        ),
        h("section", h("dl.facts", shown.facts.map(drawFact))),
        h("section.dim", row.description && h("p", row.description), h("p", row.path)),
      ),
  ];
}

drawOn("current details playing library address colours", () => {
  const hint = "Click a sound or press ↓. Each plays at once, at the same loudness.";
  const row = results.current;
  render($("#detail"), row ? drawSound(row) : library.files > 0 && blank("Listen", hint));
  const canvas = $("#detail canvas");
  if (canvas && (painted?.[0] !== canvas || painted[1] !== shown.portrait)) {
    paintSpectrogram(canvas, shown.portrait);
    painted = [canvas, shown.portrait];
  }
});
