// Opens the static site in Chromium.

import { newContext, newTab, phone } from "../support/chromium.js";
import { ask, StaticHost } from "../support/static-host.js";

/** Opens the lobby. `prepare` runs in every page before the page's own scripts. */
export async function openSite(t, { device = phone(360, 640), profile, host, prepare } = {}) {
  host ??= await new StaticHost().open();
  const context = await newContext(device, profile);
  if (prepare) await context.addInitScript(prepare);
  const { page, person } = await newTab(t, context, host, device);
  await person.visit();
  const call = async (...request) => JSON.parse((await ask(page, ...request))[1]);
  const site = {
    /** Creates a game with a fixed seed, and plays `moves` in it. */
    async create(fields, ...moves) {
      return site.play(await call("POST", "games", { seed: 1, ...fields }), ...moves);
    },
    async play(game, ...moves) {
      for (const move of moves) game = await call("POST", `games/${game.id}/moves`, { move });
      return game;
    },
  };
  return { page, person, host, context, site, anotherTab: () => newTab(t, context, host, device) };
}
