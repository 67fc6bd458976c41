// The static site's games, in IndexedDB. If that is off or full, they are held until the page closes.

import { warnOfLoss } from "../storage/json.js";

/**
 * A game with a `lesson` also has `ended`, the time at which it did.
 * @typedef {{version: number, id: string, kind: string, state: string, lesson?: string, ended?: number}} Kept
 */

const GAMES = "games";
/** A computer takes those that have its rules from this many of the latest finished games. */
const MAX_LESSONS = 200;

/** @type {Map<string, Kept>} The games whose latest move could not be stored. */
const unstored = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("battleship", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(GAMES, { keyPath: "id" }).createIndex("ended", "ended");
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      // A newer version of the page may need to upgrade it, and a phone may close it in the background.
      database.onversionchange = database.onclose = () => {
        database.close();
        opened = undefined;
      };
      resolve(database);
    };
  });
}

/**
 * Runs `use` in one transaction, so that no other tab can come between its steps.
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore) => void} use
 * @returns {Promise<boolean>} Whether it succeeded.
 */
async function transact(mode, use) {
  try {
    const transaction = (await (opened ??= open())).transaction(GAMES, mode);
    use(transaction.objectStore(GAMES));
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  } catch {
    opened = undefined;
    return false;
  }
}

/** @param {string} id */
export async function loadGame(id) {
  let game = unstored.get(id);
  if (game) return game;
  await transact("readonly", (games) => {
    const request = games.get(id);
    request.onsuccess = () => (game = request.result);
  });
  return game;
}

/**
 * @param {Kept | undefined} before
 * @param {Kept} after
 * @returns {Promise<boolean>} False if the game is no longer as it was `before`. Nothing is stored then.
 */
export async function replaceGame(before, after) {
  const game = after.lesson ? { ...after, ended: Date.now() } : after;
  let stored = before;
  const isCurrent = () => (unstored.get(game.id) ?? stored)?.state === before?.state;
  const isDone = await transact("readwrite", (games) => {
    const request = games.get(game.id);
    request.onsuccess = () => {
      stored = request.result;
      if (isCurrent()) games.put(game);
    };
  });
  if (!isCurrent()) return false;
  if (isDone) unstored.delete(game.id);
  else {
    unstored.set(game.id, game);
    warnOfLoss();
  }
  return true;
}

/** @param {string} id */
export async function deleteGame(id) {
  unstored.delete(id);
  await transact("readwrite", (games) => games.delete(id));
}

/**
 * Visits the finished games that have a lesson, the latest first, for as long as `visit` returns true.
 * @type {(mode: IDBTransactionMode, visit: (cursor: IDBCursorWithValue) => boolean) => Promise<boolean>}
 */
const visitFinished = (mode, visit) =>
  transact(mode, (games) => {
    const request = games.index("ended").openCursor(null, "prev");
    request.onsuccess = () => request.result && visit(request.result) && request.result.continue();
  });

/** @returns {Promise<string[]>} Oldest first. */
export async function lessons() {
  /** @type {string[]} */
  const stored = [];
  await visitFinished("readonly", ({ value }) => stored.unshift(value.lesson) < MAX_LESSONS);
  return [...stored, ...[...unstored.values()].flatMap(({ lesson }) => lesson ?? [])];
}

/** The games themselves stay. */
export async function forgetLessons() {
  const without = (/** @type {Kept} */ { version, id, kind, state }) => ({
    version,
    id,
    kind,
    state,
  });
  unstored.forEach((game, id) => unstored.set(id, without(game)));
  await visitFinished("readwrite", (cursor) => Boolean(cursor.update(without(cursor.value))));
}
