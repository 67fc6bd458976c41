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
 * A match between people has a `seat`. `slot` is the entry's storage key, and is not stored.
 * @typedef {Pick<Game, "id" | "kind" | "moves" | "options"> & {slot: string, state: State, shots?: number, stepsLeft?: number, seen: number, missing?: boolean, seat?: Seat}} SavedGame
 */

const PREFIX = "battleship.game.";
/** If this browser has one seat of a match, the other seat's storage key ends with this. */
const OTHER_SEAT = ".other";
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
  const isValid =
    PREFIX + entry?.id === key.replace(OTHER_SEAT, "") &&
    entry.options &&
    Number.isFinite(entry.seen);
  const version = entry?.version ?? 1;
  if (!isValid || !(version <= VERSION)) return null;
  const options = upgradeOptions(entry.options);
  return { ...entry, slot: key, options: version < 4 ? withOldSalvoAsBurst(options) : options };
}

/** @param {SavedGame} game */
function store({ slot, ...game }) {
  write("localStorage", slot, { ...game, version: VERSION });
}

/** @param {Game} game */
export function progressOf({ state, moves, scene, steps_left: stepsLeft }) {
  return { state, moves, stepsLeft, shots: scene?.shots.filter(({ by }) => by === 1).length };
}

/** @param {Game} game */
export function saveGame(game) {
  const { id, kind, options } = game;
  store({ slot: PREFIX + id, id, kind, options, ...progressOf(game), seen: Date.now() });
}

/** @type {(match: Match, you: Seat["you"]) => string | null} */
export const opponentName = (match, you) =>
  match.players[1].joined ? nameOf(match, opponent(you)) : null;

/**
 * @param {Match} match The match as fetched with the seat's key.
 * @param {string} key
 * @returns {string} The entry's storage key.
 */
export function saveSeat(match, key) {
  const { id, moves, options, rematch } = match;
  const you = match.you ?? 1;
  const slots = [PREFIX + id, PREFIX + id + OTHER_SEAT];
  const slot =
    slots.find((own) => seatIn(own)?.key === key) ?? slots.find((own) => !seatIn(own)) ?? slots[1];
  const seat = { key, you, against: opponentName(match, you), hasRematch: rematch !== null };
  const state = savedStateFor(match, you);
  store({ slot, id, kind: "battleship", state, moves, options, seen: Date.now(), seat });
  return slot;
}

/** @type {(slot: string, match: Match) => void} A seat that was forgotten meanwhile stays so. */
export function updateSeat(slot, match) {
  const seat = seatIn(slot);
  if (seat) saveSeat(match, seat.key);
}

/** @param {string} slot */
export const seatIn = (slot) => load(slot)?.seat;

/** @param {string} id */
export const savedSeat = (id) => seatIn(PREFIX + id) ?? seatIn(PREFIX + id + OTHER_SEAT);

/**
 * Changes an entry, if it still exists.
 * @param {string} slot
 * @param {Partial<SavedGame>} changes
 */
export function updateSaved(slot, changes) {
  const game = load(slot);
  if (game) store({ ...game, ...changes });
}

/** @param {string} id */
export const markMissing = (id) => updateSaved(PREFIX + id, { missing: true });

function entries() {
  const keys = withStorage("localStorage", Object.keys) ?? [];
  return keys.flatMap((key) => load(key) ?? []);
}

/**
 * @param {SavedGame} game For a rematch, the earlier matches are removed too, since their entries
 *   hold the same key.
 */
export function removeSaved({ slot, seat }) {
  const related = entries().filter(
    (other) => other.slot === slot || (seat && other.seat?.key === seat.key),
  );
  related.forEach((game) => remove("localStorage", game.slot));
}

/** @param {SavedGame} game */
const isUnfinished = ({ state, missing }) =>
  !missing && !["player_won", "player_lost", "draw", "called_off"].includes(state);

/** @returns {SavedGame[]} The unfinished ones first, and among those the latest first. */
export function savedGames() {
  const current = entries().filter((game) => !game.seat?.hasRematch);
  return current.sort(
    (a, b) => Number(isUnfinished(b)) - Number(isUnfinished(a)) || b.seen - a.seen,
  );
}
