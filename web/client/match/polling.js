// Keeps a match up to date.
//
// A long poll reports each change at once, but a dead connection looks just like a quiet match. So
// after each silence, an ordinary request checks the connection.
//
// A hidden tab makes only these checks. A browser allows six connections to a host, and the long
// polls of hidden tabs could use them all.

import { reopenPage } from "../common/links.js";
import { asApiError } from "../requests/connection.js";
import { awaitChange, fetchMatch, fetchMatchOnce } from "../requests/matches.js";

/** @typedef {import("../requests/matches.js").Match} Match */

/**
 * How long to wait before a check. The server shows a player as away after 10 s without a request,
 * so each pause is well below that.
 */
const PAUSE_MS = { visible: 5000, hidden: 2000, afterFailure: 500 };

/**
 * @typedef {object} Listener
 * @property {(match: Match) => void} onMatch Gets every answer, even if the match has not changed.
 * @property {() => void} onUnreachable Called when the server does not answer after the match has
 *   ended. That is normal, because `battleship host` stops then.
 * @property {(apiError: import("../requests/connection.js").ApiError) => void} onGone
 */

/**
 * @param {import("../requests/matches.js").MatchAccess} access
 * @param {Match} first
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export function pollMatch(access, first, signal, { onMatch, onUnreachable, onGone }) {
  const fetchNow = first.state === "ended" ? fetchMatchOnce : fetchMatch;
  let latest = first;
  /** @type {AbortController | null} */
  let polling = null;
  let checking = new AbortController();

  /**
   * @param {Match} match
   * @param {Match} known The latest match when the request was sent.
   */
  function receive(match, known) {
    if (!continues(match, known)) return reopenPage();
    if (match.version > latest.version) latest = match;
    checkAfter(PAUSE_MS[document.visibilityState]);
    onMatch(match);
  }

  /** @param {unknown} error */
  function handleError(error) {
    const apiError = asApiError(error);
    if (apiError.status < 500) onGone(apiError);
    return null;
  }

  async function poll() {
    polling?.abort();
    polling = document.hidden ? null : new AbortController();
    if (!polling) return;
    const pollSignal = AbortSignal.any([signal, polling.signal]);
    const known = latest;
    const match = await awaitChange(access, known.version, pollSignal).catch(handleError);
    polling = null;
    if (!match) return checkAfter(PAUSE_MS.afterFailure);
    // A server that is stopping answers at once with no change. Pause then, to avoid a busy loop.
    const hasChanged = match.version > latest.version;
    receive(match, known);
    if (hasChanged) poll();
    else checkAfter(PAUSE_MS.afterFailure);
  }

  async function check() {
    checking.abort();
    checking = new AbortController();
    const known = latest;
    const match = await fetchNow(access, AbortSignal.any([signal, checking.signal])).catch(
      handleError,
    );
    if (!match) {
      if (first.state === "ended") onUnreachable();
      return checkAfter(PAUSE_MS[document.visibilityState]);
    }
    // If the check found a change that the long poll missed, the poll's connection is dead.
    const needsPoll = !polling || match.version > latest.version;
    receive(match, known);
    if (needsPoll) poll();
  }

  /** @param {number} ms */
  function checkAfter(ms) {
    checking.abort();
    const planned = (checking = new AbortController());
    setTimeout(() => planned.signal.aborted || signal.aborted || check(), ms);
  }

  function restart() {
    poll();
    check();
  }
  document.addEventListener("visibilitychange", restart, { signal });
  addEventListener("online", restart, { signal });
  checkAfter(PAUSE_MS[document.visibilityState]);
  poll();
}

/**
 * Whether play can have led from `earlier` to `match`. It cannot if the server has been restored
 * from a backup.
 * @param {Match} match
 * @param {Match} earlier
 */
function continues(match, earlier) {
  const { shots } = earlier.scene;
  const hasSameShots =
    JSON.stringify(match.scene.shots.slice(0, shots.length)) === JSON.stringify(shots);
  return match.version >= earlier.version && match.moves >= earlier.moves && hasSameShots;
}
