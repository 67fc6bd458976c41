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
 * @property {boolean} declines_rematch
 * @property {number} score
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {number} version Rises with every change, even when a player only comes or goes.
 * @property {"waiting" | "placing" | "playing" | "ended"} state
 * @property {Side | null} you
 * @property {Side | null} turn
 * @property {Side | null} winner
 * @property {"resigned" | "timeout" | null} reason
 * @property {number} moves How many moves the viewer has made.
 * @property {string | null} rematch
 * @property {Player[]} players
 * @property {import("../battleship/scene.js").Scene} scene
 * @property {Record<string, string>} options
 * @property {number | null} turn_seconds
 * @property {number | null} ms_left
 * @property {string} [invite]
 */

/**
 * A match's id and a seat's key. A spectator has no key.
 * @typedef {{id: string, key?: string}} MatchAccess
 */
/** @typedef {{requestKey: string, fields: {invite: string, name: string}}} JoinRequest */

/** The server ends a long poll after 25 s. */
const LONG_POLL_MS = 30000;

/** @param {any} answer */
const isExpected = (answer) => Array.isArray(answer?.players);

/**
 * @param {MatchAccess} access
 * @param {string} [route]
 * @param {object} [fields]
 * @returns {import("./connection.js").ApiCall}
 */
function call({ id, key }, route = "", fields) {
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  const method = fields ? "POST" : "GET";
  return { method, path: `matches/${id}${route}`, fields, headers, isExpected };
}

/**
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<Match & {key: string}>}
 */
export function createMatch(fields, signal) {
  const headers = { "idempotency-key": newRequestKey() };
  return request(
    { method: "POST", path: "matches", fields, headers, isExpected, finalStatus: 503 },
    signal,
  );
}

/**
 * @param {string} id
 * @param {JoinRequest} joinRequest Repeating the same request returns the same seat.
 * @param {AbortSignal} signal
 * @returns {Promise<Match & {key: string}>}
 */
export function joinMatch(id, { requestKey, fields }, signal) {
  const headers = { "idempotency-key": requestKey };
  return request({ ...call({ id }, "/join", fields), headers }, signal);
}

/** @type {(access: MatchAccess, signal: AbortSignal) => Promise<Match>} */
export const fetchMatch = (access, signal) => request(call(access), signal);

/** @type {(access: MatchAccess, signal: AbortSignal) => Promise<Match | null>} */
export const fetchMatchOnce = (access, signal) => requestOnce(call(access), signal);

/** @type {(access: MatchAccess, version: number, signal: AbortSignal) => Promise<Match | null>} */
export const awaitChange = (access, version, signal) =>
  requestOnce(call(access, `?since=${version}&checks=true`), signal, LONG_POLL_MS);

/**
 * @param {MatchAccess} access
 * @param {{move: string, after?: number}} fields Without `after`, the move must be safe to repeat.
 * @param {AbortSignal} signal
 * @returns {Promise<Match>}
 */
export function sendMatchMove(access, fields, signal) {
  return request(call(access, "/moves", fields), signal);
}

/** @type {(access: MatchAccess, isWanted: boolean, signal: AbortSignal) => Promise<Match | null>} */
export const answerRematch = (access, isWanted, signal) =>
  requestOnce(call(access, "/moves", { move: isWanted ? "rematch" : "no rematch" }), signal);

/**
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<{rows: string[]}>}
 */
export function fetchQrCode(text, signal) {
  const isCode = (/** @type {any} */ answer) => Array.isArray(answer?.rows);
  return request({ method: "POST", path: "qr", fields: { text }, isExpected: isCode }, signal);
}
