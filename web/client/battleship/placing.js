// The controls for placing a fleet. The scene lists the craft's shapes and the blocked cells, so
// the preview does not need to know the rules.

import { drawCraft } from "../common/art.js";
import { button, html, setEnabled } from "../common/dom.js";
import { fleetAsMove, FleetHistory, putMove } from "./fleet-history.js";
import { isTouchScreen, keyOf, onKeys } from "../common/input.js";
import { extent, isSamePoint } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Craft} Craft */

/**
 * @param {import("./scene.js").ViewContext} context
 * @param {import("./board.js").Board} board
 * @param {Scene} scene
 * @returns {{element: HTMLElement, update: (scene: Scene, pending: string[]) => void}}
 */
export function placingControls(context, board, scene) {
  const fleetHistory = new FleetHistory(context.tabStorage);
  /**
   * The cell under the mouse or the keyboard focus.
   * @type {import("../play/grid.js").Cell | null}
   */
  let cursor = null;
  /** @type {Craft | null} The craft that the server has not confirmed yet. */
  let sent = null;
  let rotation = 1;

  /** @param {import("../play/grid.js").Cell | null} cell */
  function craftAt(cell) {
    const shape = scene.placing?.shapes?.[rotation];
    if (!shape || !cell) return null;
    // Near an edge the craft slides back onto the board.
    const corner = board.point(cell).map((value, axis) => {
      const maxOffset = Math.max(...shape.cells.map((at) => at[axis]));
      return Math.min(value, Math.max(0, extent(scene.rules)[axis] - 1 - maxOffset));
    });
    return { ...shape, cells: shape.cells.map((at) => at.map((by, axis) => corner[axis] + by)) };
  }

  /** @param {Craft} craft */
  const fits = ({ cells }) =>
    cells.every((at) => at.every((value, axis) => value < extent(scene.rules)[axis])) &&
    !scene.placing?.blocked.some((blocked) => cells.some((at) => isSamePoint(at, blocked)));

  /** @returns {import("../play/status-bar.js").Line} */
  function instruction() {
    const [next] = scene.placing?.missing ?? [];
    const aimed = craftAt(board.grid.aimed);
    if (!next && context.hasClock)
      return { text: "Press Start before your time runs out.", tone: "alarm" };
    if (!next) return "Your fleet is placed. Press Start to confirm it.";
    if (!aimed || !board.grid.aimed) {
      return `Place your ${next}. ${isTouchScreen() ? "Tap to try it." : "R rotates it."}`;
    }
    if (!fits(aimed)) return `Your ${next} does not fit there.`;
    return `Tap ${board.label(board.grid.aimed)} again to place your ${next}.`;
  }

  function redraw() {
    if (!scene.placing) return;
    board.show();
    context.statusBar.showStatus(instruction());
  }

  /** @type {(text: string, wasPlayed: (later: Scene) => boolean) => boolean} */
  const play = (text, wasPlayed) =>
    context.play({ text, wasPlayed: (later) => wasPlayed(later.scene) });

  board.overlay = () => {
    if (sent) return [drawCraft(sent, "preview pending")];
    const craft = craftAt(board.grid.aimed ?? cursor);
    return craft ? [drawCraft(craft, fits(craft) ? "preview" : "preview refused")] : [];
  };
  board.onLayerChange = redraw;
  board.grid.onAim = () => {
    context.statusBar.showNotice("");
    redraw();
  };
  board.grid.onHover = (cell) => {
    if (cell === cursor) return;
    cursor = cell;
    board.grid.aim(null);
    redraw();
  };
  board.grid.onPick = (cell, by) => {
    const craft = craftAt(cell);
    if (!craft) return;
    const move = putMove(scene.rules, craft);
    if (play(move, (later) => fleetAsMove(later).split("; ").includes(move))) sent = craft;
    cursor = by === "key" ? cell : null;
    redraw();
  };

  function rotate() {
    rotation = (rotation + 1) % 4;
    redraw();
  }
  function undo() {
    const fleetMove = fleetHistory.previous;
    if (fleetMove) play(fleetMove, (later) => fleetAsMove(later) === fleetMove);
  }
  function placeAtRandom() {
    const isFleetComplete = (/** @type {Scene} */ { placing }) => placing?.missing.length === 0;
    play(isFleetComplete(scene) ? "clear; auto" : "auto", isFleetComplete);
  }
  const start = () => play("endput", (later) => !later.placing);

  onKeys(context.signal, (event) => keyOf(event) === "r" && rotate());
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
    board.grid.aimFirstBelowPx = canPlace ? Infinity : 0;
    if (!canPlace) board.grid.aim(null);
    if (!scene.placing) return;
    fleetHistory.record(fleetAsMove(scene));
    element.setAttribute("aria-busy", String(pending.length > 0));
    setEnabled(buttons.rotate, canPlace);
    setEnabled(buttons.undo, Boolean(fleetHistory.previous));
    setEnabled(buttons.start, !canPlace);
    context.statusBar.showStatus(instruction());
  }
  return { element, update };
}
