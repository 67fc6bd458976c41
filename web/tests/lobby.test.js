// The lobby, and its list of this browser's games.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { BATTLESHIP, TICTACTOE, startedMatch } from "./support/games.js";

/** Opens `count` games and then the lobby. Returns the games in the lobby's order, newest first. */
async function lobbyWith(t, device, count) {
  const opened = await open(t, device);
  const games = [];
  while (games.length < count) {
    games.unshift(await server.create(TICTACTOE));
    await opened.page.clock.runFor(1000);
    await opened.person.visit(games[0]);
    await opened.person.visit();
  }
  return { ...opened, games, rows: opened.page.locator(".saved li") };
}

const deleteButton = (rows) => rows.first().getByRole("button", { name: /^Delete Tic/ });

test("a phone's first screen has all that there is to do, and the first of the games", async (t) => {
  const { page, person, rows } = await lobbyWith(t, phone(320, 553), 5);
  await person.checkScreen("phone-lobby");
  assert.equal(await page.locator(".card").count(), 5);
  for (const card of await page.locator(".card").all()) await person.seesFully(card);
  await person.seesFully(rows.first().getByRole("link"));
  await person.press("Show 1 older game");
  assert.equal(new Set(await rows.allTextContents()).size, 5);
});

test("Delete asks first, and a double tap neither confirms nor reaches the next game", async (t) => {
  const { page, person, rows, games } = await lobbyWith(t, phone(), 2);
  await person.doubleTap(deleteButton(rows), () => person.button("Keep").waitFor());
  await person.checkScreen("phone-delete");
  await person.press("Keep");
  await person.press(deleteButton(rows));
  await person.doubleTap("Delete for good", () => rows.nth(1).waitFor({ state: "detached" }));
  await assert.rejects(server.fetch(games[0]), /404/);
  assert.equal(await person.button("Keep").count(), 0);
  assert.equal(await page.locator(":focus").getAttribute("href"), `#/games/${games[1].id}`);
});

test("a Delete that fails says so, and one whose reply was lost is done", async (t) => {
  const { page, proxy, person, rows } = await lobbyWith(t, phone(), 1);
  proxy.fail({ status: 500, json: { error: "the disk is full" } });
  await person.press(deleteButton(rows));
  await person.press("Delete for good");
  await person.sees("Not deleted: the disk is full.");
  proxy.restore();
  await page.reload();

  await person.press(deleteButton(rows));
  proxy.fail("lose");
  await person.press("Delete for good");
  await person.sees("Bad connection");
  assert.equal(await rows.count(), 1);
  await person.reconnect();
  await rows.waitFor({ state: "detached" });
  assert.equal(await page.locator(":focus").textContent(), "Your games");
});

test("one 404 does not drop a game, and an expired one is not in progress", async (t) => {
  const { page, proxy, person, rows, games } = await lobbyWith(t, desktop(), 1);
  proxy.fail({ status: 404, json: { error: "there is no such game" } });
  await person.press(rows.getByRole("link"));
  await person.sees("There is no such game");
  proxy.restore();
  await person.visit();
  await person.sees("In progress");

  await server.delete(games[0]);
  await page.reload();
  await person.sees("Expired or deleted");
});

const skip = process.env.CLIENT && "the client is not served by the binary";
test("a reload downloads none of the client's files again", { skip }, async (t) => {
  const { page, proxy } = await open(t, desktop());
  proxy.fileStatuses.length = 0;
  await page.reload();
  await page.locator(".lobby").waitFor();
  assert.deepEqual(new Set(proxy.fileStatuses), new Set([304]));
});

const fixture = (version) =>
  readFileSync(new URL(`fixtures/saved-v${version}.json`, import.meta.url), "utf8");

for (const version of [1, 2]) {
  test(`games saved as version ${version} still open, among damaged entries`, async (t) => {
    const game = await server.create({ ...BATTLESHIP, size: 8 }, "auto");
    const { page, person } = await open(t, desktop());
    const entries = {
      ...JSON.parse(fixture(version).replaceAll(/(?<=game\.|\\")[0-9a-f]{32}/g, game.id)),
      "battleship.game.cut": '{"id":"cut","ki',
      "battleship.game.bare": '{"id":"bare"}',
    };
    await page.evaluate((entries) => Object.assign(localStorage, entries), entries);
    await page.reload();
    await person.sees("In progress · side 8");
    await person.press(page.getByRole("link", { name: "Battleship against hunt" }));
    await person.sees("Press Start to confirm it.");
  });
}

test("a match saved as version 3 is listed as it now stands, opens, and is forgotten", async (t) => {
  const [ana, ben] = await startedMatch(server, { size: 8 });
  await server.playSeat(ben, "resign", "rematch");
  await server.playSeat(ana, "rematch");
  const { page, person } = await open(t, phone());
  const entries = JSON.parse(
    fixture(3).replaceAll("a".repeat(32), ana.id).replace("b".repeat(32), ana.key),
  );
  await page.evaluate((entries) => Object.assign(localStorage, entries), entries);
  await page.reload();
  await person.sees("Your turn · side 8");
  await person.press(page.getByRole("link", { name: "Battleship against Ben" }));
  await person.sees("Place your Battleship");

  await person.visit();
  assert.equal(await page.locator(".saved li").count(), 1);
  await person.press(page.getByRole("button", { name: /^Forget Battleship/ }));
  await person.press("Forget for good");
  await page.locator(".saved li").waitFor({ state: "detached" });
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});

for (const version of [1, 2, 3, 4]) {
  test(`a version ${version} entry with no-touching is listed with that rule`, async (t) => {
    const { page, person } = await open(t, desktop());
    const [[key, text]] = Object.entries(JSON.parse(fixture(version)));
    const entry = JSON.parse(text);
    entry.options["no-touching"] = "true";
    await page.evaluate((entries) => Object.assign(localStorage, entries), {
      [key]: JSON.stringify(entry),
    });
    await page.reload();
    await person.sees("· side 8, no touching ·");
  });
}

test("remembered choices with no-touching start a game in which crafts never touch", async (t) => {
  const { page, person } = await open(t, desktop());
  const choices = JSON.stringify({ rules: "classic", size: "12", "no-touching": "true" });
  const key = "battleship.tab.v1.lobby.battleship";
  await page.evaluate((entries) => Object.assign(sessionStorage, entries), { [key]: choices });
  await page.reload();
  const request = page.waitForRequest("**/api/games");
  await page.locator(".lobby").waitFor();
  await person.press("Play Battleship");
  assert.deepEqual((await request).postDataJSON(), {
    kind: "battleship",
    computer: "hunt",
    rules: "classic",
    size: "12",
    dims: "2",
    touching: "false",
  });
  await person.sees("Crafts never touch.");
});

test("choices outlast Back, and text from the user stays text", async (t) => {
  const { page, person } = await open(t, desktop());
  const card = await person.options("Battleship");
  await card.locator("[name=size]").fill("12");
  await card.getByText("House rules").click();
  await card.locator("[name=turns]").selectOption("burst");
  await person.press("Play Battleship");
  await person.seesMoves(0);
  await page.goBack();
  await person.sees("side 12, burst turns");
  assert.equal(await card.locator("[name=size]").inputValue(), "12");
  assert.equal(await card.locator("[name=turns]").inputValue(), "burst");
  await person.checkScreen("lobby");

  await card.locator("[name=fleet]").fill("<b>Boat</b>");
  await person.press("Play Battleship");
  await person.sees("Unknown craft `<b>Boat</b>`");
});

for (const device of [phone(320, 553), desktop(960, 800), desktop(1280, 800)]) {
  const { width } = device.viewport;
  test(`no choice is clipped in a window ${width} wide`, async (t) => {
    const { page, person } = await open(t, device);
    for (const name of ["Battleship", "Play a friend", "Tic-Tac-Toe"]) await person.options(name);
    await page.locator("select:has([value=admiral])").selectOption("admiral");
    await person.checkScreen(`lobby-${width}`);
    const clipped = await page.locator("select:visible").evaluateAll((lists) =>
      lists.flatMap((list) => {
        const shown = list.offsetWidth;
        list.style.width = "max-content";
        return list.offsetWidth > shown ? [list.name] : [];
      }),
    );
    assert.deepEqual(clipped, []);
  });
}

test("Back returns to the same place in the lobby", async (t) => {
  const { page, person, rows } = await lobbyWith(t, phone(320, 553), 5);
  await person.press("Show 1 older game");
  await rows.last().scrollIntoViewIfNeeded();
  const place = await rows.last().boundingBox();
  await person.press(rows.last().getByRole("link"));
  await person.seesMoves(0);
  await page.goBack();
  assert.deepEqual(await rows.nth(4).boundingBox(), place);
});

test("unfinished games come first, and each row counts what a player would", async (t) => {
  const { person, rows } = await lobbyWith(t, desktop(), 0);
  const bunny = await server.create({ kind: "bunny", steps: 33 });
  for (const game of [
    await server.create(BATTLESHIP, "auto", "endput", "A1"),
    await server.play(bunny, bunny.board[0].includes("C") ? "S" : "W"),
    await server.create(BATTLESHIP, "resign"),
  ]) {
    await person.page.clock.runFor(1000);
    await person.visit(game);
    await person.visit();
  }
  const states = (await rows.locator("> p.muted").allTextContents()).map(
    (text) => text.split(" · ")[0],
  );
  assert.deepEqual(states, ["In progress, 32 steps left", "In progress, 1 shot", "Lost"]);
});

test("an older game takes a deleted one's place, and another tab's game appears", async (t) => {
  const { page, proxy, person, rows } = await lobbyWith(t, desktop(), 5);
  await person.press(deleteButton(rows));
  await person.press("Delete for good");
  await page.getByText("older game").waitFor({ state: "hidden" });
  assert.equal(await rows.count(), 4);

  const other = await page.context().newPage();
  await other.goto(`${proxy.origin}/#/games/${(await server.create(BATTLESHIP)).id}`);
  await person.sees("Battleship against hunt");
});

test("Delete can be called off while the link is down", async (t) => {
  const { proxy, person, rows, games } = await lobbyWith(t, phone(), 1);
  await person.press(deleteButton(rows));
  proxy.fail("drop");
  await person.press("Delete for good");
  await person.sees("Bad connection");
  await person.press("Keep");
  await person.reconnect();
  await deleteButton(rows).waitFor();
  assert.equal((await server.fetch(games[0])).state, "in_progress");
});
