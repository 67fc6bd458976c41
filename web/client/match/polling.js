// Hearing of a match's changes. A long poll brings them at once, but cannot tell a quiet match from
// a dead link, so a plain request checks after each silence. A hidden tab has only those checks:
// a browser has six connections to a host, and long polls could take them all.

import { asRefusal } from "../requests/connection.js";
import { awaitChange, fetchMatch, fetchMatchOnce } from "../requests/matches.js";

/** @typedef {import("../requests/matches.js").Match} Match */

/** The time before a check. Each is well within the 10 s for which a seat stays online. */
const PAUSE_MS = { visible: 5000, hidden: 2000, afterFailure: 500 };

/**
 * @typedef {object} Listener
 * @property {(match: Match) => void} hear It may be no news.
 * @property {() => void} miss The server is out of reach. Only after the end, when that is no fault.
 * @property {(refusal: import("../requests/connection.js").ApiError) => void} lose
 */

/**
 * @param {import("../requests/matches.js").Ticket} ticket
 * @param {Match} first
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export function follow(ticket, first, signal, { hear, miss, lose }) {
  const fetchNow = first.state === "ended" ? fetchMatchOnce : fetchMatch;
  let { version } = first;
  /** @type {AbortController | null} */
  let polling = null;
  let checking = new AbortController();

  /** @param {Match} match */
  function take(match) {
    version = Math.max(version, match.version);
    checkAfter(PAUSE_MS[document.visibilityState]);
    hear(match);
  }

  /** @param {unknown} error */
  function refused(error) {
    const refusal = asRefusal(error);
    if (refusal.status < 500) lose(refusal);
    return null;
  }

  async function poll() {
    polling?.abort();
    polling = document.hidden ? null : new AbortController();
    if (!polling) return;
    const wanted = AbortSignal.any([signal, polling.signal]);
    const match = await awaitChange(ticket, version, wanted).catch(refused);
    polling = null;
    if (!match) return checkAfter(PAUSE_MS.afterFailure);
    // A server that is stopping answers at once with no news, and must not be asked in a loop.
    const isNews = match.version > version;
    take(match);
    if (isNews) poll();
    else checkAfter(PAUSE_MS.afterFailure);
  }

  async function check() {
    checking.abort();
    checking = new AbortController();
    const match = await fetchNow(ticket, AbortSignal.any([signal, checking.signal])).catch(refused);
    if (!match) {
      if (first.state === "ended") miss();
      return checkAfter(PAUSE_MS[document.visibilityState]);
    }
    // A poll that has missed a change is dead.
    const needsPoll = !polling || match.version > version;
    take(match);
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
