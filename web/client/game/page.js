// A game against the computer: it joins the server's routes to a desk and a view.

import { fetchGame, sendMove } from "../requests/games.js";
import { battleshipView } from "../battleship/view.js";
import { Desk } from "../play/status-bar.js";
import { button, html, setTitle } from "../common/dom.js";
import { downloadLinks } from "../play/downloads.js";
import { gridView } from "./grid-view.js";
import { Mover } from "../play/move-sender.js";
import { reviewPanel } from "../review/panel.js";
import { remember } from "../storage/saved-games.js";
import { startGame } from "../common/start.js";
import { memoryOf } from "../storage/json.js";
import { against } from "../common/words.js";

/** @typedef {import("../requests/games.js").Game} Game */

/** @param {Game} game */
const isOver = (game) => game.state !== "in_progress";

/**
 * @param {import("../common/start.js").Visit} visit
 * @param {string} id
 */
export async function showGame({ page, kinds, signal, fail }, id) {
  const first = await fetchGame(id, signal);
  const kind = kinds.find(({ kind }) => kind === first.kind);
  // The server has been restarted with more games since this page was loaded.
  if (!kind) return location.reload();

  const desk = new Desk();
  let hasEnded = false;
  /** @type {Mover<Game>} */
  const mover = new Mover(
    first,
    {
      send: (game, move) => sendMove(game, move, signal),
      fetch: () => fetchGame(id, signal),
      version: (game) => game.moves,
      moves: (game) => game.moves,
      isOver,
    },
    { show, say: (text, tone) => desk.say(text, tone), lose: fail },
  );
  /** @type {import("../play/status-bar.js").Table<any>} */
  const table = {
    play: (move) => !hasEnded && mover.play(move),
    desk,
    memory: memoryOf(id),
    signal,
  };
  /** @type {import("../play/status-bar.js").View<any>} */
  const view =
    first.kind === "battleship" && first.scene
      ? battleshipView(table, first.scene, () => ["You", "Enemy"])
      : gridView(table, first, kind);

  /**
   * @param {Game} game
   * @param {string[]} pending
   */
  function show(game, pending) {
    remember(game);
    view.update(game, pending);
    page.dataset.moves = String(game.moves);
    if (isOver(game) && !hasEnded) {
      const [rematch, ...files] = endingActions(game, desk, signal);
      const review = game.scene ? [reviewPanel(`games/${id}`, game.scene, signal)] : [];
      const actions = [rematch, ...review.map(({ way }) => way), ...files];
      desk.end(game.status, game.state === "player_won", actions);
      view.element.append(...review.map(({ element }) => element));
      if (game.remarks) {
        view.element.prepend(remarksPanel(game, desk, signal));
        scrollTo(0, 0);
      }
    }
    hasEnded = isOver(game);
  }

  setTitle(kind.title, against(first.options));
  page.className = "game";
  page.append(desk.element, view.element);
  show(first, []);
  // Another tab may have played meanwhile.
  addEventListener("focus", () => hasEnded || mover.refresh(), { signal });
}

/**
 * @param {Game} game
 * @param {Desk} desk
 * @param {AbortSignal} signal
 */
function endingActions(game, desk, signal) {
  const complain = (/** @type {string} */ text) => desk.say(text, "error");
  const again = { ...game, options: { ...game.options, rematch_of: game.id } };
  const rematch = button("Rematch", () => startGame(again, rematch, signal, complain));
  rematch.className = "primary";
  return [rematch, ...downloadLinks(`games/${game.id}`, game.exports, desk)];
}

/**
 * What a computer that learns has noticed. It recalls only the games that led to a rematch.
 * @param {Game} game
 * @param {Desk} desk
 * @param {AbortSignal} signal
 */
function remarksPanel(game, desk, signal) {
  const complain = (/** @type {string} */ text) => desk.say(text, "error");
  const afresh = button("Make it forget, and play again", () =>
    startGame(game, afresh, signal, complain),
  );
  const noticed = game.remarks?.join(" ") || "Nothing yet. It watches you from rematch to rematch.";
  const heading = html("h2", {}, "What the enemy has noticed");
  return html("section", { class: "remarks" }, heading, html("p", {}, noticed), afresh);
}
