// Requests over a link that may drop or hang. Each is repeated until the server answers it,
// so each must be safe to repeat.

/** How long a request may take before the person is told, and a second try joins it. */
const OVERDUE_MS = 1200;
/** The first line of tries waits out a slow link. */
const PATIENT = { delay: 0, period: 1000, timeout: 20000 };
/** The second finds out soon when a link that swallowed the first is back. */
const EAGER = { delay: OVERDUE_MS, period: 1500, timeout: 1500 };
/** These say "not now", and mostly come from a proxy. */
const PASSING_STATUSES = [408, 429, 502, 503, 504];

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path
 * @property {object} [fields]
 * @property {Record<string, string>} [headers]
 * @property {(answer: any) => boolean} expects Tells the server's answer from a stranger's.
 * @property {number} [finalStatus] A passing status that, for this call, is the server's last word.
 */

/** The server's refusal of a request. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} why
   */
  constructor(status, why) {
    super(why);
    this.status = status;
  }
}

/** @type {Set<Call>} */
const overdue = new Set();

export function isLinkDown() {
  return overdue.size > 0;
}

/**
 * @param {Call} call
 * @param {boolean} isOverdue
 */
function setOverdue(call, isOverdue) {
  if (isOverdue) overdue.add(call);
  else overdue.delete(call);
  const banner = document.getElementById("connection");
  const text = isLinkDown() ? "Bad connection. Trying again…" : "";
  if (banner && banner.textContent !== text) banner.textContent = text;
}

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * One try. It throws if no answer came from the server itself.
 * @param {Call} call
 * @param {AbortSignal} signal
 */
async function attempt({ method, path, fields, headers, expects, finalStatus }, signal) {
  const response = await fetch(`api/${path}`, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: fields && JSON.stringify(fields),
    // Otherwise a repeated GET queues behind the one that hangs.
    cache: "no-store",
    signal,
  });
  const { ok, status } = response;
  const answer = status === 204 ? null : await response.json();
  if (ok && expects(answer)) return answer;
  const isFinal = !ok && (status === finalStatus || !PASSING_STATUSES.includes(status));
  if (isFinal && typeof answer.error === "string") return new ApiError(status, answer.error);
  throw new Error("the answer is not the server's");
}

/**
 * Tries until there is an answer, or `signal` aborts.
 * @param {Call} call
 * @param {typeof PATIENT} pace
 * @param {AbortSignal} signal
 */
async function persist(call, { delay, period, timeout }, signal) {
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
 * The server's answer, or its refusal as an `ApiError`. Once `signal` aborts, this never settles:
 * nothing that was asked on a page can act after the page is left.
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(call, signal) {
  const answered = new AbortController();
  const wanted = AbortSignal.any(signal ? [signal, answered.signal] : [answered.signal]);
  wanted.addEventListener("abort", () => setOverdue(call, false));
  const answer = await Promise.race([PATIENT, EAGER].map((pace) => persist(call, pace, wanted)));
  if (wanted.aborted) return new Promise(() => {});
  answered.abort();
  if (answer instanceof ApiError) throw answer;
  return answer;
}

/**
 * Like `request`, but with one try and no word to the person.
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<any>} Null if the server did not answer.
 */
export async function requestOnce(call, signal, timeout = PATIENT.timeout) {
  const wanted = AbortSignal.any([signal, AbortSignal.timeout(timeout)]);
  const answer = await attempt(call, wanted).catch(() => null);
  if (signal.aborted) return new Promise(() => {});
  if (answer instanceof ApiError) throw answer;
  return answer;
}

/** For `Idempotency-Key`. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function newRequestKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * What was caught, if it is a refusal. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
