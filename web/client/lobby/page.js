// The first page: this browser's games, and a card to start each kind.

import { emblem } from "../common/art.js";
import { html } from "../common/dom.js";
import { nameField } from "../common/name-field.js";
import { savedList } from "./saved-list.js";
import { startGame, startMatch } from "../common/start.js";
import { memoryOf } from "../storage/json.js";
import { upgradeOptions } from "../storage/old-options.js";
import { capitalised, duration } from "../common/words.js";

/** @typedef {import("../requests/games.js").Kind} Kind */

/** @type {import("../requests/games.js").Option} */
const CLOCK = {
  name: "turn_seconds",
  help: "The time to place a fleet, and for each shot",
  default: "",
  choices: ["", "30", "60", "120", "300", "3600", "86400"],
};
/** @type {Record<string, string>} Friendlier words for some options and their values. */
const WORDS = {
  computer: "Opponent",
  dims: "Board",
  mark: "You play",
  turn_seconds: "Clock, each move",
  2: "2D",
  3: "3D",
  x: "X, first",
  o: "O, second",
  true: "Allowed",
  false: "Not allowed",
  hunt: "Hunt (easy)",
  density: "Density (strong)",
  expert: "Expert (very strong)",
  admiral: "Admiral (learns habits)",
  smart: "Smart (perfect)",
};

const memory = memoryOf("lobby");

/** @param {import("../common/start.js").Visit} visit */
export function showLobby({ page, kinds, signal }) {
  const battleship = kinds.find(({ kind }) => kind === "battleship");
  const cards = html(
    "div",
    { class: "cards" },
    battleship ? friendCard(battleship, signal) : null,
    ...kinds.map((kind) => card(kind, `Play ${kind.title}`, startGame, signal)),
  );
  page.className = "lobby";
  page.append(savedList(kinds, signal), html("h2", {}, "Choose a game"), cards);
}

/**
 * @param {Kind} battleship
 * @param {AbortSignal} signal
 */
function friendCard(battleship, signal) {
  const about = "Battleship for two. Send a link: your friend needs no account.";
  const options = [...battleship.options.filter(({ name }) => name !== "computer"), CLOCK];
  const kind = { ...battleship, kind: "friend", title: "Play a friend", about, options };
  const form = card(kind, "Invite a friend", startMatch, signal);
  form.classList.add("friend");
  form.querySelector(".fields")?.prepend(nameField());
  return form;
}

/**
 * @param {Kind} kind
 * @param {string} action
 * @param {import("../common/start.js").Start} start
 * @param {AbortSignal} signal
 */
function card({ kind, title, about, options }, action, start, signal) {
  const earlier = upgradeOptions(memory.get(kind) ?? {});
  const usual = options.filter((option) => option.default !== null);
  const rare = options.filter((option) => option.default === null);
  const fields = (/** @type {typeof options} */ some) =>
    html("div", { class: "fields" }, ...some.map((option) => field(option, earlier[option.name])));
  const hasHouseRules = rare.some(({ name }) => earlier[name]);
  const notice = html("p", { class: "notice error", role: "alert" });
  const play = html("button", { class: "primary" }, action);
  const form = html(
    "form",
    { class: "card", "aria-label": title },
    emblem(kind),
    html("h3", {}, title),
    html("p", { class: "muted" }, about),
    fields(usual),
    rare.length > 0 &&
      html("details", { open: hasHouseRules }, html("summary", {}, "House rules"), fields(rare)),
    notice,
    play,
  );
  const chosen = () =>
    Object.fromEntries(
      [...new FormData(form)].flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
    );
  form.addEventListener("input", () => memory.set(kind, chosen()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start({ kind, options: chosen() }, play, signal, (text) => (notice.textContent = text));
  });
  return form;
}

/** @type {(option: string, value: string) => string} */
function wordFor(option, value) {
  if (option === CLOCK.name) return value ? duration(Number(value)) : "None";
  return WORDS[value] ?? capitalised(value);
}

/**
 * @param {import("../requests/games.js").Option} option
 * @param {string} [earlier]
 */
function field({ name, help, choices, min, max, default: preset }, earlier) {
  const value = earlier ?? preset;
  const choice = (/** @type {string} */ word) =>
    html("option", { value: word, selected: word === value }, wordFor(name, word));
  const input = choices
    ? html(
        "select",
        { name },
        preset === null && html("option", { value: "" }, "As the rules say"),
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
