// Describes the state of a match in words.

import { opponent } from "../battleship/scene.js";

/** @typedef {import("../requests/matches.js").Match} Match */
/** @typedef {import("../battleship/scene.js").Side} Side */
/** @typedef {"waiting" | "your_turn" | "their_turn" | "rematch_offered" | "called_off" | "player_won" | "player_lost"} State */

/** In a name, these characters would break the line or reverse the text that follows. */
const CONTROL_CHARACTERS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** @type {(match: Match, side: Side) => string} Equal names each get their player's number. */
export function nameOf({ players }, side) {
  const name = players[side - 1].name.replace(CONTROL_CHARACTERS, " ");
  return players[0].name === players[1].name ? `${name} (${side})` : name;
}

/** @type {(match: Match, side: Side) => boolean} Whether `side` must now place a fleet or shoot. */
export const isWaitingFor = ({ state, turn, players }, side) =>
  state === "placing" ? !players[side - 1].ready : turn === side;

/** @param {Match} match */
export const wasCalledOff = ({ state, players }) => state === "ended" && !players[1].joined;

/** @type {(match: Match, side: Side) => string} */
export function activity(match, side) {
  const { joined, online, ready, offers_rematch } = match.players[side - 1];
  if (!joined) return "not joined";
  if (!online) return "away";
  if (match.state === "ended") return offers_rematch ? "rematch?" : "here";
  if (match.state === "playing") return match.turn === side ? "thinking" : "waiting";
  return ready ? "ready" : "placing";
}

/** @param {Match} match The verdict has two parts if it starts with a name. */
export function verdict(match) {
  const { you, winner } = match;
  if (wasCalledOff(match)) return ["Called off"];
  if (!winner) return ["No winner"];
  if (!you) return [nameOf(match, winner), "wins"];
  return [winner === you ? "You win" : "You lose"];
}

/** @param {Match} match */
function whyItEnded(match) {
  const { you, winner, reason } = match;
  if (wasCalledOff(match)) return "The invitation no longer works.";
  if (!winner) return "Neither fleet was placed in time.";
  const loser = opponent(winner) === you ? "You" : nameOf(match, opponent(winner));
  return reason ? `${loser} ${reason === "resigned" ? "resigned" : "ran out of time"}.` : "";
}

/** @type {(match: Match, you: Side) => string} */
function aboutOpponent(match, you) {
  const { state, players } = match;
  const own = players[you - 1];
  const other = players[opponent(you) - 1];
  const name = nameOf(match, opponent(you));
  if (!other.joined) return state === "waiting" ? "Waiting for your friend to join." : "";
  if (state === "ended") {
    if (other.declines_rematch) return `${name} wants no rematch.`;
    if (!other.online) return `${name} has left.`;
    if (other.offers_rematch) return `${name} offers a rematch.`;
    return own.offers_rematch ? `Waiting for ${name} to accept.` : "";
  }
  if (!other.online && match.ms_left !== null) {
    return isWaitingFor(match, you)
      ? `${name} has left, but your clock is running.`
      : `${name} has left, and loses if the clock runs out.`;
  }
  if (!other.online) return `${name} has left. Wait, resign, or come back later.`;
  return state === "placing" && own.ready ? `Waiting for ${name} to place a fleet.` : "";
}

/**
 * Explains what the boards cannot show, such as why the match ended or that a player has left.
 * @param {Match} match
 * @param {boolean} isServerReachable
 */
export function describeSituation(match, isServerReachable) {
  const { you, state } = match;
  const opponentNote = you ? aboutOpponent(match, you) : "";
  if (state === "ended") {
    return `${whyItEnded(match)} ${isServerReachable ? opponentNote : "The server is out of reach."}`.trim();
  }
  if (you || state === "playing") return opponentNote;
  if (state === "placing") return "The fleets are being placed.";
  return `You are watching. To play, ask ${nameOf(match, 1)} for the invitation's link.`;
}

/**
 * The start of the tab's title. It alerts a player who is looking at another tab.
 * @param {Match} match
 */
export function titleAlert(match) {
  const { you, state, players } = match;
  if (you && players[opponent(you) - 1].offers_rematch) return "Rematch offered";
  if (state === "ended") return verdict(match).join(" ");
  if (!you || !isWaitingFor(match, you)) return "";
  return state === "placing" ? "Your turn to place" : "Your turn";
}

/**
 * The state that the lobby's list shows for this match.
 * @param {Match} match
 * @param {Side} you
 * @returns {State}
 */
export function savedStateFor(match, you) {
  if (match.state === "waiting") return "waiting";
  if (match.state !== "ended") return isWaitingFor(match, you) ? "your_turn" : "their_turn";
  if (match.players[opponent(you) - 1].offers_rematch) return "rematch_offered";
  if (wasCalledOff(match) || !match.winner) return "called_off";
  return match.winner === you ? "player_won" : "player_lost";
}
