// Shows both boards of a match. It needs only a scene and the players' names, so the game page and
// the match page both use it.

import { legendIcon } from "../common/art.js";
import { news, shotLog } from "./commentary.js";
import { html } from "../common/dom.js";
import { firingControls } from "./firing.js";
import { isTouchScreen, onKeys } from "../common/input.js";
import { placingControls } from "./placing.js";
import { extent, isHit, lastTurn, opponent } from "./scene.js";
import { Board } from "./board.js";
import { offerSound, playSounds } from "../common/sound.js";
import { describeRules } from "../common/words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").ViewContext} ViewContext */

const LEGEND = {
  miss: "miss",
  clear: "deduced water",
  hit: "hit",
  sunk: "sunk",
  last: "last turn",
};

/**
 * @param {ViewContext} context
 * @param {Scene} scene
 * @param {() => string[]} names Returns the names of players 1 and 2.
 * @returns {import("../play/status-bar.js").View<{scene: Scene}>}
 */
export function battleshipView(context, scene, names) {
  const { you, rules } = scene;
  const ownSide = you ?? 1;
  const otherSide = opponent(you ?? 1);
  const titles = you
    ? ["Your fleet", "Enemy waters"]
    : [ownSide, otherSide].map((side) => `${names()[side - 1]}'s fleet`);
  const own = new Board(titles[0], ownSide, scene, context.tabStorage);
  const enemy = new Board(titles[1], otherSide, scene, context.tabStorage);
  const placing = placingControls(context, own, scene);
  const updateFireButton = firingControls(context, enemy, () => scene);
  const log = shotLog();

  offerSound(context.signal);
  context.statusBar.element.append(placing.element);
  context.statusBar.element.classList.add(rules.turns === "alternate" ? "tall" : "taller");
  onKeys(context.signal, (event) => {
    const isOnOwnBoard = scene.placing || own.element.contains(document.activeElement);
    (isOnOwnBoard ? own : enemy).handleKey(event);
  });

  /** @type {import("../play/status-bar.js").View<{scene: Scene}>["update"]} */
  function update({ scene: latest }, pending) {
    const earlier = scene;
    scene = latest;
    placing.update(scene, pending);
    enemy.element.hidden = scene.placing !== null;
    own.element.classList.toggle("target", scene.placing !== null);
    enemy.element.classList.toggle("target", you !== null && scene.turn === you);

    // When someone else shoots at a board, that board changes to the layer that they shot at.
    const newShots = scene.shots.slice(earlier.shots.length);
    if (newShots.some((shot) => shot.by === otherSide))
      showLayerOfShots(own, lastTurn(scene, otherSide));
    if (!you && newShots.some((shot) => shot.by === ownSide))
      showLayerOfShots(enemy, lastTurn(scene, ownSide));
    own.show(scene, []);
    playSounds(soundsFor(earlier, scene, context.isBetweenPeople ?? false));
    log.update(scene, names());
    if (scene.placing) return;
    enemy.show(scene, pending);
    updateFireButton();
    context.statusBar.showStatus(...news(scene, names()));
    if (earlier.placing) enemy.grid.focus();
  }

  const boards = html("div", { class: "boards" }, enemy.element, own.element);
  const [columns, rows] = extent(rules);
  boards.style.setProperty("--columns", String(columns));
  boards.style.setProperty("--rows", String(rows));
  return { element: html("div", {}, boards, log.element, legendAndRules(scene)), update };
}

/**
 * A computer answers at once, so only a friend's move calls the player to their turn.
 * @type {(earlier: Scene, scene: Scene, isBetweenPeople: boolean) => ("hit" | "sunk" | "turn")[]}
 */
function soundsFor(earlier, { you, turn, shots }, isBetweenPeople) {
  const results = shots.slice(earlier.shots.length).map(({ result }) => result);
  const damage = /** @type {const} */ (["sunk", "hit"])
    .filter((own) => results.includes(own))
    .slice(0, 1);
  const isNewTurn = you !== null && turn === you && earlier.turn !== you;
  return isBetweenPeople && isNewTurn ? [...damage, "turn"] : damage;
}

/** @type {(board: Board, shots: import("./scene.js").Shot[]) => void} */
function showLayerOfShots(board, shots) {
  board.showLayer((shots.findLast(isHit) ?? shots[shots.length - 1]).cell[2]);
}

/** @param {Scene} scene */
function legendAndRules({ you, rules }) {
  const legend = Object.entries(
    rules.turns === "salvo" ? { ...LEGEND, marked: "marked" } : LEGEND,
  ).map(([name, words]) => html("li", {}, legendIcon(name), words));
  const layerKeys = rules.dims === 3 ? " Page Up and Page Down change the layer." : "";
  const salvoKeys = rules.turns === "salvo" ? " F fires the salvo." : "";
  return html(
    "div",
    { class: "guide muted" },
    html("ul", { "aria-label": "Legend" }, ...legend),
    html("p", {}, describeRules(rules)),
    you !== null &&
      !isTouchScreen() &&
      html("p", {}, `The arrow keys choose a cell, and Enter takes it.${salvoKeys}${layerKeys}`),
  );
}
