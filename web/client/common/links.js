// The three links to a match, and the address of a player's page, which is none of them.

/** @typedef {{route: string, id?: string, secret?: string, isWhole: boolean}} Address */

/** How many secrets follow each route's name. */
const SECRETS = new Map([
  ["join", 2],
  ["seat", 2],
  ["watch", 1],
  ["matches", 1],
]);

/** @type {(text?: string) => string | undefined} */
const asSecret = (text) => text?.match(/^[0-9a-f]{32}$/)?.[0];

/**
 * @param {string} hash
 * @returns {Address} The lobby's route is empty.
 */
export function parseAddress(hash) {
  // A chat program may take the end of the sentence for part of the link.
  const [, route = "", ...parts] = hash.replace(/[/.,;!?)]+$/, "").split("/");
  if (route === "games") return { route, id: parts[0], isWhole: /^\w+$/.test(parts.join("/")) };
  const isWhole = !route || (parts.length === SECRETS.get(route) && parts.every(asSecret));
  return { route, id: asSecret(parts[0]), secret: parts[1], isWhole };
}

/**
 * A whole link, to give away.
 * @param {"join" | "seat" | "watch"} route
 * @param {string[]} secrets
 */
export function linkTo(route, ...secrets) {
  return `${location.origin}${location.pathname}#/${route}/${secrets.join("/")}`;
}

export function isLoopback() {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
}

/**
 * Opens a match's page. A key goes into the tab's history, where it outlasts a reload even with
 * storage off, and never into the address, which people copy.
 * @param {import("../requests/matches.js").Ticket} ticket
 * @param {"pushState" | "replaceState"} how
 */
export function openMatch({ id, key }, how) {
  history[how]({ key }, "", `#/${key ? "matches" : "watch"}/${id}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @returns {string | undefined} The key that `openMatch` left with this page. */
export function keyOfPage() {
  return history.state?.key;
}
