// A take with its pictures, which are fetched a batch at a time, a little ahead of the playhead.

/** @import { Take, Wish } from "./types.js" */
import { ask, askPixels } from "./api.js";

/** Small enough that the first picture comes at once, large enough that requests are few. */
const BATCH_PIXELS = 1 << 18;
/** Every browser can hold a bitmap this tall. */
const BATCH_ROWS = 8192;

/**
 * @typedef {object} Needs
 * @property {number} version The catalogue's.
 * @property {() => number} clock When the first picture is wanted.
 * @property {number} budget How many pixels to keep.
 * @property {number} [longest] The longest side of a picture. Larger ones are shrunk.
 * @property {AbortSignal} signal Stops all fetching. What has arrived can still be drawn.
 * @property {() => void} [onArrival]
 * @property {(error: unknown) => void} onError
 */

/**
 * The index of the last item that starts at or before `time`.
 * @param {{start: number}[]} items
 * @param {number} time
 */
export function indexAt(items, time) {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (items[middle].start <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Reel {
  /** @type {Map<number, ImageBitmap>} */
  #batches = new Map();
  /** The shot that was last asked for. */
  #wanted = 0;
  /** The last shot to be asked for whose picture has arrived. */
  #ready = 0;
  #fetching = false;
  #needs;
  #perBatch;

  /**
   * Resolves once there is a picture to show.
   * @param {Wish} wish
   * @param {Needs} needs
   */
  static async load(wish, needs) {
    const take = await (
      await ask("take", { ...wish, version: needs.version }, needs.signal)
    ).json();
    const reel = new Reel(wish, take, needs);
    reel.#wanted = reel.shotAt(needs.clock());
    await reel.#fetch(reel.#batchOf(reel.#wanted));
    needs.signal.throwIfAborted();
    return reel;
  }

  /**
   * @param {Wish} wish
   * @param {Take} take
   * @param {Needs} needs
   */
  constructor(wish, take, needs) {
    const [, , width, height] = take.canvas;
    const shrink = Math.min(1, (needs.longest ?? Infinity) / Math.max(width, height));
    this.wish = wish;
    this.take = take;
    this.version = needs.version;
    this.width = Math.max(1, Math.round(width * shrink));
    this.height = Math.max(1, Math.round(height * shrink));
    const cells = take.rows.map(
      ({ frames }) => new Set(frames.flatMap((frame) => (frame ? `${frame.source}` : []))).size,
    );
    /** The index of the row that shows the most cells. */
    this.richestRow = cells.reduce((best, count, row) => (count > cells[best] ? row : best), 0);
    this.#needs = needs;
    const fitting = Math.min(BATCH_PIXELS / (width * height), BATCH_ROWS / height);
    this.#perBatch = Math.max(1, Math.floor(fitting));
  }

  /**
   * The moment of the take that a running clock has reached.
   * @param {number} clock
   */
  timeAt(clock) {
    const { duration, loopFrom } = this.take;
    if (clock < duration) return clock;
    if (loopFrom === null || loopFrom >= duration) return duration;
    return loopFrom + ((clock - duration) % (duration - loopFrom));
  }

  /** @param {number} clock */
  shotAt(clock) {
    return indexAt(this.take.shots, this.timeAt(clock));
  }

  /**
   * Moves the fetching to a shot, and gives the one to draw now. That is an earlier one while
   * its picture is on the way, so a slow machine skips frames but never stands still.
   * @param {number} shot
   */
  seek(shot) {
    this.#wanted = shot;
    if (this.#batches.has(this.#batchOf(shot))) this.#ready = shot;
    if (!this.#fetching) this.#fetchAhead().catch(this.#needs.onError);
    return this.#ready;
  }

  /**
   * Draws the picture of a shot, if it has arrived.
   * @param {CanvasRenderingContext2D} context
   * @param {number} shot
   * @param {import("./types.js").Rect} area
   */
  draw(context, shot, area) {
    const batch = this.#batches.get(this.#batchOf(shot));
    const top = (shot % this.#perBatch) * this.height;
    if (batch) context.drawImage(batch, 0, top, this.width, this.height, ...area);
  }

  /** @param {number} shot */
  #batchOf(shot) {
    return Math.floor(shot / this.#perBatch);
  }

  /** The batches to hold, the most urgent first. The one behind is for the onion skin. */
  #window() {
    const total = Math.ceil(this.take.shots.length / this.#perBatch);
    const room = Math.floor(this.#needs.budget / (this.#perBatch * this.width * this.height));
    const ahead = Array.from({ length: Math.min(total, Math.max(room, 2)) }, (_, step) => step);
    const around = [...ahead, total - 1].map(
      (step) => (this.#batchOf(this.#wanted) + step) % total,
    );
    return [...around, this.#batchOf(this.#ready)];
  }

  /** After a failure `#fetching` stays set, so that the server is not asked on every frame. */
  async #fetchAhead() {
    this.#fetching = true;
    for (;;) {
      const wanted = this.#window();
      const missing = wanted.find((batch) => !this.#batches.has(batch));
      if (missing === undefined) break;
      for (const [batch, bitmap] of this.#batches) {
        if (wanted.includes(batch)) continue;
        bitmap.close();
        this.#batches.delete(batch);
      }
      await this.#fetch(missing);
      this.#needs.onArrival?.();
    }
    this.#fetching = false;
  }

  /** @param {number} batch */
  async #fetch(batch) {
    const { wish, version, width, height } = this;
    const [count, wanted] = [this.#perBatch, this.#wanted];
    const question = { wish, version, first: batch * count, count, size: [width, height] };
    this.#batches.set(batch, await askPixels("pictures", question, width, this.#needs.signal));
    if (batch === this.#batchOf(wanted)) this.#ready = wanted;
  }
}
