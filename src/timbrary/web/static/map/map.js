// The results as points: what is drawn, and the tools above it.

import { go, state, view } from "../core/address.js";
import { fromBase64, post } from "../core/api.js";
import { colourOf, groupOf } from "../core/colours.js";
import { $, h, render } from "../core/dom.js";
import { drawOn, emit, on, oneAtATime } from "../core/events.js";
import { whole } from "../core/format.js";
import { library, taxonomy } from "../core/library.js";
import { iconButton, segments, select } from "../core/widgets.js";
import { classMark } from "../list/list.js";
import { results } from "../list/results.js";
import { Plot } from "./plot.js";

const SAMPLED_FOR_NAMES = 3000;
const LEAST_NAMED = 0.015; // of all points
const ZOOM_STEP = 1.6;

export const plot = new Plot($("#plot canvas"));
export const map = { files: new Int32Array(), tool: "lasso", lasso: null, hovered: -1, row: null };
let [chart, loaded, layers, names] = [null, {}, null, []];

const axes = () => (taxonomy().has_model ? state.axes : "similarity");

on(
  "address library",
  oneAtATime(async () => {
    const wanted = { view: { ...view(), sort: null }, axes: axes() };
    const [key, { version }] = [JSON.stringify(wanted), library];
    if (state.tab !== "map" || !version || (key === loaded.key && version === loaded.version))
      return;
    const found = await post("map", wanted);
    if (found.mistake) return;
    const hovered = map.files[map.hovered];
    chart = { ...found, codes: fromBase64(found.codes, Int32Array) };
    map.files = fromBase64(found.files, Int32Array);
    map.hovered = map.files.indexOf(hovered);
    plot.setPlaces(fromBase64(found.places, Float32Array));
    if (key !== loaded.key || !plot.isMoved) plot.fit();
    loaded = { key, version };
    emit("chart");
  }),
);

on("chart selection colours address", () => {
  layers = null;
});

function packed(colour) {
  plot.context.fillStyle = colour; // which reads back as #rrggbb
  return Number.parseInt(plot.context.fillStyle.slice(1).match(/../g).reverse().join(""), 16);
}

/** Labels lie above predictions, with a rim. Beside a selection, the rest fades. */
function findLayers() {
  const { codes, classes, first_label } = chart;
  const inks = classes.map((name) => packed(colourOf(name)));
  const [colours, groups] = [codes.map((code) => inks[code]), [[], [], []]];
  const { selected } = results;
  codes.forEach((code, n) => {
    groups[selected.size && !selected.has(map.files[n]) ? 0 : code < first_label ? 1 : 2].push(n);
  });
  const isFew = groups[2].length < Math.max(200, codes.length / 10);
  return [
    { points: groups[0], colours, opacity: codes.length > 2e4 ? 0.05 : 0.16 },
    { points: groups[1], colours, opacity: codes.length > 2e4 ? 0.6 : 0.8 },
    {
      points: groups[2],
      colours,
      opacity: 1,
      rim: isFew ? packed(getComputedStyle($("#plot")).color) : null,
    },
  ];
}

/** Each colour's name goes on one of its points, in the thick of them. */
function findNames() {
  const [groups, members] = [chart.classes.map(groupOf), new Map()];
  const step = Math.ceil(chart.codes.length / SAMPLED_FOR_NAMES);
  for (let n = 0; n < chart.codes.length; n += step) {
    const group = groups[chart.codes[n]];
    if (group) members.get(group)?.push(n) ?? members.set(group, [n]);
  }
  const { places } = plot;
  const apart = (n, m) =>
    Math.hypot(places[2 * n] - places[2 * m], places[2 * n + 1] - places[2 * m + 1]);
  const fewest = (LEAST_NAMED * chart.codes.length) / step;
  const large = [...members].filter(([, points]) => points.length >= fewest);
  large.sort((one, other) => other[1].length - one[1].length);
  return large.map(([group, all]) => {
    const points = all.filter((_, n) => n % Math.ceil(all.length / 80) === 0);
    const spreads = points.map((n) => points.reduce((sum, m) => sum + Math.sqrt(apart(n, m)), 0));
    return [group, points[spreads.indexOf(Math.min(...spreads))]];
  });
}

const at = (n) => ({ translate: `${plot.xs[n]}px ${plot.ys[n]}px` });

function drawMarks() {
  const shown = [];
  for (const [group, n] of names) {
    const isClear = ([, m]) =>
      Math.abs(plot.xs[n] - plot.xs[m]) > 76 || Math.abs(plot.ys[n] - plot.ys[m]) > 22;
    if (shown.every(isClear)) shown.push([group, n]);
  }
  const current = map.files.indexOf(results.current?.id);
  const { hovered, row, lasso } = map;
  const side = plot.xs[hovered] > plot.width / 2 ? "left" : "right";
  return [
    h("svg", { "aria-hidden": true }, h("path", { d: lasso })),
    shown.map(([group, n]) =>
      h("span.name", { style: { ...at(n), "--colour": colourOf(group) } }, group.split("/").at(-1)),
    ),
    current >= 0 && h("span.target.current", { style: at(current) }),
    hovered >= 0 && h("span.target", { style: at(hovered) }),
    hovered >= 0 &&
      row?.id === map.files[hovered] &&
      h(
        `div.tip.${side}`,
        { role: "tooltip", style: at(hovered) },
        h("strong", row.name),
        classMark(row),
      ),
  ];
}

export const drawMarksSoon = drawOn("current", () => {
  if (chart && state.tab === "map") render($("#map-marks"), drawMarks());
});

export const drawSoon = drawOn("chart selection colours address", () => {
  if (!chart || state.tab !== "map") return;
  if (!layers) [layers, names] = [findLayers(), findNames()];
  plot.draw(layers, packed(getComputedStyle($("#plot")).backgroundColor));
  render($("#map-marks"), drawMarks());
});

export function zoom(steps) {
  if (steps) plot.zoom(ZOOM_STEP ** steps);
  else plot.fit();
  drawSoon();
}

const drawTools = drawOn("address library chart", () => {
  const own = taxonomy().has_model ? [["taxonomy", `By what tells ${state.taxonomy} apart`]] : [];
  const isSample = chart && map.files.length < chart.total;
  const choose = (tool) => {
    map.tool = tool;
    drawTools();
  };
  $("#plot").dataset.tool = map.tool;
  render(
    $("#map-tools"),
    h(
      "div.strip",
      select("Axes", [["similarity", "By similarity"], ...own], axes(), (axes) => go({ axes })),
      segments(
        "Dragging",
        [
          ["lasso", "Lasso"],
          ["move", "Move"],
        ],
        map.tool,
        choose,
      ),
      h(
        "span.text.dim",
        isSample ? `${whole(map.files.length)} of ${whole(chart.total)} drawn` : "Hover to hear",
      ),
      iconButton("less", "Zoom out (−)", () => zoom(-1), { class: "bare last" }),
      iconButton("add", "Zoom in (+)", () => zoom(1)),
      iconButton("fit", "Show all (Home)", () => zoom(0)),
    ),
  );
});

new ResizeObserver(drawSoon).observe($("#plot"));
