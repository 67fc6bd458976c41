// Starting a game, and going back to one.

import { ApiError, createGame, deleteGame } from "./api.js";
import { emblem } from "./art.js";
import { button, capitalised, html } from "./dom.js";
import { forget, remember, savedGames } from "./saved.js";

/** @typedef {import("./api.js").Kind} Kind */

/** @type {Record<string, string>} Friendlier words for some options and their values. */
const WORDS = {
  computer: "Opponent",
  dims: "Board",
  mark: "You play",
  2: "2D",
  3: "3D",
  x: "X, first",
  o: "O, second",
  true: "Allowed",
  false: "Not allowed",
  hunt: "Hunt (easy)",
  density: "Density (strong)",
  expert: "Expert (strongest)",
  smart: "Smart (perfect)",
};
const STATES = {
  in_progress: "In progress",
  player_won: "Won",
  player_lost: "Lost",
  draw: "Drawn",
};

/**
 * @param {HTMLElement} page
 * @param {Kind[]} kinds
 */
export function showLobby(page, kinds) {
  document.title = "Battleship";
  const rows = savedGames().map((game) => savedRow(game, kinds));
  page.append(
    html("h1", {}, "Choose a game"),
    html("div", { class: "cards" }, ...kinds.map(card)),
    html(
      "section",
      { hidden: rows.length === 0 },
      html("h2", {}, "Your games"),
      html("ul", { class: "saved" }, ...rows),
    ),
  );
}

/**
 * Makes a game and opens it. A refusal is shown in `notice`.
 * @param {string} kind
 * @param {Record<string, string>} options
 * @param {HTMLElement} notice
 */
export async function startGame(kind, options, notice) {
  try {
    const game = await createGame(kind, options);
    remember(game);
    location.hash = `#/games/${game.id}`;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    notice.textContent = capitalised(error.message.replace(/`--size (\d+)`/, "size $1"));
  }
}

/** @param {Kind} kind */
function card(kind) {
  const offered = kind.options.filter((option) => !option.name.startsWith("no-"));
  const usual = offered.filter((option) => option.default !== null).map(field);
  const rare = offered.filter((option) => option.default === null).map(field);
  const notice = html("p", { class: "notice", role: "alert" });
  const play = html("button", { class: "primary" }, `Play ${kind.title}`);
  const form = html(
    "form",
    { class: "card", "aria-label": kind.title },
    emblem(kind.kind),
    html("h2", {}, kind.title),
    html("p", { class: "muted" }, kind.about),
    html("div", { class: "fields" }, ...usual),
    rare.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, "House rules"),
        html("div", { class: "fields" }, ...rare),
      ),
    notice,
    play,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const chosen = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    play.disabled = true;
    await startGame(
      kind.kind,
      Object.fromEntries(chosen.filter(([, value]) => value !== "")),
      notice,
    );
    play.disabled = false;
  });
  return form;
}

/** @param {import("./api.js").Option} option */
function field({ name, help, choices, min, max, default: value }) {
  const choice = (/** @type {string} */ word) =>
    html("option", { value: word, selected: word === value }, WORDS[word] ?? capitalised(word));
  const input = choices
    ? html(
        "select",
        { name },
        value === null && html("option", { value: "" }, "As the rules say"),
        ...choices.map(choice),
      )
    : html("input", {
        name,
        value,
        min,
        max,
        type: min === undefined ? "text" : "number",
        placeholder: min === undefined && help,
      });
  return html("label", { title: help }, WORDS[name] ?? capitalised(name), input);
}

/**
 * @param {import("./saved.js").Saved} game
 * @param {Kind[]} kinds
 */
function savedRow(game, kinds) {
  const title = kinds.find((kind) => kind.kind === game.kind)?.title ?? game.kind;
  const against = game.options.computer ? ` against ${game.options.computer}` : "";
  const when = new Date(game.seen).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => {
    if (game.state === "in_progress" && !confirm(`Delete this unfinished game of ${title}?`))
      return;
    // A game that the server no longer has is as good as deleted.
    await deleteGame(game.id).catch(() => null);
    forget(game.id);
    row.remove();
  };
  const row = html(
    "li",
    {},
    html("a", { href: `#/games/${game.id}` }, title + against),
    html("span", { class: "muted" }, `${STATES[game.state]} · ${when}`),
    button("Delete", remove, { "aria-label": `Delete ${title}${against}, ${when}` }),
  );
  return row;
}
