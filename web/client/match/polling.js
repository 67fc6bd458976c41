// Keeps a match up to date.
//
// A long poll reports each change at once, but a dead connection looks just like a quiet match. So
// after each silence, an ordinary request checks the connection.
//
// A hidden tab makes only these checks. A browser allows six connections to a host, and the long
// polls of hidden tabs could use them all.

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
  let { version } = first;
  /** @type {AbortController | null} */
  let polling = null;
  let checking = new AbortController();

  /** @param {Match} match */
  function receive(match) {
    version = Math.max(version, match.version);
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
    const match = await awaitChange(access, version, pollSignal).catch(handleError);
    polling = null;
    if (!match) return checkAfter(PAUSE_MS.afterFailure);
    // A server that is stopping answers at once with no change. Pause then, to avoid a busy loop.
    const hasChanged = match.version > version;
    receive(match);
    if (hasChanged) poll();
    else checkAfter(PAUSE_MS.afterFailure);
  }

  async function check() {
    checking.abort();
    checking = new AbortController();
    const match = await fetchNow(access, AbortSignal.any([signal, checking.signal])).catch(
      handleError,
    );
    if (!match) {
      if (first.state === "ended") onUnreachable();
      return checkAfter(PAUSE_MS[document.visibilityState]);
    }
    // If the check found a change that the long poll missed, the poll's connection is dead.
    const needsPoll = !polling || match.version > version;
    receive(match);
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
