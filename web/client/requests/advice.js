// The server's routes for the adviser.

import { request } from "./connection.js";

/** @typedef {import("../battleship/scene.js").Point} Point */

/**
 * A position as the server understood it.
 * @typedef {object} Understood
 * @property {import("../battleship/scene.js").Rules} rules
 * @property {string[]} position Its lines, such as `E5 miss`.
 * @property {string[]} picture Its rows, layer after layer.
 */

/**
 * @typedef {object} Verdict
 * @property {Point[]} shots
 * @property {string} reason
 * @property {boolean} exact
 * @property {number} error
 * @property {number[][] | number[][][]} cells
 * @property {string[]} afloat
 * @property {boolean} afloat_is_certain
 * @property {{cell: Point, crafts: string[]}[]} doubts
 */

/** @typedef {Understood & Verdict} Advice */
/** @typedef {Understood & {cause: string, cell: Point | null}} Impossible */
/** @typedef {{crafts: import("../battleship/scene.js").Craft[], lines: string[]}} Fleet */

/**
 * If no layout fits, the error's `body.impossible` says why.
 * @param {Record<string, string>} options
 * @param {string[]} marks
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export function fetchAdvice(options, marks, signal) {
  const fields = { ...options, position: marks.join("\n"), any_order: true };
  const isExpected = (/** @type {any} */ answer) => Array.isArray(answer?.picture);
  return request({ method: "POST", path: "advice", fields, isExpected }, signal);
}

/**
 * @param {Record<string, string>} options
 * @param {AbortSignal} signal
 * @returns {Promise<Fleet>}
 */
export function fetchFleet(options, signal) {
  const isExpected = (/** @type {any} */ answer) => Array.isArray(answer?.crafts);
  return request({ method: "POST", path: "fleet", fields: options, isExpected }, signal);
}
