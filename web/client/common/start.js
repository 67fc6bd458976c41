// Making a game and opening it, for Play, Rematch and inviting a friend.

import { createGame } from "../requests/games.js";
import { asRefusal } from "../requests/connection.js";
import { isEnabled, setEnabled } from "./dom.js";
import { openMatch } from "./links.js";
import { createMatch } from "../requests/matches.js";
import { remember, rememberSeat } from "../storage/saved-games.js";
import { sentence } from "./words.js";

/**
 * One opening of a page.
 * @typedef {object} Visit
 * @property {HTMLElement} page
 * @property {AbortSignal} signal Aborts when the page is left.
 * @property {import("../requests/games.js").Kind[]} kinds
 * @property {(error: unknown) => void} fail Replaces the page with the server's refusal.
 */

/**
 * @callback Start
 * @param {Pick<import("../requests/games.js").Game, "kind" | "options">} game
 * @param {HTMLElement} control The button that asks, which rests meanwhile.
 * @param {AbortSignal} signal
 * @param {(text: string) => void} complain
 * @returns {Promise<void>}
 */

let latest = new AbortController();

/**
 * Leaving the page, or asking for another game, takes the request back.
 * @param {(game: Parameters<Start>[0], signal: AbortSignal) => Promise<void>} open
 * @returns {Start}
 */
const starter = (open) => async (game, control, signal, complain) => {
  if (!isEnabled(control)) return;
  latest.abort();
  latest = new AbortController();
  latest.signal.addEventListener("abort", () => setEnabled(control, true));
  setEnabled(control, false);
  complain("");
  try {
    await open(game, AbortSignal.any([signal, latest.signal]));
  } catch (error) {
    setEnabled(control, true);
    complain(sentence(asRefusal(error).message.replace(/`--size (\d+)`/, "size $1")));
  }
};

export const startGame = starter(async ({ kind, options }, signal) => {
  const game = await createGame(kind, options, signal);
  remember(game);
  location.hash = `#/games/${game.id}`;
});

export const startMatch = starter(async ({ options }, signal) => {
  const match = await createMatch(options, signal);
  rememberSeat(match, match.key);
  openMatch(match, "pushState");
});
