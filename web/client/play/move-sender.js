// Sending a person's moves. A move belongs to the position in which it was made, so input that
// comes while one is unanswered is dropped, never saved for a position that nobody has seen.

import { asRefusal, isLinkDown } from "../requests/connection.js";
import { sentence } from "../common/words.js";

/**
 * @template Position
 * @typedef {object} Move
 * @property {string} text
 * @property {(later: Position) => boolean} [isIn] Whether a later position shows that it was played.
 * @property {number} [turnLength] How many moves the turn still allows, whatever comes of each.
 *   That many may be made without waiting.
 */

/**
 * The way to one game on the server.
 * @template Position
 * @typedef {object} Channel
 * @property {(position: Position, move: string) => Promise<Position>} send Refuses with 409 if the position is stale.
 * @property {() => Promise<Position>} fetch
 * @property {(position: Position) => number} version Grows with each change.
 * @property {(position: Position) => number} moves Counts the person's own.
 * @property {(position: Position) => boolean} isOver
 */

/**
 * @template Position
 * @typedef {object} Display
 * @property {(position: Position, pending: string[]) => void} show
 * @property {(text: string, tone?: "error") => void} say
 * @property {(refusal: import("../requests/connection.js").ApiError) => void} lose The server has no such game.
 */

/** @template Position */
export class Mover {
  /** @type {Move<Position>[]} The first is on its way, and any others are of the same turn. */
  #pending = [];
  #position;
  /** The newest that has come unasked. */
  #pushed;
  #channel;
  #display;

  /**
   * @param {Position} position
   * @param {Channel<Position>} channel
   * @param {Display<Position>} display
   */
  constructor(position, channel, display) {
    this.#position = this.#pushed = position;
    this.#channel = channel;
    this.#display = display;
  }

  /**
   * @param {Move<Position>} move
   * @returns {boolean} Whether it was taken.
   */
  play(move) {
    const ahead = this.#pending.length;
    const isRepeat = this.#pending.some(({ text }) => text === move.text);
    if (ahead > 0 && (isRepeat || isLinkDown() || ahead >= (move.turnLength ?? 1))) return false;
    this.#pending.push(move);
    this.#display.say("");
    this.#show();
    if (ahead === 0) this.#sendPending();
    return true;
  }

  /**
   * Takes a position that came unasked. It may already hold a move that is still unanswered, which
   * would then count twice against the turn, so only the end is shown before that answer.
   * @param {Position} latest
   */
  accept(latest) {
    if (this.#isNewer(latest, this.#pushed)) this.#pushed = latest;
    const isTimely = this.#pending.length === 0 || this.#channel.isOver(latest);
    if (isTimely && this.#advance(latest)) this.#show();
  }

  /** Catches up with what has happened elsewhere. */
  async refresh() {
    try {
      if (this.#advance(await this.#channel.fetch())) this.#show();
    } catch (error) {
      this.#report(error, "The game could not be brought up to date");
    }
  }

  async #sendPending() {
    // Each move follows the answer to the last, even if a refresh has brought news meanwhile.
    let position = this.#position;
    while (this.#pending.length > 0) {
      const [move] = this.#pending;
      try {
        position = await this.#channel.send(position, move.text);
        this.#advance(position);
      } catch (error) {
        position = await this.#recover(position, move, error);
      }
      this.#pending.shift();
      this.#advance(this.#pushed);
      this.#show();
    }
  }

  /**
   * Finds out and says what became of a refused move.
   * @param {Position} position
   * @param {Move<Position>} move
   * @param {unknown} error
   * @returns {Promise<Position>} The position from which to go on.
   */
  async #recover(position, move, error) {
    const { status, message } = asRefusal(error);
    if (status === 422) {
      this.#display.say(sentence(message), "error");
      return position;
    } else if (status === 409) {
      // A try whose answer was lost may have got through.
      await this.refresh();
      const steps = this.#channel.moves(this.#position) - this.#channel.moves(position);
      if (!move.isIn) this.#display.say("The game has moved on. This is how it stands.");
      else if (!move.isIn(this.#position)) this.#report(error, "Your move was not played");
      else if (steps === 1) return this.#position;
    } else {
      this.#report(error, "Your move was not played");
    }
    this.#pending.length = 1;
    return position;
  }

  /**
   * @param {unknown} error
   * @param {string} outcome
   */
  #report(error, outcome) {
    const refusal = asRefusal(error);
    const why = refusal.status === 409 ? "the game had moved on elsewhere" : refusal.message;
    if (refusal.status === 404) this.#display.lose(refusal);
    else this.#display.say(sentence(`${outcome}: ${why}`), "error");
  }

  /** @param {Position} latest Answers can overtake each other, so it may be old. */
  #advance(latest) {
    const isNewer = this.#isNewer(latest, this.#position);
    if (isNewer) this.#position = latest;
    return isNewer;
  }

  /** @type {(a: Position, b: Position) => boolean} */
  #isNewer = (a, b) => this.#channel.version(a) > this.#channel.version(b);

  #show() {
    if (this.#channel.isOver(this.#position)) this.#pending = [];
    const pending = this.#pending.map(({ text }) => text);
    this.#display.show(this.#position, pending);
  }
}
