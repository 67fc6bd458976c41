// One side's waters in Battleship: a layer of the board, the choice of layers, and the fleet's status.

import { hull, piece } from "./art.js";
import { button, html } from "./dom.js";
import { Grid, label } from "./grid.js";

/** @typedef {import("./art.js").Craft} Craft */
/** @typedef {import("./grid.js").Cell} Cell */

/**
 * @typedef {object} Chart
 * @property {string[]} rows What the shooter has seen, in the console's symbols.
 * @property {Craft[]} crafts Those that may be shown.
 * @property {string | null} lastShot
 */

/** @type {Record<string, string>} Any other symbol is a sunk craft's. */
const MARKS = { "?": "unseen", " ": "miss", "•": "hit" };

export class Sea {
  layer = 0;
  /** @type {() => SVGElement[]} More to draw on top. */
  overlay = () => [];
  /** @type {Chart} */
  #chart = { rows: [], crafts: [], lastShot: null };
  #layerButtons;
  #fleet = html("ul", { class: "fleet" });

  /**
   * @param {string} name
   * @param {{size: number, dims: number}} rules
   */
  constructor(name, { size, dims }) {
    this.size = size;
    this.isCube = dims === 3;
    this.grid = new Grid(name, size, size);
    this.#layerButtons = [...Array(this.isCube ? size : 0).keys()].map((z) =>
      button(String(z + 1), () => this.turnTo(z)),
    );
    const layers = html(
      "div",
      { class: "layers", role: "group", "aria-label": `Layers of ${name}` },
      "Layer",
      ...this.#layerButtons,
    );
    const scroller = html("div", { class: "scroller" }, this.grid.element);
    this.element = html(
      "section",
      { class: "sea" },
      html("h2", {}, name),
      scroller,
      this.isCube && layers,
      this.#fleet,
    );
    this.element.addEventListener("keydown", (event) => {
      const step = { PageUp: -1, "[": -1, PageDown: 1, "]": 1 }[event.key];
      if (!step || !this.#layerButtons[this.layer + step]) return;
      event.preventDefault();
      this.turnTo(this.layer + step);
    });
  }

  /** @param {Cell} cell A cell of the layer in view. */
  label(cell) {
    return label(cell, this.isCube ? this.layer : null);
  }

  /**
   * The symbol of a cell in `rows`, whose layers are joined by `|`.
   * @param {string[]} rows
   * @param {Cell} cell
   */
  symbol(rows, { x, y }) {
    return x < this.size ? rows[y]?.[this.layer * (this.size + 1) + x] : undefined;
  }

  /** @param {number} layer */
  turnTo(layer) {
    this.layer = layer;
    this.show(this.#chart);
  }

  /** @param {Chart} [chart] */
  show(chart = this.#chart) {
    this.#chart = chart;
    const crafts = chart.crafts.filter((craft) => craft.cells[0][2] === this.layer);
    const shapes = crafts.map((craft) => hull(craft));
    this.grid.describe((cell) => {
      const craft = crafts.find(({ cells }) =>
        cells.some(([x, y]) => x === cell.x && y === cell.y),
      );
      const mark = craft?.sunk ? "sunk" : (MARKS[this.symbol(chart.rows, cell) ?? "?"] ?? "sunk");
      if (mark !== "unseen") shapes.push(piece(craft?.sunk ? "cross" : mark, cell));
      if (this.label(cell) === chart.lastShot) shapes.push(piece("last", cell));
      return [
        mark,
        [this.label(cell), craft?.kind, mark === "miss" ? "water" : mark]
          .filter(Boolean)
          .join(", "),
      ];
    });
    this.grid.draw([...shapes, ...this.overlay()]);

    this.#layerButtons.forEach((element, z) => {
      const hasHit = chart.rows.some((row) => row.split("|")[z].includes("•"));
      const hasCraft = chart.crafts.some((craft) => craft.cells[0][2] === z);
      element.className = hasHit ? "has-hit" : hasCraft ? "has-craft" : "";
      element.setAttribute(
        "aria-label",
        `Layer ${z + 1}${hasHit ? ", has a hit" : hasCraft ? ", has a craft" : ""}`,
      );
      element.setAttribute("aria-pressed", String(z === this.layer));
    });
  }

  /** @param {[kind: string, state: "afloat" | "sunk" | "next" | "waiting"][]} crafts */
  showFleet(crafts) {
    const item = (/** @type {string[]} */ [kind, state]) =>
      html("li", { class: state }, kind, html("span", { class: "unseen-text" }, `, ${state}`));
    this.#fleet.replaceChildren(...crafts.map(item));
  }
}
