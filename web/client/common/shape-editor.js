// A small board on which a person draws a craft of their own, and adds it to the fleet.

import { drawCraft } from "../common/art.js";
import { button, html } from "../common/dom.js";
import { Grid } from "../play/grid.js";

const SIDE = 10;

/** @param {number[][]} cells */
function isOnePiece(cells) {
  const reached = new Set(cells.slice(0, 1));
  for (const [x, y] of reached) {
    const near = cells.filter((cell) => Math.abs(cell[0] - x) <= 1 && Math.abs(cell[1] - y) <= 1);
    near.forEach((cell) => reached.add(cell));
  }
  return reached.size === cells.length;
}

/**
 * Returns rows such as `X./X./XX`, with no empty row or column around them.
 * @param {number[][]} cells
 */
function asRows(cells) {
  const [columns, rows] = [0, 1].map((axis) => {
    const used = cells.map((cell) => cell[axis]);
    return [...Array(Math.max(...used) + 1).keys()].slice(Math.min(...used));
  });
  const filled = new Set(cells.map(String));
  return rows
    .map((y) => columns.map((x) => (filled.has(`${x},${y}`) ? "X" : ".")).join(""))
    .join("/");
}

/**
 * @param {(craft: string) => void} addToFleet Gets the shape as `NAME=ROWS`.
 * @param {() => string} fleet Returns the fleet so far, as the server reads it.
 */
export function shapeEditor(addToFleet, fleet) {
  /** @type {number[][]} */
  let cells = [];
  const grid = new Grid("Your shape");
  const name = html("input", { maxlength: 20, autocomplete: "off" });
  const notice = html("p", { class: "notice", role: "status" });

  function show() {
    const filled = new Set(cells.map(String));
    grid.describe(({ x, y }) => {
      const state = filled.has(`${x},${y}`) ? "filled" : "empty";
      return ["unseen", `Column ${x + 1}, row ${y + 1}, ${state}`];
    });
    const pieces = isOnePiece(cells) ? [cells] : cells.map((cell) => [cell]);
    const craft = (/** @type {number[][]} */ own) =>
      drawCraft({ kind: "", orientation: "NORTH", cells: own, sunk: false });
    grid.draw(cells.length > 0 ? pieces.map(craft) : []);
  }

  /** @param {string} word */
  function obstacle(word) {
    const names = fleet()
      .toLowerCase()
      .split(/[,\s]+/)
      .map((craft) => craft.split("=")[0]);
    if (cells.length === 0) return "Fill at least one cell.";
    if (!isOnePiece(cells)) return "Its cells must be joined by sides or corners.";
    if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(word)) return "Name it with one word, such as Hook.";
    return names.includes(word.toLowerCase())
      ? `The fleet already has a ${word}. Choose another name.`
      : null;
  }

  function add() {
    const word = name.value.trim().normalize();
    const cause = obstacle(word);
    notice.textContent = cause ?? `The ${word} is in the fleet.`;
    notice.classList.toggle("error", cause !== null);
    if (cause) return;
    addToFleet(`${word}=${asRows(cells)}`);
    cells = [];
    name.value = "";
    show();
  }

  grid.aimFirstBelowPx = 0;
  grid.onPick = ({ x, y }) => {
    const others = cells.filter((cell) => cell[0] !== x || cell[1] !== y);
    cells = others.length < cells.length ? others : [...others, [x, y]];
    notice.textContent = "";
    show();
  };
  grid.element.addEventListener("keydown", (event) => grid.handleKey(event));
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Enter would otherwise start the game without the shape.
    event.preventDefault();
    add();
  });
  const element = html(
    "details",
    { class: "shape-editor" },
    html("summary", {}, "Draw a shape"),
    html("div", { class: "board" }, grid.element),
    html("div", { class: "fields" }, html("label", {}, "Name of the shape", name)),
    button("Add it to the fleet", add),
    notice,
  );
  element.addEventListener("toggle", () => {
    grid.resize(SIDE, SIDE);
    show();
  });
  return element;
}
