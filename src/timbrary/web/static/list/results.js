// The rows that are loaded, the current sound and the selection.
//
// Only the user changes the current sound. If the list changes under it, a number key still labels
// the sound that was just heard.

import { state, view } from "../core/address.js";
import { post } from "../core/api.js";
import { emit, inOrder, on, oneAtATime } from "../core/events.js";

const MARGIN = 60; // rows loaded beyond each end of those in sight, once half of them are used

export const results = {
  view: {}, // that the rows belong to; while a query has a mistake, the last one without
  total: null,
  among: 0,
  mistake: null,
  offset: 0,
  rows: [],
  current: null, // a row
  place: 0, // of the current sound; if the list lacks it, of the row that took its place
  selected: new Set(),
  queue: [], // what the review shows in place of the view
  sight: [0, 30], // the places in sight
  scrollTo: null, // a place that the list has yet to put at its top
};

let [answered, isStale, anchor, loading] = [null, false, 0, null];

export const rowAt = (place) => results.rows[place - results.offset];
export const isListed = () => results.current && rowAt(results.place)?.id === results.current.id;
const wantedView = () =>
  state.tab === "review" ? { taxonomy: state.taxonomy, only: results.queue } : view();

export const fetchRow = async (id) =>
  (await post("page", { view: { taxonomy: state.taxonomy, only: [id] } })).rows?.[0] ?? null;

const pageAt = (view, first, follow) =>
  post("page", {
    view,
    follow,
    offset: Math.max(0, first - MARGIN),
    limit: Math.min(1000, results.sight[1] - results.sight[0] + 2 * MARGIN),
  });

const update = oneAtATime(async () => {
  const [wanted, [first, last], wasStale] = [wantedView(), results.sight, isStale];
  const ends = [Math.max(0, first - MARGIN / 2), Math.min(results.total - 1, last + MARGIN / 2)];
  isStale = false;
  if (JSON.stringify(wanted) !== answered || (wasStale && results.mistake)) await loadView(wanted);
  else if (wasStale || (results.total && !ends.every(rowAt))) await reload(wasStale);
});

export function load() {
  loading = update();
  return loading;
}

async function loadView(wanted) {
  const { first = 0, file } = history.state ?? {}; // where it was left, on the way Back
  const page = await pageAt(wanted, first, file ?? results.current?.id);
  [answered, results.mistake] = [JSON.stringify(wanted), null];
  if (!accept(page)) return;
  const isSameTaxonomy = results.view.taxonomy === wanted.taxonomy;
  results.view = wanted;
  results.scrollTo = first;
  results.sight = [first, first + results.sight[1] - results.sight[0]];
  results.selected = new Set();
  const row = page.place == null ? null : rowAt(page.place);
  results.place = anchor = row ? page.place : first;
  emit("results");
  emit("loaded");
  if (row || !isSameTaxonomy || file) await renewCurrent(row, file);
}

async function reload(hasChanged) {
  const [[first, last], { view, current, place }] = [results.sight, results];
  let page = await pageAt(view, first, current?.id);
  // Rows that come or go above the current one leave it where it is on the screen.
  const isInSight = isListed() && first <= place && place <= last && results.current === current;
  const shift = isInSight && page.place != null ? page.place - place : 0;
  if (shift && !/class|confidence/.test(view.sort)) {
    page = await pageAt(view, first + shift, current.id);
    results.scrollTo = Math.max(0, first + shift);
  }
  if (!accept(page)) return;
  const row = results.rows.find(({ id }) => id === results.current?.id);
  if (row) results.place = results.offset + results.rows.indexOf(row);
  emit("results");
  if (!hasChanged) return;
  emit("loaded");
  await renewCurrent(row);
}

function accept(page) {
  Object.assign(results, page.mistake ? { mistake: page } : { ...page, place: results.place });
  emit("mistake");
  return !page.mistake;
}

async function renewCurrent(row, id = results.current?.id) {
  const before = results.current;
  const renewed = row ?? (id ? await fetchRow(id) : null);
  if (results.current !== before) return;
  results.current = renewed;
  emit("current");
}

on("address", load);
on("library", () => {
  isStale = true;
  load();
});
on("leaving", () =>
  history.replaceState({ first: results.sight[0], file: results.current?.id }, ""),
);

export function setCurrent(row, place = results.place) {
  Object.assign(results, { current: row, place });
  emit("current");
}

export function select(ids) {
  results.selected = new Set(ids);
  emit("selection");
}

/** The files that an action is meant for. */
export const targets = () =>
  results.selected.size ? [...results.selected] : results.current ? [results.current.id] : [];

export const idsBetween = (offset, limit) => post("ids", { view: results.view, offset, limit });

/** Keys act in the order that they were pressed, though some must wait for rows. */
export const inTurn = inOrder();

/** Makes a file current that was not chosen in the list, and has the list go to it. */
export async function moveToFile(id) {
  const [row, { place }] = await Promise.all([
    fetchRow(id),
    post("page", { view: results.view, follow: id, limit: 1 }),
  ]);
  anchor = place ?? results.place;
  results.scrollTo = Math.max(0, anchor - 5);
  setCurrent(row, anchor);
  select([]);
  return row;
}

/** Makes the row at a place current, and returns it. With `extend` it selects all on the way. */
export async function moveTo(findPlace, extend = false) {
  if (JSON.stringify(wantedView()) !== answered) await loading;
  const place = Math.max(0, Math.min(results.total - 1, findPlace()));
  if (!rowAt(place)) {
    const [first, last] = results.sight;
    accept(await pageAt(results.view, place - (place > last ? last - first : 0)));
  }
  const row = rowAt(place);
  if (!row) return null;
  setCurrent(row, place);
  emit("moved");
  if (!extend) anchor = place;
  select(extend ? await idsBetween(Math.min(anchor, place), Math.abs(anchor - place) + 1) : []);
  return row;
}

/** The place that a step leads to. A sound that left the list has left a gap between two rows. */
export function stepped(step) {
  const isGap = !results.current || (rowAt(results.place) && !isListed());
  return results.place + step - (isGap && step > 0 ? 1 : 0);
}
