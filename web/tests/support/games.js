// Games to open, and what tests need to know of them.

export const TICTACTOE = { kind: "tictactoe" };
export const BUNNY = { kind: "bunny" };
export const BATTLESHIP = { kind: "battleship" };
export const SALVO = { ...BATTLESHIP, rules: "russian", turns: "salvo", computer: "expert" };
/** The moves that begin a battle. */
export const DEPLOY = ["auto", "endput"];

export function label([x, y, z], dims = 2) {
  return `${String.fromCharCode(65 + x)}${y + 1}${dims === 3 ? `:${z + 1}` : ""}`;
}

/** The cells of the enemy's waters of which nothing is known. */
function unseen({ scene: { rules, seas } }) {
  const { size, dims } = rules;
  const { miss, clear, hit, sunk } = seas[1];
  const known = new Set([miss, clear, hit, sunk].flat().map(String));
  return [...Array(size ** dims).keys()]
    .map((at) => [at % size, Math.floor(at / size) % size, Math.floor(at / size ** 2)])
    .filter((cell) => !known.has(String(cell)))
    .map((cell) => label(cell, dims));
}

/** The enemy's shots since the person's last. */
export function incoming({ scene: { shots } }) {
  return shots.slice(shots.findLastIndex((shot) => shot.by === 1) + 1);
}

/** Shoots, without a browser and never at the `spared` crafts, until `isReached` says so. */
export async function shootUntil(server, game, isReached, spared = []) {
  const safe = spared.flatMap(({ cells }) => cells.map((cell) => label(cell)));
  const target = () => unseen(game).find((cell) => !safe.includes(cell));
  while (!isReached(game)) game = await server.play(game, target());
  return game;
}

/** The enemy's crafts in any game with these options, learnt by playing one out. */
export async function hiddenFleet(server, options) {
  const game = await server.create(options, ...DEPLOY);
  const ended = await shootUntil(server, game, ({ state }) => state !== "in_progress");
  return ended.scene.seas[1].crafts;
}

/** Both seats of a match between people, in which seat 1 is to shoot first. */
export async function battleOfTwo(server, options) {
  const ana = await server.host(options);
  const ben = await server.join(ana);
  for (const seat of [ana, ben]) await server.playSeat(seat, ...DEPLOY);
  return [ana, ben];
}

/** The square beside the child, on the side with more room. */
export function besideChild({ board }) {
  const y = board.findIndex((row) => row.includes("C"));
  const x = board[y].indexOf("C");
  return label([x + (x < 4 ? 1 : -1), y]);
}
