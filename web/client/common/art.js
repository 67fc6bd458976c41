// Draws the pieces as SVG. One unit is one cell, and art.css sets the colours.

import { svg } from "./dom.js";

/** @typedef {import("../battleship/scene.js").Craft} Craft */

/**
 * @param {string} className
 * @param {string} d
 */
const path = (className, d) => svg("path", { class: className, d });
/** @type {(className: string, cx: number, cy: number, rx: number, ry?: number) => SVGElement} */
const oval = (className, cx, cy, rx, ry = rx) =>
  svg("ellipse", { class: className, cx, cy, rx, ry });

/** @type {(outer: number, inner: number) => string} */
const star = (outer, inner) =>
  [...Array(16).keys()]
    .map((at) => [at % 2 ? inner : outer, (at * Math.PI) / 8])
    .map(
      ([radius, angle], at) =>
        `${at ? "L" : "M"}${radius * Math.cos(angle)} ${radius * Math.sin(angle)}`,
    )
    .join("");

/** @type {Record<string, () => SVGElement[]>} Each piece is centred on the origin. */
const PIECES = {
  miss: () => [oval("miss", 0, 0, 0.15)],
  clear: () => [oval("clear", 0, 0, 0.055)],
  pending: () => [oval("pending", 0, 0, 0.3)],
  marked: () => [oval("marked", 0, 0, 0.24), path("marked", "M-.4 0h.8M0-.4v.8")],
  hit: () => [path("flame", star(0.44, 0.24)), path("spark", star(0.23, 0.13))],
  sunk: () => [oval("hull wreck", 0, 0, 0.38), ...PIECES.cross()],
  cross: () => [path("cross", "M-.15-.15l.3.3m0-.3l-.3.3")],
  last: () => [
    svg("rect", { class: "last", x: -0.46, y: -0.46, width: 0.92, height: 0.92, rx: 0.12 }),
  ],
  X: () => [path("mark-x", "M-.25-.25l.5.5m0-.5l-.5.5")],
  O: () => [oval("mark-o", 0, 0, 0.27)],
  bunny: () => [
    ...[-0.13, 0.13].flatMap((x) => [
      oval("fur", x, -0.2, 0.1, 0.26),
      oval("pink", x, -0.2, 0.04, 0.17),
    ]),
    oval("fur", 0, 0.17, 0.3, 0.26),
    ...[-0.11, 0.11].map((x) => oval("eye", x, 0.12, 0.035, 0.045)),
    oval("pink", 0, 0.23, 0.05, 0.035),
  ],
  "child with the bunny": () => [
    svg("g", { transform: "translate(-.14 -.1)" }, ...PIECES.child()),
    svg("g", { transform: "translate(.24 .16) scale(.8)" }, ...PIECES.bunny()),
  ],
  child: () => [
    oval("skin", 0, 0.07, 0.34),
    path("cap", "M-.36-.04a.36.36 0 0 1 .72 0h.1a.04.04 0 0 1 0 .08h-.82z"),
    ...[-0.12, 0.12].map((x) => oval("eye", x, 0.13, 0.035, 0.045)),
    path("smile", "M-.11.25q.11.1.22 0"),
  ],
};

/**
 * Draws a piece in the middle of a cell. A name that is not in `PIECES` is drawn as text.
 * @param {string} name
 * @param {import("../play/grid.js").Cell} cell
 */
export function drawPiece(name, { x, y }) {
  const shapes = PIECES[name]?.() ?? [svg("text", { class: "symbol" }, name)];
  return svg("g", { transform: `translate(${x + 0.5} ${y + 0.5})` }, ...shapes);
}

/**
 * The outline of each aircraft's right half. The nose points up, and the origin is the middle of
 * the whole aircraft.
 */
const WINGS = new Map(
  Object.entries({
    Bomber:
      "M0-1.96Q.36-1.8.38-.98L2.1-.8 2.42-.5 2.38.6 2 .95 1.64.6 1.6-.1.38-.06.3 1.1.48 1.6V1.94L0 1.8z",
    Fighter: "M0-1.98Q.3-1.6.36-1.1L1.45-.7V-.08L.36-.1.3 1.1.48 1.6V1.94L0 1.8z",
    Transport:
      "M0-2.45Q.4-2.4.4-1.8V-.6L1.3-.3 2.45.85V1.44L1.72 1.24 1.2.48.4.4.3 1.6.48 2.1V2.44L0 2.3z",
  }),
);

/**
 * @param {Craft} craft
 * @param {string} [className]
 */
export function drawCraft({ kind, orientation, cells, sunk }, className = sunk ? "wreck" : "") {
  const middle = (/** @type {number} */ axis) => {
    const along = cells.map((cell) => cell[axis]);
    return (Math.min(...along) + Math.max(...along) + 1) / 2;
  };
  const [isUpright, liesAcross] = [0, 1].map((axis) =>
    cells.every((cell) => cell[axis] === cells[0][axis]),
  );
  const wings = WINGS.get(kind);
  if (!wings && !isUpright && !liesAcross) return drawShape(cells, className);
  const facing = ["NORTH", "EAST", "SOUTH", "WEST"].indexOf(orientation);
  // A user may have drawn a straight shape across, so that it lies across when it faces north.
  const isCrosswise = !wings && isUpright !== liesAcross && liesAcross === (facing % 2 === 0);
  const turn = 90 * (facing + Number(isCrosswise));
  const halfLength = cells.length / 2 - 0.06;
  const bow = Math.min(0.85, halfLength);
  const half =
    wings ??
    `M0 ${-halfLength}Q.38 ${bow / 2 - halfLength} .38 ${bow - halfLength}V${halfLength - 0.3}Q.38 ${halfLength} 0 ${halfLength}z`;
  const sides = [1, -1].map((x) =>
    svg("path", { class: `hull ${className}`, d: half, transform: `scale(${x} 1)` }),
  );
  const turrets = cells.map((_, at) => oval("deck", 0, at + 0.55 - cells.length / 2, 0.15));
  const details = className !== "" ? [] : wings ? [oval("deck", 0, -1.25, 0.13, 0.3)] : turrets;
  return svg(
    "g",
    { transform: `translate(${middle(0)} ${middle(1)}) rotate(${turn})` },
    ...sides,
    ...details,
  );
}

/**
 * Draws any shape as one hull, by a thick line from each cell to its neighbours.
 * @param {number[][]} cells
 * @param {string} className
 */
function drawShape(cells, className) {
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => cells.some((cell) => cell[0] === x && cell[1] === y);
  /** @type {(steps: number[][], isJoined: (x: number, y: number, dx: number, dy: number) => boolean) => string} */
  const lines = (steps, isJoined) =>
    cells
      .flatMap(([x, y]) =>
        steps.map(([dx, dy]) => (isJoined(x, y, dx, dy) ? `M${x} ${y}l${dx} ${dy}` : "")),
      )
      .join("");
  const bySides = lines(
    [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
    (x, y, dx, dy) => has(x + dx, y + dy),
  );
  // A diagonal joins two cells that share only a corner, or closes the middle of a 2×2 block.
  const byCorners = lines(
    [
      [1, 1],
      [-1, 1],
    ],
    (x, y, dx, dy) => has(x + dx, y + dy) && has(x + dx, y) === has(x, y + dy),
  );
  const turrets = className === "" ? cells.map(([x, y]) => oval("deck", x, y, 0.15)) : [];
  return svg(
    "g",
    { class: `shape ${className}`, transform: "translate(0.5 0.5)" },
    path(`hull ${className}`, bySides),
    path(`hull joint ${className}`, byCorners),
    ...turrets,
  );
}

/** @param {string} name */
export function legendIcon(name) {
  const attributes = { class: "sample", viewBox: "0 0 1 1", "aria-hidden": "true" };
  return svg("svg", attributes, drawPiece(name, { x: 0, y: 0 }));
}

/**
 * A small picture of a game, for the lobby.
 * @param {string} kind
 */
export function gameIcon(kind) {
  const at = (/** @type {string} */ name, /** @type {number} */ x, y = 0.5) =>
    drawPiece(name, { x, y });
  const ship = {
    kind: "Cruiser",
    orientation: "EAST",
    cells: [0.5, 1.5, 2.5].map((x) => [x, 0.5]),
    sunk: false,
  };
  const shapes = {
    battleship: [drawCraft(ship), at("hit", 1.5), at("miss", 3.7, 0.1), at("miss", 4.2, 0.9)],
    friend: [-0.2, 2.7]
      .map((left) => drawCraft({ ...ship, cells: [0.4, 1.4].map((x) => [left + x, 0.5]) }))
      .concat(at("hit", 3.1)),
    hint: [at("miss", 0.8), at("hit", 1.75), at("hit", 2.7), at("marked", 3.65)],
    tictactoe: [at("X", 1.1), at("O", 2.25), at("X", 3.4)],
    bunny: [at("child", 1.1), at("bunny", 3.4), path("trail", "M2.3 1.1h1")],
  }[kind] ?? [at("?", 2.25)];
  return svg(
    "svg",
    { class: `emblem ${kind}`, viewBox: "0 0 5.5 2", "aria-hidden": "true" },
    ...shapes,
  );
}
