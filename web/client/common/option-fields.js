// The fields of a form in which the user chooses a game's options.

import { html } from "./dom.js";
import { shapeEditor } from "./shape-editor.js";
import { capitalise, duration } from "./words.js";

/** @typedef {import("../requests/games.js").Option} Option */

/** @type {Record<string, string>} Labels for some options and their values. */
const LABELS = {
  computer: "Opponent",
  dims: "Board",
  mark: "You play",
  letters: "Letters",
  columns: "Along the top",
  rows: "Down the side",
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
/**
 * `chosen` returns the fields that have a value. After each change, `element` fires `input`.
 * @param {Option[]} options
 * @param {Record<string, string>} values
 */
export function optionFields(options, values) {
  const mainOptions = options.filter((option) => option.default !== null || option.name === "size");
  const houseRules = options.filter((option) => !mainOptions.includes(option));
  const ruleSets = options.find(({ name }) => name === "rules")?.rule_sets;
  const aboutRules = html("p", { class: "muted about-rules", "aria-live": "polite" });
  const fields = (/** @type {Option[]} */ some) =>
    html("div", { class: "fields" }, ...some.map((option) => field(option, values[option.name])));
  const element = html(
    "div",
    { class: "options" },
    fields(mainOptions),
    ruleSets ? aboutRules : null,
    houseRules.length > 0 &&
      html(
        "details",
        { open: houseRules.some(({ name }) => values[name]) },
        html("summary", {}, "House rules"),
        fields(houseRules),
        ruleSets ? shapeEditor(addToFleet, fleet) : null,
      ),
  );
  const inputs = () => [
    ...element.querySelectorAll("input"),
    ...element.querySelectorAll("select"),
  ];
  /** @returns {Record<string, string>} */
  const chosen = () =>
    Object.fromEntries(
      inputs().flatMap(({ name, value }) => (name && value ? [[name, value]] : [])),
    );
  const ruleSet = () => ruleSets?.find(({ name }) => name === chosen().rules);

  /** @returns {string} The fleet in the form, or else that of the rule set. */
  function fleet() {
    return chosen().fleet ?? ruleSet()?.rules.fleet.join(",") ?? "";
  }

  /** @param {string} craft */
  function addToFleet(craft) {
    const input = inputs().find(({ name }) => name === "fleet");
    if (input) input.value = `${fleet()},${craft}`;
    element.dispatchEvent(new Event("input"));
  }

  function describeRuleSet() {
    aboutRules.textContent = ruleSet()?.about ?? "";
    element
      .querySelector("[name=size]")
      ?.setAttribute("placeholder", String(ruleSet()?.rules.size));
  }

  /** The main choices, such as `Hunt (easy) · Classic`. */
  function inWords() {
    const { dims, size, ...rest } = chosen();
    const lists = [...element.querySelectorAll("select")].filter(
      ({ name }) => rest[name] && mainOptions.some((own) => own.name === name),
    );
    const hasHouseRules = houseRules.some(({ name }) => rest[name]);
    const others = [size && `size ${size}`, dims === "3" && "3D", hasHouseRules && "house rules"];
    return (
      [...lists.map((list) => list.selectedOptions[0].text), ...others]
        .filter(Boolean)
        .join(" · ") || "Options"
    );
  }

  describeRuleSet();
  element.addEventListener("input", describeRuleSet);
  return { element, chosen, inWords };
}

/** @type {(option: string, value: string) => string} */
function choiceLabel(option, value) {
  if (option === "turn_seconds") return value ? duration(Number(value)) : "None";
  return ({ answers: ANSWERS, turns: TURNS }[option] ?? LABELS)[value] ?? capitalise(value);
}

/**
 * @param {Option} option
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
