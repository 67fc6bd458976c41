// Converts game options that an earlier release stored in this browser.

/**
 * Replaces `no-touching`, which the server no longer knows, with `touching`.
 * @param {Record<string, string>} stored
 * @returns {Record<string, string>}
 */
export function upgradeOptions({ "no-touching": noTouching, ...options }) {
  return noTouching === "true" ? { ...options, touching: "false" } : options;
}

/**
 * Until version 4 of the list of games, `salvo` meant what is now `burst`.
 * @param {Record<string, string>} options
 */
export function withOldSalvoAsBurst(options) {
  return options.turns === "salvo" ? { ...options, turns: "burst" } : options;
}
