// The static site, as a person uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { desktop } from "../support/chromium.js";
import { BATTLESHIP, PLACE_FLEET, shootUntil } from "../support/games.js";
import { ask } from "../support/static-host.js";
import { openSite } from "./support.js";

test("the adviser works under a sub-path after less than 1 MB", async (t) => {
  const { page, person, host } = await openSite(t);
  await person.sees("Playing a friend needs a server.");
  await person.checkScreen("site-lobby");
  await person.press(page.getByRole("link", { name: /adviser/i }));
  await page.locator('.adviser[aria-busy="false"]').waitFor();
  await person.press("Hit");
  await page.locator('[role=gridcell] [aria-label*="hit"]').waitFor();
  // This counts the copy for offline use too.
  await page.evaluate(() => navigator.serviceWorker.ready);
  t.diagnostic(`${host.bytesSent} bytes`);
  assert.ok(host.bytesSent < 1e6, `${host.bytesSent} bytes`);
  assert.deepEqual(host.missing, []);
});

test("Battleship is played to its end, downloaded and reviewed", async (t) => {
  const { page, person } = await openSite(t, { device: desktop() });
  const card = await person.options("Battleship");
  await card.getByLabel("Size").fill("6");
  await card.locator("[name=computer]").selectOption("admiral");
  await person.press("Play Battleship");
  await person.seesMoves(0);
  await person.placeFleet();
  while (!(await person.hasEnded())) await person.move(page.locator(".target .unseen").first());
  for (const [name, start] of Object.entries({ GIF: "GIF89a", record: "battleship record" })) {
    const download = page.waitForEvent("download");
    await person.press(page.getByRole("link", { name: `Download the ${name}` }));
    assert.ok(readFileSync(await (await download).path(), "latin1").startsWith(start));
  }
  await person.press("Review");
  await page.locator(".verdict").waitFor();
  await person.checkScreen("site-review");
});

test("Tic-Tac-Toe and Catch the Bunny are played, listed and deleted", async (t) => {
  const { page, person } = await openSite(t);
  await person.press("Play Tic-Tac-Toe");
  await person.seesMoves(0);
  await person.move(person.cell("B2"));
  const id = page.url().split("/").pop();
  await person.visit();
  await person.press("Play Catch the Bunny");
  await person.seesMoves(0);
  await person.visit();
  assert.equal(await page.locator(".saved li").count(), 2);
  assert.equal((await ask(page, "DELETE", `games/${id}`))[0], 204);
  assert.equal((await ask(page, "GET", `games/${id}`))[0], 404);
});

test("a link to a friend's match or to another browser's game says why it cannot open", async (t) => {
  const { person } = await openSite(t);
  await person.openLink(`#/matches/${"a".repeat(32)}`);
  await person.sees(/needs a server/i);
  await person.openLink(`#/games/${"a".repeat(32)}`);
  await person.sees("A game stays in the browser");
});

test("the page and its moves go on while a long review is made", async (t) => {
  const { page, site } = await openSite(t);
  const game = await site.create({ ...BATTLESHIP, size: 16, computer: "hunt" }, ...PLACE_FLEET);
  await shootUntil(site, game, ({ state }) => state !== "in_progress");
  const review = ask(page, "GET", `games/${game.id}/review`).then(([status]) => status);
  const meanwhile = site.create({ kind: "tictactoe" }, "B2").then(({ moves }) => moves);
  assert.equal(await Promise.race([review, meanwhile]), 1);
  assert.equal(await review, 200);
});
