// Steps through a review's shots. It shows the odds, the verdict and the chance of winning for each.

import { addressOf, only, RULE_OPTIONS } from "../advise/position.js";
import { extent, isSamePoint, opponent, pointLabel, startOfMove } from "../battleship/scene.js";
import { button, html, setEnabled } from "../common/dom.js";
import { MAX_NUMBERED_SIZE } from "../common/heat.js";
import { listCrafts, percent } from "../common/words.js";
import { oddsMap, winGraph } from "./charts.js";

/** @typedef {import("../battleship/scene.js").Scene} Scene */
/** @typedef {import("./panel.js").Review} Review */
/** @typedef {import("./panel.js").Played} Played */

/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };
const RESULTS = { water: "miss", hit: "hit", repeat: "again", sunk: "sunk" };

/** @type {(review: Review, played: Played, at: number) => string} Such as `Ana: B4, miss`. */
export function caption({ shots }, { scene, names }, at) {
  const { by, cell, result } = shots[at];
  return `${names[by - 1]}: ${pointLabel(scene.rules, cell)}, ${RESULTS[result]}`;
}

/** @type {(played: Played, side: number) => string} */
export const whose = ({ scene, names }, side) =>
  side === scene.you ? "Your" : `${names[side - 1]}'s`;

/**
 * @param {Review} review
 * @param {Played} played
 */
export function shotViewer(review, played) {
  const { shots, opening_chance: opening } = review;
  const { scene, options } = played;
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

  // Back from the adviser leads to the same shot.
  adviser.addEventListener("click", () =>
    history.replaceState({ ...history.state, reviewedShot: current }, ""),
  );

  /** @param {number} at */
  function show(at) {
    current = Math.max(0, Math.min(at, shots.length - 1));
    const { by, grade, odds, win_chance: playerOneChance } = shots[current];
    title.textContent = `${current + 1}. ${caption(review, played, current)}`;
    verdict.textContent =
      shots[current].verdict + (odds === "exact" ? "" : ` The odds are ${odds}.`);
    verdict.className = `verdict ${grade}`;
    const chance = percent(ownSide === 1 ? playerOneChance : 1 - playerOneChance);
    winChance.textContent = `${whose(played, ownSide)} chance of winning: ${chance}`;
    const sinkings = knownBefore(scene, current).filter(({ result }) => result === "sunk");
    const { crafts } = scene.seas[opponent(by) - 1];
    const wrecks = crafts.filter(({ cells }) =>
      sinkings.some(({ cell }) => cells.some((at) => isSamePoint(at, cell))),
    );
    const left = crafts
      .filter((craft) => !wrecks.includes(craft))
      .sort((a, b) => b.cells.length - a.cells.length);
    const afloat = `${rules.answers === "hit" ? "The fleet" : "Afloat"}: ${listCrafts(left.map(({ kind }) => kind))}.`;
    board.replaceChildren(
      oddsMap(shots, current, rules, wrecks),
      html("p", { class: "crafts-left muted" }, afloat),
    );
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
    html(
      "div",
      {},
      controls,
      notes,
      winChance,
      chart,
      html("small", { class: "muted" }, legend(review, scene)),
    ),
  );

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    if (!STEP_KEYS[event.key] || event.target === slider || event.altKey) return;
    // Without this, the arrow keys would also scroll, or move the focus to the boards above.
    event.preventDefault();
    event.stopPropagation();
    show(current + STEP_KEYS[event.key]);
  }
  show(history.state?.reviewedShot ?? 0);
  return { element, show, handleKey };
}

/**
 * The earlier shots of the side that fired shot number `at`, whose answers it knew then.
 * @type {(scene: Scene, at: number) => Scene["shots"]}
 */
function knownBefore({ shots, rules }, at) {
  const known = shots.slice(0, startOfMove(shots, at, rules));
  return known.filter(({ by, result }) => by === shots[at].by && result !== "repeat");
}

/** @type {(scene: Scene, options: Record<string, string>, at: number) => string} */
function adviserAddress(scene, options, at) {
  const marks = knownBefore(scene, at).map(({ cell, result, craft }) =>
    [pointLabel(scene.rules, cell), RESULTS[result], craft].join(" ").trim(),
  );
  return addressOf({ options: only(options, RULE_OPTIONS), marks });
}

/** @type {(review: Review, scene: Scene) => string} */
function legend({ shots }, { rules }) {
  const marks = "The ring is the shot, and the square is the best cell.";
  if (!shots[0].map) return marks;
  const hasFigures = Math.max(...extent(rules)) <= MAX_NUMBERED_SIZE;
  return `${hasFigures ? "The map gives each cell's chance in percent" : "The brighter a cell, the higher its chance"}. ${marks}`;
}
