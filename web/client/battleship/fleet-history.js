// Remembers each fleet that the player has had while placing, so that Undo can also undo Random.

import { pointLabel } from "./scene.js";

/**
 * The move that places a craft. It names the top left cell of the craft's bounding box.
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
export function fleetAsMove({ you, rules, seas }) {
  const crafts = you ? seas[you - 1].crafts : [];
  return ["clear", ...crafts.map((craft) => putMove(rules, craft))].join("; ");
}

export class FleetHistory {
  /** @type {string[]} The last entry is the current fleet. */
  #history;
  #tabStorage;

  /** @param {import("../storage/json.js").TabStorage} tabStorage */
  constructor(tabStorage) {
    this.#tabStorage = tabStorage;
    this.#history = tabStorage.get("drafts") ?? [];
  }

  /** @param {string} fleetMove The current fleet, from `fleetAsMove`. */
  record(fleetMove) {
    if (fleetMove === this.#history.at(-1)) return;
    if (fleetMove === this.previous) this.#history.splice(-2);
    this.#history.push(fleetMove);
    this.#tabStorage.set("drafts", this.#history);
  }

  /**
   * The fleet that Undo restores. If this tab knows no earlier fleet, Undo removes the last craft.
   */
  get previous() {
    return this.#history.at(-2) ?? this.#history.at(-1)?.split("; ").slice(0, -1).join("; ");
  }
}
