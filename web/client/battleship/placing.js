// Placing a Battleship fleet. The scene gives the shapes and the blocked cells, so the preview knows no rules.

import { hull } from "../common/art.js";
import { button, html, setEnabled } from "../common/dom.js";
import { draftOf, Drafts, putMove } from "./fleet-history.js";
import { isTouchScreen, onKeys } from "../common/input.js";
import { isSamePoint } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Craft} Craft */

/**
 * @param {import("./scene.js").Table} table
 * @param {import("./board.js").Sea} sea
 * @param {Scene} scene
 * @returns {{element: HTMLElement, update: (scene: Scene, pending: string[]) => void}}
 */
export function placingControls(table, sea, scene) {
  const drafts = new Drafts(table.memory);
  /** @type {import("../play/grid.js").Cell | null} Where the mouse or the keyboard is. */
  let cursor = null;
  /** @type {Craft | null} The craft whose move is unanswered. */
  let sent = null;
  let turn = 1;

  /** @param {import("../play/grid.js").Cell | null} cell */
  function craftAt(cell) {
    const shape = scene.placing?.shapes?.[turn];
    if (!shape || !cell) return null;
    // Near an edge the craft slides back onto the board.
    const corner = sea.point(cell).map((value, axis) => {
      const reach = Math.max(...shape.cells.map((at) => at[axis]));
      return Math.min(value, scene.rules.size - 1 - reach);
    });
    return { ...shape, cells: shape.cells.map((at) => at.map((by, axis) => corner[axis] + by)) };
  }

  /** @param {Craft} craft */
  const fits = ({ cells }) =>
    !scene.placing?.blocked.some((blocked) => cells.some((at) => isSamePoint(at, blocked)));

  function instruction() {
    const [next] = scene.placing?.missing ?? [];
    const aimed = craftAt(sea.grid.aimed);
    if (!next) return "Your fleet is ready.";
    if (!aimed || !sea.grid.aimed) {
      return `Place your ${next}. ${isTouchScreen() ? "Tap to try it." : "R rotates it."}`;
    }
    if (!fits(aimed)) return `Your ${next} does not fit there.`;
    return `Tap ${sea.label(sea.grid.aimed)} again to place your ${next}.`;
  }

  function redraw() {
    if (!scene.placing) return;
    sea.show();
    table.desk.tell(instruction());
  }

  /** @type {(text: string, isIn: (later: Scene) => boolean) => boolean} */
  const play = (text, isIn) => table.play({ text, isIn: (later) => isIn(later.scene) });

  sea.overlay = () => {
    if (sent) return [hull(sent, "preview pending")];
    const craft = craftAt(sea.grid.aimed ?? cursor);
    return craft ? [hull(craft, fits(craft) ? "preview" : "preview refused")] : [];
  };
  sea.onTurn = redraw;
  sea.grid.onAim = () => {
    table.desk.say("");
    redraw();
  };
  sea.grid.onPoint = (cell) => {
    if (cell === cursor) return;
    cursor = cell;
    sea.grid.aim(null);
    redraw();
  };
  sea.grid.onPick = (cell, by) => {
    const craft = craftAt(cell);
    if (!craft) return;
    const move = putMove(scene.rules, craft);
    if (play(move, (later) => draftOf(later).split("; ").includes(move))) sent = craft;
    cursor = by === "key" ? cell : null;
    redraw();
  };

  function rotate() {
    turn = (turn + 1) % 4;
    redraw();
  }
  function undo() {
    const draft = drafts.previous;
    if (draft) play(draft, (later) => draftOf(later) === draft);
  }
  function placeAtRandom() {
    const isWhole = (/** @type {Scene} */ { placing }) => placing?.missing.length === 0;
    play(isWhole(scene) ? "clear; auto" : "auto", isWhole);
  }
  const start = () => play("endput", (later) => !later.placing);

  onKeys(table.signal, (event) => event.key.toLowerCase() === "r" && rotate());
  const buttons = {
    rotate: button("Rotate", rotate, { "aria-keyshortcuts": "R", "data-repeats": true }),
    undo: button("Undo", undo, { "data-repeats": true }),
    random: button("Random", placeAtRandom, { "data-repeats": true }),
    start: button("Start the battle", start, { class: "primary" }),
  };
  const element = html("div", { class: "toolbar" }, ...Object.values(buttons));

  /** @type {(latest: Scene, pending: string[]) => void} */
  function update(latest, pending) {
    scene = latest;
    if (pending.length === 0) sent = null;
    element.hidden = !scene.placing;
    // A finger cannot hover, so its first tap previews and its second places.
    const canPlace = Boolean(scene.placing?.shapes);
    sea.grid.aimsBelowPx = canPlace ? Infinity : 0;
    if (!canPlace) sea.grid.aim(null);
    if (!scene.placing) return;
    drafts.note(draftOf(scene));
    element.setAttribute("aria-busy", String(pending.length > 0));
    setEnabled(buttons.rotate, canPlace);
    setEnabled(buttons.undo, Boolean(drafts.previous));
    setEnabled(buttons.start, !canPlace);
    table.desk.tell(instruction());
  }
  return { element, update };
}
