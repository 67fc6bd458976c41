// The panel that shows each player's name, presence, activity, score and clock.

import { html } from "../common/dom.js";
import { opponent } from "../battleship/scene.js";
import { isConnectionDown } from "../requests/connection.js";
import { activity, isWaitingFor, nameOf } from "../common/match-status.js";

/** @typedef {import("../requests/matches.js").Match} Match */

const TICK_MS = 200;
const URGENT_SECONDS = 10;

/** @param {number} seconds */
function formatTime(seconds) {
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  const [first, ...rest] = [...(hours > 0 ? [hours] : []), minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/** @param {import("../battleship/scene.js").Side} side */
function playerCard(side) {
  const name = html("bdi", { class: "name" });
  const score = html("b", { class: "score" });
  const activityLabel = html("span", { class: "activity muted" });
  const clock = html("span", { class: "clock", role: "timer" });
  const element = html(
    "div",
    { class: "player" },
    html("p", {}, name, clock),
    html("p", {}, activityLabel, score),
  );

  /** @param {Match} match */
  function update(match) {
    const player = match.players[side - 1];
    const isYou = side === match.you;
    element.classList.toggle("online", player.online);
    element.classList.toggle("awaited", isWaitingFor(match, side));
    name.textContent = player.joined ? nameOf(match, side) : "Friend";
    activityLabel.textContent = isYou && match.turn === side ? "your turn" : activity(match, side);
    score.replaceChildren(
      html("span", { class: "screen-reader-only" }, "Score "),
      String(player.score),
    );
    score.hidden = !match.players[1].joined || match.players.every(({ score }) => score === 0);
    clock.hidden = match.ms_left === null || !isWaitingFor(match, side);
  }

  /** @param {number} seconds */
  function showTime(seconds) {
    if (clock.textContent !== formatTime(seconds)) clock.textContent = formatTime(seconds);
    clock.classList.toggle("alarm", seconds <= URGENT_SECONDS);
  }
  return { element, update, showTime };
}

/**
 * Each player appears on the same side of the screen as their board.
 * @param {Match} first
 * @param {HTMLElement | null} control A button to show between the two players.
 * @param {AbortSignal} signal
 */
export function playersPanel(first, control, signal) {
  const ownSide = first.you ?? 1;
  const cards = [opponent(ownSide), ownSide].map(playerCard);
  const attributes = { class: "players", "aria-label": "Players" };
  const element = html("section", attributes, cards[0].element, control, cards[1].element);
  let version = 0;
  let msLeft = 0;
  let heardAt = 0;

  function tick() {
    // While the server cannot be reached, the clock stands at the time that it last gave.
    const passed = isConnectionDown() ? 0 : performance.now() - heardAt;
    const seconds = Math.max(0, Math.ceil((msLeft - passed) / 1000));
    cards.forEach((card) => card.showTime(seconds));
  }
  if (first.turn_seconds !== null) {
    const ticking = setInterval(tick, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /**
   * @param {Match} match It must have just arrived, because `ms_left` counts from now. An unchanged
   *   version is applied too, since a server restart resets the clock without changing the version.
   */
  function update(match) {
    if (match.version < version) return;
    version = match.version;
    msLeft = match.ms_left ?? 0;
    heardAt = performance.now();
    cards.forEach((card) => card.update(match));
    tick();
  }
  update(first);
  return { element, update };
}
