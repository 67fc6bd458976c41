// The controls for shooting: one shot at a time, or a salvo that is marked first and then fired.

import { button, setEnabled } from "../common/dom.js";
import { keyOf, onKeys } from "../common/input.js";
import { countOf } from "../common/words.js";
import { isSamePoint, pointLabel } from "./scene.js";

/**
 * Lets the player shoot at `board`. Call the function that it returns after each change of scene.
 * @callback Controls
 * @param {import("./scene.js").ViewContext} context
 * @param {import("./board.js").Board} board
 * @param {() => import("./scene.js").Scene} scene
 * @returns {() => void}
 */

/** @type {Controls} */
export function firingControls(context, board, scene) {
  return (scene().rules.turns === "salvo" ? salvoControls : shotControls)(context, board, scene);
}

/**
 * Says why a cell cannot be shot, or returns null if it can.
 * @param {import("./board.js").Board} board
 * @param {import("../play/grid.js").Cell} cell
 */
function refusal(board, cell) {
  const mark = board.mark(cell);
  if (mark === "clear") return `${board.label(cell)} can only be water.`;
  return mark ? `You have already fired at ${board.label(cell)}.` : null;
}

/**
 * On small cells the first tap only aims. A second tap or the Fire button then shoots.
 * @type {Controls}
 */
function shotControls(context, board, scene) {
  const { grid } = board;
  const fireButton = button("", () => grid.aimed && fire(grid.aimed), { class: "primary" });
  board.heading.append(fireButton);

  function updateButton() {
    if (scene().turn !== scene().you) grid.aim(null);
    fireButton.hidden = !grid.aimed;
    fireButton.textContent = grid.aimed && `Fire at ${board.label(grid.aimed)}`;
  }

  /** @param {import("../play/grid.js").Cell} cell */
  function fire(cell) {
    const { you, turn, rules, shots, shots_left_in_turn: left } = scene();
    const text = board.label(cell);
    const point = board.point(cell);
    const notice = refusal(board, cell);
    grid.aim(null);
    updateButton();
    if (you === null || turn !== you) return;
    if (notice) return context.statusBar.showNotice(notice);
    context.play({
      text,
      movesLeftInTurn: rules.turns === "burst" ? left : 1,
      wasPlayed: (later) =>
        later.scene.shots
          .slice(shots.length)
          .some((shot) => shot.by === you && isSamePoint(shot.cell, point)),
    });
  }

  grid.onPick = fire;
  grid.onAim = updateButton;
  board.onLayerChange = updateButton;
  return updateButton;
}

/**
 * A tap marks a cell, and another takes the mark back. The marks last through a reload.
 * @type {Controls}
 */
function salvoControls(context, board, scene) {
  const fireButton = button("", fire, { class: "primary", "aria-keyshortcuts": "F" });
  const isOwnTurn = () => scene().you !== null && scene().turn === scene().you;
  board.heading.append(fireButton);

  /** @type {{after: number, marked: string[]} | null} `after` counts the shots before the salvo. */
  let saved = context.tabStorage.get("salvo");

  /** @param {string[]} marked */
  function mark(marked) {
    saved = { after: scene().shots.length, marked };
    context.tabStorage.set("salvo", saved);
    update();
  }

  function update() {
    const all = scene().shots_to_call;
    board.marked = isOwnTurn() && saved?.after === scene().shots.length ? saved.marked : [];
    board.show();
    const isFull = board.marked.length === all;
    fireButton.hidden = !isOwnTurn();
    fireButton.textContent = isFull
      ? `Fire ${countOf(all, "shot")}`
      : `${board.marked.length} of ${all} marked`;
    setEnabled(fireButton, isFull && !board.isSending);
  }

  function fire() {
    const { you, rules, shots, shots_to_call: all } = scene();
    const [first] = board.marked;
    if (!isOwnTurn() || board.marked.length < all) return;
    context.play({
      text: board.marked.join(" "),
      wasPlayed: (later) =>
        later.scene.shots
          .slice(shots.length)
          .some((shot) => shot.by === you && pointLabel(rules, shot.cell) === first),
    });
  }

  // A mark is easy to take back, so even on small cells a tap needs no second tap.
  board.grid.aimFirstBelowPx = 0;
  board.grid.onPick = (cell) => {
    if (!isOwnTurn() || board.isSending) return;
    const name = board.label(cell);
    const others = board.marked.filter((other) => other !== name);
    const isFull = others.length === scene().shots_to_call;
    const notice = isFull ? "The salvo is full. Fire, or take a mark back." : refusal(board, cell);
    context.statusBar.showNotice(notice ?? "");
    if (!notice) mark(others.length < board.marked.length ? others : [...others, name]);
  };
  onKeys(context.signal, (event) => keyOf(event) === "f" && fire());
  return update;
}
