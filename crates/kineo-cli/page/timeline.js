// A row of frames for each part or layer, under a ruler, with a playhead that can be dragged.

/** @import { Row, Take } from "./types.js" */
import { byId, freshContext, icon, make, onDrag, refill } from "./dom.js";
import { indexAt } from "./reel.js";
import { currentRow, state, update, watch } from "./state.js";
import { font, rowColour, token } from "./theme.js";
import { pauseAt } from "./transport.js";

/** In CSS pixels, as is everything here. It is also in panels.css. */
const ROW_HEIGHT = 24;
const TICK_SPACING = 64;

export function mountTimeline() {
  const [tracks, ruler] = [byId("tracks", HTMLCanvasElement), byId("ruler", HTMLCanvasElement)];
  const scrubber = byId("scrubber");

  onDrag(scrubber, (press) => {
    const take = state.reel?.take;
    if (!take || press.button !== 0) return null;
    const row = Math.floor((press.clientY - tracks.getBoundingClientRect().top) / ROW_HEIGHT);
    if (press.target === tracks && take.rows[row]) update({ row });
    const move = (/** @type {PointerEvent} */ event) => {
      const { left, width } = tracks.getBoundingClientRect();
      const milliseconds = Math.round(((event.clientX - left) / width) * take.duration * 1000);
      pauseAt(Math.max(0, Math.min(milliseconds, Math.ceil(take.duration * 1000 - 1.001))) / 1000);
    };
    return { move };
  });

  const draw = () => {
    drawRuler(scaled(ruler), ruler.clientWidth, ruler.clientHeight);
    drawTracks(scaled(tracks), tracks.clientWidth);
  };
  new ResizeObserver(draw).observe(tracks);
  watch(["reel", "row", "hidden", "solo", "theme"], () => {
    const rows = state.reel?.take.rows ?? [];
    refill(byId("row-labels"), rows.map(label));
    tracks.style.height = `${rows.length * ROW_HEIGHT}px`;
  });
  watch(["reel", "shot", "theme"], draw);
  watch(["reel", "clock"], () => {
    const [time, duration] = [state.reel?.timeAt(state.clock) ?? 0, state.reel?.take.duration ?? 1];
    byId("playhead").hidden = !state.reel;
    byId("playhead").style.left = `${(100 * time) / duration}%`;
    scrubber.ariaValueMax = duration.toFixed(3);
    scrubber.ariaValueNow = time.toFixed(3);
  });
}

/** @param {HTMLCanvasElement} canvas */
function scaled(canvas) {
  const context = freshContext(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, { font: font(10.5), textBaseline: "middle" });
}

/**
 * @param {Row} row
 * @param {number} index
 */
function label({ key, detail, shown }, index) {
  const [hidden, solo] = [state.hidden.includes(key), state.solo === key];
  const hide = () =>
    update({ hidden: hidden ? state.hidden.filter((own) => own !== key) : [...state.hidden, key] });
  /**
   * @param {string} action
   * @param {Node | string} symbol
   * @param {boolean} pressed
   * @param {() => void} onclick
   */
  const toggle = (action, symbol, pressed, onclick) => {
    const [ariaLabel, disabled] = [`${action} ${key}`, state.skim !== null];
    const properties = { className: "tiny", title: action, ariaPressed: `${pressed}` };
    return make("button", { ...properties, ariaLabel, disabled, onclick }, symbol);
  };
  const dot = make("i");
  dot.style.background = rowColour(index);
  const onclick = () => update({ row: index });
  return make(
    "li",
    { className: shown ? "" : "off", ariaCurrent: `${index === currentRow()}` },
    make(
      "button",
      { className: "name", title: key, onclick },
      dot,
      make("span", {}, key),
      make("small", {}, detail),
    ),
    toggle("Solo", "S", solo, () => update({ solo: solo ? null : key })),
    toggle("Hide", icon(hidden ? "eye-off" : "eye"), hidden, hide),
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 */
function drawRuler(context, width, height) {
  const take = state.reel?.take;
  if (!take || !width) return;
  const x = (/** @type {number} */ time) => Math.round((time / take.duration) * width);
  const least = (take.duration * TICK_SPACING) / width;
  const decade = 10 ** Math.floor(Math.log10(least));
  const every = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  for (let tick = 0; (tick * every) / 5 < take.duration; tick++) {
    const [time, major] = [(tick * every) / 5, tick % 5 === 0];
    context.fillStyle = token("line-strong");
    context.fillRect(x(time), height - (major ? 16 : 4), 1, major ? 16 : 4);
    context.fillStyle = token("muted");
    if (major && x(time) < width - 28)
      context.fillText(`${Number(time.toPrecision(6))}`, x(time) + 5, 13);
  }
  context.fillStyle = token("accent");
  if (take.loopFrom) context.fillRect(x(take.loopFrom), height - 2, width, 2);
  drawEvents(context, take.events, x);
}

/**
 * Flags on the ruler. Where they crowd, only the first has its name.
 * @param {CanvasRenderingContext2D} context
 * @param {Take["events"]} events
 * @param {(time: number) => number} x
 */
function drawEvents(context, events, x) {
  let free = 0;
  for (const { start, name } of events) {
    const width = x(start) < free ? 2 : context.measureText(name).width + 10;
    context.fillStyle = token("warning");
    context.fill(rounded(x(start), 5, width, 15, 3));
    if (x(start) < free) continue;
    context.fillStyle = token("panel");
    context.fillText(name, x(start) + 5, 13);
    free = x(start) + width;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 */
function drawTracks(context, width) {
  const take = state.reel?.take;
  if (!take) return;
  const now = take.shots[state.shot].start;
  const x = (/** @type {number} */ time) => Math.round((time / take.duration) * width);
  context.textAlign = "center";
  take.rows.forEach(({ steps, frames, shown }, row) => {
    const [top, current] = [row * ROW_HEIGHT + 3, indexAt(steps, now)];
    context.globalAlpha = shown ? 1 : 0.3;
    steps.forEach(({ start, frame }, index) => {
      const end = steps[index + 1]?.start ?? take.duration;
      const span = x(end) - x(start);
      if (span === 0) return;
      const [lit, blank] = [index === current, !frames[frame]];
      const gap = span > 8 ? 2 : span > 2 ? 1 : 0;
      // A row that never changes would otherwise be one loud bar.
      const strong = lit && !blank && steps.length > 1;
      context.fillStyle = blank ? token("hover") : rowColour(row, strong ? 1 : 0.2);
      context.fill(rounded(x(start), top, span - gap, ROW_HEIGHT - 6, span > 8 ? 4 : 0));
      const text = blank ? "–" : `${frame + 1}`;
      context.fillStyle = strong ? token("panel") : rowColour(row);
      // Measured before rounding, so that equal frames all have their number or none has.
      if (((end - start) / take.duration) * width > 6.5 * text.length + 4)
        context.fillText(text, x(start) + (span - gap) / 2, top + 9.5);
    });
  });
}

/** @param {[x: number, y: number, width: number, height: number, radius: number]} shape */
function rounded(...shape) {
  const path = new Path2D();
  path.roundRect(...shape);
  return path;
}
