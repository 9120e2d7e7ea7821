// Keeps what the page plays: for each sound, its left channel and the times of its pieces.

window.played = [];
const voices = new WeakMap();
const { connect } = AudioNode.prototype;
const { start } = AudioBufferSourceNode.prototype;

AudioBufferSourceNode.prototype.connect = function (voice) {
  if (!voices.has(voice)) {
    voices.set(voice, { pieces: [], gaps: [] });
    window.played.push(voices.get(voice));
  }
  this.heard = voices.get(voice);
  return connect.call(this, voice);
};

AudioBufferSourceNode.prototype.start = function (time) {
  const { heard, buffer } = this;
  heard.pieces.push(buffer.getChannelData(0));
  heard.gaps.push(Math.round((time - (heard.end ?? time)) * buffer.sampleRate));
  heard.end = time + buffer.duration;
  return start.call(this, time);
};
