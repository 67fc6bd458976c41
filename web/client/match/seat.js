// Which seat a tab plays. The key stays out of the address, because people copy addresses.
//
// The tab's history entry names the seat's place in storage, so Back cannot undo Forget. Only if
// storage is off does the entry hold the key itself.

import { savedSeat, saveSeat, seatIn } from "../storage/saved-games.js";

/**
 * @param {string} id
 * @returns {string | undefined}
 */
export function keyOfSeat(id) {
  const { key, slot } = history.state ?? {};
  return key ?? (slot ? seatIn(slot) : savedSeat(id))?.key;
}

/**
 * @param {import("../requests/matches.js").Match} match
 * @param {string} key
 * @returns {string | undefined} The seat's place in storage, if it could be stored.
 */
export function keepSeat(match, key) {
  const slot = saveSeat(match, key);
  history.replaceState(seatIn(slot) ? { slot } : { key }, "");
  return seatIn(slot) && slot;
}
