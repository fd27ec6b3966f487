// Small helpers for the document. Text from files only ever becomes text nodes.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} name One of the symbols in index.html. */
export function icon(name) {
  const use = makeSvg("use", { href: `#i-${name}` });
  return makeSvg("svg", { class: "icon", "aria-hidden": "true" }, use);
}

/**
 * Replaces the children of a list, and leaves the focus at the same place among its buttons.
 * @param {HTMLElement} list
 * @param {Node[]} children
 */
export function refill(list, children) {
  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button.matches(":focus"));
  list.replaceChildren(...children);
  buttons()[focused]?.focus();
}

/**
 * Calls `move` when a pointer is pressed on `element`, and whenever it moves until it is let go.
 * @param {HTMLElement} element
 * @param {(press: PointerEvent) => Drag | null} begin Gives null to ignore the press.
 * @typedef {{move: (event: PointerEvent) => void, end?: () => void}} Drag
 */
export function onDrag(element, begin) {
  element.addEventListener("pointerdown", (press) => {
    const drag = begin(press);
    if (!drag) return;
    element.setPointerCapture(press.pointerId);
    element.addEventListener("pointermove", drag.move);
    const finish = () => {
      element.removeEventListener("pointermove", drag.move);
      drag.end?.();
    };
    element.addEventListener("lostpointercapture", finish, { once: true });
    drag.move(press);
  });
}

/**
 * Clears a canvas and gives it one pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  return context;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} message Shown for a few seconds, and read out by screen readers. */
export function toast(message) {
  const note = make("div", { className: "toast" }, message);
  byId("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 2000 + 50 * message.length);
}
