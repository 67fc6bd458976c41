// The server's routes for games against the computer.

import { newRequestKey, request } from "./connection.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} help
 * @property {string | null} default
 * @property {string[]} [choices]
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
 * @property {string[]} [remarks] What a computer that learns has noticed, after the end.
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
  return request({ method: "GET", path: "kinds", expects: Array.isArray }, signal);
}

/**
 * The key makes a repeat safe: the server answers it with the game that the first try made.
 * @param {string} kind
 * @param {Record<string, string>} options
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export function createGame(kind, options, signal) {
  const [fields, headers] = [{ kind, ...options }, { "idempotency-key": newRequestKey() }];
  return request(
    { method: "POST", path: "games", fields, headers, expects: isGame, finalStatus: 503 },
    signal,
  );
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export function fetchGame(id, signal) {
  return request({ method: "GET", path: `games/${id}`, expects: isGame }, signal);
}

/**
 * `after` makes a repeat safe: if the first try got through, the server refuses the second.
 * @param {Game} game
 * @param {string} move
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export function sendMove({ id, moves }, move, signal) {
  const fields = { move, after: moves };
  return request({ method: "POST", path: `games/${id}/moves`, fields, expects: isGame }, signal);
}

/**
 * @param {string} id
 * @returns {Promise<null>}
 */
export function deleteGame(id) {
  return request({ method: "DELETE", path: `games/${id}`, expects: (answer) => answer === null });
}
