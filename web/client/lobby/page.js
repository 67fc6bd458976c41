// The lobby. It lists this browser's games, and has a form to start each kind of game.

import { gameIcon } from "../common/art.js";
import { html } from "../common/dom.js";
import { nameField } from "../common/name-field.js";
import { savedList } from "./saved-list.js";
import { shapeEditor } from "./shape-editor.js";
import { startGame, startMatch } from "../common/start.js";
import { tabStorageFor } from "../storage/json.js";
import { upgradeOptions } from "../storage/old-options.js";
import { capitalise, duration } from "../common/words.js";

/** @typedef {import("../requests/games.js").Kind} Kind */

/** @type {import("../requests/games.js").Option} */
const CLOCK = {
  name: "turn_seconds",
  help: "The time to place a fleet, and for each shot",
  default: "",
  choices: ["", "30", "60", "120", "300", "3600", "86400"],
};
/** @type {Record<string, string>} Labels for some options and their values. */
const LABELS = {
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

/** @type {Record<string, string>} Labels for the values of the option `answers`. */
const ANSWERS = {
  hit: "Only hit or miss",
  sunk: "A sinking is told",
  named: "Every hit names its craft",
};
/** @type {Record<string, string>} */
const TURNS = {
  alternate: "Alternate",
  streak: "Streak: a hit shoots again",
  salvo: "Salvo: shots fired together",
  burst: "Burst: shots fired one by one",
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
  /** @type {Record<string, string>} */
  const remembered = { rules: FIRST_RULE_SET, ...upgradeOptions(tabStorage.get(kind) ?? {}) };
  const mainOptions = options.filter((option) => option.default !== null || option.name === "size");
  const houseRules = options.filter((option) => !mainOptions.includes(option));
  const ruleSets = options.find(({ name }) => name === "rules")?.rule_sets;
  const aboutRules = html("p", { class: "muted about-rules", "aria-live": "polite" });
  const fields = (/** @type {typeof options} */ some) =>
    html(
      "div",
      { class: "fields" },
      ...some.map((option) => field(option, remembered[option.name])),
    );
  const hasHouseRules = houseRules.some(({ name }) => remembered[name]);
  const notice = html("p", { class: "notice error", role: "alert" });
  const play = html("button", { class: "primary" }, action);
  const form = html(
    "form",
    { class: "card", "aria-label": title },
    gameIcon(kind),
    html("h3", {}, title),
    html("p", { class: "muted" }, about),
    fields(mainOptions),
    ruleSets ? aboutRules : null,
    houseRules.length > 0 &&
      html(
        "details",
        { open: hasHouseRules },
        html("summary", {}, "House rules"),
        fields(houseRules),
        ruleSets ? shapeEditor(addToFleet, fleet) : null,
      ),
    notice,
    play,
  );
  const chosen = () =>
    Object.fromEntries(
      [...new FormData(form)].flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
    );
  const ruleSet = () => ruleSets?.find(({ name }) => name === chosen().rules);

  /** @returns {string} The fleet in the form, or else that of the rule set. */
  function fleet() {
    return chosen().fleet ?? ruleSet()?.rules.fleet.join(",") ?? "";
  }

  /** @param {string} craft */
  function addToFleet(craft) {
    const input = form.elements.namedItem("fleet");
    if (input instanceof HTMLInputElement) input.value = `${fleet()},${craft}`;
    tabStorage.set(kind, chosen());
  }

  function describeRuleSet() {
    aboutRules.textContent = ruleSet()?.about ?? "";
    form.querySelector("[name=size]")?.setAttribute("placeholder", String(ruleSet()?.rules.size));
  }

  describeRuleSet();
  form.addEventListener("input", () => {
    tabStorage.set(kind, chosen());
    describeRuleSet();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start({ kind, options: chosen() }, play, signal, (text) => (notice.textContent = text));
  });
  return form;
}

/** @type {(option: string, value: string) => string} */
function choiceLabel(option, value) {
  if (option === CLOCK.name) return value ? duration(Number(value)) : "None";
  return ({ answers: ANSWERS, turns: TURNS }[option] ?? LABELS)[value] ?? capitalise(value);
}

/**
 * @param {import("../requests/games.js").Option} option
 * @param {string} [remembered]
 */
function field(
  { name, help, choices, min, max, default: defaultValue, rule_sets: ruleSets },
  remembered,
) {
  const value = remembered ?? defaultValue;
  const choice = (/** @type {string} */ word) =>
    html(
      "option",
      { value: word, selected: word === value },
      ruleSets?.find((set) => set.name === word)?.title ?? choiceLabel(name, word),
    );
  const input = choices
    ? html(
        "select",
        { name },
        defaultValue === null && html("option", { value: "" }, "As the rules say"),
        ...choices.map(choice),
      )
    : html("input", {
        name,
        value,
        min,
        max,
        type: min === undefined ? "text" : "number",
        placeholder: min === undefined && help,
        autocapitalize: "off",
        spellcheck: "false",
      });
  return html("label", { title: help }, LABELS[name] ?? capitalise(name), input);
}
