// The router: `#/` is the lobby, and `#/games/ID` a game. An id after `#` stays out of proxies' logs of pages.

import { fetchKinds } from "./api.js";
import { showGame } from "./game-page.js";
import { showLobby } from "./lobby.js";

const kinds = await fetchKinds();
let visit = new AbortController();

function route() {
  visit.abort();
  visit = new AbortController();
  const page = document.createElement("div");
  document.querySelector("main")?.replaceChildren(page);
  const id = /^#\/games\/(\w+)$/.exec(location.hash)?.[1];
  if (id) showGame(page, kinds, id, visit.signal);
  else showLobby(page, kinds);
}

addEventListener("hashchange", route);
route();
