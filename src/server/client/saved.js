// This browser's games. The server lists none, so their ids are kept here, each under its own key:
// two tabs then never overwrite each other's.

/** @typedef {Pick<import("./api.js").Game, "id" | "kind" | "state" | "moves" | "options"> & {seen: number}} Saved */

const PREFIX = "battleship.game.";

/**
 * Where storage is off or full, games still play; they are only not listed.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {import("./api.js").Game} game */
export function remember({ id, kind, state, moves, options }) {
  const saved = JSON.stringify({ id, kind, state, moves, options, seen: Date.now() });
  withStorage((storage) => storage.setItem(PREFIX + id, saved));
}

/** @param {string} id */
export function forget(id) {
  withStorage((storage) => storage.removeItem(PREFIX + id));
}

/** @returns {Saved[]} The latest first. */
export function savedGames() {
  const keys = withStorage(Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];
  return keys
    .flatMap((key) => withStorage((storage) => JSON.parse(storage[key])) ?? [])
    .sort((a, b) => b.seen - a.seen);
}
