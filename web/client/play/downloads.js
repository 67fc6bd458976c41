// The files of a game that has ended.

import { html } from "../common/dom.js";
import { capitalised } from "../common/words.js";

/** Long enough for any browser to have begun saving. */
const KEPT_MS = 60000;

/**
 * A plain link would fail out of sight, or save an error as the file.
 * @param {string} href
 * @returns {Promise<string | null>} Why it failed.
 */
async function save(href) {
  try {
    const response = await fetch(href);
    const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
    if (!name) return String((await response.json()).error ?? "the server is out of reach");
    const url = URL.createObjectURL(await response.blob());
    html("a", { href: url, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(url), KEPT_MS);
    return null;
  } catch {
    return "the server is out of reach";
  }
}

/**
 * @param {string} path The game's, under `api/`.
 * @param {string[]} names
 * @param {import("./status-bar.js").Desk} desk
 */
export function downloadLinks(path, names, desk) {
  return names.map((name) => {
    const [href, word] = [`api/${path}/${name}`, name === "gif" ? "GIF" : name];
    const attributes = { href, download: true, "aria-label": `Download the ${word}` };
    const link = html("a", { class: "button download", ...attributes }, capitalised(word));
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      if (link.ariaBusy) return;
      link.ariaBusy = "true";
      desk.say(`Fetching the ${word}…`);
      const failure = await save(href);
      link.ariaBusy = null;
      if (failure) desk.say(`No ${word}: ${failure}.`, "error");
      else desk.say("");
    });
    return link;
  });
}
