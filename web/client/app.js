// The router. All that names a game comes after the `#`, and so stays out of proxies' logs of pages.

import { fetchKinds } from "./requests/games.js";
import { asRefusal } from "./requests/connection.js";
import { showDeadEnd, wayToLobby, wayToWatch } from "./common/error-page.js";
import { button, html, setTitle } from "./common/dom.js";
import { showGame } from "./game/page.js";
import { ignoreDoubleTaps } from "./common/input.js";
import { showInvitation } from "./match/invitation-page.js";
import { keyOfPage, openMatch, parseAddress } from "./common/links.js";
import { showLobby } from "./lobby/page.js";
import { showMatch } from "./match/page.js";
import { revise, savedSeat } from "./storage/saved-games.js";
import { sentence } from "./common/words.js";

/** @typedef {import("./common/links.js").Address} Address */

/** @type {import("./requests/games.js").Kind[] | undefined} */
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
  const address = parseAddress(location.hash);
  const { route, id, secret, isWhole } = address;
  if (!isWhole) return showBrokenLink(page, id);
  // First of all, the key leaves the address bar.
  if (id && route === "seat") return openMatch({ id, key: secret }, "replaceState");

  const fail = (/** @type {unknown} */ error) => showFailure(asRefusal(error), address);
  try {
    kinds ??= await fetchKinds(signal);
    const visit = { page, signal, kinds, fail };
    if (!id) showLobby(visit);
    else if (route === "games") await showGame(visit, id);
    else if (route === "watch") await showMatch(visit, { id });
    else if (secret) await showInvitation(visit, id, secret);
    else {
      const key = keyOfPage() ?? savedSeat(id)?.key;
      if (key) await showMatch(visit, { id, key });
      else openMatch({ id }, "replaceState");
    }
  } catch (error) {
    fail(error);
  }
}

/**
 * @param {HTMLElement} page
 * @param {string} [id] A match's, if that much of the link is whole.
 */
function showBrokenLink(page, id) {
  const ways = id ? [wayToLobby(), wayToWatch(id)] : [wayToLobby()];
  const detail = "Copy all of it, or ask for it again.";
  showDeadEnd(page, "This link is cut off or mistyped.", detail, ways);
}

/**
 * @param {import("./requests/connection.js").ApiError} refusal
 * @param {Address} address
 */
function showFailure({ status, message }, { route: name, id }) {
  const isMissing = id !== undefined && status === 404;
  if (isMissing) revise(id, { missing: true });
  const cause = name === "games" ? "It was deleted" : "The link is wrong";
  const detail = isMissing ? `${cause}, or it expired after 30 days without a move.` : "";
  const next = id && status === 403 ? wayToWatch(id) : button("Try again", route);
  showDeadEnd(turnPage().page, sentence(message), detail, [wayToLobby(), next]);
}

ignoreDoubleTaps();
addEventListener("hashchange", route);
route();
