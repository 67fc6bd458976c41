// Options for the games that tests create, and helpers that read and play them.

export const TICTACTOE = { kind: "tictactoe" };
export const BUNNY = { kind: "bunny" };
export const BATTLESHIP = { kind: "battleship" };
export const BURST = { ...BATTLESHIP, rules: "russian", turns: "burst", computer: "expert" };
/** The moves that place a random fleet and confirm it. */
export const PLACE_FLEET = ["auto", "endput"];

export function label([x, y, z], dims = 2) {
  return `${String.fromCharCode(65 + x)}${y + 1}${dims === 3 ? `:${z + 1}` : ""}`;
}

/** The cells of the enemy's board that the player knows nothing about. */
function unknownCells({ scene: { rules, seas } }) {
  const { size, dims } = rules;
  const { miss, clear, hit, sunk } = seas[1];
  const known = new Set([miss, clear, hit, sunk].flat().map(String));
  return [...Array(size ** dims).keys()]
    .map((at) => [at % size, Math.floor(at / size) % size, Math.floor(at / size ** 2)])
    .filter((cell) => !known.has(String(cell)))
    .map((cell) => label(cell, dims));
}

/** The enemy's shots since the player's last shot. */
export function lastEnemyShots({ scene: { shots } }) {
  return shots.slice(shots.findLastIndex((shot) => shot.by === 1) + 1);
}

/** Shoots through the API until `isReached` returns true. It never hits the `spared` crafts. */
export async function shootUntil(server, game, isReached, spared = []) {
  const safe = spared.flatMap(({ cells }) => cells.map((cell) => label(cell)));
  const target = () =>
    unknownCells(game)
      .filter((cell) => !safe.includes(cell))
      .slice(0, game.scene.shots_to_call)
      .join(" ");
  while (!isReached(game)) game = await server.play(game, target());
  return game;
}

/**
 * Finds the enemy's crafts by playing a game to its end. The seed is fixed, so every game with
 * these options has the same fleet.
 */
export async function hiddenFleet(server, options) {
  const game = await server.create(options, ...PLACE_FLEET);
  const ended = await shootUntil(server, game, ({ state }) => state !== "in_progress");
  return ended.scene.seas[1].crafts;
}

/** Creates a match, places both fleets and returns both seats. Seat 1 shoots first. */
export async function startedMatch(server, options) {
  const ana = await server.host(options);
  const ben = await server.join(ana);
  for (const seat of [ana, ben]) await server.playSeat(seat, ...PLACE_FLEET);
  return [ana, ben];
}

/** The square beside the child, on the side with more room. */
export function besideChild({ board }) {
  const y = board.findIndex((row) => row.includes("C"));
  const x = board[y].indexOf("C");
  return label([x + (x < 4 ? 1 : -1), y]);
}

/** The enemy's shots, as the lines of a position for the adviser. */
export function enemyMarks({ scene: { rules, shots } }) {
  return shots
    .filter(({ by, result }) => by === 2 && result !== "repeat")
    .map(({ cell, result }) => `${label(cell, rules.dims)} ${result.replace("water", "miss")}`);
}
