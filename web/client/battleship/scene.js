// A scene is all that one viewer may know of a match of Battleship. This reads one, and draws nothing.

import { label } from "../play/grid.js";

/** @typedef {1 | 2} Side */
/** @typedef {number[]} Point x, y and z, from 0. */
/** @typedef {{kind: string, orientation: string, cells: Point[], sunk: boolean}} Craft */
/** @typedef {{by: Side, cell: Point, result: "water" | "hit" | "repeat" | "sunk", craft?: string}} Shot */
/** @typedef {{size: number, dims: number, touching: boolean, turns: string, fleet: string[]}} Rules */

/**
 * One side's fleet, and the shots at it. `clear` is water that was deduced and never shot.
 * @typedef {Record<"miss" | "clear" | "hit" | "sunk", Point[]> & {crafts: Craft[], fleet: string[], afloat: string[]}} Waters
 */

/**
 * @typedef {object} Scene
 * @property {Side | null} you Null for a spectator.
 * @property {Rules} rules
 * @property {Side | null} turn
 * @property {number} shots_left_in_turn
 * @property {Waters[]} seas
 * @property {Shot[]} shots
 * @property {{missing: string[], shapes: Craft[] | null, blocked: Point[]} | null} placing
 */

/** @typedef {import("../play/status-bar.js").Table<{scene: Scene}>} Table */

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
export function woundedLayers({ seas, shots }, owner) {
  // Where crafts may touch, a wreck's cells stay among the hits. But a craft lies in one layer, so
  // a layer with no more hits than its wrecks have cells holds no wounded craft.
  const crafts = seas.flatMap((sea) => sea.crafts);
  /** @type {number[]} */
  const unexplained = [];
  for (const { cell, craft } of shots.filter((shot) => shot.by !== owner && isHit(shot))) {
    const wreck = craft ? (crafts.find(({ kind }) => kind === craft)?.cells.length ?? 1) : 0;
    unexplained[cell[2]] = (unexplained[cell[2]] ?? 0) + 1 - wreck;
  }
  return new Set(seas[owner - 1].hit.map((cell) => cell[2]).filter((z) => unexplained[z] > 0));
}
