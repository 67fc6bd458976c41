// The lobby's list "Your games", where the user reopens or deletes a game.

import { deleteGame, fetchGame } from "../requests/games.js";
import { asApiError } from "../requests/connection.js";
import { button, html, setEnabled } from "../common/dom.js";
import { fetchMatch } from "../requests/matches.js";
import { removeSaved, opponentName, updateSaved, savedGames } from "../storage/saved-games.js";
import { opponent } from "../battleship/scene.js";
import { savedStateFor } from "../common/match-status.js";
import { against, capitalise, countOf, asSentence } from "../common/words.js";

/** @typedef {import("../requests/games.js").Kind} Kind */
/** @typedef {import("../storage/saved-games.js").SavedGame} SavedGame */

/** More rows would push the forms for new games off a phone's first screen. */
const SHOWN_AT_FIRST = 4;
const DATE_FORMAT = new Intl.DateTimeFormat([], {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const STATES = {
  in_progress: "In progress",
  player_won: "Won",
  player_lost: "Lost",
  draw: "Drawn",
  waiting: "Waiting for a friend",
  your_turn: "Your turn",
  their_turn: "Their turn",
  called_off: "Called off",
};
/** @type {Record<string, (value: string) => string>} */
const OPTION_WORDS = {
  rules: (value) => `${capitalise(value)} rules`,
  size: (value) => (value.includes("x") ? value.replace("x", "×") : `side ${value}`),
  answers: (value) => `${value} answers`,
  dims: (value) => `${value}D`,
  turns: (value) => `${value} turns`,
  touching: (value) => (value === "true" ? "touching" : "no touching"),
  fleet: (value) => countOf(value.split(",").length, "craft"),
  mark: (value) => `as ${value.toUpperCase()}`,
  steps: (value) => countOf(Number(value), "step"),
};

/**
 * @param {Kind[]} kinds
 * @param {AbortSignal} signal
 */
export function savedList(kinds, signal) {
  const heading = html("h2", { tabindex: -1 }, "Your games");
  const rows = savedGames().map((game) => savedRow(game, kinds, heading));
  const list = html("ul", {}, ...rows.slice(0, SHOWN_AT_FIRST).map((row) => row.element));
  const older = rows.slice(SHOWN_AT_FIRST);
  const more = button(`Show ${countOf(older.length, "older game")}`, () => {
    list.append(...older.map((row) => row.element));
    more.remove();
    older[0].element.querySelector("a")?.focus();
    refreshRows(older, signal);
  });
  refreshRows(rows.slice(0, SHOWN_AT_FIRST), signal);
  const attributes = { class: "saved", hidden: rows.length === 0 };
  return html("section", attributes, heading, list, older.length > 0 && more);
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
  if (!seat) {
    const { state, moves } = await fetchGame(id, signal);
    return { state, moves };
  }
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
 * @param {SavedGame} game
 * @param {Kind} [kind]
 */
function titleOf({ kind: name, options, seat }, kind) {
  const person = seat?.against ? `against ${seat.against}` : "with a friend";
  return `${kind?.title ?? name} ${seat ? person : against(options)}`.trim();
}

/**
 * @param {SavedGame} game
 * @param {Kind[]} kinds
 * @param {HTMLElement} heading Gets the focus when the last row is deleted.
 */
function savedRow(game, kinds, heading) {
  const kind = kinds.find(({ kind }) => kind === game.kind);
  const title = titleOf(game, kind);
  // The start of the id distinguishes games that otherwise look the same.
  const tag = `#${game.id.slice(0, 4)}`;
  const link = html("a", { href: `#/${game.seat ? "matches" : "games"}/${game.id}` }, title);
  const summary = html("p", { class: "muted" }, summarise(game, kind));
  const element = html(
    "li",
    {},
    html("p", {}, link, " ", html("small", { class: "muted" }, tag)),
    summary,
    ...deleteControls(game, `${title} ${tag}`, () => {
      const neighbour = element.nextElementSibling ?? element.previousElementSibling;
      const hadFocus = element.contains(document.activeElement);
      element.remove();
      if (hadFocus) (neighbour?.querySelector("a") ?? heading).focus({ preventScroll: true });
    }),
  );
  /** @param {Partial<SavedGame>} changes */
  function update(changes) {
    updateSaved(game.id, changes);
    link.textContent = titleOf({ ...game, ...changes }, kind);
    summary.textContent = summarise({ ...game, ...changes }, kind);
  }
  return { game, element, update };
}

/**
 * @param {SavedGame} game
 * @param {Kind} [kind]
 */
function summarise({ state, missing, moves, options, seen, seat }, kind) {
  const changedOptions = (kind?.options ?? []).flatMap(({ name, default: defaultValue }) => {
    const value = options[name];
    const usual = name === "size" ? "10" : defaultValue;
    if (name === "computer" || value === undefined || value === usual) return [];
    return OPTION_WORDS[name]?.(value) ?? `${name} ${value}`;
  });
  const when = DATE_FORMAT.format(seen);
  const stateText = seat ? STATES[state] : `${STATES[state]}, ${countOf(moves, "move")}`;
  const progress = missing ? "Expired or deleted" : stateText;
  return [progress, changedOptions.join(", "), when].filter(Boolean).join(" · ");
}

/**
 * Builds a Delete button that asks for confirmation, and a line for its errors. A match also
 * belongs to the opponent, so its button says Forget and leaves the match on the server.
 * @param {SavedGame} game
 * @param {string} name
 * @param {() => void} onDeleted
 */
function deleteControls(game, name, onDeleted) {
  const verb = game.seat ? "Forget" : "Delete";
  const notice = html("p", { class: "notice error", role: "alert" });
  const ask = button(verb, () => showButtons(confirm, keep), { "aria-label": `${verb} ${name}` });
  const confirm = button(`${verb} for good`, remove, { class: "danger" });
  const keep = button("Keep", () => showButtons(ask));
  const toolbar = html("div", { class: "toolbar" }, ask);

  /**
   * @param {HTMLElement[]} buttons The last button appears where Delete was, so it must be safe to
   *   press by accident.
   */
  function showButtons(...buttons) {
    buttons.forEach((element) => setEnabled(element, true));
    toolbar.replaceChildren(...buttons);
    buttons.at(-1)?.focus();
    notice.textContent = "";
  }

  async function remove() {
    [confirm, keep].forEach((element) => setEnabled(element, false));
    const apiError = game.seat ? null : await deleteGame(game.id).catch(asApiError);
    // A 404 means that the game is already gone, which counts as success.
    if (apiError && apiError.status !== 404) {
      showButtons(ask);
      notice.textContent = asSentence(`Not deleted: ${apiError.message}`);
    } else {
      removeSaved(game);
      onDeleted();
    }
  }
  return [toolbar, notice];
}
