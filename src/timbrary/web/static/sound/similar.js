// Find sounds like a row, a file from anywhere, or a recording.

import { go, isFiltered, state, UNFILTERED, UNLIKE } from "../core/address.js";
import { Refusal, request } from "../core/api.js";
import { $, h } from "../core/dom.js";
import { emit } from "../core/events.js";
import { ASPECTS, whole } from "../core/format.js";
import { library, taxonomy } from "../core/library.js";
import { tell } from "../core/notices.js";
import { button, iconButton, select } from "../core/widgets.js";
import { results } from "../list/results.js";
import { isPlaying, stop, toggle } from "./player.js";

const LARGEST_MEGABYTES = 100;
const LONGEST_RECORDING_SECONDS = 30;
const WAYS = [
  ["", "overall"],
  ...Object.entries(ASPECTS).map(([by, words]) => [by, `in ${words}`]),
];
export const microphone = { recorder: null };
let isOwnDrag = false;

function show(example) {
  const tab = state.tab === "map" ? "map" : "list";
  go({ ...UNLIKE, by: state.by, ...example, sort: null, tab });
}

export const findLike = (row) => show({ like: row.id, name: row.name });

async function findLikeFile(file, name) {
  if (file.size > LARGEST_MEGABYTES * 1e6) {
    throw new Refusal(`${name} is larger than the limit of ${LARGEST_MEGABYTES} MB.`);
  }
  const body = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${name} cannot be read. To add a folder, use “Library”.`);
  });
  const { key } = await (await request("uploads", { method: "POST", body })).json();
  show({ upload: key, name });
}

const picker = h("input", {
  type: "file",
  onchange: ({ target: { files } }) => files.length && findLikeFile(files[0], files[0].name),
});

export function chooseFile() {
  picker.value = ""; // or the same file would not count as a change
  picker.click();
}

export async function record() {
  if (microphone.recorder) return microphone.recorder.stop();
  stop();
  // These are made for speech, and would take the timbre away.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch(() => {
    throw new Refusal("There is no microphone, or the browser is not allowed to use it.");
  });
  const release = () => {
    for (const track of stream.getTracks()) track.stop();
  };
  if (microphone.recorder) return release(); // asked for twice
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 256000 });
  const timer = setTimeout(() => recorder.stop(), 1000 * LONGEST_RECORDING_SECONDS);
  recorder.ondataavailable = ({ data }) => {
    clearTimeout(timer);
    release();
    microphone.recorder = null;
    emit("microphone");
    return findLikeFile(data, "your recording");
  };
  recorder.start();
  microphone.recorder = recorder;
  emit("microphone");
  tell("Recording. Make the sound, then press R or the microphone again.");
}

export function likeStrip() {
  const example = { id: state.like, upload: state.upload };
  const own = taxonomy().has_model ? [["taxonomy", `as ${state.taxonomy} hears it`]] : [];
  return h(
    "div.strip.like",
    iconButton(isPlaying(example) ? "stop" : "play", "Play or stop the example", () =>
      toggle(example),
    ),
    h("span.text", "Like ", h("strong", state.name)),
    select("Similar in what way", [...WAYS, ...own], state.by ?? "", (by) => go({ by })),
    isFiltered() && [
      h("span.count", `among ${whole(results.among)}`),
      button("Look everywhere", () => go(UNFILTERED), { class: "link" }),
    ],
    iconButton("close", "Stop comparing (Esc)", () => go(UNLIKE), { class: "bare last" }),
  );
}

const hasFile = (event) => event.dataTransfer.types.includes("Files") && !isOwnDrag;

for (const kind of ["dragstart", "dragend"]) {
  addEventListener(kind, () => {
    isOwnDrag = kind === "dragstart";
  });
}
addEventListener("dragover", (event) => {
  if (!hasFile(event)) return;
  event.preventDefault();
  $("#drop").hidden = !library.files;
});
$("#drop").addEventListener("dragleave", () => {
  $("#drop").hidden = true;
});
addEventListener("drop", (event) => {
  $("#drop").hidden = true;
  if (!hasFile(event)) return;
  event.preventDefault();
  if (!library.files)
    throw new Refusal("Choose a folder first; a browser hides a dropped one's path.");
  const [file] = event.dataTransfer.files;
  findLikeFile(file, file.name);
});
