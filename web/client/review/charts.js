// The pictures of a review: the odds before a shot, and the chance of winning throughout.

import { piece } from "../common/art.js";
import { svg } from "../common/dom.js";
import { pointLabel } from "../battleship/scene.js";

/** @typedef {import("../battleship/scene.js").Point} Point */

/**
 * @typedef {object} Graded
 * @property {import("../battleship/scene.js").Side} by
 * @property {Point} cell
 * @property {import("../battleship/scene.js").Shot["result"]} result
 * @property {Point} best
 * @property {string} grade
 * @property {string} verdict
 * @property {"exact" | "sampled" | "estimated"} odds
 * @property {number} win_chance Player 1's.
 * @property {number[]} [map] In thousandths, for the shot's layer. A very long match has none.
 */

/** On a larger board the figures would be too small to read. */
const MOST_NUMBERED_SIDE = 12;

/** @type {(look: string, x: number, y: number, text: string) => SVGElement} */
const words = (look, x, y, text) => svg("text", { class: look, x, y }, text);
/** @type {(look: string, point: Point, more?: import("../common/dom.js").Attributes) => SVGElement} */
const tile = (look, [x, y], more) =>
  svg("rect", { class: look, x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, ...more });

/**
 * The layer of shot `at`, as its shooter knew it.
 * @param {Graded[]} shots
 * @param {number} at
 * @param {import("../battleship/scene.js").Rules} rules
 */
export function oddsMap(shots, at, rules) {
  const { size } = rules;
  const { by, cell, best, map = [] } = shots[at];
  const isInLayer = (/** @type {Point} */ point) => point[2] === cell[2];
  const earlier = shots.slice(0, at).filter((shot) => shot.by === by && isInLayer(shot.cell));
  const known = new Map(earlier.map(({ cell: [x, y], result }) => [y * size + x, result]));
  const top = Math.max(1, ...map.filter((_, index) => !known.has(index)));

  const cells = [...Array(size * size).keys()].flatMap((index) => {
    const [x, y, result, chance] = [
      index % size,
      Math.floor(index / size),
      known.get(index),
      map[index],
    ];
    if (result) return piece(result === "water" ? "miss" : "hit", { x, y });
    if (chance === 0) return piece("clear", { x, y });
    const heat = (chance ?? 0) / top;
    const figure = chance < 10 ? (chance / 10).toFixed(1).slice(1) : (chance / 10).toFixed(0);
    const shapes = [tile("unseen", [x, y]), tile("heat", [x, y], { opacity: heat })];
    const isNumbered = chance > 0 && size <= MOST_NUMBERED_SIDE;
    const ink = heat > 0.4 ? "figure dark" : "figure";
    return isNumbered ? [...shapes, words(ink, x + 0.5, y + 0.5, figure)] : shapes;
  });
  const margin = size / 16;
  const axes = [...Array(size).keys()].flatMap((at) => [
    words("axis", at + 0.5, -margin / 2, String.fromCharCode(65 + at)),
    words("axis", -margin / 2, at + 0.5, String(at + 1)),
  ]);
  const name = `The odds before ${pointLabel(rules, cell)}. The best cell is ${pointLabel(rules, best)}.`;
  return svg(
    "svg",
    {
      class: "odds",
      viewBox: `${-margin} ${-margin} ${size + margin} ${size + margin}`,
      role: "img",
      "aria-label": name,
    },
    svg("rect", { class: "ground", width: size, height: size }),
    svg("g", { "font-size": margin * 0.6 }, ...axes),
    ...cells,
    isInLayer(best) && tile("best", best),
    svg("circle", { class: "fired", cx: cell[0] + 0.5, cy: cell[1] + 0.5, r: 0.42 }),
  );
}

/**
 * The chance of winning of `side`, with a tick at each of its mistakes. `mark` points to a shot.
 * @param {number} opening Player 1's chance before the first shot.
 * @param {Graded[]} shots
 * @param {import("../battleship/scene.js").Side} side
 */
export function winGraph(opening, shots, side) {
  const chances = [opening, ...shots.map((shot) => shot.win_chance)];
  const line = chances.map((one, at) => `${at} ${side === 1 ? 1 - one : one}`).join("L");
  const ticks = shots.map(({ by, grade }, at) =>
    by === side && ["mistake", "wasted"].includes(grade) ? `M${at + 1} 1v-.07` : "",
  );
  const cursor = svg("path", { class: "cursor" });
  const element = svg(
    "svg",
    { viewBox: `0 0 ${shots.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "area", d: `M0 1L${line}V1z` }),
    svg("path", { class: "even", d: `M0 .5H${shots.length}` }),
    svg("path", { class: "line", d: `M${line}` }),
    svg("path", { class: "ticks", d: ticks.join("") }),
    cursor,
  );
  return {
    element,
    mark: (/** @type {number} */ at) => cursor.setAttribute("d", `M${at + 1} 0v1`),
  };
}
