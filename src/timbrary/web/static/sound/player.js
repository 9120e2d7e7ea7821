// Plays one sound at a time. The server sends 16-bit stereo at a matched loudness, and each piece
// is queued as it arrives, so a long file starts as soon as a short one.

import { Refusal, request } from "../core/api.js";
import { emit, pause } from "../core/events.js";

const [RATE, HEADER_BYTES, FRAME_BYTES] = [48000, 44, 4];
const [LEAD, AHEAD, FADE] = [0.012, 3, 0.004]; // seconds
const [LONGEST_FETCHED_AHEAD, MOST_FETCHED_AHEAD] = [12, 24];
const fetched = new Map();
let [context, output] = [null, null];

export const player = { voice: null, volume: Number(localStorage.volume ?? 1) };

/** A browser lets sound start only after a click or a key, and takes a moment to get ready. */
function wake() {
  if (!context) {
    context = new AudioContext({ sampleRate: RATE, latencyHint: "interactive" });
    output = new GainNode(context, { gain: player.volume ** 2 });
    output.connect(context.destination);
  }
  if (context.state === "suspended") context.resume();
}

for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, wake, { capture: true });

export function setVolume(volume) {
  localStorage.volume = player.volume = volume;
  if (output) output.gain.value = volume ** 2;
}

const address = ({ id, upload }, start) =>
  `${upload ? `uploads/${encodeURIComponent(upload)}` : `files/${Number(id)}`}/audio?rate=${RATE}` +
  (start == null ? "" : `&start=${start}`);
const keyOf = (row) => `${row.id} ${row.waveform}`; // an edited file keeps its id

export function prefetch(row) {
  if (!row || row.offline || row.duration > LONGEST_FETCHED_AHEAD || fetched.has(keyOf(row)))
    return;
  const bytes = request(address(row)).then((response) => response.arrayBuffer());
  fetched.set(
    keyOf(row),
    bytes.catch(() => null),
  );
  if (fetched.size > MOST_FETCHED_AHEAD) fetched.delete(fetched.keys().next().value);
}

/** `sound` is a row, or has just an `id` or an `upload`. By default it starts at its onset. */
export async function play(sound, start) {
  stop();
  if (sound.offline) throw new Refusal(`${sound.name} is offline. Plug in its drive, and rescan.`);
  if (!context) return;
  const voice = { sound, start: start ?? sound.onset ?? 0, control: new AbortController() };
  const { signal } = voice.control;
  player.voice = Object.assign(voice, { gain: new GainNode(context), began: null });
  voice.gain.connect(output);
  emit("playing");
  try {
    const whole = start == null && (await fetched.get(keyOf(sound)));
    const pieces = whole ? [new Uint8Array(whole)] : read(address(sound, start), signal);
    await queue(voice, pieces, whole ? 0 : LEAD);
  } catch (error) {
    if (!signal.aborted) throw error instanceof TypeError ? new Refusal("It broke off.") : error;
  } finally {
    if (player.voice === voice) stop();
  }
}

async function* read(path, signal) {
  const reader = (await request(path, { signal })).body.getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) yield piece.value;
}

async function queue(voice, pieces, lead) {
  const { signal } = voice.control;
  const until = async (time) => {
    while (context.currentTime < time && !signal.aborted) await pause(30);
  };
  let [rest, skip, frame] = [new Uint8Array(), HEADER_BYTES, 0];
  for await (const piece of pieces) {
    if (signal.aborted) return;
    const bytes = new Uint8Array(rest.length + piece.length);
    bytes.set(rest);
    bytes.set(piece, rest.length);
    const frames = Math.max(0, Math.floor((bytes.length - skip) / FRAME_BYTES));
    rest = frames ? bytes.slice(skip + frames * FRAME_BYTES) : bytes;
    if (!frames) continue;
    const buffer = toBuffer(new Int16Array(bytes.buffer, skip, 2 * frames));
    const source = new AudioBufferSourceNode(context, { buffer });
    if (frame <= context.currentTime * RATE) frame = Math.ceil((context.currentTime + lead) * RATE);
    source.connect(voice.gain);
    source.start(frame / RATE);
    voice.began ??= frame / RATE;
    [skip, frame] = [0, frame + frames];
    await until(frame / RATE - AHEAD);
  }
  await until(frame / RATE + 0.05);
}

function toBuffer(samples) {
  const buffer = context.createBuffer(2, samples.length / 2, RATE);
  for (const channel of [0, 1]) {
    const data = buffer.getChannelData(channel);
    for (let n = 0; n < data.length; n++) data[n] = samples[2 * n + channel] / 32768;
  }
  return buffer;
}

export function stop() {
  const { voice } = player;
  if (!voice) return;
  player.voice = null;
  voice.control.abort();
  voice.gain.gain.setTargetAtTime(0, context.currentTime, FADE); // a cut would click
  setTimeout(() => voice.gain.disconnect(), 100);
  emit("playing");
}

export const isPlaying = (sound) =>
  Boolean(player.voice) && address(player.voice.sound) === address(sound);

export const toggle = (sound) => (isPlaying(sound) ? stop() : play(sound));

/** Seconds into the file. */
export function position() {
  const { start, began } = player.voice;
  return start + Math.max(0, context.currentTime - (began ?? Infinity));
}
