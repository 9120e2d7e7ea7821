import { fromBase64 } from "../core/api.js";
import { colourOf } from "../core/colours.js";
import { h } from "../core/dom.js";
import { on } from "../core/events.js";
import { isPlaying, player, position } from "./player.js";

const paths = new WeakMap();

function outline(row) {
  if (!paths.has(row)) {
    // A little compressed, so that a tail can still be seen.
    const heights = [...fromBase64(row.waveform)].map((n) => (1.5 + 48 * (n / 255) ** 0.75) | 0);
    const edge = (sign) => heights.map((height, x) => `${x},${50 + sign * height}`);
    paths.set(row, heights.length ? `M${[...edge(-1), ...edge(1).reverse()].join("L")}Z` : "");
  }
  return paths.get(row);
}

/** `seek` is told the click, and its time in the file. */
export function waveform(row, seek) {
  const shape = h(
    "svg",
    { viewBox: "0 0 127 100", preserveAspectRatio: "none", "aria-hidden": true },
    h("path", { d: outline(row), fill: colourOf(row.label) }),
  );
  return timeline("div.wave", row, [0, row.duration], seek, shape);
}

/** A picture of some seconds of a file, with the playhead on it. */
export function timeline(kind, row, [start, stop], seek, ...content) {
  const onclick = (event) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    seek(event, start + ((stop - start) * Math.max(0, event.clientX - left)) / width);
  };
  const playhead = isPlaying(row) && h("i.playhead", { "data-start": start, "data-stop": stop });
  return h(`${kind}.timeline`, { onclick }, content, playhead);
}

let frame;

function movePlayheads() {
  cancelAnimationFrame(frame);
  if (!player.voice) return;
  for (const { dataset, style } of document.querySelectorAll(".playhead")) {
    style.translate = `${(100 * (position() - dataset.start)) / (dataset.stop - dataset.start)}%`;
  }
  frame = requestAnimationFrame(movePlayheads);
}

// After this frame's drawing, which makes the playheads.
on("playing", () => setTimeout(movePlayheads));
