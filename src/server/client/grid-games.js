// The view of any game that is rows of characters. Tic-Tac-Toe and the bunny differ only in their art.

import { piece } from "./art.js";
import { button, html, onKeys, svg } from "./dom.js";
import { ARROWS, Grid, label } from "./grid.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./game-page.js").Table} Table */

/** @type {Record<string, Record<string, string>>} By game, the piece that a character stands for. */
const PIECES = { bunny: { C: "child", B: "bunny" } };
/** In the order of `ARROWS`. */
const STEPS = [
  { move: "W", name: "Up", sign: "↑" },
  { move: "A", name: "Left", sign: "←" },
  { move: "S", name: "Down", sign: "↓" },
  { move: "D", name: "Right", sign: "→" },
];

/**
 * @param {Table} table
 * @param {Game} game
 * @returns {import("./game-page.js").View}
 */
export function gridView(table, game) {
  const grid = new Grid("Board", [...game.board[0]].length, game.board.length);
  const meter = html("meter", {
    max: game.options.steps ?? 1,
    hidden: game.steps_left === undefined,
    "aria-label": "Steps left",
  });
  const pieces = () =>
    game.board.flatMap((row, y) =>
      [...row].flatMap((symbol, x) =>
        symbol === "." ? [] : { x, y, name: PIECES[game.kind]?.[symbol] ?? symbol },
      ),
    );
  const controls = {
    cells: () => {
      grid.onPick = (cell) => table.play(label(cell));
      return html("p", { class: "muted" }, table.kind.about);
    },
    steps: () => stepControls(table, grid, () => pieces().find(({ name }) => name === "child")),
    text: () => textControls(table),
  }[table.kind.controls]();

  /** @param {Game} latest */
  function update(latest) {
    game = latest;
    const shown = pieces();
    grid.describe((cell) => {
      const name = shown.find(({ x, y }) => x === cell.x && y === cell.y)?.name;
      return [name ? "taken" : "free", `${label(cell)}, ${name ?? "empty"}`];
    });
    grid.draw([...shown.map((cell) => piece(cell.name, cell)), ...strike(game.winning_line ?? [])]);
    meter.value = game.steps_left ?? 0;
    controls.hidden = game.state !== "in_progress";
    const positions = shown.map((cell) => `${cell.name} at ${label(cell)}`).join(", ");
    if (controls.hidden) return "";
    return game.steps_left === undefined
      ? game.status
      : `Steps left: ${game.steps_left} · ${positions}`;
  }
  return {
    element: html("div", { class: `single ${game.kind}` }, meter, grid.element, controls),
    update,
  };
}

/** @param {string[]} line The labels of a winning line's cells. */
function strike(line) {
  const points = line.map((cell) => `${cell.charCodeAt(0) - 64.5},${Number(cell.slice(1)) - 0.5}`);
  return line.length > 0 ? [svg("polyline", { class: "strike", points: points.join(" ") })] : [];
}

/**
 * @param {Table} table
 * @param {Grid} grid
 * @param {() => import("./grid.js").Cell | undefined} findWalker
 */
function stepControls(table, grid, findWalker) {
  grid.takesArrows = false;
  grid.onPick = (cell) => {
    const walker = findWalker() ?? cell;
    const [dx, dy] = [cell.x - walker.x, cell.y - walker.y];
    if (Math.abs(dx) > Math.abs(dy)) table.play(dx < 0 ? "A" : "D");
    else if (dy !== 0) table.play(dy < 0 ? "W" : "S");
  };
  onKeys(table.signal, (event) => {
    const step =
      STEPS[Object.keys(ARROWS).indexOf(event.key)] ??
      STEPS.find(({ move }) => move === event.key.toUpperCase());
    if (!step) return;
    event.preventDefault();
    if (!event.repeat) table.play(step.move);
  });
  const pad = STEPS.map(({ move, name, sign }) =>
    button(sign, () => table.play(move), { "aria-label": name }),
  );
  return html(
    "div",
    {},
    html("div", { class: "pad" }, ...pad),
    html("p", { class: "muted" }, "Step with the arrow keys, W A S D, or a tap."),
  );
}

/** @param {Table} table */
function textControls(table) {
  const input = html("input", { "aria-label": "Your move" });
  const form = html(
    "form",
    { class: "toolbar" },
    input,
    html("button", { class: "primary" }, "Play"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    table.play(input.value);
    input.value = "";
  });
  return form;
}
