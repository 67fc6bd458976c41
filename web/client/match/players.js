// The two players of a match: who is there, what each is doing, the score and the clock.

import { html } from "../common/dom.js";
import { opponent } from "../battleship/scene.js";
import { activity, isDue, nameOf } from "../common/match-status.js";

/** @typedef {import("../requests/matches.js").Match} Match */

const TICK_MS = 200;
const URGENT_SECONDS = 10;

/** @param {number} seconds */
function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const [first, ...rest] = [...(hours > 0 ? [hours] : []), minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/** @param {import("../battleship/scene.js").Side} side */
function playerCard(side) {
  const name = html("bdi", { class: "name" });
  const score = html("b", { class: "score" });
  const doing = html("span", { class: "doing muted" });
  const clock = html("span", { class: "clock", role: "timer" });
  const element = html(
    "div",
    { class: "player" },
    html("p", {}, name, score),
    html("p", {}, doing, clock),
  );

  /** @param {Match} match */
  function update(match) {
    const player = match.players[side - 1];
    const isYou = side === match.you;
    element.classList.toggle("online", player.online);
    element.classList.toggle("due", isDue(match, side));
    name.textContent = player.joined ? nameOf(match, side) : "Friend";
    doing.textContent = isYou && match.turn === side ? "your turn" : activity(match, side);
    score.replaceChildren(html("span", { class: "unseen-text" }, "Score "), String(player.score));
    score.hidden = !match.players[1].joined || match.players.every(({ score }) => score === 0);
    clock.hidden = match.ms_left === null || !isDue(match, side);
  }

  /** @param {number} seconds */
  function showTime(seconds) {
    if (clock.textContent !== clockFace(seconds)) clock.textContent = clockFace(seconds);
    clock.classList.toggle("alarm", seconds <= URGENT_SECONDS);
  }
  return { element, update, showTime };
}

/**
 * Each player is on the same side as their fleet.
 * @param {Match} first
 * @param {HTMLElement | null} control Goes between them.
 * @param {AbortSignal} signal
 */
export function roster(first, control, signal) {
  const near = first.you ?? 1;
  const cards = [opponent(near), near].map(playerCard);
  const attributes = { class: "roster", "aria-label": "Players" };
  const element = html("section", attributes, cards[0].element, control, cards[1].element);
  let [version, deadline] = [0, 0];

  function tick() {
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    cards.forEach((card) => card.showTime(seconds));
  }
  if (first.turn_seconds !== null) {
    const ticking = setInterval(tick, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {Match} match Fresh from the server. A restart resets the clock within one version. */
  function update(match) {
    if (match.version < version) return;
    [version, deadline] = [match.version, Date.now() + (match.ms_left ?? 0)];
    cards.forEach((card) => card.update(match));
    tick();
  }
  update(first);
  return { element, update };
}
