// Making a game and opening it, for Play and Rematch.

import { createGame } from "./api.js";
import { asRefusal } from "./connection.js";
import { isEnabled, setEnabled } from "./dom.js";
import { remember } from "./saved.js";
import { sentence } from "./words.js";

/**
 * One opening of a page.
 * @typedef {object} Visit
 * @property {HTMLElement} page
 * @property {AbortSignal} signal Aborts when the page is left.
 * @property {import("./api.js").Kind[]} kinds
 * @property {(error: unknown) => void} fail Replaces the page with the server's refusal.
 */

let latest = new AbortController();

/**
 * Leaving the page, or asking for another game, takes the request back.
 * @param {Pick<import("./api.js").Game, "kind" | "options">} game
 * @param {HTMLElement} control The button that asks, which rests meanwhile.
 * @param {AbortSignal} signal
 * @param {(text: string) => void} complain
 */
export async function startGame({ kind, options }, control, signal, complain) {
  if (!isEnabled(control)) return;
  latest.abort();
  latest = new AbortController();
  latest.signal.addEventListener("abort", () => setEnabled(control, true));
  setEnabled(control, false);
  complain("");
  try {
    const game = await createGame(kind, options, AbortSignal.any([signal, latest.signal]));
    remember(game);
    location.hash = `#/games/${game.id}`;
  } catch (error) {
    setEnabled(control, true);
    complain(sentence(asRefusal(error).message.replace(/`--size (\d+)`/, "size $1")));
  }
}
