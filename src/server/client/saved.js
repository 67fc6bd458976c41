// This browser's games. The server lists none, so their ids are kept here, each under its own key:
// two tabs then never overwrite each other's.

import { read, withStorage, write } from "./storage.js";

/** @typedef {import("./api.js").Game} Game */

/**
 * `seen` is when it was last open. `missing` is set while the server does not know it.
 * @typedef {Pick<Game, "id" | "kind" | "state" | "moves" | "options"> & {seen: number, missing?: boolean}} Saved
 */

const PREFIX = "battleship.game.";
/** Version 1 has neither `version` nor `missing`. */
const VERSION = 2;

/**
 * @param {string} key
 * @returns {Saved | null} Null if it is damaged, or from a later release.
 */
function load(key) {
  const entry = read("localStorage", key);
  const isWhole = PREFIX + entry?.id === key && entry.options && Number.isFinite(entry.seen);
  return isWhole && (entry.version ?? 1) <= VERSION ? entry : null;
}

/** @param {Saved} game */
function store(game) {
  write("localStorage", PREFIX + game.id, { ...game, version: VERSION });
}

/** @param {Game} game */
export function remember({ id, kind, state, moves, options }) {
  store({ id, kind, state, moves, options, seen: Date.now() });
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

/** @param {string} id */
export function forget(id) {
  withStorage("localStorage", (storage) => storage.removeItem(PREFIX + id));
}

/** @returns {Saved[]} The latest first. */
export function savedGames() {
  const keys = withStorage("localStorage", Object.keys) ?? [];
  return keys.flatMap((key) => load(key) ?? []).sort((a, b) => b.seen - a.seen);
}
