// The lobby. It lists this browser's games, and has a form to start each kind of game.

import { gameIcon } from "../common/art.js";
import { html } from "../common/dom.js";
import { nameField } from "../common/name-field.js";
import { savedList } from "./saved-list.js";
import { optionFields } from "../common/option-fields.js";
import { startGame, startMatch } from "../common/start.js";
import { tabStorageFor } from "../storage/json.js";
import { upgradeOptions } from "../storage/old-options.js";

/** @typedef {import("../requests/games.js").Kind} Kind */

/** @type {import("../requests/games.js").Option} */
const CLOCK = {
  name: "turn_seconds",
  help: "The time to place a fleet, and for each shot",
  default: "",
  choices: ["", "30", "60", "120", "300", "3600", "86400"],
};
/** The server's default is the course's rules, whose name means nothing to a player. */
const FIRST_RULE_SET = "classic";

const tabStorage = tabStorageFor("lobby");

/** @param {import("../common/start.js").PageContext} pageContext */
export function showLobby({ page, kinds, signal }) {
  const battleship = kinds.find(({ kind }) => kind === "battleship");
  const cards = html(
    "div",
    { class: "cards" },
    battleship ? friendCard(battleship, signal) : null,
    adviserCard(),
    ...kinds.map((kind) => card(kind, `Play ${kind.title}`, startGame, signal)),
  );
  page.className = "lobby";
  page.append(savedList(kinds, signal), html("h2", {}, "Choose a game"), cards);
}

function adviserCard() {
  const about =
    "Playing on a real board, or in another app? Mark the answers, and get the best shot.";
  const link = html("a", { class: "button primary", href: "#/advise" }, "Open the adviser");
  return html(
    "section",
    { class: "card" },
    gameIcon("hint"),
    html("h3", {}, "Adviser"),
    html("p", { class: "muted" }, about),
    link,
  );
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
  /** @type {Record<string, string>} */
  const remembered = { rules: FIRST_RULE_SET, ...upgradeOptions(tabStorage.get(kind) ?? {}) };
  const { element: fields, chosen } = optionFields(options, remembered);
  const notice = html("p", { class: "notice error", role: "alert" });
  const play = html("button", { class: "primary" }, action);
  const form = html(
    "form",
    { class: "card", "aria-label": title },
    gameIcon(kind),
    html("h3", {}, title),
    html("p", { class: "muted" }, about),
    fields,
    notice,
    play,
  );
  fields.addEventListener("input", () => tabStorage.set(kind, chosen()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start({ kind, options: chosen() }, play, signal, (text) => (notice.textContent = text));
  });
  return form;
}
