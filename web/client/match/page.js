// A match between people, from a seat or as a spectator.

import { battleshipView } from "../battleship/view.js";
import { asRefusal } from "../requests/connection.js";
import { Desk } from "../play/status-bar.js";
import { setTitle } from "../common/dom.js";
import { follow } from "./polling.js";
import { openMatch } from "../common/links.js";
import { fetchMatch, sendMatchMove } from "../requests/matches.js";
import { showEnding } from "./ending.js";
import { Mover } from "../play/move-sender.js";
import { roster } from "./players.js";
import { rememberSeat } from "../storage/saved-games.js";
import { opponent } from "../battleship/scene.js";
import { seatControls } from "./dialogs.js";
import { matchLinks } from "./share.js";
import { nameOf, situation, summons } from "../common/match-status.js";
import { memoryOf } from "../storage/json.js";

/** @typedef {import("../requests/matches.js").Match} Match */

/** @param {Match} match */
const isOver = (match) => match.state === "ended";

/** @param {Match} match */
function entitle(match) {
  const { you, players } = match;
  const against = you && players[1].joined ? `against ${nameOf(match, opponent(you))}` : "";
  setTitle("Battleship", you ? against : "watching");
  document.title = [summons(match), `Battleship ${against}`].filter(Boolean).join(" · ");
}

/**
 * @param {import("../common/start.js").Visit} visit
 * @param {import("../requests/matches.js").Ticket} ticket
 */
export async function showMatch({ page, signal, fail }, ticket) {
  const { id, key } = ticket;
  const first = await fetchMatch(ticket, signal);
  let shown = first;
  /** @type {((match: Match) => void) | undefined} */
  let updateEnding;
  // The server may stop soon after the end, so nothing from before it goes on trying.
  const ended = new AbortController();
  const inPlay = AbortSignal.any([signal, ended.signal]);

  const desk = new Desk();
  const memory = memoryOf(`${id}.${first.you}`);
  const seat = key ? seatControls(first, resign, memory, inPlay) : null;
  const players = roster(first, seat?.control ?? null, signal);
  /** @type {Mover<Match>} */
  const mover = new Mover(
    first,
    {
      send: ({ moves }, move) => sendMatchMove(ticket, { move, after: moves }, inPlay).then(note),
      fetch: () => fetchMatch(ticket, inPlay).then(note),
      version: (match) => match.version,
      moves: (match) => match.moves,
      isOver,
    },
    { show, say: (text, tone) => desk.say(text, tone), lose: fail },
  );
  /** @type {import("../battleship/scene.js").Table} */
  const table = { play: (move) => !isOver(shown) && mover.play(move), desk, memory, signal };
  const view = battleshipView(table, first.scene, () => [nameOf(shown, 1), nameOf(shown, 2)]);
  const listener = { hear, miss: () => describe(false), lose: fail };

  /** @param {Match} match */
  function note(match) {
    players.update(match);
    return match;
  }

  /** @param {Match} match */
  function hear(match) {
    mover.accept(note(match));
    describe(true);
  }

  /** @param {boolean} isInReach Whether the server is. */
  function describe(isInReach) {
    desk.explain(situation(shown, isInReach));
    players.element.classList.toggle("stale", !isInReach);
  }

  async function resign() {
    const answer = await sendMatchMove(ticket, { move: "resign" }, inPlay).catch(asRefusal);
    if (!(answer instanceof Error)) hear(answer);
    // It has ended already, perhaps by a try whose answer was lost.
    else if (answer.status === 409) mover.refresh();
    else desk.say(`You have not resigned: ${answer.message}.`, "error");
  }

  /** @type {(match: Match, pending: string[]) => void} */
  function show(match, pending) {
    const before = shown;
    shown = match;
    if (key) rememberSeat(match, key);
    // A spectator who comes later has come for this match, and is only offered the next.
    if (match.rematch && (key || !before.rematch)) {
      return openMatch({ id: match.rematch, key }, key ? "replaceState" : "pushState");
    }
    // A spectator's boards are headed with the names.
    if (!key && nameOf(match, 2) !== nameOf(before, 2)) return openMatch(ticket, "replaceState");

    seat?.update(match);
    view.update(match, pending);
    if (isOver(match) && !updateEnding) {
      ended.abort();
      desk.say("");
      updateEnding = showEnding(ticket, match, table, view.element, hear);
      follow(ticket, match, signal, listener);
    }
    updateEnding?.(match);
    describe(true);
    entitle(match);
    Object.assign(page.dataset, { moves: match.moves, state: match.state });
  }

  page.className = "game match";
  desk.element.append(players.element);
  view.element.append(matchLinks(ticket, signal));
  page.append(desk.element, view.element, ...(seat?.dialogs ?? []));
  show(first, []);
  if (!isOver(first)) follow(ticket, first, inPlay, listener);
}
