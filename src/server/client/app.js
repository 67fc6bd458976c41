// The router: `#/` is the lobby, and `#/games/ID` a game. An id after `#` stays out of proxies' logs of pages.

import { fetchKinds } from "./api.js";
import { asRefusal } from "./connection.js";
import { button, html, setTitle } from "./dom.js";
import { showGame } from "./game-page.js";
import { ignoreDoubleTaps } from "./input.js";
import { showLobby } from "./lobby.js";
import { revise } from "./saved.js";
import { sentence } from "./words.js";

/** @type {import("./api.js").Kind[] | undefined} */
let kinds;
let visit = new AbortController();

/** Ends all that the last page was doing, and gives an empty one. */
function turnPage() {
  visit.abort();
  visit = new AbortController();
  const page = html("div", { tabindex: -1 });
  document.querySelector("main")?.replaceChildren(page);
  setTitle("Battleship");
  scrollTo(0, 0);
  page.focus({ preventScroll: true });
  return { page, signal: visit.signal };
}

async function route() {
  const { page, signal } = turnPage();
  const id = /^#\/games\/(\w+)$/.exec(location.hash)?.[1];
  const fail = (/** @type {unknown} */ error) => showFailure(asRefusal(error), id);
  try {
    kinds ??= await fetchKinds(signal);
    if (id) await showGame({ page, signal, kinds, fail }, id);
    else showLobby({ page, signal, kinds, fail });
  } catch (error) {
    fail(error);
  }
}

/**
 * @param {import("./connection.js").ApiError} refusal
 * @param {string} [id]
 */
function showFailure({ status, message }, id) {
  const isMissing = id !== undefined && status === 404;
  if (isMissing) revise(id, { missing: true });
  const { page } = turnPage();
  page.className = "failure";
  page.append(
    html("h2", {}, sentence(message)),
    html(
      "p",
      { hidden: !isMissing },
      "It was deleted, or it expired after 30 days without a move.",
    ),
    html(
      "div",
      { class: "toolbar" },
      html("a", { class: "button primary", href: "#/" }, "Choose a game"),
      button("Try again", route),
    ),
  );
}

ignoreDoubleTaps();
addEventListener("hashchange", route);
route();
