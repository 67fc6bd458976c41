// A page that says why an address leads no further, and where else to go.

import { html } from "./dom.js";

/** @type {(label: string, href: string) => HTMLElement} */
export const wayTo = (label, href) => html("a", { class: "button", href }, label);

export const wayToLobby = () => wayTo("Choose a game", "#/");

/** @param {string} id */
export const wayToWatch = (id) => wayTo("Watch the match", `#/watch/${id}`);

/**
 * @param {HTMLElement} page
 * @param {string} heading
 * @param {string} detail
 * @param {HTMLElement[]} ways The likeliest first.
 */
export function showDeadEnd(page, heading, detail, ways) {
  ways[0].classList.add("primary");
  page.className = "failure";
  page.replaceChildren(
    html("h2", {}, heading),
    html("p", { hidden: !detail }, detail),
    html("div", { class: "toolbar" }, ...ways),
  );
  page.focus({ preventScroll: true });
}
