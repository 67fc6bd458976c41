// The adviser. The user marks the answers from a game that is played elsewhere, and gets the next shot.

import { button, html, setEnabled, setTitle } from "../common/dom.js";
import { linkButton, showErrorPage } from "../common/error-page.js";
import { keyOf, onKeys } from "../common/input.js";
import { asSentence, countOf, describeRefusal, listCrafts } from "../common/words.js";
import { fetchAdvice } from "../requests/advice.js";
import { asApiError } from "../requests/connection.js";
import { adviserBoard } from "./board.js";
import { askForCraft, askForRules, showFleet, showLink } from "./dialogs.js";
import { History } from "./history.js";
import { cellOf, nameOf, parsePosition, withMark, withOptions, withoutMark } from "./position.js";
import { RulePicker } from "./rule-picker.js";

/** @typedef {import("../requests/advice.js").Advice} Advice */
/** @typedef {import("../requests/advice.js").Impossible} Impossible */
/** @typedef {import("./position.js").Position} Position */

const MAX_SHOTS = 32;

/**
 * @param {import("../common/start.js").PageContext} pageContext
 * @param {string} [query] The position in the address, if it has one.
 */
export function showAdviser({ page, kinds, signal }, query) {
  const offered = kinds.find(({ kind }) => kind === "battleship")?.options ?? [];
  const history = new History(query ? parsePosition(query) : null);
  /** @type {Advice | Impossible | undefined} The latest answer under the present rules. */
  let answer;
  /** Whether `answer` is for the present position. */
  let isFresh = false;
  /** @type {string | undefined} The cell that the user has selected instead of the advised one. */
  let picked;
  let asking = new AbortController();
  let askedRules = "";

  const advice = () => (isFresh && answer && "shots" in answer ? answer : undefined);
  const fault = () => (isFresh && answer && "cause" in answer ? answer : undefined);

  /** The cells whose answers are due. The rest of a salvo stays due whatever the first answers are. */
  function due() {
    const advised = advice()?.shots.map((point) => nameOf(history.now, point)) ?? [];
    const { restOfSalvo = [] } = history.now;
    const isOver = isFresh && advised.length === 0;
    return restOfSalvo.length > 0 && !isOver ? restOfSalvo : advised;
  }

  /** @returns {string | undefined} */
  function selected() {
    const wrong = fault()?.cell;
    return picked ?? (wrong ? nameOf(history.now, wrong) : due()[0]);
  }

  /** @param {string} [justMarked] The user is asked for this cell's craft, if that is in doubt. */
  async function refresh(justMarked) {
    const { options, marks } = history.now;
    if (askedRules !== JSON.stringify(options)) answer = undefined;
    askedRules = JSON.stringify(options);
    isFresh = false;
    picked = undefined;
    asking.abort();
    asking = new AbortController();
    // A link is not kept until the server has read it.
    if (page.dataset.marks) history.save();
    show();
    const fields = { ...options, shots: String(rulePicker.salvoSize(history.now) ?? 1) };
    const reply = await fetchAdvice(fields, marks, AbortSignal.any([signal, asking.signal])).catch(
      asApiError,
    );
    if (reply instanceof Error && !reply.body.impossible) return showRefusal(page, reply);
    answer = /** @type {Advice | Impossible} */ (
      reply instanceof Error ? reply.body.impossible : reply
    );
    isFresh = true;
    // The server may have moved a sinking after its hits.
    history.now = { ...history.now, marks: answer.position };
    history.save();
    page.dataset.marks = String(marks.length);
    show();
    if (justMarked && !picked) askAbout(justMarked);
  }

  /** @param {string} cell */
  function askAbout(cell) {
    const doubt = advice()?.doubts.find((own) => nameOf(history.now, own.cell) === cell);
    if (!doubt) return;
    const word = history.now.marks.includes(`${cell} sunk`) ? "sunk" : "hit";
    const question = `Which craft ${word === "sunk" ? "sank" : "was hit"} at ${cell}?`;
    askForCraft(page, question, doubt.crafts, (craft) => {
      history.now = withMark(history.now, cell, `${word} ${craft}`);
      refresh();
    });
  }

  /** @type {(position: Position, justMarked?: string) => void} */
  function change(position, justMarked) {
    history.change(position);
    refresh(justMarked);
  }

  /** @param {string} word */
  function mark(word) {
    const cell = selected();
    if (!cell) return;
    const rest = due().includes(cell) ? due() : (history.now.restOfSalvo ?? []);
    const restOfSalvo = rest.filter((other) => other !== cell);
    change({ ...withMark(history.now, cell, word), restOfSalvo }, cell);
  }

  /** @param {number} by */
  function resizeSalvo(by) {
    const shots = Math.max(1, Math.min((rulePicker.salvoSize(history.now) ?? 1) + by, MAX_SHOTS));
    history.now = { ...history.now, shots, restOfSalvo: [] };
    refresh();
  }

  /** @param {"undo" | "redo"} way */
  function travel(way) {
    history[way]();
    refresh();
  }

  const setOptions = (/** @type {Position["options"]} */ options) =>
    change(withOptions(history.now, options));
  const rulePicker = new RulePicker(offered, setOptions, () =>
    askForRules(page, offered, history.now.options, setOptions),
  );
  const board = adviserBoard((cell) => {
    picked = cell;
    show();
  });
  const heading = html("h2");
  const reason = html("p");
  const facts = html("p", { class: "muted" });
  const repeats = (/** @type {string} */ name) => ({ "aria-label": name, "data-repeats": true });
  const salvoSize = html("span");
  const stepper = html(
    "div",
    { class: "toolbar" },
    button("−", () => resizeSalvo(-1), repeats("Fewer shots")),
    salvoSize,
    button("+", () => resizeSalvo(1), repeats("More shots")),
  );
  const buttons = {
    new: button("New", () => change({ options: history.now.options, marks: [] })),
    fleet: button("Fleet", () => answer && showFleet(page, history.now, answer.rules), {
      title: "Where to hide your own fleet",
    }),
    share: button("Share", () => showLink(page)),
    takeBack: button("", () => change(withoutMark(history.now, selected() ?? ""))),
    undo: button("↶", () => travel("undo"), repeats("Undo")),
    miss: button("Miss", () => mark("miss")),
    hit: button("Hit", () => mark("hit")),
    sunk: button("Sunk", () => mark("sunk")),
    redo: button("↷", () => travel("redo"), repeats("Redo")),
  };

  function show() {
    const position = history.now;
    const cell = selected();
    const isMarked = position.marks.some((own) => cellOf(own) === cell);
    const size = rulePicker.salvoSize(position);
    const [title, detail] = message(position, advice(), fault(), due(), picked);
    rulePicker.show(position.options);
    page.ariaBusy = String(!isFresh);
    board.element.classList.toggle("invisible", !answer);
    if (answer) board.show({ position, answer, advised: due(), selected: cell });
    heading.textContent = title;
    heading.className = fault() ? "error" : "";
    reason.textContent = detail;
    facts.textContent = describeFacts(advice());
    stepper.hidden = !size || isMarked;
    salvoSize.textContent = countOf(size ?? 1, "shot");
    buttons.takeBack.hidden = !isMarked;
    buttons.takeBack.textContent = `Take back ${cell}`;
    buttons.sunk.hidden = answer?.rules.answers === "hit";
    [buttons.miss, buttons.hit, buttons.sunk].forEach((own) => setEnabled(own, Boolean(cell)));
    setEnabled(buttons.new, position.marks.length > 0);
    setEnabled(buttons.undo, history.canUndo);
    setEnabled(buttons.redo, history.canRedo);
  }

  /** @type {Record<string, HTMLElement>} */
  const shortcuts = {
    m: buttons.miss,
    h: buttons.hit,
    x: buttons.hit,
    s: buttons.sunk,
    u: buttons.undo,
    r: buttons.redo,
    Backspace: buttons.takeBack,
  };
  onKeys(signal, (event) => {
    if (page.querySelector("dialog") || event.target === rulePicker.element) return;
    const control = shortcuts[keyOf(event)];
    if (!control) board.handleKey(event);
    else if (!control.hidden && !event.repeat) control.click();
  });

  setTitle("Battleship", "adviser");
  page.className = "adviser";
  page.append(
    html(
      "div",
      { class: "toolbar settings" },
      rulePicker.element,
      buttons.new,
      buttons.fleet,
      buttons.share,
    ),
    board.element,
    html(
      "div",
      { class: "advice" },
      html(
        "section",
        { class: "scrolls", tabindex: 0, "aria-label": "Advice" },
        html("div", { role: "status" }, heading, " ", reason),
        facts,
      ),
      stepper,
      buttons.takeBack,
    ),
    html(
      "div",
      { class: "toolbar answers" },
      buttons.undo,
      buttons.miss,
      buttons.hit,
      buttons.sunk,
      buttons.redo,
    ),
  );
  refresh();
}

/**
 * Returns a heading and a sentence.
 * @param {Position} position
 * @param {Advice | undefined} advice
 * @param {Impossible | undefined} fault
 * @param {string[]} due
 * @param {string | undefined} picked
 */
function message({ restOfSalvo = [] }, advice, fault, due, picked) {
  if (fault) {
    const cause = asSentence(fault.cause.replace(/`(.*?)`/, "“$1”"));
    return ["That cannot be", `${cause} Change it, or take it back.`];
  }
  if (picked && !due.includes(picked)) return [`What happened at ${picked}?`, ""];
  if (due.length === 0) return advice ? ["You have won!", advice.reason] : ["Thinking…", ""];
  if (restOfSalvo.length > 0) return [`Mark ${due.join(" ")}`, "That is the rest of your salvo."];
  return [`Fire at ${due.join(" ")}`, advice?.reason ?? ""];
}

/** @param {Advice} [advice] */
function describeFacts(advice) {
  if (!advice || advice.shots.length === 0) return "";
  const { afloat, afloat_is_certain: isCertain, exact, error } = advice;
  const points = (Math.ceil(1000 * error) / 10).toFixed(1);
  const odds = exact ? "" : error < 1 ? ` Odds ±${points}.` : " The odds are rough.";
  return `${isCertain ? "Afloat" : "Probably afloat"}: ${listCrafts(afloat)}.${odds}`;
}

/** @type {(page: HTMLElement, refusal: Error) => void} */
function showRefusal(page, refusal) {
  const back = linkButton("Open the adviser", "#/advise?rules=classic");
  showErrorPage(page, "This position cannot be opened.", describeRefusal(refusal), [back]);
}
