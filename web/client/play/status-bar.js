// The bar above the boards, which holds messages and buttons. Its height is fixed, so that a
// message never moves the board.

import { html } from "../common/dom.js";

/** @typedef {string | {text: string, tone: "alarm" | "muted"}} Line */

/**
 * What a page gives to the view that draws its game.
 * @template Position
 * @typedef {object} ViewContext
 * @property {(move: import("./move-sender.js").Move<Position>) => boolean} play Returns false if
 *   the move was dropped.
 * @property {StatusBar} statusBar
 * @property {import("../storage/json.js").TabStorage} tabStorage
 * @property {boolean} [isBetweenPeople]
 * @property {boolean} [hasClock]
 * @property {AbortSignal} signal Aborts when the user leaves the page.
 */

/**
 * A view draws a game. `update` gets the position and the moves that the server has not answered.
 * @template Position
 * @typedef {{element: HTMLElement, update: (position: Position, pending: string[]) => void}} View
 */

export class StatusBar {
  #status = html("div", { class: "status", role: "status" });
  #notice = html("p", { class: "notice", role: "alert" });
  #explanation = html("p", { class: "explanation", "aria-live": "polite" });
  #messages = html(
    "section",
    { class: "messages scrolls", tabindex: 0, "aria-label": "News" },
    this.#notice,
    this.#explanation,
    this.#status,
  );
  #lastStatus = "";
  element = html("div", { class: "status-bar" }, this.#messages);

  /**
   * Shows the state of the game, such as whose turn it is.
   * @param {Line[]} lines
   */
  showStatus(...lines) {
    // A screen reader would read unchanged lines out again.
    const lastStatus = JSON.stringify(lines);
    if (lastStatus === this.#lastStatus) return;
    this.#lastStatus = lastStatus;
    const paragraph = (/** @type {Line} */ line) =>
      typeof line === "string" ? html("p", {}, line) : html("p", { class: line.tone }, line.text);
    this.#status.replaceChildren(...lines.flatMap((line) => [paragraph(line), " "]));
    this.#messages.scrollTop = 0;
  }

  /**
   * Shows what the players are doing, or why the match ended.
   * @param {string} text
   */
  showExplanation(text) {
    if (this.#explanation.textContent !== text) this.#explanation.textContent = text;
  }

  /**
   * Shows a message until the next move.
   * @param {string} text
   * @param {"error"} [tone]
   */
  showNotice(text, tone) {
    this.#notice.textContent = text;
    this.#notice.classList.toggle("error", tone === "error");
    this.#messages.scrollTop = 0;
  }

  /**
   * @param {string[]} words The verdict. If it is too long, the first part is cut short.
   * @param {boolean} isWin
   * @param {HTMLElement[]} actions
   */
  showResult(words, isWin, actions) {
    const verdict = words.join(" ");
    const attributes = { class: `ending toolbar ${isWin ? "won" : ""}`, "aria-label": verdict };
    const heading = html(
      "h2",
      {},
      ...words.flatMap((part) => [" ", html("span", {}, part)]).slice(1),
    );
    const panel = html("section", { ...attributes, tabindex: -1 }, heading, ...actions);
    this.element.prepend(panel);
    panel.focus({ preventScroll: true });
  }
}
