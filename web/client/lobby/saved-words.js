// Describes a game in the lobby's list.

import { against, capitalise, countOf } from "../common/words.js";

/** @typedef {import("../requests/games.js").Kind} Kind */
/** @typedef {import("../storage/saved-games.js").SavedGame} SavedGame */

const DATE_FORMAT = new Intl.DateTimeFormat([], {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const STATES = {
  in_progress: "In progress",
  player_won: "Won",
  player_lost: "Lost",
  draw: "Drawn",
  waiting: "Waiting for a friend",
  your_turn: "Your turn",
  their_turn: "Their turn",
  rematch_offered: "Rematch offered",
  called_off: "Called off",
};
/** @type {Record<string, (value: string) => string>} */
const OPTION_WORDS = {
  rules: (value) => `${capitalise(value)} rules`,
  size: (value) => (value.includes("x") ? value.replace("x", "×") : `side ${value}`),
  answers: (value) => `${value} answers`,
  dims: (value) => `${value}D`,
  turns: (value) => `${value} turns`,
  touching: (value) => (value === "true" ? "touching" : "no touching"),
  fleet: (value) => countOf(value.split(",").length, "craft"),
  mark: (value) => `as ${value.toUpperCase()}`,
  steps: (value) => `a limit of ${value}`,
};

/**
 * @param {SavedGame} game
 * @param {Kind} [kind]
 */
export function titleOf({ kind: name, options, seat }, kind) {
  const person = seat?.against ? `against ${seat.against}` : "with a friend";
  return `${kind?.title ?? name} ${seat ? person : against(options)}`.trim();
}

/**
 * @param {SavedGame} game
 * @param {Kind} [kind]
 */
export function summarise(game, kind) {
  const { missing, options, seen } = game;
  const changedOptions = (kind?.options ?? []).flatMap(({ name, default: defaultValue }) => {
    const value = options[name];
    const usual = name === "size" ? "10" : defaultValue;
    if (name === "computer" || value === undefined || value === usual) return [];
    return OPTION_WORDS[name]?.(value) ?? `${name} ${value}`;
  });
  const when = DATE_FORMAT.format(seen);
  const progress = missing ? "Expired or deleted" : describeProgress(game);
  return [progress, changedOptions.join(", "), when].filter(Boolean).join(" · ");
}

/** @param {SavedGame} game */
function describeProgress({ kind, state, moves, shots, stepsLeft, seat }) {
  if (seat) return STATES[state];
  if (stepsLeft !== undefined && state === "in_progress")
    return `In progress, ${countOf(stepsLeft, "step")} left`;
  if (kind !== "battleship")
    return `${STATES[state]}, ${countOf(moves, kind === "bunny" ? "step" : "move")}`;
  // Placing a fleet takes moves too, so only the shots mean anything.
  return shots ? `${STATES[state]}, ${countOf(shots, "shot")}` : STATES[state];
}
