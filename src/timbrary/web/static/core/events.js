const listeners = new Map();

/** `names` are separated by spaces. */
export function on(names, listener) {
  for (const name of names.split(" "))
    listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

export function emit(name) {
  for (const listener of listeners.get(name) ?? []) listener();
}

/** Draws once in the next frame, however many of the events come before it. */
export function drawOn(names, draw) {
  let isDue = false;
  const redraw = () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
    });
  };
  on(names, redraw);
  return redraw;
}

/** Calls that come while `work` runs are all answered by one more run. */
export function oneAtATime(work) {
  let [running, isWanted] = [null, false];
  const run = async () => {
    try {
      while (isWanted) {
        isWanted = false;
        await Promise.resolve().then(work).catch(reportError);
      }
    } finally {
      running = null;
    }
  };
  return () => {
    isWanted = true;
    running ??= run();
    return running;
  };
}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Makes a function that runs what it is given one after another, and returns the outcome. */
export function inOrder() {
  let last = Promise.resolve();
  return (act) => {
    const done = last.then(act);
    last = done.catch(() => {});
    return done.then(); // a refusal is the caller's to handle, or else it is shown
  };
}
