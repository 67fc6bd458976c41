// The review shown after a match. It grades both players, and lets the user step through the shots.

import { asApiError, requestOnce } from "../requests/connection.js";
import { button, html } from "../common/dom.js";
import { pointLabel } from "../battleship/scene.js";
import { countOf, percent, asSentence } from "../common/words.js";
import { caption, shotViewer, whose } from "./shot-viewer.js";

/** @typedef {import("../battleship/scene.js").Scene} Scene */
/** @typedef {import("./charts.js").GradedShot} GradedShot */
/** @typedef {{scene: Scene, options: Record<string, string>, names: string[]}} Played */

/**
 * @typedef {object} PlayerReview
 * @property {string} name
 * @property {number | null} accuracy
 * @property {number} luck
 * @property {Record<string, number>} grades
 * @property {number[]} costliest
 * @property {{verdict: string} | null} hiding
 */

/**
 * @typedef {object} Review
 * @property {PlayerReview[]} players
 * @property {GradedShot[]} shots
 * @property {number} opening_chance
 * @property {number | null} turning_point
 */

/**
 * The timeout is long because the server queues reviews. A retry would only join the same queue.
 */
const TIMEOUT_MS = 120000;
/**
 * Fetches the review at once, because a friend's server may stop soon after the match ends.
 * @param {string} path The path under `api/`, such as `games/ID`.
 * @param {Omit<Played, "names">} ended
 * @param {string[]} names What the page calls players 1 and 2.
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, jumpButton: HTMLElement}} The review, and a button that scrolls
 *   to it.
 */
export function reviewPanel(path, { scene, options }, names, signal) {
  const heading = html("h2", {}, "Review");
  const element = html("section", { class: "review", "aria-label": "Review", tabindex: -1 });
  const isExpected = (/** @type {any} */ answer) => Array.isArray(answer?.shots);

  async function load() {
    element.replaceChildren(heading, html("progress", { "aria-label": "Going through the shots" }));
    const call = { method: "GET", path: `${path}/review`, isExpected };
    const review = await requestOnce(call, signal, TIMEOUT_MS).catch(asApiError);
    if (review && !(review instanceof Error)) {
      element.replaceChildren(heading, ...contents(review, { scene, options, names }, element));
      if (history.state?.reviewedShot !== undefined) scrollToReview();
      return;
    }
    const cause = asSentence(`No review: ${review?.message ?? "the server is out of reach"}`);
    element.replaceChildren(heading, html("p", {}, cause), button("Try again", load));
  }

  function scrollToReview() {
    (element.querySelector(".shot-viewer") ?? element).scrollIntoView();
    (element.querySelector("input") ?? element).focus({ preventScroll: true });
  }

  load();
  return { element, jumpButton: button("Review", scrollToReview) };
}

/** @type {(review: Review, played: Played, section: HTMLElement) => HTMLElement[]} */
function contents(review, played, section) {
  if (review.shots.length === 0) return [html("p", {}, "No shot was fired.")];
  const { element, show, handleKey } = shotViewer(review, played);
  section.addEventListener("keydown", handleKey);
  const cards = review.players.map((player, at) =>
    card({ ...player, name: played.names[at] }, review, played.scene, show),
  );
  const summary = html("p", {}, [describeSwing(review, played), caveat(review)].join(" ").trim());
  return [element, summary, html("div", { class: "players-reviewed" }, ...cards)];
}

/** @type {(review: Review, played: Played) => string} */
function describeSwing(review, played) {
  const { shots, turning_point: at, opening_chance: opening } = review;
  if (at === null) return "";
  const side = played.scene.you ?? 1;
  const [before, after] = [shots[at - 1]?.win_chance ?? opening, shots[at].win_chance].map((one) =>
    percent(side === 1 ? one : 1 - one),
  );
  return `The biggest swing was shot ${at + 1} (${caption(review, played, at)}). ${whose(played, side)} chance went from ${before} to ${after}.`;
}

/** @param {Review} review */
function caveat({ shots }) {
  const inexact = shots.filter(({ odds }) => odds !== "exact").length;
  return inexact > 0
    ? `The odds are not exact for ${inexact} of the ${countOf(shots.length, "shot")}.`
    : "";
}

/** @type {(player: PlayerReview, review: Review, scene: Scene, show: (at: number) => void) => HTMLElement} */
function card({ name, accuracy, luck, grades, costliest, hiding }, { shots }, { rules }, show) {
  /** @type {(term: string, ...detail: import("../common/dom.js").Child[]) => HTMLElement[]} */
  const row = (term, ...detail) => [html("dt", {}, term), html("dd", {}, ...detail)];
  const faults = [
    grades.inaccuracy && `${grades.inaccuracy} inaccurate`,
    grades.mistake && countOf(grades.mistake, "mistake"),
    grades.wasted && `${grades.wasted} wasted`,
  ].filter(Boolean);
  const faultsText = faults.length > 0 && ` (${faults.join(", ")})`;
  const hits = luck.toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 });
  const shotButton = (/** @type {number} */ at) =>
    button(`${at + 1}. ${pointLabel(rules, shots[at].cell)}`, () => {
      show(at);
      document.querySelector(".shot-viewer")?.scrollIntoView();
    });
  const rows = [
    row("Accuracy", html("b", {}, accuracy?.toFixed(1) ?? "no shot"), faultsText),
    row("Luck", `${hits} hits`),
    hiding ? row("Hidden", hiding.verdict) : [],
    costliest.length > 0 ? row("Costliest", ...costliest.map(shotButton)) : [],
  ];
  return html("div", {}, html("h3", {}, name), html("dl", {}, ...rows.flat()));
}
