// Draws a cell of a map of the odds, for the adviser and the review.

import { drawPiece } from "./art.js";
import { svg } from "./dom.js";
import { percent } from "./words.js";

/** @typedef {import("../play/grid.js").Cell} Cell */

/** On a board with a longer side, the figures would be too small to read. */
export const MAX_NUMBERED_SIZE = 12;

/** @type {(className: string, cell: Cell, more?: import("./dom.js").Attributes) => SVGElement} */
export const tile = (className, { x, y }, more) =>
  svg("rect", {
    class: `tile ${className}`,
    x: x + 0.04,
    y: y + 0.04,
    width: 0.92,
    height: 0.92,
    ...more,
  });

/**
 * @param {Cell} cell
 * @param {number} chance From 0 to 1.
 * @param {number} highest The chance of the likeliest cell, which is drawn brightest.
 * @param {boolean} isNumbered
 */
export function drawChance(cell, chance, highest, isNumbered) {
  if (chance === 0) return [drawPiece("clear", cell)];
  const heat = chance / highest;
  const shapes = [tile("cold", cell), tile("heat", cell, { opacity: heat })];
  const figure =
    chance < 0.0095 ? `.${Math.max(1, Math.round(1000 * chance))}` : percent(chance).slice(0, -1);
  const attributes = {
    class: heat > 0.4 ? "figure dark" : "figure",
    x: cell.x + 0.5,
    y: cell.y + 0.5,
  };
  return isNumbered ? [...shapes, svg("text", attributes, figure)] : shapes;
}
