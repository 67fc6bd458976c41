// The adviser's dialogs: which craft it was, the rules, a fleet to hide, and the link.

import { extent } from "../battleship/scene.js";
import { drawCraft } from "../common/art.js";
import { button, html } from "../common/dom.js";
import { optionFields } from "../common/option-fields.js";
import { describeRefusal } from "../common/words.js";
import { linkBox } from "../match/share.js";
import { Grid } from "../play/grid.js";
import { fetchAdvice, fetchFleet } from "../requests/advice.js";
import { asApiError } from "../requests/connection.js";
import { read, write } from "../storage/json.js";
import { nameOf, RULE_OPTIONS } from "./position.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("../requests/advice.js").Fleet} Fleet */

const FLEET_KEY = "battleship.adviser.fleet";
const FLEET_VERSION = 1;
/** @type {import("../requests/games.js").Option} */
const LETTERS = {
  name: "letters",
  help: "Where your board has its letters",
  default: "columns",
  choices: ["columns", "rows"],
};

/**
 * Opens a dialog, and removes it when it closes.
 * @param {HTMLElement} page
 * @param {string} title
 * @param {(close: () => void, signal: AbortSignal) => HTMLElement[]} contents
 */
function openDialog(page, title, contents) {
  const dialog = html("dialog", { "aria-label": title }, html("h2", {}, title));
  const whileOpen = new AbortController();
  dialog.append(...contents(() => dialog.close(), whileOpen.signal));
  dialog.addEventListener("close", () => {
    whileOpen.abort();
    dialog.remove();
  });
  page.append(dialog);
  dialog.showModal();
}

/** @param {HTMLElement[]} buttons */
const toolbar = (...buttons) => html("div", { class: "toolbar" }, ...buttons);

/** @type {(page: HTMLElement, question: string, crafts: string[], onCraft: (craft: string) => void) => void} */
export function askForCraft(page, question, crafts, onCraft) {
  openDialog(page, question, (close) => {
    const choice = (/** @type {string} */ craft) =>
      button(craft, () => {
        close();
        onCraft(craft);
      });
    return [
      html("div", { class: "choices" }, ...crafts.map(choice), button("I don't know", close)),
    ];
  });
}

/**
 * @param {HTMLElement} page
 * @param {import("../requests/games.js").Option[]} offered
 * @param {Position["options"]} options
 * @param {(options: Position["options"]) => void} onChosen Called once the server accepts them.
 */
export function askForRules(page, offered, options, onChosen) {
  openDialog(page, "Rules", (close, signal) => {
    const ruleOptions = offered.filter(({ name }) => RULE_OPTIONS.includes(name));
    const fields = optionFields([...ruleOptions, LETTERS], options);
    const notice = html("p", { class: "notice error", role: "alert" });
    const buttons = toolbar(
      button("Cancel", close),
      html("button", { class: "primary" }, "Use these"),
    );
    const form = html("form", {}, fields.element, notice, buttons);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const chosen = fields.chosen();
      if (chosen.dims === "2") delete chosen.dims;
      const answer = await fetchAdvice(chosen, [], signal).catch(asApiError);
      if (answer instanceof Error) return notice.replaceChildren(describeRefusal(answer));
      close();
      onChosen(chosen);
    });
    return [form];
  });
}

/** @param {HTMLElement} page */
export function showLink(page) {
  openDialog(page, "Share this position", (close, signal) => [
    linkBox("Link", location.href, signal),
    toolbar(button("Close", close)),
  ]);
}

/**
 * The fleet stays the same until the user asks for another, since they may be playing from it.
 * @type {(page: HTMLElement, position: Position, rules: import("../battleship/scene.js").Rules) => void}
 */
export function showFleet(page, position, rules) {
  const { options } = position;
  const subject = JSON.stringify([rules, options.letters === "rows"]);
  openDialog(page, "Hide your fleet like this", (close, signal) => {
    const content = html("div", { class: "suggestion", "aria-live": "polite" });
    const draw = (/** @type {Fleet} */ fleet) =>
      content.replaceChildren(
        ...drawLayers(fleet, position, rules),
        html("ul", {}, ...fleet.lines.map((line) => html("li", {}, line))),
      );
    async function suggest() {
      const fleet = await fetchFleet(options, signal).catch(asApiError);
      if (fleet instanceof Error) return content.replaceChildren(describeRefusal(fleet));
      write("localStorage", FLEET_KEY, { version: FLEET_VERSION, subject, fleet });
      draw(fleet);
    }
    const kept = read("localStorage", FLEET_KEY);
    if (kept?.version === FLEET_VERSION && kept.subject === subject) draw(kept.fleet);
    else suggest();
    return [
      content,
      toolbar(
        button("Another", suggest),
        button("Done", close, { class: "primary", autofocus: true }),
      ),
    ];
  });
}

/** @type {(fleet: Fleet, position: Position, rules: import("../battleship/scene.js").Rules) => HTMLElement[]} */
function drawLayers({ crafts }, position, rules) {
  const [columns, rows, layerCount] = extent(rules);
  const layers = [...new Set(crafts.map(({ cells }) => cells[0][2]))].sort((a, b) => a - b);
  return layers.map((z) => {
    const own = crafts.filter(({ cells }) => cells[0][2] === z);
    const grid = new Grid(layerCount > 1 ? `Your fleet, layer ${z + 1}` : "Your fleet");
    grid.resize(columns, rows, position.options.letters === "rows");
    grid.describe(({ x, y }) => {
      const craft = own.find(({ cells }) => cells.some((at) => at[0] === x && at[1] === y));
      return ["unseen", `${nameOf(position, [x, y, z])}, ${craft?.kind ?? "water"}`];
    });
    grid.draw(own.map((craft) => drawCraft(craft)));
    const board = html("div", { class: "board" }, layerCount > 1 && `Layer ${z + 1}`, grid.element);
    board.style.setProperty("--ratio", String(columns / rows));
    return board;
  });
}
