// What is being looked at. It all lives after the address's #, so Back and reloading work.

import { emit } from "./events.js";

export const BUILT_IN = "sounds";
export const TABS = ["list", "map", "review", "model"];
export const UNFILTERED = { query: null, label: null, source: null, folder: null, traits: null };
export const UNLIKE = { like: null, upload: null, name: null, by: null };
const DEFAULTS = {
  ...UNFILTERED,
  ...UNLIKE,
  ...{ tab: "list", query: "", taxonomy: BUILT_IN, sort: null, axes: "similarity" },
};

export const state = {};

export function go(changes, { replace = false } = {}) {
  const parts = Object.entries({ ...state, ...changes }).filter(
    ([name, value]) => value != null && value !== "" && value !== DEFAULTS[name],
  );
  const hash = `#${new URLSearchParams(parts)}`;
  if (hash === (location.hash || "#")) return;
  if (!replace) emit("leaving");
  history[replace ? "replaceState" : "pushState"](null, "", hash);
  readAddress();
}

export function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  for (const [name, usual] of Object.entries(DEFAULTS)) state[name] = parts.get(name) ?? usual;
  if (!TABS.includes(state.tab)) state.tab = DEFAULTS.tab;
  emit("address");
}

addEventListener("popstate", readAddress);

export const traits = () => state.traits?.split(" ") ?? [];
export const isFiltered = () => Object.keys(UNFILTERED).some((name) => state[name]);
export const isLike = () => Boolean(state.like ?? state.upload);

export function toggleTrait(trait) {
  const others = traits().filter((each) => each !== trait);
  go({ traits: (traits().includes(trait) ? others : [...others, trait]).join(" ") });
}

/** As the API takes it. */
export function view() {
  const { query, taxonomy, label, source, folder, like, upload, by, sort } = state;
  return { query, taxonomy, label, source, folder, traits: traits(), like, upload, by, sort };
}
