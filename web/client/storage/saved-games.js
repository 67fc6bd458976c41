// The list of this browser's games and matches, which the server does not keep. Each entry has its
// own storage key, so that two tabs never overwrite each other's entries.

import { opponent } from "../battleship/scene.js";
import { nameOf, savedStateFor } from "../common/match-status.js";
import { read, remove, withStorage, write } from "./json.js";
import { upgradeOptions, withOldSalvoAsBurst } from "./old-options.js";

/** @typedef {import("../requests/games.js").Game} Game */
/** @typedef {import("../requests/matches.js").Match} Match */
/** @typedef {Game["state"] | import("../common/match-status.js").State} State */

/**
 * @typedef {object} Seat
 * @property {string} key
 * @property {import("../battleship/scene.js").Side} you
 * @property {string | null} against The opponent's name, once there is one.
 * @property {boolean} hasRematch If true, the lobby hides the entry. It is kept so that old links
 *   still lead to the rematch.
 */

/**
 * `seen` is when the game was last open. `missing` is true while the server answers 404 for it.
 * A match between people has a `seat`.
 * @typedef {Pick<Game, "id" | "kind" | "moves" | "options"> & {state: State, seen: number, missing?: boolean, seat?: Seat}} SavedGame
 */

const PREFIX = "battleship.game.";
/**
 * Version 1 has neither `version` nor `missing`, and version 2 has no `seat`. Up to version 3,
 * `salvo` means `burst`.
 */
const VERSION = 4;

/**
 * @param {string} key
 * @returns {SavedGame | null} Null if the entry is damaged, or a later release wrote it.
 */
function load(key) {
  const entry = read("localStorage", key);
  const isValid = PREFIX + entry?.id === key && entry.options && Number.isFinite(entry.seen);
  const version = entry?.version ?? 1;
  if (!isValid || !(version <= VERSION)) return null;
  const options = upgradeOptions(entry.options);
  return { ...entry, options: version < 4 ? withOldSalvoAsBurst(options) : options };
}

/** @param {SavedGame} game */
function store(game) {
  write("localStorage", PREFIX + game.id, { ...game, version: VERSION });
}

/** @param {Game} game */
export function saveGame({ id, kind, state, moves, options }) {
  store({ id, kind, state, moves, options, seen: Date.now() });
}

/** @type {(match: Match, you: Seat["you"]) => string | null} */
export const opponentName = (match, you) =>
  match.players[1].joined ? nameOf(match, opponent(you)) : null;

/**
 * @param {Match} match The match as fetched with the seat's key.
 * @param {string} key
 */
export function saveSeat(match, key) {
  const { id, you, moves, options, rematch } = match;
  if (!you) return;
  const seat = { key, you, against: opponentName(match, you), hasRematch: rematch !== null };
  const state = savedStateFor(match, you);
  store({ id, kind: "battleship", state, moves, options, seen: Date.now(), seat });
}

/** @param {string} id */
export function savedSeat(id) {
  return load(PREFIX + id)?.seat;
}

/**
 * Changes a game's entry, if it has one.
 * @param {string} id
 * @param {Partial<SavedGame>} changes
 */
export function updateSaved(id, changes) {
  const game = load(PREFIX + id);
  if (game) store({ ...game, ...changes });
}

function entries() {
  const keys = withStorage("localStorage", Object.keys) ?? [];
  return keys.flatMap((key) => load(key) ?? []);
}

/**
 * @param {SavedGame} game For a rematch, the earlier matches are removed too, since their entries
 *   hold the same key.
 */
export function removeSaved({ id, seat }) {
  const related = entries().filter(
    (other) => other.id === id || (seat && other.seat?.key === seat.key),
  );
  related.forEach((game) => remove("localStorage", PREFIX + game.id));
}

/** @returns {SavedGame[]} The latest first. */
export function savedGames() {
  const current = entries().filter((game) => !game.seat?.hasRematch);
  return current.sort((a, b) => b.seen - a.seen);
}
