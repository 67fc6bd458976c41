// The review's two charts: a map of the odds before a shot, and a graph of the chance of winning.

import { drawCraft, drawPiece } from "../common/art.js";
import { svg } from "../common/dom.js";
import { drawChance, MAX_NUMBERED_SIZE, tile } from "../common/heat.js";
import { extent, pointLabel, startOfMove } from "../battleship/scene.js";

/** @typedef {import("../battleship/scene.js").Point} Point */

/**
 * @typedef {object} GradedShot
 * @property {import("../battleship/scene.js").Side} by
 * @property {Point} cell
 * @property {import("../battleship/scene.js").Shot["result"]} result
 * @property {Point} best
 * @property {string} grade
 * @property {string} verdict
 * @property {"exact" | "sampled" | "estimated"} odds
 * @property {number} win_chance Player 1's chance of winning.
 * @property {number[]} [map] The odds of each cell in the shot's layer, in thousandths. A very long
 *   match has no maps.
 */

/** @type {(className: string, x: number, y: number, text: string) => SVGElement} */
const textAt = (className, x, y, text) => svg("text", { class: className, x, y }, text);
/**
 * Draws the layer of shot number `at`, showing what the shooter knew before firing.
 * @param {GradedShot[]} shots
 * @param {number} at
 * @param {import("../battleship/scene.js").Rules} rules
 * @param {import("../battleship/scene.js").Craft[]} wrecks The crafts that were known to be sunk.
 */
export function oddsMap(shots, at, rules, wrecks) {
  const [columns, rows] = extent(rules);
  const size = Math.max(columns, rows);
  const { by, cell, best, map = [] } = shots[at];
  const isInLayer = (/** @type {Point} */ point) => (point[2] ?? 0) === (cell[2] ?? 0);
  const start = startOfMove(shots, at, rules);
  const called = shots.slice(start, at).filter((shot) => isInLayer(shot.cell));
  const earlier = shots.slice(0, start).filter((shot) => shot.by === by && isInLayer(shot.cell));
  const known = new Map(earlier.map(({ cell: [x, y], result }) => [y * columns + x, result]));
  const wrecksHere = wrecks.filter(({ cells }) => isInLayer(cells[0]));
  const sunk = new Set(wrecksHere.flatMap(({ cells }) => cells.map(([x, y]) => y * columns + x)));
  const maxChance = Math.max(1, ...map.filter((_, index) => !known.has(index)));

  const cells = [...Array(columns * rows).keys()].flatMap((index) => {
    const x = index % columns;
    const y = Math.floor(index / columns);
    const result = known.get(index);
    const chance = map[index];
    if (sunk.has(index)) return drawPiece("cross", { x, y });
    if (result) return drawPiece(result === "water" ? "miss" : "hit", { x, y });
    if (chance === undefined) return tile("cold", { x, y });
    return drawChance({ x, y }, chance / 1000, maxChance / 1000, size <= MAX_NUMBERED_SIZE);
  });
  const margin = size / 16;
  const axes = [
    ...[...Array(columns).keys()].map((x) =>
      textAt("axis", x + 0.5, -margin / 2, String.fromCharCode(65 + x)),
    ),
    ...[...Array(rows).keys()].map((y) => textAt("axis", -margin / 2, y + 0.5, String(y + 1))),
  ];
  const name = `The odds before ${pointLabel(rules, cell)}. The best cell is ${pointLabel(rules, best)}.`;
  return svg(
    "svg",
    {
      class: "odds",
      viewBox: `${-margin} ${-margin} ${size + margin} ${rows + margin}`,
      role: "img",
      "aria-label": name,
    },
    svg("rect", { class: "ground", width: columns, height: rows }),
    svg("g", { "font-size": margin * 0.6 }, ...axes),
    ...wrecksHere.map((craft) => drawCraft(craft, "wreck")),
    ...cells,
    ...called.map(({ cell: [x, y] }) => drawPiece("marked", { x, y })),
    isInLayer(best) && tile("best", { x: best[0], y: best[1] }),
    svg("circle", { class: "fired", cx: cell[0] + 0.5, cy: cell[1] + 0.5, r: 0.42 }),
  );
}

/**
 * Draws the chance that `side` wins, with a tick at each of its mistakes. The returned `mark` moves
 * the cursor to a shot.
 * @param {number} opening Player 1's chance before the first shot.
 * @param {GradedShot[]} shots
 * @param {import("../battleship/scene.js").Side} side
 */
export function winGraph(opening, shots, side) {
  const chances = [opening, ...shots.map((shot) => shot.win_chance)];
  const line = chances
    .map((playerOneChance, at) => `${at} ${side === 1 ? 1 - playerOneChance : playerOneChance}`)
    .join("L");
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
