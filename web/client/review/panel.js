// The review shown after a match. It grades both players, and lets the user step through the shots.

import { asApiError, requestOnce } from "../requests/connection.js";
import { button, html, setEnabled } from "../common/dom.js";
import { oddsMap, winGraph } from "./charts.js";
import { addressOf, only, RULE_OPTIONS } from "../advise/position.js";
import { pointLabel, startOfMove } from "../battleship/scene.js";
import { countOf, percent, asSentence } from "../common/words.js";

/** @typedef {import("../battleship/scene.js").Scene} Scene */
/** @typedef {import("./charts.js").GradedShot} GradedShot */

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
 * @property {string[]} summary
 */

/**
 * The timeout is long because the server queues reviews. A retry would only join the same queue.
 */
const TIMEOUT_MS = 120000;
const LEGEND =
  "The map gives each cell's chance in percent. The ring is the shot, the square the best cell.";
/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * Fetches the review at once, because a friend's server may stop soon after the match ends.
 * @param {string} path The path under `api/`, such as `games/ID`.
 * @param {Scene} scene The final scene.
 * @param {Record<string, string>} options The options of the match.
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, jumpButton: HTMLElement}} The review, and a button that scrolls
 *   to it.
 */
export function reviewPanel(path, scene, options, signal) {
  const heading = html("h2", {}, "Review");
  const element = html("section", { class: "review", "aria-label": "Review", tabindex: -1 });
  const isExpected = (/** @type {any} */ answer) => Array.isArray(answer?.shots);

  async function load() {
    element.replaceChildren(heading, html("progress", { "aria-label": "Going through the shots" }));
    const call = { method: "GET", path: `${path}/review`, isExpected };
    const review = await requestOnce(call, signal, TIMEOUT_MS).catch(asApiError);
    if (review && !(review instanceof Error)) {
      return element.replaceChildren(heading, ...contents(review, scene, options));
    }
    const cause = asSentence(`No review: ${review?.message ?? "the server is out of reach"}`);
    element.replaceChildren(heading, html("p", {}, cause), button("Try again", load));
  }

  function scrollToReview() {
    element.scrollIntoView();
    (element.querySelector("input") ?? element).focus({ preventScroll: true });
  }

  load();
  return { element, jumpButton: button("Review", scrollToReview) };
}

/** @type {(review: Review, scene: Scene, options: Record<string, string>) => HTMLElement[]} */
function contents(review, scene, options) {
  const summary = html("p", {}, review.summary.join(" "));
  if (review.shots.length === 0) return [summary];
  const { element, show } = shotViewer(review, scene, options);
  const cards = review.players.map((player) => card(player, review, scene, show));
  return [summary, element, html("div", { class: "cards" }, ...cards)];
}

/** @type {(review: Review, scene: Scene, options: Record<string, string>) => {element: HTMLElement, show: (at: number) => void}} */
function shotViewer({ shots, players, opening_chance: opening }, scene, options) {
  const { you, rules } = scene;
  const ownSide = you ?? 1;
  let current = 0;
  const slider = html("input", { type: "range", max: shots.length - 1, "aria-label": "Shot" });
  const graph = winGraph(opening, shots, ownSide);
  const title = html("h3");
  const verdict = html("p");
  const winChance = html("p", { class: "muted" });
  const board = html("div");
  const step = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ by) =>
    button(sign, () => show(current + by), { "aria-label": name, "data-repeats": true });
  const previousButton = step("←", "Previous shot", -1);
  const nextButton = step("→", "Next shot", 1);
  // A player jumps between their own mistakes. A spectator jumps between both players' mistakes.
  const mistakes = [...shots.keys()].filter(
    (at) =>
      ["mistake", "wasted"].includes(shots[at].grade) && shots[at].by === (you ?? shots[at].by),
  );
  const toMistake = () => show(mistakes.find((at) => at > current) ?? mistakes[0]);
  const mistakeButton = button("Next mistake", toMistake, { "data-repeats": true });
  setEnabled(mistakeButton, mistakes.length > 0);
  const adviser = html(
    "a",
    { class: "button", "aria-label": "Open this position in the adviser" },
    "Adviser",
  );

  /** @param {number} at */
  function show(at) {
    current = Math.max(0, Math.min(at, shots.length - 1));
    const { by, cell, result, grade, odds, win_chance: playerOneChance } = shots[current];
    const resultWord = { water: "miss", hit: "hit", repeat: "again", sunk: "sunk" }[result];
    title.textContent = `${current + 1}. ${players[by - 1].name}: ${pointLabel(rules, cell)}, ${resultWord}`;
    verdict.textContent =
      shots[current].verdict + (odds === "exact" ? "" : ` The odds are ${odds}.`);
    verdict.className = `verdict ${grade}`;
    const chance = percent(ownSide === 1 ? playerOneChance : 1 - playerOneChance);
    winChance.textContent = `${you ? "Your" : `${players[0].name}'s`} chance of winning: ${chance}`;
    board.replaceChildren(oddsMap(shots, current, rules));
    adviser.href = adviserAddress(scene, options, current);
    graph.mark(current);
    slider.value = String(current);
    slider.ariaValueText = title.textContent;
    setEnabled(previousButton, current > 0);
    setEnabled(nextButton, current < shots.length - 1);
  }

  slider.addEventListener("input", () => show(Number(slider.value)));
  const notes = html("div", { class: "notes", "aria-live": "polite" }, title, verdict);
  const controls = html(
    "div",
    { class: "toolbar" },
    previousButton,
    nextButton,
    mistakeButton,
    adviser,
  );
  const chart = html("div", { class: "chart" }, graph.element, slider);
  const element = html(
    "div",
    { class: "shot-viewer" },
    board,
    html("div", {}, controls, notes, winChance, chart, html("small", { class: "muted" }, LEGEND)),
  );
  element.addEventListener("keydown", (event) => {
    if (!STEP_KEYS[event.key] || event.target === slider || event.altKey) return;
    // Without this, the arrow keys would also move the focus to the boards above.
    event.stopPropagation();
    show(current + STEP_KEYS[event.key]);
  });
  show(0);
  return { element, show };
}

/**
 * The address of the adviser for what the shooter knew before shot number `at`.
 * @type {(scene: Scene, options: Record<string, string>, at: number) => string}
 */
function adviserAddress({ shots, rules }, options, at) {
  const known = shots.slice(0, startOfMove(shots, at, rules));
  const own = known.filter(({ by, result }) => by === shots[at].by && result !== "repeat");
  const marks = own.map(({ cell, result, craft }) =>
    [pointLabel(rules, cell), result === "water" ? "miss" : result, craft].join(" ").trim(),
  );
  return addressOf({ options: only(options, RULE_OPTIONS), marks });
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
