// Panning and zooming a canvas, with every pixel of the art on whole pixels of the screen.

/** @import { Point, Rect } from "./types.js" */
import { freshContext, onDrag } from "./dom.js";

const LEVELS = [
  1 / 32,
  1 / 16,
  1 / 8,
  1 / 4,
  1 / 3,
  1 / 2,
  3 / 4,
  1,
  2,
  3,
  4,
  5,
  6,
  8,
  10,
  12,
  16,
  24,
  32,
  64,
];
const CLOSEST_FIT = 12;
/** How far a wheel or a touchpad moves for one level. */
const WHEEL_STEP = 50;

export class Camera {
  zoom = 1;
  /** @type {Point} */
  #centre = [0, 0];
  /** @type {Rect} */
  #subject = [0, 0, 1, 1];
  /** Whether it keeps the subject in view, as it does until the user moves it. */
  #fitting = true;
  #canvas;
  #options;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {object} options
   * @param {number} options.margin The least room around the subject, in CSS pixels.
   * @param {number} options.wholeFrom Below this zoom, fitting uses all the room, at the cost of
   *   uneven pixels.
   * @param {number[]} options.buttons The buttons of the mouse that pan.
   * @param {() => void} options.onChange
   */
  constructor(canvas, options) {
    this.#canvas = canvas;
    this.#options = options;
    new ResizeObserver(() => (this.#fitting ? this.fit() : options.onChange())).observe(canvas);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());

    let turned = 0;
    const onWheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      turned +=
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : WHEEL_STEP * event.deltaY;
      if (Math.abs(turned) < WHEEL_STEP) return;
      this.step(-Math.sign(turned), this.pointOf(event));
      turned = 0;
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });

    onDrag(canvas, (press) => {
      if (!options.buttons.includes(press.button)) return null;
      const held = this.pointOf(press);
      return { move: (event) => event !== press && this.#shift(held, this.pointOf(event)) };
    });
  }

  /** Pixels of the canvas for one of the art. */
  get scale() {
    const scale = this.zoom * devicePixelRatio;
    return Number.isInteger(this.zoom) ? Math.round(scale) : scale;
  }

  /** @param {Rect} subject What to fit from now on. */
  fit(subject = this.#subject) {
    const [x, y, width, height] = subject;
    const { margin, wholeFrom, onChange } = this.#options;
    const room = Math.min(
      (this.#canvas.clientWidth - 2 * margin) / width,
      (this.#canvas.clientHeight - 2 * margin) / height,
    );
    const level = LEVELS.findLast((level) => level <= Math.min(room, CLOSEST_FIT));
    this.zoom = room < wholeFrom ? Math.max(room, LEVELS[0]) : (level ?? 1);
    this.#subject = subject;
    this.#centre = [x + width / 2, y + height / 2];
    this.#fitting = true;
    onChange();
  }

  /**
   * Takes a new subject, but holds still if that is in view or the user chose the view.
   * @param {Rect} subject
   */
  follow(subject) {
    const [x, y, width, height] = this.place(subject);
    const inView =
      x >= 0 && y >= 0 && x + width <= this.#canvas.width && y + height <= this.#canvas.height;
    this.#subject = subject;
    if (this.#fitting && !inView) this.fit();
  }

  /**
   * @param {number} way 1 to go closer, -1 to go further.
   * @param {Point} about The point that stays where it is.
   */
  step(way, about = this.#centre) {
    const before = this.scale;
    const level =
      way > 0
        ? LEVELS.find((level) => level > this.zoom)
        : LEVELS.findLast((level) => level < this.zoom);
    this.zoom = level ?? this.zoom;
    const drift = (/** @type {0 | 1} */ axis) =>
      this.#centre[axis] + ((about[axis] - this.#centre[axis]) * before) / this.scale;
    this.#shift(about, [drift(0), drift(1)]);
  }

  /**
   * The point of the art that lies under a pointer.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf(event) {
    const [left, top] = this.place([0, 0, 0, 0]);
    const [x, y] = [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
    return [(x - left) / this.scale, (y - top) / this.scale];
  }

  /**
   * Where a rectangle of the art lies on the canvas.
   * @param {Rect} rect
   * @returns {Rect}
   */
  place([x, y, width, height]) {
    const { scale } = this;
    const left = Math.round(this.#canvas.width / 2 - this.#centre[0] * scale);
    const top = Math.round(this.#canvas.height / 2 - this.#centre[1] * scale);
    return [left + x * scale, top + y * scale, width * scale, height * scale];
  }

  /** Clears the canvas for a new picture. */
  begin() {
    const context = freshContext(this.#canvas);
    context.imageSmoothingEnabled = this.scale < 1;
    context.imageSmoothingQuality = "high";
    return context;
  }

  /**
   * Moves so that `wanted` is where `shown` is now.
   * @param {Point} wanted
   * @param {Point} shown
   */
  #shift(wanted, shown) {
    const [x, y] = this.#centre;
    this.#centre = [x + wanted[0] - shown[0], y + wanted[1] - shown[1]];
    this.#fitting = false;
    this.#options.onChange();
  }
}
