// Placing a Battleship fleet. The server gives the shapes and the free cells, so the preview knows no rules.

import { hull } from "./art.js";
import { button, html, onKeys } from "./dom.js";

/** @typedef {import("./battleship.js").Battle} Battle */

/**
 * @param {import("./game-page.js").Table} table
 * @param {import("./sea.js").Sea} sea
 * @returns {{element: HTMLElement, update: (game: Battle) => string}}
 */
export function placingControls(table, sea) {
  /** @type {Battle["placing"]} */
  let placing = null;
  /** @type {import("./grid.js").Cell | null} */
  let cursor = null;
  let turn = 1;
  let placed = 0;

  const preview = () => {
    const shape = placing?.shapes?.[turn];
    if (!shape || !cursor) return null;
    // Near an edge the craft slides back onto the board.
    const reach = (/** @type {number} */ axis) =>
      Math.max(...shape.cells.map((cell) => cell[axis]));
    const corner = {
      x: Math.min(cursor.x, sea.size - 1 - reach(0)),
      y: Math.min(cursor.y, sea.size - 1 - reach(1)),
    };
    const cells = shape.cells.map(([x, y]) => [x + corner.x, y + corner.y]);
    const fits = cells.every(([x, y]) => sea.symbol(placing?.free ?? [], { x, y }) === " ");
    return { craft: { ...shape, cells }, corner, fits };
  };
  sea.overlay = () => {
    const shown = preview();
    return shown ? [hull(shown.craft, shown.fits ? "preview" : "preview refused")] : [];
  };
  sea.grid.onPoint = (cell) => {
    if (!placing || cell === cursor) return;
    cursor = cell;
    sea.show();
  };
  sea.grid.onPick = (cell, isTouch) => {
    // A finger cannot hover, so its first tap previews and its second places.
    const confirms = !isTouch || cell === cursor;
    sea.grid.onPoint(cell);
    const shown = preview();
    if (shown && confirms)
      table.play(`put ${shown.craft.kind} ${shown.craft.orientation} ${sea.label(shown.corner)}`);
    else if (shown) table.say("Tap the same cell again to place it.");
  };

  const rotate = () => {
    turn = (turn + 1) % 4;
    sea.show();
  };
  const placeAtRandom = () => {
    const toTakeBack = placing?.missing.length === 0 ? placed : 0;
    [...Array(toTakeBack).fill("undo"), "auto"].forEach(table.play);
  };
  onKeys(table.signal, (event) => placing && event.key.toLowerCase() === "r" && rotate());
  const buttons = {
    rotate: button("Rotate", rotate, { "aria-keyshortcuts": "R" }),
    undo: button("Undo", () => table.play("undo")),
    random: button("Random", placeAtRandom),
    start: button("Start the battle", () => table.play("endput"), { class: "primary" }),
  };
  const element = html("div", { class: "toolbar" }, ...Object.values(buttons));

  /** @param {Battle} game */
  function update(game) {
    [placing, placed, cursor] = [game.placing, game.own_crafts.length, null];
    element.hidden = !placing;
    const [next, ...waiting] = placing?.missing ?? [];
    [buttons.rotate.disabled, buttons.undo.disabled, buttons.start.disabled] = [
      !next,
      placed === 0,
      Boolean(next),
    ];
    sea.showFleet([
      ...game.own_crafts.map(({ kind }) => /** @type {[string, "afloat"]} */ ([kind, "afloat"])),
      ...(next ? [next, ...waiting] : []).map(
        (kind, at) => /** @type {[string, "next" | "waiting"]} */ ([kind, at ? "waiting" : "next"]),
      ),
    ]);
    return next ? `Place your ${next}. R rotates it.` : "Your fleet is ready.";
  }
  return { element, update };
}
