// The fleets that a person has had while placing, so that Undo can take back a Random too.

import { pointLabel } from "./scene.js";

/**
 * The move that places a craft. It names the top left of the craft's own extent.
 * @param {import("./scene.js").Rules} rules
 * @param {import("./scene.js").Craft} craft
 */
export function putMove(rules, { kind, orientation, cells }) {
  const corner = [0, 1, 2].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return `put ${kind} ${orientation} ${pointLabel(rules, corner)}`;
}

/**
 * The move that would bring back the viewer's fleet as it is in this scene.
 * @param {import("./scene.js").Scene} scene
 */
export function draftOf({ you, rules, seas }) {
  const crafts = you ? seas[you - 1].crafts : [];
  return ["clear", ...crafts.map((craft) => putMove(rules, craft))].join("; ");
}

export class Drafts {
  /** @type {string[]} The last is the present one. */
  #history;
  #memory;

  /** @param {import("../storage/json.js").Memory} memory */
  constructor(memory) {
    this.#memory = memory;
    this.#history = memory.get("drafts") ?? [];
  }

  /** @param {string} draft How the fleet now stands. */
  note(draft) {
    if (draft === this.#history.at(-1)) return;
    if (draft === this.previous) this.#history.splice(-2);
    this.#history.push(draft);
    this.#memory.set("drafts", this.#history);
  }

  /** What Undo brings back. For a fleet that was begun elsewhere, that is all but its last craft. */
  get previous() {
    return this.#history.at(-2) ?? this.#history.at(-1)?.split("; ").slice(0, -1).join("; ");
  }
}
