// Sends requests over a connection that may drop or hang. `request` retries until the server
// answers, so every call must be safe to repeat.

import { IS_STATIC_SITE } from "../common/where.js";
import { answer as answerHere } from "../site/host.js";

/** After this long without an answer, the page shows a warning and starts the backup attempts. */
const OVERDUE_MS = 1200;
/** The main attempts have a long timeout, so that they succeed on a slow connection. */
const MAIN_ATTEMPTS = { delay: 0, period: 1000, timeout: 20000 };
/**
 * The backup attempts have a short timeout, so they notice quickly when a hung connection is back.
 */
const BACKUP_ATTEMPTS = { delay: OVERDUE_MS, period: 1500, timeout: 1500 };
/** The static site answers for itself. It fails only while its own files cannot be fetched. */
const SCHEDULES = IS_STATIC_SITE ? [MAIN_ATTEMPTS] : [MAIN_ATTEMPTS, BACKUP_ATTEMPTS];
/** These statuses report a temporary failure, usually from a proxy. */
const RETRY_STATUSES = [408, 429, 502, 503, 504];

/**
 * @typedef {object} ApiCall
 * @property {string} method
 * @property {string} path
 * @property {object} [fields]
 * @property {Record<string, string>} [headers]
 * @property {(answer: any) => boolean} isExpected Whether the JSON has the right shape. It may not
 *   if a proxy or a login page has answered.
 * @property {number} [finalStatus] One of `RETRY_STATUSES` that this call should not retry.
 */

/** An error that the server answered with. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{error: string} & Record<string, any>} body
   */
  constructor(status, body) {
    super(body.error);
    this.status = status;
    this.body = body;
  }
}

/** @type {Set<ApiCall>} */
const overdue = new Set();

export function isConnectionDown() {
  return overdue.size > 0;
}

/**
 * @param {ApiCall} call
 * @param {boolean} isOverdue
 */
function setOverdue(call, isOverdue) {
  if (isOverdue) overdue.add(call);
  else overdue.delete(call);
  const banner = document.getElementById("connection");
  const text = isConnectionDown() ? "Bad connection. Trying again…" : "";
  if (banner && banner.textContent !== text) banner.textContent = text;
}

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Sends a request to the server, or on the static site to the code that takes its place.
 * @param {Omit<ApiCall, "isExpected">} call
 * @param {AbortSignal} [signal]
 */
export function send({ method, path, fields, headers }, signal) {
  if (IS_STATIC_SITE) return answerHere(path, method, fields);
  return fetch(`api/${path}`, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: fields && JSON.stringify(fields),
    // Without this, the browser makes a repeated GET wait for the one that hangs.
    cache: "no-store",
    signal,
  });
}

/**
 * Sends the request once. Throws if there is no answer, or if it did not come from our server.
 * @param {ApiCall} call
 * @param {AbortSignal} signal
 */
async function attempt(call, signal) {
  const { isExpected, finalStatus } = call;
  const response = await send(call, signal);
  const { ok, status } = response;
  const answer = status === 204 ? null : await response.json();
  if (ok && isExpected(answer)) return answer;
  const isFinal = !ok && (status === finalStatus || !RETRY_STATUSES.includes(status));
  if (isFinal && typeof answer.error === "string") return new ApiError(status, answer);
  throw new Error("the answer is not the server's");
}

/**
 * @param {ApiCall} call
 * @param {typeof MAIN_ATTEMPTS} schedule
 * @param {AbortSignal} signal
 */
async function retryUntilAnswered(call, { delay, period, timeout }, signal) {
  if (delay > 0) await sleep(delay);
  for (let isRepeat = delay > 0; !signal.aborted; isRepeat = true) {
    if (isRepeat) setOverdue(call, true);
    const nextTry = sleep(period);
    try {
      return await attempt(call, AbortSignal.any([signal, AbortSignal.timeout(timeout)]));
    } catch {
      if (signal.aborted) break;
      setOverdue(call, true);
      await nextTry;
    }
  }
}

/**
 * Returns the server's answer, or throws its error as an `ApiError`. Once `signal` aborts, the
 * promise never settles. That stops a page's code from running after the user has left the page.
 * @param {ApiCall} call
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(call, signal) {
  const answered = new AbortController();
  const combined = AbortSignal.any(signal ? [signal, answered.signal] : [answered.signal]);
  combined.addEventListener("abort", () => setOverdue(call, false));
  const answer = await Promise.race(
    SCHEDULES.map((schedule) => retryUntilAnswered(call, schedule, combined)),
  );
  if (combined.aborted) return new Promise(() => {});
  answered.abort();
  if (answer instanceof ApiError) throw answer;
  return answer;
}

/**
 * Like `request`, but it makes one attempt and shows no connection warning.
 * @param {ApiCall} call
 * @param {AbortSignal} signal
 * @returns {Promise<any>} Null if the server did not answer.
 */
export async function requestOnce(call, signal, timeout = MAIN_ATTEMPTS.timeout) {
  const combined = AbortSignal.any([signal, AbortSignal.timeout(timeout)]);
  const answer = await attempt(call, combined).catch(() => null);
  if (signal.aborted) return new Promise(() => {});
  if (answer instanceof ApiError) throw answer;
  return answer;
}

/**
 * Makes a value for `Idempotency-Key`. `crypto.randomUUID` is missing from pages served over plain
 * HTTP.
 */
export function newRequestKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Returns a caught error if it is an `ApiError`. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function asApiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
