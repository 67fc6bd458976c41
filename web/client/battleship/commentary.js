// Describes shots in words: a summary of the last turns, and a log of every shot.

import { html } from "../common/dom.js";
import { isHit, lastTurn, opponent, pointLabel } from "./scene.js";
import { countOf, joinWithAnd } from "../common/words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Side} Side */
/** @typedef {import("./scene.js").Shot} Shot */

/** @type {(scene: Scene, names: string[], side: Side) => string} */
const nameOf = ({ you }, names, side) => (side === you ? "You" : names[side - 1]);

/**
 * Returns a sentence such as "Enemy hit H6 and H7; missed H5."
 * @param {Scene} scene
 * @param {string[]} names
 * @param {Shot[]} shots All fired by the same side.
 */
function describeShots(scene, names, shots) {
  /** @type {(verb: string, result: Shot["result"]) => string} */
  const describeResult = (verb, result) => {
    const targets = shots
      .filter((shot) => shot.result === result)
      .map(({ craft, cell }) => (craft ? `a ${craft} at ` : "") + pointLabel(scene.rules, cell));
    return targets.length > 0 ? `${verb} ${joinWithAnd(targets)}` : "";
  };
  const phrases = [
    describeResult("hit", "hit"),
    describeResult("sank", "sunk"),
    describeResult("fired again at", "repeat"),
    describeResult("missed", "water"),
  ].filter(Boolean);
  return shots.length > 0 ? `${nameOf(scene, names, shots[0].by)} ${phrases.join("; ")}.` : "";
}

/** @type {(scene: Scene, names: string[], side: Side) => string} */
function score(scene, names, side) {
  const shots = scene.shots.filter((shot) => shot.by === side);
  return `${nameOf(scene, names, side)} hit ${shots.filter(isHit).length} of ${shots.length}.`;
}

/** @type {(scene: Scene, names: string[], turn: Side) => string} */
function prompt({ you, rules, shots_left_in_turn: left, shots_to_call: toCall }, names, turn) {
  if (turn !== you) return `${names[turn - 1]} is to shoot.`;
  if (rules.turns === "salvo") return `Your salvo: mark ${countOf(toCall, "cell")}, then fire.`;
  return rules.turns === "burst" ? `Your turn: ${countOf(left, "shot")} left.` : "Your shot.";
}

/**
 * @param {Scene} scene
 * @param {string[]} names
 * @returns {import("../play/status-bar.js").Line[]}
 */
export function news(scene, names) {
  const { you, turn, shots } = scene;
  const ownSide = you ?? 1;
  // Players have seen their own shots land, so only their last shot or salvo is described.
  const isSalvo = scene.rules.turns === "salvo";
  const describeLastTurn = (/** @type {Side} */ side) =>
    describeShots(scene, names, lastTurn(scene, side).slice(side === you && !isSalvo ? -1 : 0));
  if (turn === null) {
    const ending = describeLastTurn(shots.at(-1)?.by ?? ownSide);
    const scores = [ownSide, opponent(ownSide)].map((side) => score(scene, names, side));
    return shots.length > 0 ? [ending, { text: scores.join(" "), tone: "muted" }] : [];
  }
  const text = describeLastTurn(opponent(ownSide));
  return [
    `${describeLastTurn(ownSide)} ${prompt(scene, names, turn)}`.trim(),
    you && lastTurn(scene, opponent(you)).some(isHit)
      ? { text: `You were hit! ${text}`, tone: "alarm" }
      : { text, tone: "muted" },
  ];
}

export function shotLog() {
  const element = html("ol", { class: "log scrolls", tabindex: 0, "aria-label": "Every shot" });

  /** @type {(scene: Scene, names: string[]) => void} */
  function update(scene, names) {
    const wasAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 8;
    for (const shot of scene.shots.slice(element.childElementCount)) {
      const result = {
        water: "miss",
        hit: `${shot.craft ?? ""} hit`.trim(),
        repeat: "again",
        sunk: `${shot.craft} sunk`,
      };
      const name = nameOf(scene, names, shot.by);
      const cell = pointLabel(scene.rules, shot.cell);
      const className = `${shot.by === scene.you ? "" : "muted"} ${isHit(shot) ? "struck" : ""}`;
      element.append(html("li", { class: className }, `${name}: ${cell}, ${result[shot.result]}`));
    }
    element.hidden = scene.shots.length === 0;
    if (wasAtEnd) element.scrollTop = element.scrollHeight;
  }
  return { element, update };
}
