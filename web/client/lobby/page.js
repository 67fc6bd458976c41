// The lobby. It has a row for each thing to do, and lists this browser's games.

import { gameIcon } from "../common/art.js";
import { html } from "../common/dom.js";
import { IS_STATIC_SITE } from "../common/where.js";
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
  /** @type {HTMLElement[]} */
  const cards = kinds.flatMap((kind) => {
    const own = card(kind, ["Play", `Play ${kind.title}`], startGame, signal);
    if (kind.kind !== "battleship") return [own];
    return IS_STATIC_SITE ? [own, adviserCard()] : [own, friendCard(kind, signal), adviserCard()];
  });
  if (IS_STATIC_SITE) cards.push(html("p", { class: "muted" }, "Playing a friend needs a server."));
  page.className = "lobby home";
  page.append(
    html("section", { class: "cards" }, html("h2", {}, "Choose a game"), ...cards),
    savedList(kinds, tabStorage, signal),
  );
  scrollTo(0, tabStorage.get("scrolled") ?? 0);
  signal.addEventListener("abort", () => tabStorage.set("scrolled", scrollY));
}

function adviserCard() {
  const about = html("small", { class: "muted" }, "For a real board");
  const attributes = {
    class: "button primary",
    href: "#/advise",
    "aria-label": "Open the adviser",
  };
  const title = html("div", { class: "title" }, gameIcon("hint"), html("h3", {}, "Adviser"), about);
  return html("div", { class: "card" }, title, html("a", attributes, "Open"));
}

/**
 * @param {Kind} battleship
 * @param {AbortSignal} signal
 */
function friendCard(battleship, signal) {
  const about = "Battleship for two. Send a link: your friend needs no account.";
  const options = [...battleship.options.filter(({ name }) => name !== "computer"), CLOCK];
  const kind = { ...battleship, kind: "friend", title: "Play a friend", about, options };
  const name = nameField();
  /** @type {import("../common/start.js").Start} Someone with no name yet is first shown its field. */
  async function start(game, ...rest) {
    const details = name.closest("details");
    if (!details || details.open || game.options.name) return startMatch(game, ...rest);
    details.open = true;
    name.focus();
  }
  const form = card(kind, ["Invite", "Invite a friend"], start, signal);
  form.querySelector(".fields")?.prepend(name);
  return form;
}

/**
 * A row with a button that starts the game. The rest of the row opens the options.
 * @param {Kind} kind
 * @param {string[]} action The button's word, and its full name.
 * @param {import("../common/start.js").Start} start
 * @param {AbortSignal} signal
 */
function card({ kind, title, about, options }, [word, action], start, signal) {
  /** @type {Record<string, string>} */
  const remembered = { rules: FIRST_RULE_SET, ...upgradeOptions(tabStorage.get(kind) ?? {}) };
  const { element: fields, chosen, inWords } = optionFields(options, remembered);
  const choices = html("small", { class: "muted choices-made" }, inWords());
  const details = html(
    "details",
    { open: tabStorage.get(`${kind}.isOpen`) === true },
    html("summary", { class: "title" }, gameIcon(kind), html("h3", {}, title), choices),
    html("p", { class: "muted" }, about),
    fields,
  );
  const notice = html("p", { class: "notice error", role: "alert" });
  const play = html("button", { class: "primary", "aria-label": action }, word);
  const form = html("form", { class: "card", "aria-label": title }, details, notice, play);
  details.addEventListener("toggle", () => tabStorage.set(`${kind}.isOpen`, details.open));
  fields.addEventListener("input", () => {
    tabStorage.set(kind, chosen());
    choices.textContent = inWords();
  });
  // A browser cannot point at a wrong field that is out of sight.
  form.addEventListener("invalid", () => (details.open = true), { capture: true });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start({ kind, options: chosen() }, play, signal, (text) => (notice.textContent = text));
  });
  return form;
}
