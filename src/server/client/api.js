// The server's routes. A request that gets no answer is repeated until it does.

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} help
 * @property {string | null} default
 * @property {string[]} [choices]
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {object} Kind
 * @property {string} kind
 * @property {string} title
 * @property {string} about
 * @property {"cells" | "steps" | "text"} controls
 * @property {Option[]} options
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} kind
 * @property {"in_progress" | "player_won" | "player_lost" | "draw"} state
 * @property {number} moves
 * @property {string[]} board
 * @property {string} status
 * @property {Record<string, string>} options
 * @property {string[]} exports
 * @property {number} [steps_left]
 * @property {string[]} [winning_line]
 */

const PATIENCE_MS = 20000;
const LONGEST_PAUSE_MS = 3000;

/** The server's refusal of a request. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} why
   */
  constructor(status, why) {
    super(why);
    this.status = status;
  }
}

/** @param {string} text */
function showConnection(text) {
  const banner = document.getElementById("connection");
  if (banner && banner.textContent !== text) {
    banner.textContent = text;
    banner.hidden = text === "";
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [fields]
 * @returns {Promise<any>}
 */
async function request(method, path, fields) {
  const headers = { "content-type": "application/json" };
  const body = fields ? JSON.stringify(fields) : null;
  for (let pause = 250; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(`api/${path}`, { method, headers, body, signal });
      // A proxy's own error page is no JSON, and so counts as no answer.
      const answer = response.status === 204 ? null : await response.json();
      showConnection("");
      if (!response.ok) throw new ApiError(response.status, answer.error);
      return answer;
    } catch (error) {
      if (error instanceof ApiError) throw error;
      showConnection("The connection is lost. Your game is safe; trying again…");
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}

/** @returns {Promise<Kind[]>} */
export function fetchKinds() {
  return request("GET", "kinds");
}

/**
 * @param {string} kind
 * @param {Record<string, string>} options
 * @returns {Promise<Game>}
 */
export function createGame(kind, options) {
  return request("POST", "games", { kind, ...options });
}

/**
 * @param {string} id
 * @returns {Promise<Game>}
 */
export function fetchGame(id) {
  return request("GET", `games/${id}`);
}

/**
 * `after` makes a repeat safe: if the first try got through, the server refuses the second.
 * @param {Game} game
 * @param {string} move
 * @returns {Promise<Game>}
 */
export function sendMove(game, move) {
  return request("POST", `games/${game.id}/moves`, { move, after: game.moves });
}

/**
 * @param {string} id
 * @returns {Promise<null>}
 */
export function deleteGame(id) {
  return request("DELETE", `games/${id}`);
}
