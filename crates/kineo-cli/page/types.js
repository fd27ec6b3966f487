// The shapes of what the page and the server tell each other. Times are seconds.
// Only the type checker reads this file.

/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, z: number]} Vec3 */

/**
 * @typedef {object} Finding
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} message
 * @property {string | null} [hint]
 * @property {string | null} [file]
 * @property {number | null} [line]
 * @property {number | null} [column]
 * @property {string} [resource]
 * @property {[before: string, marked: string, after: string] | null} [excerpt]
 * @property {string[]} [sprites] The ids of those that it is about.
 */

/**
 * @typedef {object} Sprite
 * @property {string} id
 * @property {string} name
 * @property {string} format
 * @property {{name: string, frames: number, duration: number, repeat: boolean}[]} animations
 * @property {Record<string, string>} facts
 * @property {boolean} listed
 * @property {boolean} stale Whether this is its last good form, which a save has since broken.
 */

/**
 * @typedef {object} Catalogue
 * @property {number} version
 * @property {string} name
 * @property {string} path
 * @property {{sprite: string | null, animation: string | null, facing: number | null}} opening
 * @property {Sprite[]} sprites
 * @property {Finding[]} findings
 * @property {number} unlisted How many more findings there are.
 */

/** @typedef {{first: Rect, spacing: number}} Grid */

/**
 * The order and pace of a skim, spelt as on the command line.
 * @typedef {{direction: string, timing: string, periodic: boolean, fps: string}} Pace
 */

/**
 * Cells picked on a sheet; null for all of them.
 * @typedef {Grid & Pace & {image: string, layer: string, cells: Point[] | null}} Skim
 */

/**
 * What to play.
 * @typedef {object} Wish
 * @property {string} sprite
 * @property {string | null} [animation]
 * @property {[animation: string, seconds: number][]} [after] What played before it.
 * @property {number | null} [facing] Degrees clockwise from north.
 * @property {string[]} [hidden]
 * @property {string | null} [solo]
 * @property {number[]} [background] RGBA.
 * @property {Skim | null} [skim]
 */

/**
 * @typedef {object} Shot
 * @property {number} start
 * @property {{position: Vec3, size: Vec3, collision: string}[]} boxes
 * @property {Vec3 | null} anchor
 */

/**
 * A layer, or a part that is only a box.
 * @typedef {object} Row
 * @property {string} key
 * @property {string} detail
 * @property {boolean} shown
 * @property {Grid | null} grid
 * @property {Pace | null} pace What would make a skim of its cells play as it does.
 * @property {({image: number, source: Rect} | null)[]} frames
 * @property {{start: number, frame: number}[]} steps
 */

/**
 * An animation as the server played it.
 * @typedef {object} Take
 * @property {string} animation
 * @property {number} duration
 * @property {number | null} loopFrom Where it goes on after its end; null if it plays once.
 * @property {Rect} canvas
 * @property {Shot[]} shots
 * @property {Record<string, number[]>} colours RGB, by kind of collision.
 * @property {Row[]} rows
 * @property {Record<number, {name: string, size: Point | null}>} images
 * @property {{start: number, name: string}[]} events
 * @property {{name: string, bearing: number}[]} facings
 * @property {number} facing
 * @property {boolean} turns Whether it follows any bearing, and not only its facings.
 * @property {{lua: string, options: string | null} | null} skim
 */

export {};
