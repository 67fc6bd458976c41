// Reads and builds the addresses after the `#`. A match has three links to share: `join`, `seat`
// and `watch`. A player's address bar shows a fourth address, `matches`, which holds no key.

/** @typedef {{route: string, id?: string, secret?: string, query?: string, isValid: boolean}} Address */

/** How many parts follow each route's name: the match's id, and for some routes a secret. */
const PART_COUNTS = new Map([
  ["join", 2],
  ["seat", 2],
  ["watch", 1],
  ["matches", 1],
]);

/** @type {(text?: string) => string | undefined} */
const asToken = (text) => text?.match(/^[0-9a-f]{32}$/)?.[0];

/**
 * @param {string} hash
 * @returns {Address} For the lobby, `route` is the empty string.
 */
export function parseAddress(hash) {
  // A chat program may include the punctuation that follows a link.
  const address = hash.replace(/[/.,;!?)]+$/, "");
  const adviser = address.match(/^#\/advise(?:\/?\?(.*))?$/);
  if (adviser) return { route: "advise", query: adviser[1], isValid: true };
  const [, route = "", ...parts] = address.split("/");
  if (route === "games") return { route, id: parts[0], isValid: /^\w+$/.test(parts.join("/")) };
  const isValid = !route || (parts.length === PART_COUNTS.get(route) && parts.every(asToken));
  return { route, id: asToken(parts[0]), secret: parts[1], isValid };
}

/**
 * Builds an absolute link to share.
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
 * Opens a match's page. The seat's key goes by way of the tab's history.
 * @param {import("../requests/matches.js").MatchAccess} access
 * @param {"pushState" | "replaceState"} how
 */
export function openMatch({ id, key }, how) {
  history[how]({ key }, "", `#/${key ? "matches" : "watch"}/${id}`);
  reopenPage();
}

/** Builds the page for the address again, from what the server has now. */
export function reopenPage() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
