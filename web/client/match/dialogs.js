// Inviting and resigning. Each has a dialog, so that neither moves the board.

import { button, html } from "../common/dom.js";
import { linkTo } from "../common/links.js";
import { linkBox } from "./share.js";

/** @typedef {import("../requests/matches.js").Match} Match */

/**
 * @param {string} title
 * @param {Node} content
 * @param {[label: string, action: () => void]} grave
 * @param {string} harmless The label of the button that only closes it.
 */
function dialog(title, content, [label, action], harmless) {
  const element = html("dialog", { "aria-label": title });
  function confirm() {
    element.close();
    action();
  }
  const buttons = [
    button(harmless, () => element.close()),
    button(label, confirm, { class: "danger" }),
  ];
  element.append(html("h2", {}, title), content, html("div", { class: "toolbar" }, ...buttons));
  return element;
}

/**
 * @param {Match} first
 * @param {() => void} resign
 * @param {import("../storage/json.js").Memory} memory
 * @param {AbortSignal} signal
 */
export function seatControls({ id, invite }, resign, memory, signal) {
  const about = html("p", {}, "Send this link. The first person to accept it plays you.");
  const box = invite ? linkBox("Invitation", linkTo("join", id, invite), signal) : null;
  const content = html("div", {}, about, box);
  const inviting = dialog("Invite a friend", content, ["Call off", resign], "Go to my fleet");
  const warning = html("p", {}, "Your opponent wins, and both fleets are shown.");
  const resigning = dialog("Resign?", warning, ["Resign the match", resign], "Play on");
  inviting.addEventListener("close", () => memory.set("invited", true));
  /** @type {Match["state"] | undefined} */
  let state;
  const control = button("", () => (state === "waiting" ? inviting : resigning).showModal());

  /** @param {Match} match */
  function update(match) {
    const isFirst = state === undefined;
    state = match.state;
    control.textContent = state === "waiting" ? "Invite" : "Resign";
    control.classList.toggle("spent", state === "ended");
    if (state === "ended") resigning.close();
    if (state !== "waiting") inviting.close();
    else if (isFirst && !memory.get("invited")) {
      inviting.showModal();
      box?.querySelector("button")?.focus();
    }
  }
  return { control, dialogs: [inviting, resigning], update };
}
