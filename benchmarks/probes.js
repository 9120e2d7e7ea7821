// Stopwatches for browser.py. Each starts at the next key or movement, and resolves to milliseconds.

const waiting = new Map();
const when = (event) => new Promise((wake) => waiting.set(event, wake));
const happen = (event) => waiting.get(event)?.();

/** Once the next frame has been drawn. */
const painted = () =>
  new Promise((wake) => requestAnimationFrame(() => setTimeout(() => wake(performance.now()))));

const plainFetch = fetch;
window.fetch = async (path, options) => {
  // Only a request that starts after the probe counts, and for a page, only one for the new query.
  const { query } = (path === "/api/page" && JSON.parse(options.body).view) || {};
  const isOld = query != null && query !== document.querySelector("#query").value;
  const wake = !isOld && waiting.get(path);
  const response = await plainFetch(path, options);
  const parse = response.json.bind(response);
  response.json = () => parse().finally(() => wake && setTimeout(wake));
  return response;
};

const plainStart = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (time) {
  plainStart.call(this, time);
  window.lead = Math.max(0, 1000 * (time - this.context.currentTime));
  happen("sound");
};

const timed =
  (until, kind = "keydown") =>
  () =>
    new Promise((wake) => {
      const begin = async ({ timeStamp }) => wake((await until()) - timeStamp);
      addEventListener(kind, begin, { once: true, capture: true });
    });

const sounded = () => when("sound").then(() => performance.now() + window.lead);

window.probes = {
  firstRows: new Promise((wake) => {
    const check = () => document.querySelector("#rows .file") && painted().then(wake);
    const observer = new MutationObserver(() => check() && observer.disconnect());
    observer.observe(document, { childList: true, subtree: true });
  }),
  results: timed(() => when("/api/page").then(painted)),
  map: timed(() => when("/api/map").then(painted)),
  sound: timed(sounded),
  hover: timed(sounded, "pointermove"),
  predictions: timed(async () => {
    await when("/api/learn");
    await when("/api/page");
    return painted();
  }),
  async zoom() {
    const plot = document.querySelector("#plot");
    const { left, top, width, height } = plot.getBoundingClientRect();
    const at = { clientX: left + width / 2, clientY: top + height / 2, cancelable: true };
    const frames = [];
    for (let [n, last] = [0, await new Promise(requestAnimationFrame)]; n < 120; n++) {
      plot.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: n % 60 < 30 ? -8 : 8 }));
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      last = now;
    }
    return frames;
  },
};
