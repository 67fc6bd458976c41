// The adviser's list of games. Its last entry opens a form for any other rules.

import { html } from "../common/dom.js";
import { RULE_OPTIONS } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

const HOUSE_RULES = "house";
const CHANGE = "change";
/** The boxed game has its letters down the side. */
const LETTERS_ON_ROWS = "hasbro";

export class RulePicker {
  #ruleSets;
  #houseRules = html("option", { value: HOUSE_RULES, disabled: true }, "House rules");
  #shown = "";

  /**
   * @param {import("../requests/games.js").Option[]} offered
   * @param {(options: Position["options"]) => void} onRuleSet
   * @param {() => void} onOther
   */
  constructor(offered, onRuleSet, onOther) {
    this.#ruleSets = offered.find(({ name }) => name === "rules")?.rule_sets ?? [];
    this.element = html(
      "select",
      { "aria-label": "Game" },
      ...this.#ruleSets.map(({ name, title }) => html("option", { value: name }, title)),
      this.#houseRules,
      html("option", { value: CHANGE }, "Other rules…"),
    );
    this.element.addEventListener("change", () => {
      const rules = this.element.value;
      this.element.value = this.#shown;
      if (rules === CHANGE) onOther();
      else onRuleSet(rules === LETTERS_ON_ROWS ? { rules, letters: "rows" } : { rules });
    });
  }

  /** @param {Position["options"]} options */
  show(options) {
    /** @type {Record<string, unknown>} */
    const usual = { ...this.#rulesOf(options), rules: options.rules };
    const isUsual = (/** @type {string} */ name) =>
      !options[name] || options[name] === String(usual[name]);
    this.#houseRules.hidden = RULE_OPTIONS.every(isUsual);
    this.element.value = this.#shown = this.#houseRules.hidden ? options.rules : HOUSE_RULES;
  }

  /**
   * @param {Position} position
   * @returns {number | undefined} The number of shots to advise, if the game has salvos.
   */
  salvoSize({ options, shots }) {
    const rules = this.#rulesOf(options);
    if ((options.turns ?? rules?.turns) !== "salvo") return undefined;
    return shots ?? (options.fleet?.split(",") ?? rules?.fleet)?.length;
  }

  /** @param {Position["options"]} options */
  #rulesOf(options) {
    return this.#ruleSets.find(({ name }) => name === options.rules)?.rules;
  }
}
