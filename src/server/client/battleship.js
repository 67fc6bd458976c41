// The view of a game of Battleship.

import { html } from "./dom.js";
import { placingControls } from "./placing.js";
import { Sea } from "./sea.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./art.js").Craft} Craft */
/** @typedef {{shots: number, hits: number, last_shot: string | null, targets: string[], afloat: string[]}} Score */
/** @typedef {{by: "player" | "computer", cell: string, result: string}} Shot */

/**
 * @typedef {object} Details
 * @property {{size: number, dims: number, touching: boolean, turns: string}} rules
 * @property {{missing: string[], shapes: Craft[] | null, free: string[]} | null} placing
 * @property {string[]} own_seen
 * @property {Craft[]} own_crafts
 * @property {Craft[]} enemy_crafts
 * @property {Score} player
 * @property {Score} enemy
 * @property {number} shots_left_in_turn
 * @property {Shot[]} recent_shots
 */

/** @typedef {Game & Details} Battle */

/** @type {Record<string, string>} */
const TURNS = {
  alternate: "Turns alternate.",
  streak: "A hit earns another shot.",
  salvo: "A turn has one shot for each craft that you have afloat.",
};

/**
 * @param {import("./game-page.js").Table} table
 * @param {Game} first
 * @returns {import("./game-page.js").View}
 */
export function battleshipView(table, first) {
  const { rules } = /** @type {Battle} */ (first);
  const [enemy, own] = [new Sea("Enemy waters", rules), new Sea("Your fleet", rules)];
  const placing = placingControls(table, own);
  const log = html("ol", { class: "log", "aria-label": "The latest shots" });
  const inForce = `Crafts ${rules.touching ? "may" : "never"} touch. ${TURNS[rules.turns]}`;
  enemy.element.classList.add("target");
  enemy.grid.onPick = (cell) => table.play(enemy.label(cell));

  /** @param {Game} latest */
  function update(latest) {
    const game = /** @type {Battle} */ (latest);
    const wasPlacing = enemy.element.hidden;
    const prompt = placing.update(game);
    enemy.element.hidden = log.hidden = game.placing !== null;
    own.element.classList.toggle("target", game.placing !== null);

    // One's own board turns to where things happen.
    const layerHit = Number(game.enemy.last_shot?.split(":")[1] ?? 0) - 1;
    if (layerHit >= 0) own.layer = layerHit;
    own.show({ rows: game.own_seen, crafts: game.own_crafts, lastShot: game.enemy.last_shot });
    if (game.placing) return prompt;

    enemy.show({ rows: game.board, crafts: game.enemy_crafts, lastShot: game.player.last_shot });
    enemy.showFleet(fleet(game.player));
    own.showFleet(fleet(game.enemy));
    log.replaceChildren(
      ...game.recent_shots.slice(-8).map((shot) => html("li", { class: shot.by }, caption(shot))),
    );
    if (wasPlacing) enemy.grid.focus();
    return game.state === "in_progress"
      ? news(game)
      : `You ${score(game.player)}; the enemy ${score(game.enemy)}.`;
  }

  const seas = html("div", { class: "seas" }, enemy.element, own.element);
  return {
    element: html("div", {}, placing.element, seas, log, html("p", { class: "muted" }, inForce)),
    update,
  };
}

/**
 * @param {Score} attacker
 * @returns {[string, "afloat" | "sunk"][]}
 */
function fleet({ targets, afloat }) {
  const count = (/** @type {string[]} */ kinds, /** @type {string} */ kind) =>
    kinds.filter((other) => other === kind).length;
  return targets.map((kind, at) => [
    kind,
    count(targets.slice(0, at), kind) < count(afloat, kind) ? "afloat" : "sunk",
  ]);
}

/** @param {Shot} shot */
function caption({ by, cell, result }) {
  return `${by === "player" ? "You" : "Enemy"}: ${cell}, ${result}`;
}

/** @param {Score} score */
function score({ shots, hits }) {
  return `hit with ${hits} of ${shots} shots (${Math.round((100 * hits) / Math.max(shots, 1))}%)`;
}

/**
 * The person's last shot, and what came of the enemy's since.
 * @param {Battle} game
 */
function news({ recent_shots: shots, rules, shots_left_in_turn: left }) {
  const own = shots.findLastIndex((shot) => shot.by === "player");
  const told = shots.filter(
    (shot, at) =>
      at === own || at === shots.length - 1 || (at > own && shot.result.endsWith("sunk")),
  );
  const turn = rules.turns === "salvo" ? `Shots left in your salvo: ${left}.` : "Your shot.";
  return [...told.map((shot) => `${caption(shot)}.`), turn].join(" ");
}
