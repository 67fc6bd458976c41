// The page that explains why an address cannot be opened, with buttons that lead elsewhere.

import { html } from "./dom.js";

/** @type {(label: string, href: string) => HTMLElement} */
export const linkButton = (label, href) => html("a", { class: "button", href }, label);

export const lobbyButton = () => linkButton("Choose a game", "#/");

/** @param {string} id */
export const watchButton = (id) => linkButton("Watch the match", `#/watch/${id}`);

/**
 * @param {HTMLElement} page
 * @param {string} heading
 * @param {string} detail
 * @param {HTMLElement[]} buttons The first button is highlighted.
 */
export function showErrorPage(page, heading, detail, buttons) {
  buttons[0].classList.add("primary");
  page.className = "failure";
  page.replaceChildren(
    html("h2", {}, heading),
    html("p", { hidden: !detail }, detail),
    html("div", { class: "toolbar" }, ...buttons),
  );
  page.focus({ preventScroll: true });
}
