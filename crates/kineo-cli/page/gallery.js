// Every sprite, playing. Only the tiles on the screen hold pictures or cost any time.

/** @import { Sprite } from "./types.js" */
import { linkTo } from "./address.js";
import { faultOf } from "./api.js";
import { byId, counted, freshContext, icon, make } from "./dom.js";
import { Reel } from "./reel.js";
import { state, watch } from "./state.js";
import { everyFrame, REST } from "./transport.js";

const TILE_PIXELS = 1 << 21;
/** The room for a picture in a tile, in CSS pixels. */
const ROOM = 192;
const CLOSEST = 6;

class Tile {
  #canvas = make("canvas", { ariaHidden: "true" });
  #caption = make("div", { className: "caption" });
  #problem = make("p", { className: "problem", hidden: true });
  #loading = new AbortController();
  /** @type {Reel | null} */
  #reel = null;
  #drawn = -1;
  #id;
  words = "";

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    const frame = make("div", { className: "frame chequered" }, this.#canvas, this.#problem);
    this.element = make("a", { className: "tile", href: linkTo(id) }, frame, this.#caption);
  }

  /**
   * @param {Sprite} sprite
   * @param {string | undefined} severity That of the worst finding about it.
   */
  describe({ id, name, format, animations, stale }, severity) {
    const names = animations.map((animation) => animation.name);
    const size =
      names.length === 1
        ? counted(animations[0].frames, "frame")
        : counted(names.length, "animation");
    const trouble = stale ? "error" : severity;
    this.#caption.replaceChildren(
      make("strong", { title: id }, id),
      make("small", {}, name && name !== id ? `${name} · ${size}` : size),
    );
    if (trouble)
      this.#caption.append(
        make("span", { className: trouble, role: "img", ariaLabel: trouble }, icon(trouble)),
      );
    this.words = [id, name, format, ...names].join("\n").toLowerCase();
  }

  /** The old pictures stay until the new ones have come. */
  async load() {
    this.#loading.abort();
    this.#loading = new AbortController();
    /** @param {unknown} error */
    const onError = (error) => {
      const fault = this.#reel ? null : faultOf(error);
      if (fault)
        Object.assign(this.#problem, {
          hidden: false,
          textContent: fault.message.replaceAll("`", ""),
        });
    };
    const needs = {
      version: state.catalogue?.version ?? 0,
      clock: () => clock,
      budget: TILE_PIXELS,
      longest: Math.floor(ROOM * devicePixelRatio),
      signal: this.#loading.signal,
      onError,
    };
    await Reel.load({ sprite: this.#id }, needs).then((reel) => {
      [this.#reel, this.#drawn, this.#problem.hidden] = [reel, -1, true];
    }, onError);
  }

  release() {
    this.#loading.abort();
    this.#reel = null;
    this.#canvas.width = 0;
  }

  draw() {
    const reel = this.#reel;
    if (!reel) return;
    const { duration, loopFrom } = reel.take;
    const shot = reel.seek(reel.shotAt(loopFrom === null ? clock % (duration + REST) : clock));
    if (shot === this.#drawn) return;
    this.#drawn = shot;
    const fit = Math.min(ROOM / Math.max(reel.width, reel.height), CLOSEST) * devicePixelRatio;
    const [width, height] = [reel.width, reel.height].map(
      (side) => side * Math.max(1, Math.floor(fit)),
    );
    const context = freshContext(this.#canvas);
    const [x, y] = [(this.#canvas.width - width) >> 1, (this.#canvas.height - height) >> 1];
    context.imageSmoothingEnabled = false;
    reel.draw(context, shot, [x, y, width, height]);
  }
}

let clock = 0;

export function mountGallery() {
  const search = byId("search", HTMLInputElement);
  /** @type {Map<string, Tile>} */
  let tiles = new Map();
  /** @type {WeakMap<Element, Tile>} */
  const owners = new WeakMap();
  /** @type {Set<Tile>} */
  const visible = new Set();

  const onCrossing = (/** @type {IntersectionObserverEntry[]} */ crossings) => {
    for (const { target, isIntersecting } of crossings) {
      const tile = /** @type {Tile} */ (owners.get(target));
      if (isIntersecting) {
        visible.add(tile);
        tile.load();
      } else if (visible.delete(tile)) {
        tile.release();
      }
    }
  };
  const observer = new IntersectionObserver(onCrossing, {
    root: byId("gallery"),
    rootMargin: "120px",
  });

  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const tile of tiles.values())
      tile.element.hidden = !words.every((word) => tile.words.includes(word));
    const found = [...tiles.values()].filter((tile) => !tile.element.hidden).length;
    const total = counted(tiles.size, "sprite");
    byId("sprite-count").textContent = found === tiles.size ? total : `${found} of ${total}`;
    byId("nothing").hidden = found > 0;
    byId("nothing").textContent = tiles.size
      ? "No sprite matches."
      : "No sprites yet. They appear here as soon as they are saved.";
  };
  search.oninput = filter;
  search.onkeydown = ({ key }) => {
    if (key !== "Enter") return;
    search.blur();
    [...tiles.values()].find((tile) => !tile.element.hidden)?.element.click();
  };

  watch(["catalogue"], () => {
    const { sprites = [], findings = [] } = state.catalogue ?? {};
    // The worst findings come first, so they are the last to be written here.
    const worst = new Map(
      findings
        .toReversed()
        .flatMap(({ sprites = [], severity }) => sprites.map((id) => [id, severity])),
    );
    const before = tiles;
    tiles = new Map();
    for (const sprite of sprites.filter(({ listed }) => listed)) {
      const tile = before.get(sprite.id) ?? new Tile(sprite.id);
      tile.describe(sprite, worst.get(sprite.id));
      tiles.set(sprite.id, tile);
      owners.set(tile.element, tile);
      observer.observe(tile.element);
    }
    for (const [id, tile] of before) {
      if (tiles.has(id)) continue;
      observer.unobserve(tile.element);
      visible.delete(tile);
      tile.release();
    }
    const [list, elements] = [byId("tiles"), [...tiles.values()].map((tile) => tile.element)];
    const same =
      elements.length === list.children.length &&
      elements.every((element, at) => element === list.children[at]);
    if (!same) list.replaceChildren(...elements);
    filter();
    for (const tile of visible) tile.load();
  });

  const still = matchMedia("(prefers-reduced-motion: reduce)");
  everyFrame((seconds) => {
    if (!still.matches) clock += seconds;
    for (const tile of visible) tile.draw();
  });
}
