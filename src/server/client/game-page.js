// What every game's page has: its moves, its messages and its ending.

import { ApiError, fetchGame, sendMove } from "./api.js";
import { battleshipView } from "./battleship.js";
import { button, capitalised, html } from "./dom.js";
import { gridView } from "./grid-games.js";
import { startGame } from "./lobby.js";
import { forget, remember } from "./saved.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").Kind} Kind */

/**
 * What a view can do.
 * @typedef {object} Table
 * @property {Kind} kind
 * @property {(move: string) => void} play
 * @property {(text: string) => void} say Puts up a remark until the next move.
 * @property {AbortSignal} signal Aborts when the page is left.
 */

/**
 * `update` draws the game, and returns a line about it.
 * @typedef {{element: HTMLElement, update: (game: Game) => string}} View
 */

/**
 * @param {HTMLElement} page
 * @param {Kind[]} kinds
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function showGame(page, kinds, id, signal) {
  /** @type {Game} */
  let game;
  try {
    game = await fetchGame(id);
  } catch (error) {
    return showFailure(page, id, error);
  }
  const kind = kinds.find((kind) => kind.kind === game.kind);
  if (!kind || signal.aborted) return;

  const status = html("p", { class: "status", role: "status" });
  const notice = html("p", { class: "notice", role: "alert" });
  const ending = html("div");
  const say = (/** @type {string} */ text) => void (notice.textContent = capitalised(text));

  /** @param {Game} latest */
  function show(latest) {
    game = latest;
    remember(game);
    status.textContent = view.update(game);
    page.dataset.moves = String(game.moves);
    if (game.state !== "in_progress" && !ending.hasChildNodes()) {
      const panel = endingPanel(game, notice);
      ending.append(panel);
      panel.focus();
    }
  }

  // One request at a time, so that quick presses keep their order.
  let queue = Promise.resolve();
  /** @param {() => Promise<void>} step */
  function enqueue(step) {
    queue = queue.then(step).catch((error) => {
      if (error instanceof ApiError && error.status === 404) showFailure(page, id, error);
      else say(error.message);
    });
  }

  const refresh = async () => {
    const latest = await fetchGame(id);
    if (latest.moves !== game.moves) show(latest);
  };
  const play = (/** @type {string} */ move) =>
    enqueue(async () => {
      if (game.state !== "in_progress") return;
      try {
        show(await sendMove(game, move));
        say("");
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 409)) throw error;
        await refresh();
        say("The game had moved on, and is now up to date.");
      }
    });

  const view = (kind.kind === "battleship" ? battleshipView : gridView)(
    { kind, play, say, signal },
    game,
  );
  const against = game.options.computer ? `against ${game.options.computer}` : "";
  document.title = kind.title;
  page.className = "game";
  page.append(
    html("h1", {}, `${kind.title} `, html("small", { class: "muted" }, against)),
    ending,
    status,
    notice,
    view.element,
  );
  show(game);
  // Another tab may have played meanwhile.
  addEventListener("focus", () => enqueue(refresh), { signal });
}

/**
 * @param {Game} game
 * @param {HTMLElement} notice
 */
function endingPanel(game, notice) {
  const download = (/** @type {string} */ name) =>
    html(
      "a",
      { class: "button", href: `api/games/${game.id}/${name}`, download: true },
      `Download the ${name === "gif" ? "GIF" : name}`,
    );
  return html(
    "section",
    { class: `ending ${game.state}`, tabindex: -1, "aria-label": game.status },
    html("h2", {}, game.status),
    button("Rematch", () => startGame(game.kind, game.options, notice), { class: "primary" }),
    ...game.exports.map(download),
  );
}

/**
 * @param {HTMLElement} page
 * @param {string} id
 * @param {unknown} error
 */
function showFailure(page, id, error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.status === 404) forget(id);
  page.replaceChildren(
    html("h1", {}, capitalised(error.message)),
    html(
      "p",
      { hidden: error.status !== 404 },
      "It was deleted, or it expired after 30 days without a move.",
    ),
    html("a", { class: "button primary", href: "#/" }, "Choose a game"),
  );
}
