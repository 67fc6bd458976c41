// What a match shows when it ends: the result, the review, the downloads and the Rematch button.

import { asApiError } from "../requests/connection.js";
import { lobbyButton } from "../common/error-page.js";
import { button, html, setEnabled } from "../common/dom.js";
import { downloadLinks } from "../play/downloads.js";
import { offerRematch } from "../requests/matches.js";
import { reviewPanel } from "../review/panel.js";
import { opponent } from "../battleship/scene.js";
import { verdict, wasCalledOff } from "../common/match-status.js";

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

  async function offer() {
    statusBar.showNotice("Asking for a rematch…");
    const answer = await offerRematch(access, signal).catch(asApiError);
    if (!answer || answer instanceof Error) {
      return statusBar.showNotice(
        `No rematch: ${answer?.message ?? "the server is out of reach"}.`,
        "error",
      );
    }
    statusBar.showNotice("");
    onMatch(answer);
  }
  const rematch = you
    ? button("Rematch", offer, { class: "primary" })
    : html("a", { class: "button primary", "aria-label": "Watch the rematch" }, "Rematch");
  const files = downloadLinks(`matches/${id}`, ["record", "gif"], statusBar);
  const review = reviewPanel(`matches/${id}`, ended.scene, ended.options, signal);
  boards.append(review.element);
  statusBar.showResult(verdict(ended), you !== null && winner === you, [
    rematch,
    review.jumpButton,
    ...files,
  ]);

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
