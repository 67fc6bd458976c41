// This browser's games. The server lists none, so their ids are kept here, each under its own key:
// two tabs then never overwrite each other's.

import { opponent } from "../battleship/scene.js";
import { nameOf, stateFor } from "../common/match-status.js";
import { read, remove, withStorage, write } from "./json.js";
import { upgradeOptions } from "./old-options.js";

/** @typedef {import("../requests/games.js").Game} Game */
/** @typedef {import("../requests/matches.js").Match} Match */
/** @typedef {Game["state"] | import("../common/match-status.js").State} State */

/**
 * @typedef {object} Seat
 * @property {string} key
 * @property {import("../battleship/scene.js").Side} you
 * @property {string | null} against The opponent's name, once there is one.
 * @property {boolean} hasRematch If so, the entry is kept only so that old links still lead on.
 */

/**
 * `seen` is when it was last open. `missing` is set while the server does not know it.
 * A match between people has a `seat`.
 * @typedef {Pick<Game, "id" | "kind" | "moves" | "options"> & {state: State, seen: number, missing?: boolean, seat?: Seat}} Saved
 */

const PREFIX = "battleship.game.";
/** Version 1 has neither `version` nor `missing`, and version 2 no `seat`. */
const VERSION = 3;

/**
 * @param {string} key
 * @returns {Saved | null} Null if it is damaged, or from a later release.
 */
function load(key) {
  const entry = read("localStorage", key);
  const isWhole = PREFIX + entry?.id === key && entry.options && Number.isFinite(entry.seen);
  const isReadable = isWhole && (entry.version ?? 1) <= VERSION;
  return isReadable ? { ...entry, options: upgradeOptions(entry.options) } : null;
}

/** @param {Saved} game */
function store(game) {
  write("localStorage", PREFIX + game.id, { ...game, version: VERSION });
}

/** @param {Game} game */
export function remember({ id, kind, state, moves, options }) {
  store({ id, kind, state, moves, options, seen: Date.now() });
}

/** @type {(match: Match, you: Seat["you"]) => string | null} */
export const opponentName = (match, you) =>
  match.players[1].joined ? nameOf(match, opponent(you)) : null;

/**
 * @param {Match} match As a seat sees it.
 * @param {string} key
 */
export function rememberSeat(match, key) {
  const { id, you, moves, options, rematch } = match;
  if (!you) return;
  const seat = { key, you, against: opponentName(match, you), hasRematch: rematch !== null };
  const state = stateFor(match, you);
  store({ id, kind: "battleship", state, moves, options, seen: Date.now(), seat });
}

/** @param {string} id */
export function savedSeat(id) {
  return load(PREFIX + id)?.seat;
}

/**
 * Corrects a game's entry, if it has one.
 * @param {string} id
 * @param {Partial<Saved>} news
 */
export function revise(id, news) {
  const game = load(PREFIX + id);
  if (game) store({ ...game, ...news });
}

function entries() {
  const keys = withStorage("localStorage", Object.keys) ?? [];
  return keys.flatMap((key) => load(key) ?? []);
}

/** @param {Saved} game A seat's earlier matches go with it, since they hold the same key. */
export function forget({ id, seat }) {
  const gone = entries().filter(
    (other) => other.id === id || (seat && other.seat?.key === seat.key),
  );
  gone.forEach((game) => remove("localStorage", PREFIX + game.id));
}

/** @returns {Saved[]} The latest first. */
export function savedGames() {
  const current = entries().filter((game) => !game.seat?.hasRematch);
  return current.sort((a, b) => b.seen - a.seen);
}
