// Sends the player's moves to the server.
//
// While a move is unanswered, further input is dropped, because it would apply to a position that
// the player has not seen. The exceptions are a burst and the bunny's chase, whose moves are queued.

import { asApiError, isConnectionDown } from "../requests/connection.js";
import { reopenPage } from "../common/links.js";
import { asSentence } from "../common/words.js";

/**
 * @template Position
 * @typedef {object} Move
 * @property {string} text
 * @property {(later: Position) => boolean | undefined} [wasPlayed] Whether a later position shows
 *   that it was played. It returns undefined if that position cannot tell.
 * @property {boolean} [mayRepeat] Whether the same move twice is two moves.
 * @property {number} [movesLeftInTurn] How many moves the turn still allows, whatever their
 *   results. The player may make that many without waiting for an answer.
 */

/**
 * How to reach one game or match on the server, and how to read its positions.
 * @template Position
 * @typedef {object} Remote
 * @property {(position: Position, move: string) => Promise<Position>} send Fails with 409 if the
 *   position is out of date.
 * @property {() => Promise<Position>} fetch
 * @property {(position: Position) => number} version Grows with each change.
 * @property {(position: Position) => number} moves Counts the player's own moves.
 * @property {(position: Position) => boolean} isOver
 */

/**
 * @template Position
 * @typedef {object} Display
 * @property {(position: Position, pending: string[]) => void} show
 * @property {(text: string, tone?: "error") => void} showNotice
 * @property {(apiError: import("../requests/connection.js").ApiError) => void} onGone Called if the
 *   server no longer has the game.
 */

/** @template Position */
export class MoveSender {
  /** @type {Move<Position>[]} The first move has been sent. Any others belong to the same turn. */
  #pending = [];
  #position;
  /** The newest position that `accept` has received. */
  #latestPolled;
  #remote;
  #display;

  /**
   * @param {Position} position
   * @param {Remote<Position>} remote
   * @param {Display<Position>} display
   */
  constructor(position, remote, display) {
    this.#position = this.#latestPolled = position;
    this.#remote = remote;
    this.#display = display;
  }

  /**
   * @param {Move<Position>} move
   * @returns {boolean} False if the move was dropped.
   */
  play(move) {
    const queued = this.#pending.length;
    const isRepeat = !move.mayRepeat && this.#pending.some(({ text }) => text === move.text);
    if (queued > 0 && (isRepeat || isConnectionDown() || queued >= (move.movesLeftInTurn ?? 1)))
      return false;
    this.#pending.push(move);
    this.#display.showNotice("");
    this.#show();
    if (queued === 0) this.#sendPending();
    return true;
  }

  /**
   * Receives a position from polling. While a move is unanswered, the position is held back unless
   * it ends the game. It may already include that move, which would then count twice against the
   * turn.
   * @param {Position} latest
   */
  accept(latest) {
    if (this.#isNewer(latest, this.#latestPolled)) this.#latestPolled = latest;
    const canShowNow = this.#pending.length === 0 || this.#remote.isOver(latest);
    if (canShowNow && this.#advance(latest)) this.#show();
  }

  /** Fetches the position, in case another tab or device has moved. */
  async refresh() {
    try {
      const known = this.#position;
      const fetched = await this.#remote.fetch();
      // An older position than we had means that the server has been restored from a backup.
      if (this.#isNewer(known, fetched)) reopenPage();
      else if (this.#advance(fetched)) this.#show();
    } catch (error) {
      this.#report(error, "The game could not be brought up to date");
    }
  }

  async #sendPending() {
    // Each move is sent against the answer to the previous move, even if a refresh has since
    // brought a newer position.
    let position = this.#position;
    while (this.#pending.length > 0) {
      const [move] = this.#pending;
      try {
        position = await this.#remote.send(position, move.text);
        this.#advance(position);
      } catch (error) {
        position = await this.#recover(position, move, error);
      }
      this.#pending.shift();
      this.#advance(this.#latestPolled);
      this.#show();
    }
  }

  /**
   * After the server refuses a move, finds out whether it was played and tells the player.
   * @param {Position} position
   * @param {Move<Position>} move
   * @param {unknown} error
   * @returns {Promise<Position>} The position to send the next move against.
   */
  async #recover(position, move, error) {
    const { status, message } = asApiError(error);
    if (status === 422) {
      this.#display.showNotice(asSentence(message), "error");
      return position;
    } else if (status === 409) {
      // An earlier attempt may have been played, although its answer was lost.
      await this.refresh();
      const movesSince = this.#remote.moves(this.#position) - this.#remote.moves(position);
      const wasPlayed = move.wasPlayed?.(this.#position);
      if (wasPlayed === undefined)
        this.#display.showNotice("The game has moved on. This is how it stands.");
      else if (!wasPlayed) this.#report(error, "Your move was not played");
      else if (movesSince === 1) return this.#position;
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
    const apiError = asApiError(error);
    const why = apiError.status === 409 ? "the game had moved on elsewhere" : apiError.message;
    if (apiError.status === 404) this.#display.onGone(apiError);
    else this.#display.showNotice(asSentence(`${outcome}: ${why}`), "error");
  }

  /** @param {Position} latest Ignored if it is old, since answers can arrive out of order. */
  #advance(latest) {
    const isNewer = this.#isNewer(latest, this.#position);
    if (isNewer) this.#position = latest;
    return isNewer;
  }

  /** @type {(a: Position, b: Position) => boolean} */
  #isNewer = (a, b) => this.#remote.version(a) > this.#remote.version(b);

  #show() {
    if (this.#remote.isOver(this.#position)) this.#pending = [];
    const pending = this.#pending.map(({ text }) => text);
    this.#display.show(this.#position, pending);
  }
}
