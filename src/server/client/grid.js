// A board of cells for mouse, touch, keyboard and screen reader, with a drawing over it.

import { html, svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Cell */

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/**
 * `B4`, or `B4:2` with a layer.
 * @param {Cell} cell
 * @param {number | null} [z]
 */
export function label({ x, y }, z = null) {
  return `${String.fromCharCode(65 + x)}${y + 1}${z === null ? "" : `:${z + 1}`}`;
}

export class Grid {
  /** @type {(cell: Cell, isTouch: boolean) => void} */
  onPick = () => {};
  /** @type {(cell: Cell) => void} The mouse or the keyboard has come to a cell. */
  onPoint = () => {};
  /** Whether the arrow keys move among the cells. */
  takesArrows = true;
  /** @type {HTMLButtonElement[][]} */
  #cells;
  /** @type {HTMLButtonElement} The one cell that Tab stops at. */
  #current;
  #drawing;

  /**
   * @param {string} name
   * @param {number} columns
   * @param {number} rows
   */
  constructor(name, columns, rows) {
    const count = (/** @type {number} */ length) => [...Array(length).keys()];
    this.#cells = count(rows).map((y) => count(columns).map((x) => this.#makeCell({ x, y })));
    this.#current = this.#cells[(rows - 1) >> 1][(columns - 1) >> 1];
    this.#current.tabIndex = 0;
    this.#drawing = svg("svg", { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" });

    const row = (/** @type {HTMLElement[]} */ cells) =>
      html("div", { role: "row" }, ...cells.map((cell) => html("div", { role: "gridcell" }, cell)));
    const axis = (/** @type {string} */ kind, /** @type {string[]} */ marks) =>
      html(
        "div",
        { class: kind, "aria-hidden": "true" },
        ...marks.map((mark) => html("span", {}, mark)),
      );
    this.element = html(
      "div",
      { class: "board" },
      axis(
        "letters",
        count(columns).map((x) => String.fromCharCode(65 + x)),
      ),
      axis(
        "numbers",
        count(rows).map((y) => String(y + 1)),
      ),
      html(
        "div",
        { class: "field" },
        html("div", { role: "grid", "aria-label": name }, ...this.#cells.map(row)),
        this.#drawing,
      ),
    );
    this.element.style.setProperty("--columns", String(columns));
    this.element.style.setProperty("--rows", String(rows));
  }

  /**
   * Gives each cell a class, and words for a screen reader.
   * @param {(cell: Cell) => [look: string, words: string]} describe
   */
  describe(describe) {
    this.#cells.forEach((row, y) =>
      row.forEach((element, x) => {
        const [look, words] = describe({ x, y });
        element.className = look;
        element.setAttribute("aria-label", words);
      }),
    );
  }

  /** @param {SVGElement[]} shapes In units of one cell. */
  draw(shapes) {
    this.#drawing.replaceChildren(...shapes);
  }

  focus() {
    this.#current.focus({ preventScroll: true });
  }

  /** @param {Cell} cell */
  #makeCell(cell) {
    const element = html("button", { type: "button", tabindex: -1 });
    let isTouch = false;
    element.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
    element.addEventListener("click", () => this.onPick(cell, isTouch));
    element.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && this.onPoint(cell),
    );
    element.addEventListener("focus", () => {
      this.#current.tabIndex = -1;
      this.#current = element;
      element.tabIndex = 0;
      if (element.matches(":focus-visible")) this.onPoint(cell);
    });
    element.addEventListener("keydown", (event) => {
      isTouch = false;
      const step = this.takesArrows && !event.altKey && ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#cells[cell.y + step[1]]?.[cell.x + step[0]]?.focus();
    });
    return element;
  }
}
