// The review that follows a match of Battleship: its verdicts, and a walk through its shots.

import { asRefusal, requestOnce } from "../requests/connection.js";
import { button, html, setEnabled } from "../common/dom.js";
import { oddsMap, winGraph } from "./charts.js";
import { pointLabel } from "../battleship/scene.js";
import { counted, percent, sentence } from "../common/words.js";

/** @typedef {import("../battleship/scene.js").Scene} Scene */
/** @typedef {import("./charts.js").Graded} Graded */

/**
 * @typedef {object} Reviewed
 * @property {string} name
 * @property {number | null} accuracy
 * @property {number} luck
 * @property {Record<string, number>} grades
 * @property {number[]} costliest
 * @property {{verdict: string} | null} hiding
 */

/**
 * @typedef {object} Review
 * @property {Reviewed[]} players
 * @property {Graded[]} shots
 * @property {number} opening_chance
 * @property {string[]} summary
 */

/** A review waits its turn on the server, and a second try would only wait behind the first. */
const TIMEOUT_MS = 120000;
const LEGEND =
  "The map gives each cell's chance in percent. The ring is the shot, the square the best cell.";
/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * It is fetched at once, since a friend's server may stop soon after the end.
 * @param {string} path The game's, under `api/`.
 * @param {Scene} scene That of the end.
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, way: HTMLElement}} The review, and a button that leads to it.
 */
export function reviewPanel(path, scene, signal) {
  const heading = html("h2", {}, "Review");
  const element = html("section", { class: "review", "aria-label": "Review", tabindex: -1 });
  const expects = (/** @type {any} */ answer) => Array.isArray(answer?.shots);

  async function load() {
    element.replaceChildren(heading, html("progress", { "aria-label": "Going through the shots" }));
    const call = { method: "GET", path: `${path}/review`, expects };
    const review = await requestOnce(call, signal, TIMEOUT_MS).catch(asRefusal);
    if (review && !(review instanceof Error)) {
      return element.replaceChildren(heading, ...contents(review, scene));
    }
    const cause = sentence(`No review: ${review?.message ?? "the server is out of reach"}`);
    element.replaceChildren(heading, html("p", {}, cause), button("Try again", load));
  }

  function go() {
    element.scrollIntoView();
    (element.querySelector("input") ?? element).focus({ preventScroll: true });
  }

  load();
  return { element, way: button("Review", go) };
}

/** @type {(review: Review, scene: Scene) => HTMLElement[]} */
function contents(review, scene) {
  const summary = html("p", {}, review.summary.join(" "));
  if (review.shots.length === 0) return [summary];
  const { element, show } = walk(review, scene);
  const cards = review.players.map((player) => card(player, review, scene, show));
  return [summary, element, html("div", { class: "cards" }, ...cards)];
}

/** @type {(review: Review, scene: Scene) => {element: HTMLElement, show: (at: number) => void}} */
function walk({ shots, players, opening_chance: opening }, { you, rules }) {
  const near = you ?? 1;
  let now = 0;
  const slider = html("input", { type: "range", max: shots.length - 1, "aria-label": "Shot" });
  const graph = winGraph(opening, shots, near);
  const [title, verdict, outlook] = [html("h3"), html("p"), html("p", { class: "muted" })];
  const board = html("div");
  const step = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ by) =>
    button(sign, () => show(now + by), { "aria-label": name, "data-repeats": true });
  const [back, on] = [step("←", "Previous shot", -1), step("→", "Next shot", 1)];
  // A player wants their own mistakes; a spectator, anyone's.
  const mistakes = [...shots.keys()].filter(
    (at) =>
      ["mistake", "wasted"].includes(shots[at].grade) && shots[at].by === (you ?? shots[at].by),
  );
  const toMistake = () => show(mistakes.find((at) => at > now) ?? mistakes[0]);
  const jump = button("Next mistake", toMistake, { "data-repeats": true });
  setEnabled(jump, mistakes.length > 0);

  /** @param {number} at */
  function show(at) {
    now = Math.max(0, Math.min(at, shots.length - 1));
    const { by, cell, result, grade, odds, win_chance: one } = shots[now];
    const said = { water: "miss", hit: "hit", repeat: "again", sunk: "sunk" }[result];
    title.textContent = `${now + 1}. ${players[by - 1].name}: ${pointLabel(rules, cell)}, ${said}`;
    verdict.textContent = shots[now].verdict + (odds === "exact" ? "" : ` The odds are ${odds}.`);
    verdict.className = `verdict ${grade}`;
    const chance = percent(near === 1 ? one : 1 - one);
    outlook.textContent = `${you ? "Your" : `${players[0].name}'s`} chance of winning: ${chance}`;
    board.replaceChildren(oddsMap(shots, now, rules));
    graph.mark(now);
    slider.value = String(now);
    slider.ariaValueText = title.textContent;
    setEnabled(back, now > 0);
    setEnabled(on, now < shots.length - 1);
  }

  slider.addEventListener("input", () => show(Number(slider.value)));
  const notes = html("div", { class: "notes", "aria-live": "polite" }, title, verdict);
  const controls = html("div", { class: "toolbar" }, back, on, jump);
  const chart = html("div", { class: "chart" }, graph.element, slider);
  const element = html(
    "div",
    { class: "walk" },
    board,
    html("div", {}, controls, notes, outlook, chart, html("small", { class: "muted" }, LEGEND)),
  );
  element.addEventListener("keydown", (event) => {
    if (!STEP_KEYS[event.key] || event.target === slider || event.altKey) return;
    // Or the arrows would steer on the boards above.
    event.stopPropagation();
    show(now + STEP_KEYS[event.key]);
  });
  show(0);
  return { element, show };
}

/** @type {(player: Reviewed, review: Review, scene: Scene, show: (at: number) => void) => HTMLElement} */
function card({ name, accuracy, luck, grades, costliest, hiding }, { shots }, { rules }, show) {
  /** @type {(term: string, ...detail: import("../common/dom.js").Child[]) => HTMLElement[]} */
  const row = (term, ...detail) => [html("dt", {}, term), html("dd", {}, ...detail)];
  const faults = [
    grades.inaccuracy && `${grades.inaccuracy} inaccurate`,
    grades.mistake && counted(grades.mistake, "mistake"),
    grades.wasted && `${grades.wasted} wasted`,
  ].filter(Boolean);
  const tally = faults.length > 0 && ` (${faults.join(", ")})`;
  const hits = luck.toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 });
  const wayTo = (/** @type {number} */ at) =>
    button(`${at + 1}. ${pointLabel(rules, shots[at].cell)}`, () => {
      show(at);
      document.querySelector(".walk")?.scrollIntoView();
    });
  const rows = [
    row("Accuracy", html("b", {}, accuracy?.toFixed(1) ?? "no shot"), tally),
    row("Luck", `${hits} hits`),
    hiding ? row("Hidden", hiding.verdict) : [],
    costliest.length > 0 ? row("Costliest", ...costliest.map(wayTo)) : [],
  ];
  return html("div", {}, html("h3", {}, name), html("dl", {}, ...rows.flat()));
}
