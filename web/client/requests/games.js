// The server's routes for games against the computer.

import { newRequestKey, request } from "./connection.js";

/** @typedef {{name: string, title: string, about: string, rules: import("../battleship/scene.js").Rules}} RuleSet */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} help
 * @property {string | null} default
 * @property {string[]} [choices]
 * @property {RuleSet[]} [rule_sets] For the option `rules`, one for each of the choices.
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {object} Kind
 * @property {string} kind
 * @property {string} title
 * @property {string} about
 * @property {"cells" | "steps" | "text"} controls
 * @property {Option[]} options
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} kind
 * @property {"in_progress" | "player_won" | "player_lost" | "draw"} state
 * @property {number} moves
 * @property {string[]} board
 * @property {string} status
 * @property {Record<string, string>} options
 * @property {string[]} exports
 * @property {string[]} [remarks] The habits that a learning computer has noticed. Present once the
 *   game has ended.
 * @property {number} [steps_left]
 * @property {string[]} [winning_line]
 * @property {import("../battleship/scene.js").Scene} [scene]
 */

/** @param {any} answer */
const isGame = (answer) => Array.isArray(answer?.board);

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Kind[]>}
 */
export function fetchKinds(signal) {
  return request({ method: "GET", path: "kinds", isExpected: Array.isArray }, signal);
}

/**
 * The idempotency key makes a retry safe. The server returns the game that the first attempt made.
 * @param {string} kind
 * @param {Record<string, string>} options
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export function createGame(kind, options, signal) {
  const fields = { kind, ...options };
  const headers = { "idempotency-key": newRequestKey() };
  return request(
    { method: "POST", path: "games", fields, headers, isExpected: isGame, finalStatus: 503 },
    signal,
  );
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export function fetchGame(id, signal) {
  return request({ method: "GET", path: `games/${id}`, isExpected: isGame }, signal);
}

/**
 * `after` makes a retry safe. If the first attempt was played, the server refuses the second.
 * @param {Game} game
 * @param {string} move
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export function sendMove({ id, moves }, move, signal) {
  const fields = { move, after: moves };
  return request({ method: "POST", path: `games/${id}/moves`, fields, isExpected: isGame }, signal);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<null>}
 */
export function deleteGame(id, signal) {
  const isExpected = (/** @type {unknown} */ answer) => answer === null;
  return request({ method: "DELETE", path: `games/${id}`, isExpected }, signal);
}

/**
 * On the static site a computer learns from every finished game, until this is called.
 * @param {AbortSignal} signal
 */
export function forgetLessons(signal) {
  return request(
    { method: "DELETE", path: "lessons", isExpected: (answer) => answer === null },
    signal,
  );
}
