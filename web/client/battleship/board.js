// One side's board. It shows one layer of cells, buttons to choose the layer, and the fleet list.

import { drawCraft, drawPiece } from "../common/art.js";
import { button, html } from "../common/dom.js";
import { Grid } from "../play/grid.js";
import {
  extent,
  isSamePoint,
  lastTurn,
  opponent,
  pointLabel,
  layersWithDamagedCraft,
} from "./scene.js";

/** @typedef {import("../play/grid.js").Cell} Cell */
/** @typedef {import("./scene.js").Scene} Scene */

const MARKS = /** @type {const} */ (["clear", "miss", "hit", "sunk"]);
/** @type {Record<string, number>} */
const LAYER_KEYS = { PageUp: -1, "[": -1, PageDown: 1, "]": 1 };

export class Board {
  /** @type {() => SVGElement[]} Returns extra shapes to draw over the board. */
  overlay = () => [];
  /** Called when the board changes to another layer. */
  onLayerChange = () => {};
  /** @type {string[]} The labels of the cells that are marked for the next salvo. */
  marked = [];
  #layer;
  #owner;
  #scene;
  #tabStorage;
  /** @type {string[]} The moves that the server has not answered yet, such as `B4` or `B4 C5`. */
  #pending = [];
  #layerButtons;
  #layerName = html("small", { class: "muted" });
  #fleet = html("ul", { class: "fleet" });

  /**
   * @param {string} name
   * @param {import("./scene.js").Side} owner
   * @param {Scene} scene
   * @param {import("../storage/json.js").TabStorage} tabStorage
   */
  constructor(name, owner, scene, tabStorage) {
    const [columns, rows, layerCount] = extent(scene.rules);
    this.#owner = owner;
    this.#scene = scene;
    this.#tabStorage = tabStorage;
    this.#layer = Number(tabStorage.get(`layer${owner}`));
    this.grid = new Grid(name);
    this.grid.resize(columns, rows);
    this.#layerButtons = [...Array(layerCount > 1 ? layerCount : 0).keys()].map((z) =>
      button(String(z + 1), () => this.showLayer(z)),
    );
    const layers = html(
      "div",
      { class: "layers", role: "group", "aria-label": `Layers of ${name}` },
      ...this.#layerButtons,
    );

    this.heading = html("div", { class: "heading" }, html("h2", {}, `${name} `, this.#layerName));
    this.element = html(
      "section",
      { class: "board" },
      this.heading,
      layerCount > 1 && layers,
      this.grid.element,
      this.#fleet,
    );
  }

  /** Whether a shot at this board is still unanswered. */
  get isSending() {
    return this.#pending.length > 0;
  }

  /** @param {Cell} cell A cell of the layer in view. */
  point({ x, y }) {
    return [x, y, this.#layer];
  }

  /** @param {Cell} cell */
  label(cell) {
    return pointLabel(this.#scene.rules, this.point(cell));
  }

  /**
   * What the shooter knows of a cell, if anything.
   * @param {Cell} cell
   */
  mark(cell) {
    const boardState = this.#scene.seas[this.#owner - 1];
    return MARKS.find((mark) => boardState[mark].some((at) => isSamePoint(at, this.point(cell))));
  }

  /**
   * @param {KeyboardEvent} event The arrows move among the cells, and Page Up and Down among the
   *   layers.
   */
  handleKey(event) {
    this.grid.handleKey(event);
    const step = LAYER_KEYS[event.key];
    if (!step || this.#layerButtons.length === 0) return;
    event.preventDefault();
    if (this.#layerButtons[this.#layer + step]) this.showLayer(this.#layer + step);
  }

  /** @param {number} layer */
  showLayer(layer) {
    this.#layer = layer;
    this.#tabStorage.set(`layer${this.#owner}`, layer);
    this.grid.aim(null);
    this.onLayerChange();
    this.show();
  }

  show(scene = this.#scene, pending = this.#pending) {
    this.#scene = scene;
    this.#pending = pending;
    const latest = lastTurn(scene, opponent(this.#owner)).map((shot) => shot.cell);
    this.#showCells(latest);
    this.#showLayers(latest);
    this.#showFleet();
  }

  /** @param {import("./scene.js").Point[]} latest */
  #showCells(latest) {
    const boardState = this.#scene.seas[this.#owner - 1];
    const crafts = boardState.crafts.filter((craft) => craft.cells[0][2] === this.#layer);
    const marks = new Map(
      MARKS.flatMap((mark) => boardState[mark].map((at) => [String(at), mark])),
    );
    const shotsHere = this.#scene.shots.filter((shot) => shot.by !== this.#owner);
    const namedHits = new Map(
      shotsHere.flatMap(({ cell, result, craft }) =>
        result === "hit" && craft ? [[String(cell), craft]] : [],
      ),
    );
    const shapes = crafts.map((craft) => drawCraft(craft));
    this.grid.describe((cell) => {
      const point = this.point(cell);
      const name = this.label(cell);
      const craft = crafts.find(({ cells }) => cells.some((at) => isSamePoint(at, point)));
      const mark = craft?.sunk ? "sunk" : marks.get(String(point));
      const isLatest = latest.some((at) => isSamePoint(at, point));
      const isPending = this.#pending.some((move) => move.split(" ").includes(name));
      const isMarked = this.marked.includes(name) && !isPending;
      if (mark) shapes.push(drawPiece(craft?.sunk ? "cross" : mark, cell));
      if (isLatest) shapes.push(drawPiece("last", cell));
      if (isPending) shapes.push(drawPiece("pending", cell));
      if (isMarked) shapes.push(drawPiece("marked", cell));
      const state = mark === "clear" ? "deduced water" : (mark ?? "unseen");
      const words = [
        name,
        craft?.kind ?? namedHits.get(String(point)),
        state,
        isLatest && "last turn",
        isPending && "sending",
        isMarked && "marked",
      ];
      return [mark ?? "unseen", words.filter(Boolean).join(", ")];
    });
    this.grid.draw([...shapes, ...this.overlay()]);
  }

  /** @param {import("./scene.js").Point[]} latest */
  #showLayers(latest) {
    if (this.#layerButtons.length === 0) return;
    const { crafts } = this.#scene.seas[this.#owner - 1];
    const wounded = layersWithDamagedCraft(this.#scene, this.#owner);
    this.#layerName.textContent = `layer ${this.#layer + 1}`;
    this.#layerButtons.forEach((element, z) => {
      const holds = wounded.has(z)
        ? "hit"
        : crafts.some(({ cells }) => cells[0][2] === z) && "craft";
      const isLatest = latest.some((at) => at[2] === z);
      const hasMark = this.marked.some((name) => name.endsWith(`:${z + 1}`));
      const words = [
        `Layer ${z + 1}`,
        holds && `has a ${holds}`,
        isLatest && "shot last turn",
        hasMark && "has a mark",
      ];
      element.className = `${holds ? `has-${holds}` : ""} ${isLatest ? "latest" : ""}`;
      element.classList.toggle("has-mark", hasMark);
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
      element.setAttribute("aria-pressed", String(z === this.#layer));
    });
  }

  #showFleet() {
    const { seas, placing, rules } = this.#scene;
    const boardState = seas[this.#owner - 1];
    // The scene lists no fleet until both sides have placed. Show the rules' fleet until then, so
    // that the list keeps its size.
    const { fleet, afloat } =
      boardState.fleet.length > 0 ? boardState : { fleet: rules.fleet, afloat: rules.fleet };
    /** @type {(kind: string, state: string) => HTMLElement} */
    const item = (kind, state) =>
      html(
        "li",
        { class: state },
        kind,
        html("span", { class: "screen-reader-only" }, `, ${state}`),
      );
    /** @type {(kinds: string[], kind: string) => number} */
    const count = (kinds, kind) => kinds.filter((other) => other === kind).length;
    const items = placing
      ? [
          ...boardState.crafts.map(({ kind }) => item(kind, "placed")),
          ...placing.missing.map((kind, at) => item(kind, at === 0 ? "next" : "waiting")),
        ]
      : fleet.map((kind, at) =>
          item(kind, count(fleet.slice(0, at), kind) < count(afloat, kind) ? "afloat" : "sunk"),
        );
    this.#fleet.replaceChildren(...items);
  }
}
