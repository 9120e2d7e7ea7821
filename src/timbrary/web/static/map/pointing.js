// Hovering, clicking, dragging and stepping on the map.

import { $ } from "../core/dom.js";
import { oneAtATime, pause } from "../core/events.js";
import { fetchRow, inTurn, moveToFile, results, select, setCurrent } from "../list/results.js";
import { play } from "../sound/player.js";
import { drawMarksSoon, drawSoon, map, plot } from "./map.js";

const [REACH, LEAST_DRAG] = [12, 4]; // pixels
const BETWEEN_SOUNDS_MILLISECONDS = 50;
const area = $("#plot");
let drag = null;

function placeOf({ clientX, clientY }) {
  const { left, top } = area.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

const hear = oneAtATime(async () => {
  if (map.hovered < 0) return;
  map.row = await fetchRow(map.files[map.hovered]);
  drawMarksSoon();
  if (map.row && !map.row.offline) play(map.row);
  await pause(BETWEEN_SOUNDS_MILLISECONDS);
});

function hover(point) {
  if (point === map.hovered) return;
  map.hovered = point;
  drawMarksSoon();
  hear();
}

async function visit(point) {
  const row = await moveToFile(map.files[point]);
  if (row) play(row);
}

/** To the nearest point that lies more in that direction than across it. */
export const step = (x, y) =>
  inTurn(async () => {
    const from = map.files.indexOf(results.current?.id);
    const ahead = (across, down) =>
      across * x + down * y > Math.abs(across * y + down * x) ? across ** 2 + down ** 2 : Infinity;
    const point =
      from < 0
        ? plot.best(plot.width / 2, plot.height / 2, Infinity)
        : plot.best(plot.xs[from], plot.ys[from], Infinity, ahead);
    if (point < 0) return;
    if (!plot.isInSight(point))
      plot.pan(plot.width / 2 - plot.xs[point], plot.height / 2 - plot.ys[point]);
    await visit(point);
  });

area.addEventListener("pointerdown", (event) => {
  const isLasso = event.button === 0 && (map.tool === "lasso" || event.shiftKey);
  drag = { isLasso, start: placeOf(event), last: placeOf(event), hasMoved: false };
  area.setPointerCapture(event.pointerId);
});

area.addEventListener("pointermove", (event) => {
  const [x, y] = placeOf(event);
  if (!drag) return hover(plot.best(x, y, REACH ** 2));
  drag.hasMoved ||= Math.hypot(x - drag.start[0], y - drag.start[1]) > LEAST_DRAG;
  if (!drag.hasMoved) return;
  hover(-1);
  if (drag.isLasso) map.lasso = `${map.lasso ?? `M${drag.start}`}L${x},${y}`;
  else plot.pan(x - drag.last[0], y - drag.last[1]);
  drag.last = [x, y];
  (drag.isLasso ? drawMarksSoon : drawSoon)();
});

area.addEventListener("pointerup", (event) => {
  if (map.lasso) {
    const caught = plot.inside(map.lasso).map((point) => map.files[point]);
    select(event.shiftKey ? [...results.selected, ...caught] : caught);
    if (!results.selected.size) setCurrent(null);
  } else if (drag && !drag.hasMoved && event.button === 0) {
    const point = plot.best(...placeOf(event), REACH ** 2);
    if (point >= 0) inTurn(() => visit(point));
    else select([]);
  }
});

area.addEventListener("lostpointercapture", () => {
  [drag, map.lasso] = [null, null];
  drawMarksSoon();
});
area.addEventListener("pointerleave", () => hover(-1));
area.addEventListener("contextmenu", (event) => event.preventDefault());
area.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small steps, with Ctrl.
    plot.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), ...placeOf(event));
    drawSoon();
  },
  { passive: false },
);
