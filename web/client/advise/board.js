// The adviser's board: the marks, the odds, and the cells that are advised and selected.

import { extent, isSamePoint } from "../battleship/scene.js";
import { drawPiece } from "../common/art.js";
import { button, html, svg } from "../common/dom.js";
import { drawChance, MAX_NUMBERED_SIZE, tile } from "../common/heat.js";
import { percent } from "../common/words.js";
import { Grid } from "../play/grid.js";
import { cellOf, nameOf, pointOf } from "./position.js";

/** @typedef {import("../battleship/scene.js").Point} Point */

/**
 * @typedef {object} Drawn
 * @property {import("./position.js").Position} position
 * @property {import("../requests/advice.js").Understood & {cells?: unknown[]}} answer The server's
 *   latest answer, which may be for an earlier position under the same rules.
 * @property {string[]} advised
 * @property {string | undefined} selected
 */

/** @type {Record<string, number>} */
const LAYER_KEYS = { PageUp: -1, "[": -1, PageDown: 1, "]": 1 };

/** @param {(cell: string) => void} onSelect */
export function adviserBoard(onSelect) {
  const grid = new Grid("Their board");
  const layers = html("div", { class: "layers", role: "group", "aria-label": "Layers" });
  const element = html(
    "div",
    { class: "board" },
    layers,
    html("div", { class: "room" }, grid.element),
  );
  /** @type {Drawn | undefined} */
  let drawn;
  let layer = 0;

  /** @param {import("../play/grid.js").Cell} cell */
  const select = ({ x, y }, z = layer) => drawn && onSelect(nameOf(drawn.position, [x, y, z]));

  /** @param {Drawn} latest */
  function show(latest) {
    drawn = latest;
    const { position, answer, advised, selected } = latest;
    const [columns, rows, layerCount] = extent(answer.rules);
    const point = selected ? pointOf(position, selected) : null;
    layer = point?.[2] ?? Math.min(layer, layerCount - 1);
    grid.resize(columns, rows, position.options.letters === "rows");
    element.style.setProperty("--ratio", String(columns / rows));
    if (point) grid.current = { x: point[0], y: point[1] };
    showLayers(layerCount);

    const marks = new Map(position.marks.map((mark) => [cellOf(mark), mark.split(" ")[1]]));
    const symbols = answer.picture.join("");
    const chances = /** @type {number[]} */ (answer.cells?.flat(2) ?? []);
    const highest = Math.max(...chances.filter((_, index) => symbols[index] === "."));
    const isNumbered = Math.max(columns, rows) <= MAX_NUMBERED_SIZE;
    const odds = svg("g", { class: "chances" });
    /** @type {SVGElement[]} */
    const shapes = [odds];
    grid.describe((cell) => {
      const name = nameOf(position, [cell.x, cell.y, layer]);
      const index = (layer * rows + cell.y) * columns + cell.x;
      const mark = marks.get(name) === "hit" && symbols[index] === "s" ? "sunk" : marks.get(name);
      const chance = symbols[index] === "." ? chances[index] : undefined;
      const isSelected = point !== null && isSamePoint(point, [cell.x, cell.y, layer]);
      if (mark) shapes.push(drawPiece(mark, cell));
      else if (chance !== undefined) odds.append(...drawChance(cell, chance, highest, isNumbered));
      if (isSelected || advised.includes(name))
        shapes.push(tile(isSelected ? "selected" : "best", cell));
      const state = mark ?? (chance === undefined ? "unseen" : percent(chance));
      const words = [name, state, advised.includes(name) && "advised", isSelected && "selected"];
      return [mark ?? (chance === 0 ? "clear" : "unseen"), words.filter(Boolean).join(", ")];
    });
    grid.draw(shapes);
  }

  /** @param {number} count */
  function showLayers(count) {
    layers.hidden = count === 1;
    if (layers.childElementCount !== count) {
      const layerButton = (/** @type {number} */ z) =>
        button(String(z + 1), () => select(grid.current, z), { "aria-label": `Layer ${z + 1}` });
      layers.replaceChildren(...[...Array(count).keys()].map(layerButton));
    }
    [...layers.children].forEach((own, z) => own.setAttribute("aria-pressed", String(z === layer)));
  }

  /** @param {KeyboardEvent} event The arrows select a cell, and Page Up and Down a layer. */
  function handleKey(event) {
    if (!drawn) return;
    const z = layer + (LAYER_KEYS[event.key] ?? 0);
    grid.handleKey(event);
    if (event.defaultPrevented || (z !== layer && layers.children[z])) select(grid.current, z);
  }

  grid.aimFirstBelowPx = 0;
  grid.onPick = (cell) => select(cell);
  return { element, show, handleKey };
}
