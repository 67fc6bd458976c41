// The download buttons of a game or match that has ended.

import { html } from "../common/dom.js";
import { send } from "../requests/connection.js";
import { IS_STATIC_SITE } from "../common/where.js";
import { capitalise } from "../common/words.js";

/** By this time any browser has started to save the file, so its URL can be released. */
const REVOKE_AFTER_MS = 60000;

/**
 * Fetches a file and saves it. A plain link could fail silently, or save an error page as the file.
 * @param {string} path The path under `api/`.
 * @returns {Promise<string | null>} The reason for a failure, or null on success.
 */
async function save(path) {
  try {
    const response = await send({ method: "GET", path });
    const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
    if (!name) return String((await response.json()).error ?? "the server is out of reach");
    const url = URL.createObjectURL(await response.blob());
    html("a", { href: url, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(url), REVOKE_AFTER_MS);
    return null;
  } catch {
    return "the server is out of reach";
  }
}

/**
 * @param {string} path The path under `api/`, such as `games/ID`.
 * @param {string[]} names
 * @param {import("./status-bar.js").StatusBar} statusBar
 */
export function downloadLinks(path, names, statusBar) {
  return names.map((name) => {
    // On the static site the file has no address of its own.
    const target = IS_STATIC_SITE
      ? { href: location.hash }
      : { href: `api/${path}/${name}`, download: true };
    const word = name === "gif" ? "GIF" : name;
    const attributes = { ...target, "aria-label": `Download the ${word}` };
    const link = html("a", { class: "button download", ...attributes }, capitalise(word));
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      if (link.ariaBusy) return;
      link.ariaBusy = "true";
      statusBar.showNotice(`Fetching the ${word}…`);
      const failure = await save(`${path}/${name}`);
      link.ariaBusy = null;
      if (failure) statusBar.showNotice(`No ${word}: ${failure}.`, "error");
      else statusBar.showNotice("");
    });
    return link;
  });
}
