// The strip above every board: the news, a notice, and buttons. Its height is fixed, so that
// nothing said here moves the board.

import { html } from "../common/dom.js";

/** @typedef {string | {text: string, tone: "alarm" | "muted"}} Line */

/**
 * What a view of a game can do.
 * @template Position
 * @typedef {object} Table
 * @property {(move: import("./move-sender.js").Move<Position>) => boolean} play Whether the move was taken.
 * @property {Desk} desk
 * @property {import("../storage/json.js").Memory} memory
 * @property {AbortSignal} signal Aborts when the page is left.
 */

/**
 * `update` draws a position, with the moves that are still unanswered.
 * @template Position
 * @typedef {{element: HTMLElement, update: (position: Position, pending: string[]) => void}} View
 */

export class Desk {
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
  #told = "";
  element = html("div", { class: "desk" }, this.#messages);

  /**
   * Says how the game stands.
   * @param {Line[]} lines
   */
  tell(...lines) {
    // A screen reader would read unchanged lines out again.
    const told = JSON.stringify(lines);
    if (told === this.#told) return;
    this.#told = told;
    const paragraph = (/** @type {Line} */ line) =>
      typeof line === "string" ? html("p", {}, line) : html("p", { class: line.tone }, line.text);
    this.#status.replaceChildren(...lines.flatMap((line) => [paragraph(line), " "]));
    this.#messages.scrollTop = 0;
  }

  /**
   * Says what the people are doing, or why they have stopped.
   * @param {string} text
   */
  explain(text) {
    if (this.#explanation.textContent !== text) this.#explanation.textContent = text;
  }

  /**
   * Puts up a remark until the next move.
   * @param {string} text
   * @param {"error"} [tone]
   */
  say(text, tone) {
    this.#notice.textContent = text;
    this.#notice.classList.toggle("error", tone === "error");
    this.#messages.scrollTop = 0;
  }

  /**
   * @param {string} verdict
   * @param {boolean} isWin
   * @param {HTMLElement[]} actions
   */
  end(verdict, isWin, actions) {
    const attributes = { class: `ending toolbar ${isWin ? "won" : ""}`, "aria-label": verdict };
    const heading = html("h2", {}, verdict);
    const panel = html("section", { ...attributes, tabindex: -1 }, heading, ...actions);
    this.element.prepend(panel);
    panel.focus({ preventScroll: true });
  }
}
