// The router. A game's id and keys come after the `#`, so a proxy never logs them with the page.

import { IS_STATIC_SITE } from "./common/where.js";
import { showAdviser } from "./advise/page.js";
import { fetchKinds } from "./requests/games.js";
import { asApiError } from "./requests/connection.js";
import { showErrorPage, lobbyButton, watchButton } from "./common/error-page.js";
import { button, html, setTitle } from "./common/dom.js";
import { allowSounds } from "./common/sound.js";
import { showGame } from "./game/page.js";
import { ignoreDoubleTaps } from "./common/input.js";
import { showInvitation } from "./match/invitation-page.js";
import { keyOfSeat } from "./match/seat.js";
import { openMatch, parseAddress } from "./common/links.js";
import { showLobby } from "./lobby/page.js";
import { showMatch } from "./match/page.js";
import { markMissing } from "./storage/saved-games.js";
import { asSentence } from "./common/words.js";

/** @typedef {import("./common/links.js").Address} Address */

/** @type {import("./requests/games.js").Kind[] | undefined} */
let kinds;
let pageLifetime = new AbortController();

/** Cancels the previous page's requests and listeners, and shows an empty page. */
function newPage() {
  pageLifetime.abort();
  pageLifetime = new AbortController();
  const page = html("div", { tabindex: -1 });
  document.querySelector("main")?.replaceChildren(page);
  setTitle("Battleship");
  scrollTo(0, 0);
  page.focus({ preventScroll: true });
  return { page, signal: pageLifetime.signal };
}

async function route() {
  const { page, signal } = newPage();
  const address = parseAddress(location.hash);
  const { route, id, secret, isValid } = address;
  if (!isValid) return showBrokenLink(page, id);
  // Take the seat's key out of the address bar before doing anything else.
  if (id && route === "seat") return openMatch({ id, key: secret }, "replaceState");

  const fail = (/** @type {unknown} */ error) => showFailure(asApiError(error), address);
  try {
    kinds ??= await fetchKinds(signal);
    const pageContext = { page, signal, kinds, fail };
    if (route === "advise") showAdviser(pageContext, address.query);
    else if (!id) showLobby(pageContext);
    else if (route === "games") await showGame(pageContext, id);
    else if (route === "watch") await showMatch(pageContext, { id });
    else if (secret) await showInvitation(pageContext, id, secret);
    else {
      const key = keyOfSeat(id);
      if (key) await showMatch(pageContext, { id, key });
      else openMatch({ id }, "replaceState");
    }
  } catch (error) {
    fail(error);
  }
}

/**
 * @param {HTMLElement} page
 * @param {string} [id] The match's id, if that part of the link is intact.
 */
function showBrokenLink(page, id) {
  const buttons = id ? [lobbyButton(), watchButton(id)] : [lobbyButton()];
  const detail = "Copy all of it, or ask for it again.";
  showErrorPage(page, "This link is cut off or mistyped.", detail, buttons);
}

/**
 * @param {import("./requests/connection.js").ApiError} apiError
 * @param {Address} address
 */
function showFailure({ status, message }, { route: name, id }) {
  const isMissing = id !== undefined && status === 404;
  if (isMissing) markMissing(id);
  if (IS_STATIC_SITE && [404, 501].includes(status)) {
    const detail = isMissing ? "A game stays in the browser in which it was played." : "";
    return showErrorPage(newPage().page, asSentence(message), detail, [lobbyButton()]);
  }
  const cause = name === "games" ? "It was deleted" : "The link is wrong";
  const detail = isMissing ? `${cause}, or it has expired.` : "";
  const next = id && status === 403 ? watchButton(id) : button("Try again", route);
  showErrorPage(newPage().page, asSentence(message), detail, [lobbyButton(), next]);
}

ignoreDoubleTaps();
allowSounds();
history.scrollRestoration = "manual";
addEventListener("hashchange", route);
route();
