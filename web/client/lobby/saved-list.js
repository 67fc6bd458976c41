// The lobby's list "Your games", where the user reopens or deletes a game.

import { fetchGame } from "../requests/games.js";
import { asApiError } from "../requests/connection.js";
import { button, html } from "../common/dom.js";
import { openMatch } from "../common/links.js";
import { fetchMatch } from "../requests/matches.js";
import { opponentName, progressOf, updateSaved, savedGames } from "../storage/saved-games.js";
import { opponent } from "../battleship/scene.js";
import { savedStateFor } from "../common/match-status.js";
import { countOf } from "../common/words.js";
import { deleteControls } from "./deleting.js";
import { summarise, titleOf } from "./saved-words.js";

/** @typedef {import("../requests/games.js").Kind} Kind */
/** @typedef {import("../storage/saved-games.js").SavedGame} SavedGame */

const SHOWN_AT_FIRST = 4;

/**
 * @param {Kind[]} kinds
 * @param {import("../storage/json.js").TabStorage} tabStorage
 * @param {AbortSignal} signal
 */
export function savedList(kinds, tabStorage, signal) {
  const heading = html("h2", { tabindex: -1 }, "Your games");
  const list = html("ul");
  const more = button("", () => {
    tabStorage.set("showsAll", true);
    show();
    list.children[SHOWN_AT_FIRST]?.querySelector("a")?.focus();
  });
  const element = html("section", { class: "saved", hidden: true }, heading, list, more);
  /** @type {Map<string, ReturnType<typeof savedRow>>} The rows on the page, by their storage keys. */
  let rows = new Map();

  /** Lists the games that are stored now. A row that stays keeps its focus and any open question. */
  function show() {
    const all = savedGames();
    const shown = tabStorage.get("showsAll") ? all : all.slice(0, SHOWN_AT_FIRST);
    const earlier = rows;
    rows = new Map(
      shown.map((game) => [
        game.slot,
        earlier.get(game.slot) ?? savedRow(game, kinds, heading, show),
      ]),
    );
    earlier.forEach((row, slot) => rows.has(slot) || row.element.remove());
    [...rows.values()].forEach((row, at) => {
      row.show(shown[at]);
      if (list.children[at] !== row.element)
        list.insertBefore(row.element, list.children[at] ?? null);
    });
    more.textContent = `Show ${countOf(all.length - shown.length, "older game")}`;
    more.hidden = all.length === shown.length;
    if (all.length > 0) element.hidden = false;
    refreshRows(
      [...rows.values()].filter((row) => !earlier.has(row.game.slot)),
      signal,
    );
  }

  show();
  addEventListener("storage", show, { signal });
  addEventListener("focus", () => refreshRows([...rows.values()], signal), { signal });
  return element;
}

/**
 * Fetches each game's state, since it may have expired or been played on another device. The
 * requests go one at a time, so that the browser has a connection free for Play.
 * @param {ReturnType<typeof savedRow>[]} rows
 * @param {AbortSignal} signal
 */
async function refreshRows(rows, signal) {
  for (const row of rows) {
    try {
      row.update({ ...(await fetchChanges(row.game, signal)), missing: false });
    } catch (error) {
      if (asApiError(error).status === 404) row.update({ missing: true });
    }
  }
}

/**
 * @param {SavedGame} game
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<SavedGame>>}
 */
async function fetchChanges({ id, seat }, signal) {
  if (!seat) return progressOf(await fetchGame(id, signal));
  // Ask without the seat's key. With the key, the server would tell the opponent that this player
  // is back.
  let match = await fetchMatch({ id }, signal);
  let you = seat.you;
  while (match.rematch) {
    match = await fetchMatch({ id: match.rematch }, signal);
    // The players change seats in each rematch.
    you = opponent(you);
  }
  return { state: savedStateFor(match, you), seat: { ...seat, against: opponentName(match, you) } };
}

/**
 * @param {SavedGame} first
 * @param {Kind[]} kinds
 * @param {HTMLElement} heading Gets the focus when the last row is deleted.
 * @param {() => void} onDeleted
 */
function savedRow(first, kinds, heading, onDeleted) {
  const game = { ...first };
  const { id, seat } = game;
  const kind = kinds.find(({ kind }) => kind === game.kind);
  // The start of the id distinguishes games that otherwise look the same.
  const tag = `#${id.slice(0, 4)}`;
  const link = html("a", { href: `#/${seat ? "matches" : "games"}/${id}` });
  link.addEventListener("click", (event) => {
    if (!seat || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // This browser may have both seats, and the address names neither.
    event.preventDefault();
    openMatch({ id, key: seat.key }, "pushState");
  });
  const summary = html("p", { class: "muted" });
  const element = html(
    "li",
    {},
    html("p", {}, link, " ", html("small", { class: "muted" }, tag)),
    summary,
    ...deleteControls(game, `${titleOf(game, kind)} ${tag}`, () => {
      const neighbour = element.nextElementSibling ?? element.previousElementSibling;
      const hadFocus = element.contains(document.activeElement);
      onDeleted();
      if (hadFocus) (neighbour?.querySelector("a") ?? heading).focus({ preventScroll: true });
    }),
  );
  /** @param {Partial<SavedGame>} changes */
  function show(changes) {
    Object.assign(game, changes);
    link.textContent = titleOf(game, kind);
    summary.textContent = summarise(game, kind);
  }
  /** @param {Partial<SavedGame>} changes */
  function update(changes) {
    updateSaved(game.slot, changes);
    show(changes);
  }
  return { game, element, show, update };
}
