// The view of a match of Battleship, drawn from a scene and the two sides' names alone.

import { sample } from "../common/art.js";
import { news, shotLog } from "./commentary.js";
import { button, html } from "../common/dom.js";
import { isTouchScreen, onKeys } from "../common/input.js";
import { placingControls } from "./placing.js";
import { isHit, isSamePoint, lastTurn, opponent } from "./scene.js";
import { Sea } from "./board.js";
import { rulesOfPlay } from "../common/words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Table} Table */

const LEGEND = {
  miss: "miss",
  clear: "deduced water",
  hit: "hit",
  sunk: "sunk",
  last: "last turn",
};

/**
 * @param {Table} table
 * @param {Scene} scene
 * @param {() => string[]} names Of players 1 and 2.
 * @returns {import("../play/status-bar.js").View<{scene: Scene}>}
 */
export function battleshipView(table, scene, names) {
  const { you, rules } = scene;
  const [near, far] = [you ?? 1, opponent(you ?? 1)];
  const titles = you
    ? ["Your fleet", "Enemy waters"]
    : [near, far].map((side) => `${names()[side - 1]}'s fleet`);
  const own = new Sea(titles[0], near, scene, table.memory);
  const enemy = new Sea(titles[1], far, scene, table.memory);
  const placing = placingControls(table, own, scene);
  const resetGun = gunControls(table, enemy, () => scene);
  const log = shotLog();

  table.desk.element.append(placing.element);
  table.desk.element.classList.add(rules.turns === "alternate" ? "roomy" : "roomiest");
  onKeys(table.signal, (event) => {
    const isAtHome = scene.placing || own.element.contains(document.activeElement);
    (isAtHome ? own : enemy).steer(event);
  });

  /** @type {import("../play/status-bar.js").View<{scene: Scene}>["update"]} */
  function update({ scene: latest }, pending) {
    const earlier = scene;
    scene = latest;
    placing.update(scene, pending);
    enemy.element.hidden = scene.placing !== null;
    own.element.classList.toggle("target", scene.placing !== null);
    enemy.element.classList.toggle("target", you !== null && scene.turn === you);

    // A board that one does not shoot at turns to where it was just struck, and otherwise stays put.
    const fresh = scene.shots.slice(earlier.shots.length);
    if (fresh.some((shot) => shot.by === far)) turnToShots(own, lastTurn(scene, far));
    if (!you && fresh.some((shot) => shot.by === near)) turnToShots(enemy, lastTurn(scene, near));
    own.show(scene, []);
    log.update(scene, names());
    if (scene.placing) return;
    enemy.show(scene, pending);
    resetGun();
    table.desk.tell(...news(scene, names()));
    if (earlier.placing) enemy.grid.focus();
  }

  const seas = html("div", { class: "seas" }, enemy.element, own.element);
  seas.style.setProperty("--side", String(rules.size));
  return { element: html("div", {}, seas, log.element, guide(scene)), update };
}

/** @type {(sea: Sea, shots: import("./scene.js").Shot[]) => void} */
function turnToShots(sea, shots) {
  sea.turnTo((shots.findLast(isHit) ?? shots[shots.length - 1]).cell[2]);
}

/**
 * Shooting at `sea`. On small cells a tap only aims, and a second tap or a large button fires.
 * @param {Table} table
 * @param {Sea} sea
 * @param {() => Scene} scene
 * @returns {() => void} Brings the button up to date.
 */
function gunControls(table, sea, scene) {
  const { grid } = sea;
  const trigger = button("", () => grid.aimed && fire(grid.aimed), { class: "primary" });
  sea.heading.append(trigger);

  function reset() {
    if (scene().turn !== scene().you) grid.aim(null);
    trigger.hidden = !grid.aimed;
    trigger.textContent = grid.aimed && `Fire at ${sea.label(grid.aimed)}`;
  }

  /** @param {import("../play/grid.js").Cell} cell */
  function fire(cell) {
    const { you, turn, rules, shots, shots_left_in_turn: left } = scene();
    const [text, point, mark] = [sea.label(cell), sea.point(cell), sea.mark(cell)];
    grid.aim(null);
    reset();
    if (you === null || turn !== you) return;
    if (mark === "clear") return table.desk.say(`${text} can only be water.`);
    if (mark) return table.desk.say(`You have already fired at ${text}.`);
    table.play({
      text,
      turnLength: rules.turns === "salvo" ? left : 1,
      isIn: (later) =>
        later.scene.shots
          .slice(shots.length)
          .some((shot) => shot.by === you && isSamePoint(shot.cell, point)),
    });
  }

  [grid.onPick, grid.onAim, sea.onTurn] = [fire, reset, reset];
  return reset;
}

/** @param {Scene} scene */
function guide({ you, rules }) {
  const legend = Object.entries(LEGEND).map(([name, words]) => html("li", {}, sample(name), words));
  const layerKeys = rules.dims === 3 ? " Page Up and Page Down change the layer." : "";
  return html(
    "div",
    { class: "guide muted" },
    html("ul", { "aria-label": "Legend" }, ...legend),
    html("p", {}, rulesOfPlay(rules)),
    you !== null &&
      !isTouchScreen() &&
      html("p", {}, `The arrow keys choose a cell, and Enter takes it.${layerKeys}`),
  );
}
