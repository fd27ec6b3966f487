// Asking the server.

/** @import { Finding } from "./types.js" */

const OUTDATED = 409;
const FAULT = 422;

/** The server's reason for not answering. */
class Refusal extends Error {
  /** @param {Finding | null} finding Null if the question was overtaken by a save. */
  constructor(finding) {
    super(finding?.message);
    this.finding = finding;
  }
}

/**
 * @param {string} topic
 * @param {object} question
 * @param {AbortSignal} [signal]
 */
export async function ask(topic, question, signal) {
  const response = await fetch(`api/${topic}`, {
    method: "POST",
    body: JSON.stringify(question),
    signal,
  });
  if (response.ok) return response;
  if (response.status === OUTDATED) throw new Refusal(null);
  if (response.status === FAULT) throw new Refusal(await response.json());
  throw new Error(await response.text());
}

/**
 * Asks for pixels, which come as plain RGBA.
 * @param {string} topic
 * @param {object} question
 * @param {number} width
 * @param {AbortSignal} signal
 */
export async function askPixels(topic, question, width, signal) {
  const bytes = await (await ask(topic, question, signal)).arrayBuffer();
  return createImageBitmap(new ImageData(new Uint8ClampedArray(bytes), width));
}

/**
 * What to tell the user about a failed question; null if a newer one is on its way.
 * @param {unknown} error
 * @returns {Finding | null}
 */
export function faultOf(error) {
  if (error instanceof Refusal) return error.finding;
  if (error instanceof DOMException && error.name === "AbortError") return null;
  const message = error instanceof Error ? error.message : String(error);
  return { severity: "error", code: "preview", message };
}
