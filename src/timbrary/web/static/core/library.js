// What the library holds. It is asked now and then, since a scan or a command may change it.

import { BUILT_IN, go, state } from "./address.js";
import { get } from "./api.js";
import { emit, on, oneAtATime, pause } from "./events.js";

const [BUSY_PAUSE, IDLE_PAUSE] = [700, 2000];
const NOTHING = { name: BUILT_IN, classes: [], learned: [] };

export const library = { version: null, files: 0, folders: [], taxonomies: [], scan: {} };

export const taxonomy = () =>
  library.taxonomies.find(({ name }) => name === state.taxonomy) ?? NOTHING;
export const isOwn = () => state.taxonomy !== BUILT_IN;

export function showTaxonomy(name, options) {
  localStorage.taxonomy = name;
  const by = state.by === "taxonomy" ? null : state.by;
  go({ taxonomy: name, label: null, source: null, by }, options);
}

function leaveMissingTaxonomy() {
  if (library.version && taxonomy() === NOTHING) showTaxonomy(BUILT_IN, { replace: true });
}

on("address", leaveMissingTaxonomy);

export const checkLibrary = oneAtATime(async () => {
  const { version, scan } = await get("pulse");
  const hasEnded = library.scan.is_running && !scan.is_running;
  if (version !== library.version || hasEnded) {
    Object.assign(library, await get("library"), { version });
    leaveMissingTaxonomy();
    emit("library");
  }
  library.scan = scan;
  emit("scan");
  if (hasEnded) emit("scanned");
});

export async function watchLibrary() {
  document.addEventListener("visibilitychange", checkLibrary);
  for (;;) {
    await pause(library.scan.is_running ? BUSY_PAUSE : IDLE_PAUSE);
    if (!document.hidden) await checkLibrary();
  }
}
