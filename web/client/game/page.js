// The page of a game against the computer.

import { fetchGame, forgetLessons, sendMove } from "../requests/games.js";
import { battleshipView } from "../battleship/view.js";
import { StatusBar } from "../play/status-bar.js";
import { button, html, setTitle } from "../common/dom.js";
import { downloadLinks } from "../play/downloads.js";
import { gridView } from "./grid-view.js";
import { MoveSender } from "../play/move-sender.js";
import { reviewPanel } from "../review/panel.js";
import { saveGame } from "../storage/saved-games.js";
import { startGame } from "../common/start.js";
import { tabStorageFor } from "../storage/json.js";
import { IS_STATIC_SITE } from "../common/where.js";
import { against } from "../common/words.js";

/** @typedef {import("../requests/games.js").Game} Game */

const NAMES = ["You", "Enemy"];

/** @param {Game} game */
const isOver = (game) => game.state !== "in_progress";

/**
 * @param {import("../common/start.js").PageContext} pageContext
 * @param {string} id
 */
export async function showGame({ page, kinds, signal, fail }, id) {
  const first = await fetchGame(id, signal);
  const kind = kinds.find(({ kind }) => kind === first.kind);
  // The server was restarted with a new kind of game after this page loaded.
  if (!kind) return location.reload();

  const statusBar = new StatusBar();
  let hasEnded = false;
  /** @type {MoveSender<Game>} */
  const sender = new MoveSender(
    first,
    {
      send: (game, move) => sendMove(game, move, signal),
      fetch: () => fetchGame(id, signal),
      version: (game) => game.moves,
      moves: (game) => game.moves,
      isOver,
    },
    { show, showNotice: (text, tone) => statusBar.showNotice(text, tone), onGone: fail },
  );
  /** @type {import("../play/status-bar.js").ViewContext<any>} */
  const context = {
    play: (move) => !hasEnded && sender.play(move),
    statusBar,
    tabStorage: tabStorageFor(id),
    signal,
  };
  /** @type {import("../play/status-bar.js").View<any>} */
  const view =
    first.kind === "battleship" && first.scene
      ? battleshipView(context, first.scene, () => NAMES)
      : gridView(context, first, kind);

  /**
   * @param {Game} game
   * @param {string[]} pending
   */
  function show(game, pending) {
    saveGame(game);
    view.update(game, pending);
    page.dataset.moves = String(game.moves);
    if (isOver(game) && !hasEnded) {
      const [rematch, ...files] = endingActions(game, statusBar, signal);
      const review = game.scene
        ? [reviewPanel(`games/${id}`, { ...game, scene: game.scene }, NAMES, signal)]
        : [];
      const actions = [rematch, ...review.map(({ jumpButton }) => jumpButton), ...files];
      statusBar.showResult([game.status], game.state === "player_won", actions);
      view.element.append(...review.map(({ element }) => element));
      if (game.remarks) {
        view.element.prepend(remarksPanel(game, statusBar, signal));
        scrollTo(0, 0);
      }
    }
    hasEnded = isOver(game);
  }

  setTitle(kind.title, against(first.options));
  page.className = "game";
  page.append(statusBar.element, view.element);
  show(first, []);
  // Another tab may have played meanwhile.
  addEventListener("focus", () => hasEnded || sender.refresh(), { signal });
}

/**
 * @param {Game} game
 * @param {StatusBar} statusBar
 * @param {AbortSignal} signal
 */
function endingActions(game, statusBar, signal) {
  const showError = (/** @type {string} */ text) => statusBar.showNotice(text, "error");
  const rematchSettings = { ...game, options: { ...game.options, rematch_of: game.id } };
  const rematch = button("Rematch", () => startGame(rematchSettings, rematch, signal, showError));
  rematch.className = "primary";
  return [rematch, ...downloadLinks(`games/${game.id}`, game.exports, statusBar)];
}

/**
 * Shows the habits that a learning computer has noticed. On a server it remembers earlier games
 * only through Rematch, so starting an ordinary game makes it forget.
 * @param {Game} game
 * @param {StatusBar} statusBar
 * @param {AbortSignal} signal
 */
function remarksPanel(game, statusBar, signal) {
  const showError = (/** @type {string} */ text) => statusBar.showNotice(text, "error");
  const forgetButton = button("Make it forget, and play again", async () => {
    if (IS_STATIC_SITE) await forgetLessons(signal);
    startGame(game, forgetButton, signal, showError);
  });
  const noticed =
    game.remarks?.join(" ") ||
    `Nothing yet. It watches you from ${IS_STATIC_SITE ? "game to game" : "rematch to rematch"}.`;
  const heading = html("h2", {}, "What the enemy has noticed");
  return html("section", { class: "remarks" }, heading, html("p", {}, noticed), forgetButton);
}
