// Answers the client's requests on the static site, as a server would. It only fetches and stores
// the game that a request names. The Rust code in a worker does the rest.

import { deleteGame, forgetLessons, lessons, loadGame, replaceGame } from "./store.js";
import { Thinker } from "./thinker.js";

/** A review or a GIF takes a while, so they have a worker of their own. */
const [moves, files] = [new Thinker(), new Thinker()];
let isKeptOffline = false;

/**
 * @param {string} path The part after `api/`.
 * @param {string} method
 * @param {object} [fields]
 * @returns {Promise<Response>}
 */
export async function answer(path, method, fields) {
  const [route, id, file] = path.split("/");
  if (method === "DELETE") {
    await (route === "lessons" ? forgetLessons() : deleteGame(id));
    return new Response(null, { status: 204 });
  }
  const game = route === "games" && id ? await loadGame(id) : undefined;
  const request = { method, path, fields, game, lessons: path === "games" ? await lessons() : [] };
  const reply = await (file && method === "GET" ? files : moves).think(request);
  // If another tab has moved meanwhile, the request is answered again from that position.
  if (reply.game && !(await replaceGame(game, reply.game))) return answer(path, method, fields);
  if (!isKeptOffline) keepOffline();
  const headers = new Headers({ "content-type": reply.media_type });
  if (reply.file_name)
    headers.set("content-disposition", `attachment; filename="${reply.file_name}"`);
  return new Response(reply.body, { status: reply.status, headers });
}

/** A page on plain HTTP has no service worker, and so works only online. */
function keepOffline() {
  isKeptOffline = true;
  // A new version takes this one's files away, so the second worker cannot wait until it is needed.
  files.start().catch(() => {});
  navigator.serviceWorker?.register("sw.js").catch(() => {});
}
