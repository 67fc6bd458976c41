// Functions that read a scene. A scene is everything that one viewer may know about a match.

import { label } from "../play/grid.js";

/** @typedef {1 | 2} Side */
/** @typedef {number[]} Point x, y and z, from 0. */
/** @typedef {{kind: string, orientation: string, cells: Point[], sunk: boolean}} Craft */
/** @typedef {{by: Side, cell: Point, result: "water" | "hit" | "repeat" | "sunk", craft?: string}} Shot */

/**
 * @typedef {object} Rules
 * @property {number | string} size A side, or text such as `12x10` for a rectangle.
 * @property {number} dims
 * @property {boolean} touching
 * @property {string} turns
 * @property {string} [answers] Left out for `sunk`.
 * @property {string[]} fleet
 */

/**
 * One side's fleet and the shots fired at it. `clear` lists the cells that nobody has shot but that
 * can only be water.
 * @typedef {Record<"miss" | "clear" | "hit" | "sunk", Point[]> & {crafts: Craft[], fleet: string[], afloat: string[]}} BoardState
 */

/**
 * @typedef {object} Scene
 * @property {Side | null} you Null for a spectator.
 * @property {Rules} rules
 * @property {Side | null} turn
 * @property {number} shots_left_in_turn
 * @property {number} shots_to_call The number of cells that the next move must name.
 * @property {BoardState[]} seas
 * @property {Shot[]} shots
 * @property {{missing: string[], shapes: Craft[] | null, blocked: Point[]} | null} placing
 */

/** @typedef {import("../play/status-bar.js").ViewContext<{scene: Scene}>} ViewContext */

/** @type {Side[]} */
export const SIDES = [1, 2];

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === 1 ? 2 : 1);

/** @type {(a: Point, b: Point) => boolean} */
export const isSamePoint = (a, b) => a.every((value, axis) => value === b[axis]);

/**
 * @param {Rules} rules
 * @param {Point} point
 */
export function pointLabel({ dims }, [x, y, z]) {
  return label({ x, y }, dims === 3 ? z : null);
}

/**
 * The numbers of columns, rows and layers.
 * @param {Rules} rules
 */
export function extent({ size, dims }) {
  const [columns, rows = columns] = String(size).split("x").map(Number);
  return [columns, rows, dims === 3 ? columns : 1];
}

/**
 * The shots of a side's latest turn.
 * @param {Scene} scene
 * @param {Side} side
 */
export function lastTurn({ shots }, side) {
  const end = shots.findLastIndex((shot) => shot.by === side) + 1;
  const start = shots.findLastIndex((shot, at) => at < end && shot.by !== side) + 1;
  return shots.slice(start, end);
}

/** @param {Shot} shot */
export function isHit({ result }) {
  return result === "hit" || result === "sunk";
}

/**
 * The layers in which a craft of this side is hit and still afloat.
 * @param {Scene} scene
 * @param {Side} owner
 */
export function layersWithDamagedCraft({ seas, shots }, owner) {
  // When crafts may touch, the cells of a sunk craft are still listed as hits. Each craft lies in
  // one layer. So a layer has a damaged craft only if it has more hits than its sunk crafts have
  // cells.
  const crafts = seas.flatMap((board) => board.crafts);
  /** @type {number[]} */
  const hitsOnAfloat = [];
  for (const { cell, craft, result } of shots.filter((shot) => shot.by !== owner && isHit(shot))) {
    const sunkCells =
      result === "sunk" ? (crafts.find(({ kind }) => kind === craft)?.cells.length ?? 1) : 0;
    hitsOnAfloat[cell[2]] = (hitsOnAfloat[cell[2]] ?? 0) + 1 - sunkCells;
  }
  return new Set(seas[owner - 1].hit.map((cell) => cell[2]).filter((z) => hitsOnAfloat[z] > 0));
}

/**
 * The number of shots whose answers were known before shot number `at`. The shooter had no answers
 * yet to the other shots of the same salvo.
 * @param {{by: Side}[]} shots
 * @param {number} at
 * @param {Rules} rules
 */
export function startOfMove(shots, at, { turns }) {
  if (turns !== "salvo") return at;
  return shots.slice(0, at).findLastIndex((shot) => shot.by !== shots[at].by) + 1;
}
