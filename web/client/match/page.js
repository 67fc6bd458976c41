// The page of a match between two people, for a player or a spectator.

import { battleshipView } from "../battleship/view.js";
import { asApiError } from "../requests/connection.js";
import { StatusBar } from "../play/status-bar.js";
import { setTitle } from "../common/dom.js";
import { pollMatch } from "./polling.js";
import { openMatch } from "../common/links.js";
import { fetchMatch, sendMatchMove } from "../requests/matches.js";
import { showEnding } from "./ending.js";
import { MoveSender } from "../play/move-sender.js";
import { playersPanel } from "./players.js";
import { keepSeat } from "./seat.js";
import { playSounds } from "../common/sound.js";
import { updateSeat } from "../storage/saved-games.js";
import { opponent } from "../battleship/scene.js";
import { seatControls } from "./dialogs.js";
import { matchLinks } from "./share.js";
import { nameOf, describeSituation, titleAlert } from "../common/match-status.js";
import { tabStorageFor } from "../storage/json.js";

/** @typedef {import("../requests/matches.js").Match} Match */

/** @param {Match} match */
const isOver = (match) => match.state === "ended";

/** @param {Match} match */
function updateTitle(match) {
  const { you, players } = match;
  const against = you && players[1].joined ? `against ${nameOf(match, opponent(you))}` : "";
  setTitle("Battleship", you ? against : "watching");
  document.title = [titleAlert(match), `Battleship ${against}`].filter(Boolean).join(" · ");
}

/**
 * @param {import("../common/start.js").PageContext} pageContext
 * @param {import("../requests/matches.js").MatchAccess} access
 */
export async function showMatch({ page, signal, fail }, access) {
  const { id, key } = access;
  const first = await fetchMatch(access, signal);
  // A spectator who arrives late goes on to the latest rematch. Back still leads to an earlier one.
  if (!key && first.rematch && !history.state?.wasWatched)
    return openMatch({ id: first.rematch }, "replaceState");
  const slot = key ? keepSeat(first, key) : history.replaceState({ wasWatched: true }, "");
  let shown = first;
  /** @type {((match: Match) => void) | undefined} */
  let updateEnding;
  // The server may stop soon after the match ends, so the end cancels every earlier request.
  const ended = new AbortController();
  const inPlay = AbortSignal.any([signal, ended.signal]);

  const statusBar = new StatusBar();
  const tabStorage = tabStorageFor(`${id}.${first.you}`);
  const seat = key ? seatControls(first, giveUp, tabStorage, inPlay) : null;
  const players = playersPanel(first, seat?.control ?? null, signal);
  /** @type {MoveSender<Match>} */
  const sender = new MoveSender(
    first,
    {
      send: ({ moves }, move) =>
        sendMatchMove(access, { move, after: moves }, inPlay).then(updatePlayers),
      fetch: () => fetchMatch(access, inPlay).then(updatePlayers),
      version: (match) => match.version,
      moves: (match) => match.moves,
      isOver,
    },
    { show, showNotice: (text, tone) => statusBar.showNotice(text, tone), onGone: fail },
  );
  /** @type {import("../battleship/scene.js").ViewContext} */
  const context = {
    play: (move) => !isOver(shown) && sender.play(move),
    statusBar,
    tabStorage,
    isBetweenPeople: true,
    hasClock: first.turn_seconds !== null,
    signal,
  };
  const view = battleshipView(context, first.scene, () => [nameOf(shown, 1), nameOf(shown, 2)]);
  const listener = { onMatch, onUnreachable: () => showSituation(false), onGone: fail };

  /** @param {Match} match */
  function updatePlayers(match) {
    players.update(match);
    return match;
  }

  /** @param {Match} match */
  function onMatch(match) {
    sender.accept(updatePlayers(match));
    showSituation(true);
  }

  /** @param {boolean} isServerReachable */
  function showSituation(isServerReachable) {
    statusBar.showExplanation(describeSituation(shown, isServerReachable));
    players.element.classList.toggle("stale", !isServerReachable);
  }

  /** @param {"resign" | "call off"} move */
  async function giveUp(move) {
    const answer = await sendMatchMove(access, { move }, inPlay).catch(asApiError);
    if (!(answer instanceof Error)) return onMatch(answer);
    // The match may have ended through an earlier attempt whose answer was lost.
    if (answer.status === 409) await sender.refresh();
    const outcome = move === "resign" ? "You have not resigned" : "Not called off";
    if (!isOver(shown)) statusBar.showNotice(`${outcome}: ${answer.message}.`, "error");
  }

  /** @type {(match: Match, pending: string[]) => void} */
  function show(match, pending) {
    const before = shown;
    shown = match;
    if (slot) updateSeat(slot, match);
    if (key && match.players[1].joined && !before.players[1].joined) playSounds(["turn"]);
    if (match.rematch && (key || !before.rematch)) {
      return openMatch({ id: match.rematch, key }, key ? "replaceState" : "pushState");
    }
    // A spectator's board headings contain the names, so rebuild the page when player 2 joins.
    if (!key && nameOf(match, 2) !== nameOf(before, 2)) return openMatch(access, "replaceState");

    seat?.update(match);
    view.update(match, pending);
    if (isOver(match) && !updateEnding) {
      ended.abort();
      statusBar.showNotice("");
      updateEnding = showEnding(access, match, context, view.element, onMatch);
      pollMatch(access, match, signal, listener);
    }
    updateEnding?.(match);
    showSituation(true);
    updateTitle(match);
    Object.assign(page.dataset, { moves: match.moves, state: match.state });
  }

  page.className = "game match";
  statusBar.element.append(players.element);
  view.element.append(matchLinks(access, signal));
  page.append(statusBar.element, view.element, ...(seat?.dialogs ?? []));
  show(first, []);
  if (!isOver(first)) pollMatch(access, first, inPlay, listener);
}
