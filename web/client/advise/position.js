// A position in the adviser, and its address. Only the server knows what the marks mean.

import { label } from "../play/grid.js";

/** @typedef {import("../battleship/scene.js").Point} Point */

/**
 * @typedef {object} Position
 * @property {Record<string, string>} options The rules, and `letters`.
 * @property {string[]} marks Such as `E5 miss` or `G6 sunk Cruiser`.
 * @property {number} [shots] The size of a salvo, if the user has changed it.
 * @property {string[]} [restOfSalvo] The cells of a salvo that were fired, but are not marked yet.
 */

export const RULE_OPTIONS = ["rules", "size", "dims", "turns", "answers", "touching", "fleet"];

/** @type {(options: Record<string, string>, names: string[]) => Record<string, string>} */
export const only = (options, names) =>
  Object.fromEntries(names.flatMap((name) => (options[name] ? [[name, options[name]]] : [])));

/** @param {Position} position */
export function addressOf({ options, marks }) {
  const all = { ...options, marks: marks.join(",") };
  const query = new URLSearchParams(only(all, [...RULE_OPTIONS, "letters", "marks"]));
  return `#/advise?${String(query).replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}

/**
 * @param {string} query The part of an address after the `?`.
 * @returns {Position}
 */
export function parsePosition(query) {
  const { marks, ...options } = Object.fromEntries(new URLSearchParams(query));
  const known = only({ rules: "classic", ...options }, [...RULE_OPTIONS, "letters"]);
  return { options: known, marks: marks ? marks.split(",") : [] };
}

/** @type {(position: Position, point: Point) => string} The name of a cell. */
export function nameOf({ options }, [x, y, z]) {
  const cell = options.letters === "rows" ? { x: y, y: x } : { x, y };
  return label(cell, options.dims === "3" ? z : null);
}

/** @param {string} mark */
export const cellOf = (mark) => mark.split(" ")[0];

/** @type {(position: Position, name: string) => Point} */
export function pointOf({ options }, name) {
  const letter = name.charCodeAt(0) - 65;
  const [number, layer = 0] = name
    .slice(1)
    .split(":")
    .map((digits) => Number(digits) - 1);
  return options.letters === "rows" ? [number, letter, layer] : [letter, number, layer];
}

/** @type {(position: Position, cell: string) => Position} */
export function withoutMark({ options, marks, shots }, cell) {
  return { options, shots, marks: marks.filter((mark) => cellOf(mark) !== cell) };
}

/**
 * Gives a cell its answer, in place of any that it had. A sinking goes last, so that it comes after
 * all of its craft's hits.
 * @type {(position: Position, cell: string, answer: string) => Position}
 */
export function withMark(position, cell, answer) {
  const at = position.marks.findIndex((mark) => cellOf(mark) === cell);
  const { marks } = withoutMark(position, cell);
  marks.splice(at < 0 || answer.startsWith("sunk") ? marks.length : at, 0, `${cell} ${answer}`);
  return { ...position, marks };
}

/**
 * Other rules start on an empty board. Other letters only rename the cells.
 * @type {(position: Position, options: Position["options"]) => Position}
 */
export function withOptions(position, options) {
  const changed = { options, marks: [] };
  if (RULE_OPTIONS.some((name) => options[name] !== position.options[name])) return changed;
  const renamed = (/** @type {string} */ mark) =>
    mark.replace(cellOf(mark), (cell) => nameOf(changed, pointOf(position, cell)));
  return { options, shots: position.shots, marks: position.marks.map(renamed) };
}
