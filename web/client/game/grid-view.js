// Shows any game whose board is rows of characters. Tic-Tac-Toe and the bunny also have their own
// pictures and messages.

import { drawPiece } from "../common/art.js";
import { button, html, svg } from "../common/dom.js";
import { ARROWS, Grid, label } from "../play/grid.js";
import { isTouchScreen, keyOf, onKeys } from "../common/input.js";
import { countOf, joinWithAnd } from "../common/words.js";

/** @typedef {import("../requests/games.js").Game} Game */
/** @typedef {import("../play/grid.js").Cell} Cell */
/** @typedef {import("../play/status-bar.js").ViewContext<Game>} ViewContext */

/**
 * The controls that make moves. `mark` shows the moves that the server has not answered yet, and
 * returns the cell that they lead to.
 * @typedef {{element: HTMLElement, mark: (moves: string[]) => Cell | undefined}} Controls
 */

/**
 * For each kind of game, the piece that each character stands for.
 * @type {Record<string, Record<string, string>>}
 */
const PIECES = { bunny: { C: "child", B: "bunny" } };
const MAX_STEPS_AHEAD = 8;
const STEPS = [
  { move: "W", key: "ArrowUp", name: "Up", sign: "↑" },
  { move: "A", key: "ArrowLeft", name: "Left", sign: "←" },
  { move: "S", key: "ArrowDown", name: "Down", sign: "↓" },
  { move: "D", key: "ArrowRight", name: "Right", sign: "→" },
];

/**
 * @param {ViewContext} context
 * @param {Game} game
 * @param {import("../requests/games.js").Kind} kind
 * @returns {import("../play/status-bar.js").View<Game>}
 */
export function gridView(context, game, kind) {
  const grid = new Grid("Board");
  const makeControls = { cells: cellControls, steps: stepControls, text: textControls };
  const controls = makeControls[kind.controls](context, grid, () => game);
  const meter = html("meter", { max: game.options.steps, "aria-label": "Steps left" });
  context.statusBar.element.append(meter);

  /** @type {import("../play/status-bar.js").View<Game>["update"]} */
  function update(latest, pending) {
    game = latest;
    // In a game added through the library, rows may differ in length, and the board may change size
    // or be empty.
    const columns = Math.max(0, ...game.board.map((row) => [...row].length));
    grid.resize(columns || 1, game.board.length || 1);
    grid.element.hidden = columns === 0;
    const isCaught = game.kind === "bunny" && game.state === "player_won";
    const shown = pieces(game).map((piece) =>
      isCaught ? { ...piece, name: "child with the bunny" } : piece,
    );
    const target = controls.mark(pending);
    grid.describe((cell) => {
      const name = shown.find((other) => isSameCell(other, cell))?.name;
      const words = `${label(cell)}, ${name ?? "empty"}${isSameCell(target, cell) ? ", sending" : ""}`;
      return [name ? "taken" : "free", words];
    });
    grid.draw([
      ...shown.map((cell) => drawPiece(cell.name, cell)),
      ...drawWinningLine(game.winning_line ?? []),
      ...(target ? [drawPiece("pending", target)] : []),
    ]);
    meter.hidden = game.steps_left === undefined || game.state !== "in_progress";
    meter.value = game.steps_left ?? 0;
    controls.element.classList.toggle("invisible", game.state !== "in_progress");
    context.statusBar.showStatus(
      ...(game.state === "in_progress" ? news(game, kind) : describeEnding(game)),
    );
  }
  const element = html("div", { class: `single ${game.kind}` }, grid.element, controls.element);
  return { element, update };
}

/** @type {(a: Cell | undefined, b: Cell) => boolean} */
const isSameCell = (a, b) => a?.x === b.x && a.y === b.y;

/** @param {string} text Such as `B2`. */
const cellOf = (text) => ({ x: text.charCodeAt(0) - 65, y: Number(text.slice(1)) - 1 });

/** @param {Game} game */
function pieces({ kind, board }) {
  return board.flatMap((row, y) =>
    [...row].flatMap((symbol, x) =>
      symbol === "." ? [] : { x, y, name: PIECES[kind]?.[symbol] ?? symbol },
    ),
  );
}

/** @param {string[]} line The labels of a winning line's cells. */
function drawWinningLine(line) {
  const points = line.map(cellOf).map(({ x, y }) => `${x + 0.5},${y + 0.5}`);
  return line.length > 0 ? [svg("polyline", { class: "strike", points: points.join(" ") })] : [];
}

/**
 * @param {Game} game
 * @param {import("../requests/games.js").Kind} kind
 * @returns {import("../play/status-bar.js").Line[]}
 */
function news(game, { about }) {
  if (game.kind !== "bunny") return [game.status, { text: about, tone: "muted" }];
  const places = pieces(game).map((cell) => `${cell.name} at ${label(cell)}`);
  return [`Steps left: ${game.steps_left}`, { text: places.join(", "), tone: "muted" }];
}

/** @param {Game} game A game that has ended. */
function describeEnding({ kind, state, steps_left: steps = 0, winning_line: line = [] }) {
  const isWin = state === "player_won";
  if (kind === "bunny" && !isWin) return ["Your steps ran out, and the bunny got away."];
  if (kind === "bunny") return [`You caught the bunny with ${countOf(steps, "step")} to spare.`];
  if (kind !== "tictactoe") return [];
  if (state === "draw") return ["The board is full, with no three in a line."];
  return [`${isWin ? "You" : "The computer"} joined ${joinWithAnd(line)}.`];
}

/** @type {(context: ViewContext, grid: Grid, game: () => Game) => Controls} */
function cellControls(context, grid, game) {
  onKeys(context.signal, (event) => grid.handleKey(event));
  grid.onAim = (cell) => context.statusBar.showNotice(`Tap ${label(cell)} again to play it.`);
  grid.onPick = (cell) => {
    const { kind, options } = game();
    const isMine = (/** @type {Game} */ { board }) =>
      board[cell.y][cell.x] === options.mark.toUpperCase();
    const isTicTacToe = kind === "tictactoe";
    if (isTicTacToe && isMine(game())) return;
    context.play({ text: label(cell), wasPlayed: isTicTacToe ? isMine : undefined });
  };
  return { element: html("div"), mark: ([move]) => (move ? cellOf(move) : undefined) };
}

/** @type {(context: ViewContext, grid: Grid, game: () => Game) => Controls} */
function stepControls(context, grid, game) {
  const findChild = (position = game()) => pieces(position).find(({ name }) => name === "child");
  /** @type {string[]} The steps that the server has not answered yet. */
  let pending = [];

  /** @param {string[]} moves A step into the wall leaves the child where it is. */
  function cellAfter(moves) {
    const { board } = game();
    /** @type {Cell | undefined} */
    let cell = findChild();
    for (const { key } of moves.flatMap((own) => STEPS.filter(({ move }) => move === own))) {
      const next = cell && { x: cell.x + ARROWS[key][0], y: cell.y + ARROWS[key][1] };
      if (next && board[next.y]?.[next.x]) cell = next;
    }
    return cell;
  }
  /** @param {string} text */
  function step(text) {
    const to = cellAfter([...pending, text]);
    const moves = game().moves + pending.length + 1;
    // If further steps were taken elsewhere, the child's place no longer tells.
    const wasPlayed = (/** @type {Game} */ later) =>
      to && later.moves <= moves ? isSameCell(findChild(later), to) : undefined;
    context.play({ text, wasPlayed, mayRepeat: true, movesLeftInTurn: to && MAX_STEPS_AHEAD });
  }

  grid.aimFirstBelowPx = 0;
  grid.takesEveryPress = true;
  grid.onPick = (cell) => {
    const from = cellAfter(pending) ?? cell;
    const dx = cell.x - from.x;
    const dy = cell.y - from.y;
    if (Math.abs(dx) > Math.abs(dy)) step(dx < 0 ? "A" : "D");
    else if (dy !== 0) step(dy < 0 ? "W" : "S");
  };
  onKeys(context.signal, (event) => {
    const found = STEPS.find(
      ({ key, move }) => key === event.key || move === keyOf(event).toUpperCase(),
    );
    if (!found) return;
    event.preventDefault();
    if (!event.repeat) step(found.move);
  });
  const pad = STEPS.map(({ move, name, sign }) =>
    button(sign, () => step(move), { "aria-label": name, "data-repeats": true }),
  );
  const help =
    !isTouchScreen() && html("p", { class: "muted" }, "Or use the arrow keys, or W A S D.");
  return {
    element: html("div", {}, html("div", { class: "pad" }, ...pad), help),
    mark(moves) {
      pending = moves;
      pad.forEach((element, at) =>
        element.classList.toggle("primary", STEPS[at].move === moves.at(-1)),
      );
      return moves.length > 0 ? cellAfter(moves) : undefined;
    },
  };
}

/** @type {(context: ViewContext, grid: Grid) => Controls} */
function textControls(context, grid) {
  const input = html("input", { "aria-label": "Your move" });
  const send = html("button", { class: "primary" }, "Play");
  const element = html("form", { class: "toolbar" }, input, send);
  grid.aimFirstBelowPx = 0;
  onKeys(context.signal, (event) => grid.handleKey(event));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (context.play({ text: input.value })) input.value = "";
  });
  return {
    element,
    mark: ([move]) => void (input.placeholder = move === undefined ? "" : `Sending ${move}…`),
  };
}
