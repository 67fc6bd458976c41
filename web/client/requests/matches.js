// The server's routes for matches between people.

import { newRequestKey, request, requestOnce } from "./connection.js";

/** @typedef {import("../battleship/scene.js").Side} Side */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {boolean} joined
 * @property {boolean} ready
 * @property {boolean} online
 * @property {boolean} offers_rematch
 * @property {number} score
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {number} version Rises with every change, presence included.
 * @property {"waiting" | "placing" | "playing" | "ended"} state
 * @property {Side | null} you
 * @property {Side | null} turn
 * @property {Side | null} winner
 * @property {"resigned" | "timeout" | null} reason
 * @property {number} moves The viewer's own.
 * @property {string | null} rematch
 * @property {Player[]} players
 * @property {import("../battleship/scene.js").Scene} scene
 * @property {Record<string, string>} options
 * @property {number | null} turn_seconds
 * @property {number | null} ms_left
 * @property {string} [invite]
 */

/** @typedef {{id: string, key?: string}} Ticket A match, and a seat's key unless it is to watch. */
/** @typedef {{requestKey: string, fields: {invite: string, name: string}}} Joining */

/** The server ends a long poll after 25 s. */
const LONG_POLL_MS = 30000;

/** @param {any} answer */
const expects = (answer) => Array.isArray(answer?.players);

/**
 * @param {Ticket} ticket
 * @param {string} [route]
 * @param {object} [fields]
 * @returns {import("./connection.js").Call}
 */
function call({ id, key }, route = "", fields) {
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  const method = fields ? "POST" : "GET";
  return { method, path: `matches/${id}${route}`, fields, headers, expects };
}

/**
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<Match & {key: string}>}
 */
export function createMatch(fields, signal) {
  const headers = { "idempotency-key": newRequestKey() };
  return request(
    { method: "POST", path: "matches", fields, headers, expects, finalStatus: 503 },
    signal,
  );
}

/**
 * @param {string} id
 * @param {Joining} joining The same one always gets the same seat.
 * @param {AbortSignal} signal
 * @returns {Promise<Match & {key: string}>}
 */
export function joinMatch(id, { requestKey, fields }, signal) {
  const headers = { "idempotency-key": requestKey };
  return request({ ...call({ id }, "/join", fields), headers }, signal);
}

/** @type {(ticket: Ticket, signal: AbortSignal) => Promise<Match>} */
export const fetchMatch = (ticket, signal) => request(call(ticket), signal);

/** @type {(ticket: Ticket, signal: AbortSignal) => Promise<Match | null>} */
export const fetchMatchOnce = (ticket, signal) => requestOnce(call(ticket), signal);

/** @type {(ticket: Ticket, version: number, signal: AbortSignal) => Promise<Match | null>} */
export const awaitChange = (ticket, version, signal) =>
  requestOnce(call(ticket, `?since=${version}`), signal, LONG_POLL_MS);

/**
 * @param {Ticket} ticket
 * @param {{move: string, after?: number}} fields Without `after`, the move must be safe to repeat.
 * @param {AbortSignal} signal
 * @returns {Promise<Match>}
 */
export function sendMatchMove(ticket, fields, signal) {
  return request(call(ticket, "/moves", fields), signal);
}

/** @type {(ticket: Ticket, signal: AbortSignal) => Promise<Match | null>} */
export const offerRematch = (ticket, signal) =>
  requestOnce(call(ticket, "/moves", { move: "rematch" }), signal);

/**
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<{rows: string[]}>}
 */
export function fetchQrCode(text, signal) {
  const isCode = (/** @type {any} */ answer) => Array.isArray(answer?.rows);
  return request({ method: "POST", path: "qr", fields: { text }, expects: isCode }, signal);
}
