// "Your games" in the lobby: going back to a game, and deleting one.

import { deleteGame, fetchGame } from "./api.js";
import { asRefusal } from "./connection.js";
import { button, html, setEnabled } from "./dom.js";
import { forget, revise, savedGames } from "./saved.js";
import { against, capitalised, counted, sentence } from "./words.js";

/** @typedef {import("./api.js").Kind} Kind */
/** @typedef {import("./saved.js").Saved} Saved */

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
      const { state, moves } = await fetchGame(row.id, signal);
      row.update({ state, moves, missing: false });
    } catch (error) {
      if (asRefusal(error).status === 404) row.update({ missing: true });
    }
  }
}

/**
 * @param {Saved} game
 * @param {Kind[]} kinds
 * @param {HTMLElement} heading Takes the focus from the last row to go.
 */
function savedRow(game, kinds, heading) {
  const kind = kinds.find(({ kind }) => kind === game.kind);
  const title = `${kind?.title ?? game.kind} ${against(game.options)}`.trim();
  // The id's start tells apart games that are otherwise alike.
  const tag = `#${game.id.slice(0, 4)}`;
  const link = html("a", { href: `#/games/${game.id}` }, title);
  const summary = html("p", { class: "muted" }, summarise(game, kind));
  const element = html(
    "li",
    {},
    html("p", {}, link, " ", html("small", { class: "muted" }, tag)),
    summary,
    ...deleteControls(game.id, `${title} ${tag}`, () => {
      const neighbour = element.nextElementSibling ?? element.previousElementSibling;
      const hadFocus = element.contains(document.activeElement);
      element.remove();
      if (hadFocus) (neighbour?.querySelector("a") ?? heading).focus({ preventScroll: true });
    }),
  );
  /** @param {Partial<Saved>} news */
  function update(news) {
    revise(game.id, news);
    summary.textContent = summarise({ ...game, ...news }, kind);
  }
  return { id: game.id, element, update };
}

/**
 * @param {Saved} game
 * @param {Kind} [kind]
 */
function summarise({ state, missing, moves, options, seen }, kind) {
  const unusual = (kind?.options ?? []).flatMap(({ name, default: preset }) => {
    const value = options[name];
    if (name === "computer" || value === undefined || value === preset) return [];
    return OPTION_WORDS[name]?.(value) ?? `${name} ${value}`;
  });
  const when = WHEN.format(seen);
  const progress = missing ? "Expired or deleted" : `${STATES[state]}, ${counted(moves, "move")}`;
  return [progress, unusual.join(", "), when].filter(Boolean).join(" · ");
}

/**
 * A Delete button that asks first, and its place for messages.
 * @param {string} id
 * @param {string} name
 * @param {() => void} onDeleted
 */
function deleteControls(id, name, onDeleted) {
  const notice = html("p", { class: "notice error", role: "alert" });
  const ask = button("Delete", () => offer(confirm, keep), { "aria-label": `Delete ${name}` });
  const confirm = button("Delete for good", remove, { class: "danger" });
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
    const refusal = await deleteGame(id).catch(asRefusal);
    // A game that the server no longer has is as good as deleted.
    if (refusal && refusal.status !== 404) {
      offer(ask);
      notice.textContent = sentence(`Not deleted: ${refusal.message}`);
    } else {
      forget(id);
      onDeleted();
    }
  }
  return [toolbar, notice];
}
