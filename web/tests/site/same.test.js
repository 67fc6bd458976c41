// For the same seed and moves, the site and the program give the same answers, byte for byte.

import assert from "node:assert/strict";
import { test } from "node:test";
import { server } from "../support/chromium.js";
import { enemyMarks, PLACE_FLEET, shootUntil } from "../support/games.js";
import { ask } from "../support/static-host.js";
import { openSite } from "./support.js";

async function askServer(method, path, fields) {
  const response = await fetch(`${server.origin}/api/${path}`, {
    method,
    body: JSON.stringify(fields),
  });
  return [response.status, Buffer.from(await response.arrayBuffer()).toString("latin1")];
}

/** Returns a stand-in for the server that also asks the site, and checks that both agree. */
async function openBoth(t) {
  const { page } = await openSite(t);
  const ids = { onServer: "no id yet", onSite: "no id yet" };
  async function call(method, path, fields) {
    const [[status, body], [siteStatus, siteBody]] = await Promise.all([
      askServer(method, path, fields),
      ask(page, method, path.replace(ids.onServer, ids.onSite), fields),
    ]);
    if (path === "games")
      [ids.onServer, ids.onSite] = [body, siteBody].map((text) => JSON.parse(text).id);
    assert.equal(siteStatus, status, siteBody);
    const own = siteBody.replace(ids.onSite, ids.onServer);
    const at = [...body].findIndex((character, at) => character !== own[at]);
    const near = (text) => text.slice(Math.max(at - 80, 0), at + 80);
    assert.ok(own === body, `${path} ${JSON.stringify(fields)}\n${near(own)}\n${near(body)}`);
    return { status, body };
  }
  async function change(path, fields) {
    const { status, body } = await call("POST", path, fields);
    assert.ok(status < 300, body);
    return JSON.parse(body);
  }
  const create = (fields) => change("games", { seed: 7, ...fields });
  async function play(game, ...moves) {
    for (const move of moves) game = await change(`games/${game.id}/moves`, { move });
    return game;
  }
  return { call, create, play };
}

const hasEnded = ({ state }) => state !== "in_progress";

for (const options of [
  { computer: "random", rules: "course", size: 6 },
  { computer: "hunt", rules: "course", dims: 3, size: 7 },
  { computer: "density", rules: "classic", size: 14 },
  { computer: "expert", rules: "hasbro" },
  { computer: "expert", rules: "russian" },
  { computer: "expert", rules: "gamepigeon-9" },
  { computer: "admiral", rules: "classic" },
  { computer: "admiral", rules: "gamepigeon-8" },
  { computer: "admiral", rules: "salvo" },
]) {
  test(`a game, its files and its advice are the same: ${Object.values(options)}`, async (t) => {
    const both = await openBoth(t);
    const start = await both.play(
      await both.create({ kind: "battleship", ...options }),
      ...PLACE_FLEET,
    );
    const game = await shootUntil(both, start, hasEnded);
    for (const file of ["record", "gif", "review"])
      assert.equal((await both.call("GET", `games/${game.id}/${file}`)).status, 200);

    const rules = { ...options, computer: undefined };
    const marks = enemyMarks(game);
    for (const count of [0, 1, 5, 12, 25]) {
      const position = marks.slice(0, count).join("\n");
      assert.equal((await both.call("POST", "advice", { ...rules, position })).status, 200);
    }
    assert.equal((await both.call("POST", "fleet", { ...rules, seed: 3 })).status, 200);
  });
}

test("the small games, the list of games and refusals are the same", async (t) => {
  const both = await openBoth(t);
  await both.call("GET", "kinds");
  const { id } = await both.play(await both.create({ kind: "tictactoe" }), "B2");
  assert.equal((await both.call("POST", `games/${id}/moves`, { move: "Z9" })).status, 422);
  await both.play(await both.create({ kind: "bunny" }), ..."WASD");
  assert.equal((await both.call("POST", "advice", { position: "A1 sunk" })).status, 422);
  assert.equal((await both.call("POST", "advice", { position: "A1 hot" })).status, 422);
});
