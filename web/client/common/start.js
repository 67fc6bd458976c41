// Creates a game or a match and opens its page. Play, Rematch and "Invite a friend" use this.

import { createGame } from "../requests/games.js";
import { asApiError } from "../requests/connection.js";
import { isEnabled, setEnabled } from "./dom.js";
import { openMatch } from "./links.js";
import { createMatch } from "../requests/matches.js";
import { saveGame, saveSeat } from "../storage/saved-games.js";
import { describeRefusal } from "./words.js";

/**
 * What the router gives to a page when it opens it.
 * @typedef {object} PageContext
 * @property {HTMLElement} page
 * @property {AbortSignal} signal Aborts when the user leaves the page.
 * @property {import("../requests/games.js").Kind[]} kinds
 * @property {(error: unknown) => void} fail Replaces the page with the server's error.
 */

/**
 * @callback Start
 * @param {Pick<import("../requests/games.js").Game, "kind" | "options">} game
 * @param {HTMLElement} control The button that was pressed. It is disabled until the server
 *   answers.
 * @param {AbortSignal} signal
 * @param {(text: string) => void} showError
 * @returns {Promise<void>}
 */

let latestRequest = new AbortController();

/**
 * The request is cancelled if the user leaves the page or starts another game.
 * @param {(game: Parameters<Start>[0], signal: AbortSignal) => Promise<void>} open
 * @returns {Start}
 */
const makeStarter = (open) => async (game, control, signal, showError) => {
  if (!isEnabled(control)) return;
  latestRequest.abort();
  latestRequest = new AbortController();
  latestRequest.signal.addEventListener("abort", () => setEnabled(control, true));
  setEnabled(control, false);
  showError("");
  try {
    await open(game, AbortSignal.any([signal, latestRequest.signal]));
  } catch (error) {
    setEnabled(control, true);
    showError(describeRefusal(asApiError(error)));
  }
};

export const startGame = makeStarter(async ({ kind, options }, signal) => {
  const game = await createGame(kind, options, signal);
  saveGame(game);
  location.hash = `#/games/${game.id}`;
});

export const startMatch = makeStarter(async ({ options }, signal) => {
  const match = await createMatch(options, signal);
  saveSeat(match, match.key);
  openMatch(match, "pushState");
});
