// The Invite and Resign button. It opens dialogs, so that the board never has to move.

import { button, html } from "../common/dom.js";
import { linkTo } from "../common/links.js";
import { linkBox } from "./share.js";

/** @typedef {import("../requests/matches.js").Match} Match */

/**
 * @param {string} title
 * @param {Node} content
 * @param {[label: string, action: () => void]} dangerButton
 * @param {string} closeLabel The label of the button that only closes the dialog.
 */
function dialog(title, content, [label, action], closeLabel) {
  const element = html("dialog", { "aria-label": title });
  function confirm() {
    element.close();
    action();
  }
  const buttons = [
    button(closeLabel, () => element.close()),
    button(label, confirm, { class: "danger" }),
  ];
  element.append(html("h2", {}, title), content, html("div", { class: "toolbar" }, ...buttons));
  return element;
}

/**
 * @param {Match} first
 * @param {(move: "resign" | "call off") => void} giveUp
 * @param {import("../storage/json.js").TabStorage} tabStorage
 * @param {AbortSignal} signal
 */
export function seatControls({ id, invite }, giveUp, tabStorage, signal) {
  const about = html("p", {}, "Send this link. The first person to accept it plays you.");
  const box = invite ? linkBox("Invitation", linkTo("join", id, invite), signal) : null;
  const content = html("div", {}, about, box);
  const inviteDialog = dialog(
    "Invite a friend",
    content,
    ["Call off", () => giveUp("call off")],
    "Go to my fleet",
  );
  const warning = html("p", {}, "Your opponent wins, and both fleets are shown.");
  const resignDialog = dialog(
    "Resign?",
    warning,
    ["Resign the match", () => giveUp("resign")],
    "Play on",
  );
  inviteDialog.addEventListener("close", () => tabStorage.set("invited", true));
  /** @type {Match["state"] | undefined} */
  let state;
  const control = button("", () => (state === "waiting" ? inviteDialog : resignDialog).showModal());

  /** @param {Match} match */
  function update(match) {
    const isFirst = state === undefined;
    state = match.state;
    control.textContent = state === "waiting" ? "Invite" : "Resign";
    control.classList.toggle("invisible", state === "ended");
    if (state === "ended") resignDialog.close();
    if (state !== "waiting") inviteDialog.close();
    else if (isFirst && !tabStorage.get("invited")) {
      inviteDialog.showModal();
      box?.querySelector("button")?.focus();
    }
  }
  return { control, dialogs: [inviteDialog, resignDialog], update };
}
