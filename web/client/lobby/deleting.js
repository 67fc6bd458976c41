// The buttons that delete a game, or forget a seat in a match.

import { button, html, setEnabled } from "../common/dom.js";
import { asSentence } from "../common/words.js";
import { asApiError } from "../requests/connection.js";
import { deleteGame } from "../requests/games.js";
import { fetchMatch, sendMatchMove } from "../requests/matches.js";
import { removeSaved } from "../storage/saved-games.js";

/** @typedef {import("../storage/saved-games.js").SavedGame} SavedGame */

/**
 * Builds a Delete button that asks for confirmation, and a line for its errors. A match also
 * belongs to the opponent, so its button says Forget and leaves the match on the server.
 * @param {SavedGame} game
 * @param {string} name
 * @param {() => void} onDeleted
 */
export function deleteControls(game, name, onDeleted) {
  const verb = game.seat ? "Forget" : "Delete";
  let request = new AbortController();
  const notice = html("p", { class: "notice error", role: "alert" });
  const ask = button(verb, () => showButtons(confirm, keep), { "aria-label": `${verb} ${name}` });
  const confirm = button(`${verb} for good`, remove, { class: "danger" });
  const keep = button("Keep", () => {
    request.abort();
    showButtons(ask);
  });
  const toolbar = html("div", { class: "toolbar" }, ask);

  /**
   * @param {HTMLElement[]} buttons The last button appears where Delete was, so it must be safe to
   *   press by accident.
   */
  function showButtons(...buttons) {
    buttons.forEach((element) => setEnabled(element, true));
    toolbar.replaceChildren(...buttons);
    buttons.at(-1)?.focus();
    notice.textContent = "";
  }

  async function remove() {
    setEnabled(confirm, false);
    request = new AbortController();
    const apiError = await removeFromServer(game, request.signal).catch(asApiError);
    // A 404 means that the game is already gone, which counts as success.
    if (apiError && apiError.status !== 404) {
      showButtons(ask);
      notice.textContent = asSentence(
        `Not ${game.seat ? "forgotten" : "deleted"}: ${apiError.message}`,
      );
    } else {
      removeSaved(game);
      onDeleted();
    }
  }
  return [toolbar, notice];
}

/**
 * An open invitation is called off, since a friend who took it would find nobody there.
 * @type {(game: SavedGame, signal: AbortSignal) => Promise<null>}
 */
async function removeFromServer({ id, seat, state, missing }, signal) {
  if (!seat) return deleteGame(id, signal);
  if (state !== "waiting" || missing) return null;
  try {
    await sendMatchMove({ id, key: seat.key }, { move: "call off" }, signal);
  } catch (error) {
    if ((await fetchMatch({ id }, signal)).state !== "ended") throw error;
  }
  return null;
}
