// Reads and writes JSON in the browser's storage. Errors are ignored, so that games still work when
// storage is off or full.

import { IS_STATIC_SITE } from "../common/where.js";

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * Values that one tab keeps across a reload.
 * @typedef {{get: (name: string) => any, set: (name: string, value: unknown) => void}} TabStorage
 */

const TAB_PREFIX = "battleship.tab.v1.";

/**
 * @template T
 * @param {Area} area
 * @param {(storage: Storage) => T} use
 */
export function withStorage(area, use) {
  try {
    return use(window[area]);
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any} Null if the value is missing or damaged.
 */
export function read(area, key) {
  return withStorage(area, (storage) => JSON.parse(storage.getItem(key) ?? "null"));
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 */
export function write(area, key, value) {
  const isStored =
    withStorage(area, (storage) => storage.setItem(key, JSON.stringify(value))) !== null;
  if (!isStored && area === "localStorage" && IS_STATIC_SITE) warnOfLoss();
}

/** On the static site no server has the games, so the user must know if the browser keeps none. */
export function warnOfLoss() {
  const text = "Storage is off or full, so your games will not be kept.";
  const warning = document.getElementById("unkept");
  if (warning && !warning.textContent) warning.textContent = text;
}

/** @type {(area: Area, key: string) => void} */
export function remove(area, key) {
  withStorage(area, (storage) => storage.removeItem(key));
}

/**
 * @param {string} subject
 * @returns {TabStorage}
 */
export function tabStorageFor(subject) {
  const prefix = `${TAB_PREFIX}${subject}.`;
  return {
    get: (name) => read("sessionStorage", prefix + name),
    set: (name, value) => write("sessionStorage", prefix + name, value),
  };
}
