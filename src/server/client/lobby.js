// The first page: this browser's games, and a card to start each kind.

import { emblem } from "./art.js";
import { html } from "./dom.js";
import { savedList } from "./saved-list.js";
import { startGame } from "./start.js";
import { memoryOf } from "./storage.js";
import { capitalised } from "./words.js";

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

const memory = memoryOf("lobby");

/** @param {import("./start.js").Visit} visit */
export function showLobby({ page, kinds, signal }) {
  const cards = html("div", { class: "cards" }, ...kinds.map((kind) => card(kind, signal)));
  page.className = "lobby";
  page.append(savedList(kinds, signal), html("h2", {}, "Choose a game"), cards);
}

/**
 * @param {import("./api.js").Kind} kind
 * @param {AbortSignal} signal
 */
function card({ kind, title, about, options }, signal) {
  /** @type {Record<string, string>} */
  const earlier = memory.get(kind) ?? {};
  const offered = options.filter((option) => !option.name.startsWith("no-"));
  const usual = offered.filter((option) => option.default !== null);
  const rare = offered.filter((option) => option.default === null);
  const fields = (/** @type {typeof options} */ some) =>
    html("div", { class: "fields" }, ...some.map((option) => field(option, earlier[option.name])));
  const hasHouseRules = rare.some(({ name }) => earlier[name]);
  const notice = html("p", { class: "notice error", role: "alert" });
  const play = html("button", { class: "primary" }, `Play ${title}`);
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
    startGame({ kind, options: chosen() }, play, signal, (text) => (notice.textContent = text));
  });
  return form;
}

/**
 * @param {import("./api.js").Option} option
 * @param {string} [earlier]
 */
function field({ name, help, choices, min, max, default: preset }, earlier) {
  const value = earlier ?? preset;
  const choice = (/** @type {string} */ word) =>
    html("option", { value: word, selected: word === value }, WORDS[word] ?? capitalised(word));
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
