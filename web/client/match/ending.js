// What a match shows when it ends: the result, the review, the downloads and the Rematch button.

import { asApiError } from "../requests/connection.js";
import { lobbyButton } from "../common/error-page.js";
import { button, html, setEnabled } from "../common/dom.js";
import { downloadLinks } from "../play/downloads.js";
import { answerRematch } from "../requests/matches.js";
import { reviewPanel } from "../review/panel.js";
import { opponent, SIDES } from "../battleship/scene.js";
import { nameOf, verdict, wasCalledOff } from "../common/match-status.js";

/** @typedef {import("../requests/matches.js").Match} Match */

/**
 * @param {import("../requests/matches.js").MatchAccess} access
 * @param {Match} ended
 * @param {Pick<import("../battleship/scene.js").ViewContext, "statusBar" | "signal">} context
 * @param {HTMLElement} boards The review is added at the end of this element.
 * @param {(match: Match) => void} onMatch
 * @returns {(match: Match) => void} A function that updates the Rematch button.
 */
export function showEnding(access, ended, { statusBar, signal }, boards, onMatch) {
  const { id, you, winner } = ended;
  if (wasCalledOff(ended)) {
    statusBar.showResult(verdict(ended), false, [lobbyButton()]);
    return () => {};
  }

  /** @param {boolean} isWanted */
  async function answer(isWanted) {
    statusBar.showNotice(isWanted ? "Asking for a rematch…" : "");
    const reply = await answerRematch(access, isWanted, signal).catch(asApiError);
    if (!reply || reply instanceof Error) {
      const cause = reply?.message ?? "the server is out of reach";
      return statusBar.showNotice(`${isWanted ? "No rematch" : "Not done"}: ${cause}.`, "error");
    }
    statusBar.showNotice("");
    onMatch(reply);
  }
  const rematch = you
    ? button("Rematch", () => answer(true), { class: "primary" })
    : html("a", { class: "button primary", "aria-label": "Watch the rematch" }, "Rematch");
  const refuse = button("", () => answer(false), { class: "refuse" });
  /** @type {HTMLElement[]} */
  const actions = [rematch];
  if (winner) {
    const names = SIDES.map((side) => (side === you ? "You" : nameOf(ended, side)));
    const review = reviewPanel(`matches/${id}`, ended, names, signal);
    boards.append(review.element);
    actions.push(
      review.jumpButton,
      ...downloadLinks(`matches/${id}`, ["record", "gif"], statusBar),
    );
  }
  statusBar.showResult(verdict(ended), you !== null && winner === you, actions);
  // It takes the place of Resign, between the two players.
  statusBar.element.querySelector(".players button")?.replaceWith(refuse);

  return ({ players, rematch: next }) => {
    if (you) {
      const [own, other] = [you, opponent(you)].map((side) => players[side - 1]);
      rematch.textContent = own.offers_rematch
        ? "Offered"
        : other.offers_rematch
          ? "Accept"
          : "Rematch";
      setEnabled(rematch, !own.offers_rematch && !other.declines_rematch);
      refuse.textContent = own.offers_rematch ? "Withdraw" : "Decline";
      refuse.classList.toggle("invisible", !own.offers_rematch && !other.offers_rematch);
    } else {
      rematch.hidden = !next;
      rematch.setAttribute("href", `#/watch/${next ?? id}`);
    }
  };
}
