// Points on a canvas. They are stamped straight into its pixels, which needs no graphics card.

const MARGIN = 0.06;
const [LEAST_ZOOM, MOST_ZOOM] = [0.5, 2000];

export class Plot {
  places = new Float32Array(); // x and y for each point
  xs = new Float32Array(); // in CSS pixels, as last drawn
  ys = new Float32Array();
  isMoved = false; // since it was last fitted
  #box = [1, 1]; // the size of the part that is in sight when not zoomed
  #middle = [0, 0];
  #zoom = 1;
  #image = null;

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
  }

  setPlaces(places) {
    this.places = places;
    [this.xs, this.ys] = [0, 1].map(() => new Float32Array(places.length / 2));
  }

  fit() {
    const [low, high] = [
      [Infinity, Infinity],
      [-Infinity, -Infinity],
    ];
    this.places.forEach((value, n) => {
      low[n & 1] = Math.min(low[n & 1], value);
      high[n & 1] = Math.max(high[n & 1], value);
    });
    this.#middle = [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
    this.#box = [0, 1].map((axis) => high[axis] - low[axis] || 1);
    this.#zoom = 1;
    this.isMoved = false;
  }

  get #scales() {
    const sizes = [this.canvas.clientWidth, this.canvas.clientHeight];
    return sizes.map((size, axis) => (this.#zoom * size * (1 - 2 * MARGIN)) / this.#box[axis]);
  }

  pan(across, down) {
    const scales = this.#scales;
    this.#middle = [across, down].map((step, axis) => this.#middle[axis] - step / scales[axis]);
    this.isMoved = true;
  }

  /** The place under (x, y) stays where it is. */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const offsets = [x - this.canvas.clientWidth / 2, y - this.canvas.clientHeight / 2];
    this.pan(-offsets[0], -offsets[1]);
    this.#zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, this.#zoom * factor));
    this.pan(...offsets);
  }

  isInSight(n) {
    return (
      this.xs[n] >= 0 && this.ys[n] >= 0 && this.xs[n] < this.width && this.ys[n] < this.height
    );
  }

  /** The point that costs least, given its offset from (x, y); -1 if none costs under `limit`. */
  best(x, y, limit, cost = (across, down) => across * across + down * down) {
    let [found, least] = [-1, limit];
    for (let n = 0; n < this.xs.length; n++) {
      const price = cost(this.xs[n] - x, this.ys[n] - y);
      if (price < least) [found, least] = [n, price];
    }
    return found;
  }

  /** The points inside an outline, which is given as SVG path data. */
  inside(outline) {
    const mask = new OffscreenCanvas(this.width, this.height).getContext("2d");
    mask.fill(new Path2D(outline));
    const { data } = mask.getImageData(0, 0, this.width, this.height);
    return [...this.xs.keys()].filter(
      (n) => this.isInSight(n) && data[4 * ((this.ys[n] | 0) * this.width + (this.xs[n] | 0)) + 3],
    );
  }

  /** Each layer has its `points`, their `colours` as 0xBBGGRR, an `opacity`, and perhaps a `rim`. */
  draw(layers, paper) {
    const { canvas, places, xs, ys } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    const [width, height] = [this.width, this.height].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (!width || !height) return;
    if (this.#image?.width !== width || this.#image.height !== height) {
      Object.assign(canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    const [[scaleX, scaleY], [middleX, middleY]] = [this.#scales, this.#middle];
    let inSight = 0;
    for (let n = 0; n < xs.length; n++) {
      xs[n] = (places[2 * n] - middleX) * scaleX + this.width / 2;
      ys[n] = (places[2 * n + 1] - middleY) * scaleY + this.height / 2;
      if (this.isInSight(n)) inSight++;
    }
    // The more points, the smaller each, so a frame always costs about the same.
    const radius = Math.max(0.9, Math.min(5, Math.sqrt((this.width * this.height) / inSight) / 5));
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0xff000000 | paper);
    for (const { points, colours, opacity, rim } of layers) {
      const size = radius * devicePixelRatio;
      if (rim != null) this.#stamp(pixels, points, () => rim, disc(size * 1.6, 1, width));
      this.#stamp(pixels, points, (n) => colours[n], disc(size, opacity, width));
    }
    this.context.putImageData(this.#image, 0, 0);
  }

  #stamp(pixels, points, colourOf, { offsets, shares, reach }) {
    const [{ width, height }, { xs, ys }, ratio] = [this.#image, this, devicePixelRatio];
    for (let p = 0; p < points.length; p++) {
      const n = points[p];
      const x = xs[n] * ratio;
      const y = ys[n] * ratio;
      if (!(x >= reach && y >= reach && x < width - reach && y < height - reach)) continue;
      const centre = (y | 0) * width + (x | 0);
      const ink = colourOf(n);
      for (let k = 0; k < offsets.length; k++) {
        const old = pixels[centre + offsets[k]];
        const share = shares[k];
        // Red and blue are mixed in one product, and green in another.
        const outer = Math.imul(ink & 0xff00ff, share) + Math.imul(old & 0xff00ff, 256 - share);
        const green = (ink & 0xff00) * share + (old & 0xff00) * (256 - share);
        pixels[centre + offsets[k]] =
          0xff000000 | ((outer >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
      }
    }
  }
}

/** A soft-edged disc: each pixel's offset in the image, and its share of ink out of 256. */
function disc(radius, opacity, width) {
  const [offsets, shares, reach] = [[], [], Math.ceil(radius)];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cover = Math.min(1, radius + 0.5 - Math.hypot(x, y));
      if (cover < 0.05) continue;
      offsets.push(y * width + x);
      shares.push(256 * cover * opacity);
    }
  }
  return { offsets: Int32Array.from(offsets), shares: Int32Array.from(shares), reach };
}
