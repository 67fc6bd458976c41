// The games that the static site keeps in the browser.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { BATTLESHIP, PLACE_FLEET, shootUntil } from "../support/games.js";
import { ask } from "../support/static-host.js";
import { openSite } from "./support.js";

test("a game survives a reload and a closed browser", async (t) => {
  const profile = mkdtempSync(join(tmpdir(), "battleship-"));
  const first = await openSite(t, { profile });
  await first.person.press("Play Battleship");
  await first.person.seesMoves(0);
  await first.person.placeFleet();
  await first.page.reload();
  await first.person.seesMoves(2);
  await first.person.move(first.person.cell("C3"));
  await first.context.close();

  const { page, person } = await openSite(t, { profile, host: first.host });
  t.after(() => rmSync(profile, { recursive: true }));
  await person.press(page.locator(".saved li a"));
  await person.seesIdleAfter(3);
  assert.equal(await page.locator("#unkept").textContent(), "");
});

test("two tabs play one game, and neither loses the other's move", async (t) => {
  const { page, person, site, anotherTab } = await openSite(t);
  const game = await site.create({ ...BATTLESHIP, computer: "expert" }, ...PLACE_FLEET);
  const other = await anotherTab();
  await other.person.visit(game);
  const path = `games/${game.id}/moves`;
  const fire = async (tab, fields) => (await ask(tab, "POST", path, fields))[0];
  for (const row of [1, 2, 3]) {
    await Promise.all([fire(page, { move: `A${row}` }), fire(other.page, { move: `J${row}` })]);
  }
  const statuses = await Promise.all(
    [page, other.page].map((tab, at) => fire(tab, { move: `E${at + 1}`, after: 8 })),
  );
  assert.deepEqual(statuses.sort(), [200, 409]);
  await person.visit({ ...game, moves: 9 });
  await other.page.evaluate(() => dispatchEvent(new Event("focus")));
  await other.person.seesIdleAfter(9);
});

for (const [state, prepare] of Object.entries({
  off: () => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
  },
  full: () => {
    // A browser aborts the transaction that would pass its quota.
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  },
})) {
  test(`play goes on when storage is ${state}, and the page says so`, async (t) => {
    const { page, person } = await openSite(t, { prepare });
    await person.press("Play Battleship");
    await person.seesMoves(0);
    await person.placeFleet();
    await person.move(person.cell("C3"));
    await person.sees("your games will not be kept");
    await person.seesFully(page.locator("#unkept"));
    await person.checkScreen(`site-storage-${state}`);
  });
}

test("admiral learns from the games that are kept, until it is made to forget", async (t) => {
  const { page, person, site } = await openSite(t);
  const options = { ...BATTLESHIP, rules: "classic", computer: "admiral" };

  // The seed is fixed, so the player's fleet is the same each time.
  const shotsToWin = async () => {
    let game = await site.create(options, ...PLACE_FLEET);
    const hasEnded = ({ state }) => state !== "in_progress";
    game = await shootUntil(site, game, hasEnded);
    return [game.scene.shots.filter(({ by }) => by === 2).length, game];
  };
  const [atFirst] = await shotsToWin();
  for (let games = 0; games < 3; games++) await shotsToWin();
  await page.reload();
  const [later, game] = await shotsToWin();
  assert.ok(later < 22 && later < atFirst, `${atFirst} shots, and then ${later}`);

  await person.visit(game);
  await person.press("Make it forget, and play again");
  await person.seesMoves(0);
  assert.equal((await shotsToWin())[0], atFirst);
});

test("games that were kept in version 1 open", async (t) => {
  const { page, person } = await openSite(t);
  const fixture = new URL("../../../tests/fixtures/version-1.site.json", import.meta.url);
  const games = JSON.parse(readFileSync(fixture, "utf8"));
  await page.evaluate(async (games) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    await done(indexedDB.deleteDatabase("battleship"));
    const request = indexedDB.open("battleship", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("games", { keyPath: "id" });
      store.createIndex("ended", "ended");
      games.forEach((game) => store.put(game));
    };
    await done(request);
    request.result.close();
  }, games);
  for (const [at, moves] of [4, 3, 1, 0].entries()) await person.visit({ ...games[at], moves });
});
