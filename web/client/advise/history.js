// The adviser's positions, with undo and redo. They are kept in the browser's storage.

import { read, write } from "../storage/json.js";
import { addressOf } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

const STORAGE_KEY = "battleship.adviser";
const VERSION = 1;
/** After this many steps back, Undo still takes back one mark after another. */
const MAX_STEPS_KEPT = 100;

export class History {
  /** @type {Position[]} */
  #past = [];
  /** @type {Position[]} */
  #undone = [];
  /** @type {Position} */
  now = { options: { rules: "classic" }, marks: [] };

  /** @param {Position | null} linked If it is new, Undo leads back to the position that was kept. */
  constructor(linked) {
    const kept = read("localStorage", STORAGE_KEY);
    const isKept = kept?.version === VERSION;
    if (isKept) ({ past: this.#past, now: this.now, undone: this.#undone } = kept);
    if (!linked || addressOf(linked) === addressOf(this.now)) return;
    if (isKept) this.#past.push(this.now);
    this.#undone = [];
    this.now = linked;
  }

  get canUndo() {
    return this.#past.length > 0 || this.now.marks.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {Position} position */
  change(position) {
    if (JSON.stringify(position) === JSON.stringify(this.now)) return;
    this.#past.push(this.now);
    this.#undone = [];
    this.now = position;
  }

  undo() {
    if (!this.canUndo) return;
    const { options, marks, shots } = this.now;
    this.#undone.push(this.now);
    this.now = this.#past.pop() ?? { options, shots, marks: marks.slice(0, -1) };
  }

  redo() {
    const later = this.#undone.pop();
    if (!later) return;
    this.#past.push(this.now);
    this.now = later;
  }

  /** The address has the position too, so a reload loses nothing even if storage is off. */
  save() {
    const [past, undone] = [this.#past, this.#undone].map((steps) => steps.slice(-MAX_STEPS_KEPT));
    write("localStorage", STORAGE_KEY, { version: VERSION, past, now: this.now, undone });
    history.replaceState(null, "", addressOf(this.now));
  }
}
