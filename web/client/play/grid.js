// A grid of cells with an SVG drawing over it. It works by mouse, touch, keyboard and screen
// reader.

import { html, svg } from "../common/dom.js";

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {"mouse" | "touch" | "key"} Device */

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/**
 * Returns a label such as `B4`, or `B4:2` with a layer.
 * @param {Cell} cell
 * @param {number | null} [z]
 */
export function label({ x, y }, z = null) {
  return `${String.fromCharCode(65 + x)}${y + 1}${z === null ? "" : `:${z + 1}`}`;
}

/** A finger often misses a cell that is smaller than this. */
const MIN_TAP_PX = 28;

export class Grid {
  /** @type {(cell: Cell, by: Device) => void} */
  onPick = () => {};
  /** @type {(cell: Cell) => void} Called on a first tap, which only aims. */
  onAim = () => {};
  /** @type {(cell: Cell) => void} Called when the mouse or the keyboard focus reaches a cell. */
  onHover = () => {};
  /** On cells narrower than this, a first tap only aims. */
  aimFirstBelowPx = MIN_TAP_PX;
  /** Whether a quick second press on a cell counts too. Set it before the first `resize`. */
  takesEveryPress = false;
  /** @type {Cell | null} */
  #aimed = null;
  /**
   * Set on `pointerdown`, because some browsers' click events do not name the device.
   * @type {Device}
   */
  #pointer = "mouse";
  #crosshair = svg("path", { class: "crosshair" });
  /** @type {HTMLButtonElement[][]} */
  #cells = [];
  /** @type {Cell} The cell that Tab stops at. */
  #current = { x: 0, y: 0 };
  #drawing = svg("svg", { "aria-hidden": "true" });
  #name;
  #shape = "";
  element = html("div", { class: "grid" });

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * Lays out the cells, unless the grid already has this size.
   * @param {number} columns
   * @param {number} rows
   * @param {boolean} [lettersAreRows] Whether the letters run down the side.
   */
  resize(columns, rows, lettersAreRows = false) {
    const shape = String([columns, rows, lettersAreRows]);
    if (shape === this.#shape) return;
    this.#shape = shape;
    this.aim(null);
    const count = (/** @type {number} */ length) => [...Array(length).keys()];
    this.#cells = count(rows).map((y) => count(columns).map((x) => this.#makeCell({ x, y })));
    this.#current = { x: (columns - 1) >> 1, y: (rows - 1) >> 1 };
    this.#button(this.#current).tabIndex = 0;
    this.#drawing.setAttribute("viewBox", `0 0 ${columns} ${rows}`);

    const row = (/** @type {HTMLElement[]} */ cells) =>
      html("div", { role: "row" }, ...cells.map((cell) => html("div", { role: "gridcell" }, cell)));
    /** @type {(kind: string, length: number, mark: (at: number) => string) => HTMLElement} */
    const axis = (kind, length, mark) =>
      html(
        "div",
        { class: kind, "aria-hidden": "true" },
        ...count(length).map((at) => html("span", {}, mark(at))),
      );
    const cells = html("div", { role: "grid", "aria-label": this.#name }, ...this.#cells.map(row));
    const letter = (/** @type {number} */ at) => String.fromCharCode(65 + at);
    const number = (/** @type {number} */ at) => String(at + 1);
    this.element.replaceChildren(
      axis("letters", columns, lettersAreRows ? number : letter),
      axis("numbers", rows, lettersAreRows ? letter : number),
      html("div", { class: "field" }, cells, this.#drawing),
    );
    this.element.style.setProperty("--columns", String(columns));
    this.element.style.setProperty("--rows", String(rows));
  }

  /**
   * Gives each cell a class, and words for a screen reader.
   * @param {(cell: Cell) => [className: string, words: string]} describe
   */
  describe(describe) {
    this.#cells.forEach((row, y) =>
      row.forEach((element, x) => {
        const [className, words] = describe({ x, y });
        element.className = className;
        element.setAttribute("aria-label", words);
      }),
    );
  }

  /** @param {SVGElement[]} shapes In units of one cell. */
  draw(shapes) {
    this.#drawing.replaceChildren(...shapes, this.#crosshair);
  }

  get aimed() {
    return this.#aimed;
  }

  /**
   * @param {Cell | null} cell The cell gets a crosshair along its row and column, so that a finger
   *   cannot hide the mark.
   */
  aim(cell) {
    if (this.#aimed) this.#button(this.#aimed).removeAttribute("data-repeats");
    if (cell) this.#button(cell).setAttribute("data-repeats", "");
    this.#aimed = cell;
    const lines = (/** @type {Cell} */ { x, y }) =>
      `M${x} ${y}h1v1h-1zM0 ${y + 0.5}H${x}m1 0H${this.#cells[y].length}M${x + 0.5} 0V${y}m0 1V${this.#cells.length}`;
    this.#crosshair.setAttribute("d", cell ? lines(cell) : "");
  }

  get current() {
    return this.#current;
  }

  /** @param {Cell} cell Tab will stop at it, and the arrow keys will move from it. */
  set current(cell) {
    this.#button(this.#current).tabIndex = -1;
    this.#current = cell;
    this.#button(cell).tabIndex = 0;
  }

  focus() {
    this.#button(this.#current).focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event An arrow key focuses the next cell in its direction. */
  handleKey(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const { x, y } = this.#current;
    const [dx, dy] = ARROWS[event.key];
    (this.#cells[y + dy]?.[x + dx] ?? this.#cells[y][x]).focus();
  }

  /** @param {Cell} cell */
  #button({ x, y }) {
    return this.#cells[y][x];
  }

  /**
   * @param {Cell} cell
   * @param {Device} by
   */
  #press(cell, by) {
    const isSmall = this.#button(cell).offsetWidth < this.aimFirstBelowPx;
    const onlyAims = by === "touch" && isSmall && cell !== this.#aimed;
    this.aim(onlyAims ? cell : null);
    if (onlyAims) this.onAim(cell);
    else this.onPick(cell, by);
  }

  /** @param {Cell} cell */
  #makeCell(cell) {
    const element = html("button", {
      type: "button",
      tabindex: -1,
      "data-repeats": this.takesEveryPress,
    });
    element.addEventListener("click", (event) =>
      this.#press(cell, event.detail === 0 ? "key" : this.#pointer),
    );
    element.addEventListener("pointerdown", (event) => {
      this.#pointer = event.pointerType === "touch" ? "touch" : "mouse";
    });
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.onHover(cell);
    });
    element.addEventListener("focus", () => {
      this.current = cell;
      if (element.matches(":focus-visible")) this.onHover(cell);
    });
    return element;
  }
}
