// The end of a match between people: the verdict, the review, the files, and the way to a rematch.

import { asRefusal } from "../requests/connection.js";
import { wayToLobby } from "../common/error-page.js";
import { button, html, setEnabled } from "../common/dom.js";
import { downloadLinks } from "../play/downloads.js";
import { offerRematch } from "../requests/matches.js";
import { reviewPanel } from "../review/panel.js";
import { opponent } from "../battleship/scene.js";
import { verdict, wasCalledOff } from "../common/match-status.js";

/** @typedef {import("../requests/matches.js").Match} Match */

/**
 * @param {import("../requests/matches.js").Ticket} ticket
 * @param {Match} ended
 * @param {Pick<import("../battleship/scene.js").Table, "desk" | "signal">} table
 * @param {HTMLElement} boards The review goes at their foot.
 * @param {(match: Match) => void} hear
 * @returns {(match: Match) => void} Brings it up to date.
 */
export function showEnding(ticket, ended, { desk, signal }, boards, hear) {
  const { id, you, winner } = ended;
  if (wasCalledOff(ended)) {
    desk.end(verdict(ended), false, [wayToLobby()]);
    return () => {};
  }

  async function offer() {
    desk.say("Asking for a rematch…");
    const answer = await offerRematch(ticket, signal).catch(asRefusal);
    if (!answer || answer instanceof Error) {
      return desk.say(`No rematch: ${answer?.message ?? "the server is out of reach"}.`, "error");
    }
    desk.say("");
    hear(answer);
  }
  const rematch = you
    ? button("Rematch", offer, { class: "primary" })
    : html("a", { class: "button primary", "aria-label": "Watch the rematch" }, "Rematch");
  const files = downloadLinks(`matches/${id}`, ["record", "gif"], desk);
  const review = reviewPanel(`matches/${id}`, ended.scene, signal);
  boards.append(review.element);
  desk.end(verdict(ended), you !== null && winner === you, [rematch, review.way, ...files]);

  return ({ players, rematch: next }) => {
    if (you) {
      const [own, other] = [you, opponent(you)].map((side) => players[side - 1].offers_rematch);
      rematch.textContent = own ? "Offered" : other ? "Accept" : "Rematch";
      setEnabled(rematch, !own);
    } else {
      rematch.hidden = !next;
      rematch.setAttribute("href", `#/watch/${next ?? id}`);
    }
  };
}
