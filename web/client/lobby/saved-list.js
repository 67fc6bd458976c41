// "Your games" in the lobby: going back to a game, and deleting one.

import { deleteGame, fetchGame } from "../requests/games.js";
import { asRefusal } from "../requests/connection.js";
import { button, html, setEnabled } from "../common/dom.js";
import { fetchMatch } from "../requests/matches.js";
import { forget, opponentName, revise, savedGames } from "../storage/saved-games.js";
import { opponent } from "../battleship/scene.js";
import { stateFor } from "../common/match-status.js";
import { against, capitalised, counted, sentence } from "../common/words.js";

/** @typedef {import("../requests/games.js").Kind} Kind */
/** @typedef {import("../storage/saved-games.js").Saved} Saved */

/** More would push the new games off a phone's first screen. */
const SHOWN_AT_FIRST = 4;
const WHEN = new Intl.DateTimeFormat([], {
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
  rules: (value) => `${capitalised(value)} rules`,
  size: (value) => `side ${value}`,
  dims: (value) => `${value}D`,
  turns: (value) => `${value} turns`,
  touching: (value) => (value === "true" ? "touching" : "no touching"),
  fleet: (value) => counted(value.split(",").length, "craft"),
  mark: (value) => `as ${value.toUpperCase()}`,
  steps: (value) => counted(Number(value), "step"),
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
  const more = button(`Show ${counted(older.length, "older game")}`, () => {
    list.append(...older.map((row) => row.element));
    more.remove();
    older[0].element.querySelector("a")?.focus();
    checkAll(older, signal);
  });
  checkAll(rows.slice(0, SHOWN_AT_FIRST), signal);
  const attributes = { class: "saved", hidden: rows.length === 0 };
  return html("section", attributes, heading, list, older.length > 0 && more);
}

/**
 * Asks the server how each game stands, since it may have expired or gone on elsewhere.
 * One at a time, to leave the browser's connections free for Play.
 * @param {ReturnType<typeof savedRow>[]} rows
 * @param {AbortSignal} signal
 */
async function checkAll(rows, signal) {
  for (const row of rows) {
    try {
      row.update({ ...(await fetchNews(row.game, signal)), missing: false });
    } catch (error) {
      if (asRefusal(error).status === 404) row.update({ missing: true });
    }
  }
}

/**
 * @param {Saved} game
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<Saved>>}
 */
async function fetchNews({ id, seat }, signal) {
  if (!seat) {
    const { state, moves } = await fetchGame(id, signal);
    return { state, moves };
  }
  // As a spectator, or the opponent would be told that this player is back.
  let [match, you] = [await fetchMatch({ id }, signal), seat.you];
  while (match.rematch)
    [match, you] = [await fetchMatch({ id: match.rematch }, signal), opponent(you)];
  return { state: stateFor(match, you), seat: { ...seat, against: opponentName(match, you) } };
}

/**
 * @param {Saved} game
 * @param {Kind} [kind]
 */
function titleOf({ kind: name, options, seat }, kind) {
  const person = seat?.against ? `against ${seat.against}` : "with a friend";
  return `${kind?.title ?? name} ${seat ? person : against(options)}`.trim();
}

/**
 * @param {Saved} game
 * @param {Kind[]} kinds
 * @param {HTMLElement} heading Takes the focus from the last row to go.
 */
function savedRow(game, kinds, heading) {
  const kind = kinds.find(({ kind }) => kind === game.kind);
  const title = titleOf(game, kind);
  // The id's start tells apart games that are otherwise alike.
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
  /** @param {Partial<Saved>} news */
  function update(news) {
    revise(game.id, news);
    link.textContent = titleOf({ ...game, ...news }, kind);
    summary.textContent = summarise({ ...game, ...news }, kind);
  }
  return { game, element, update };
}

/**
 * @param {Saved} game
 * @param {Kind} [kind]
 */
function summarise({ state, missing, moves, options, seen, seat }, kind) {
  const unusual = (kind?.options ?? []).flatMap(({ name, default: preset }) => {
    const value = options[name];
    if (name === "computer" || value === undefined || value === preset) return [];
    return OPTION_WORDS[name]?.(value) ?? `${name} ${value}`;
  });
  const when = WHEN.format(seen);
  const standing = seat ? STATES[state] : `${STATES[state]}, ${counted(moves, "move")}`;
  const progress = missing ? "Expired or deleted" : standing;
  return [progress, unusual.join(", "), when].filter(Boolean).join(" · ");
}

/**
 * A Delete button that asks first, and its place for messages. A match is the opponent's too, so
 * it is only forgotten.
 * @param {Saved} game
 * @param {string} name
 * @param {() => void} onDeleted
 */
function deleteControls(game, name, onDeleted) {
  const verb = game.seat ? "Forget" : "Delete";
  const notice = html("p", { class: "notice error", role: "alert" });
  const ask = button(verb, () => offer(confirm, keep), { "aria-label": `${verb} ${name}` });
  const confirm = button(`${verb} for good`, remove, { class: "danger" });
  const keep = button("Keep", () => offer(ask));
  const toolbar = html("div", { class: "toolbar" }, ask);

  /** @param {HTMLElement[]} buttons The last is harmless, and lies where Delete was. */
  function offer(...buttons) {
    buttons.forEach((element) => setEnabled(element, true));
    toolbar.replaceChildren(...buttons);
    buttons.at(-1)?.focus();
    notice.textContent = "";
  }

  async function remove() {
    [confirm, keep].forEach((element) => setEnabled(element, false));
    const refusal = game.seat ? null : await deleteGame(game.id).catch(asRefusal);
    // A game that the server no longer has is as good as deleted.
    if (refusal && refusal.status !== 404) {
      offer(ask);
      notice.textContent = sentence(`Not deleted: ${refusal.message}`);
    } else {
      forget(game);
      onDeleted();
    }
  }
  return [toolbar, notice];
}
