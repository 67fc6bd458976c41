// Matches between people, from the invitation to the rematch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { PLACE_FLEET, startedMatch } from "./support/games.js";

const hulls = (page, board) =>
  page.locator(".board", { hasText: board }).locator(".hull:not(.preview)").count();
const card = (page, name) => page.locator(".player", { hasText: name });
const boardOf = (page) => page.getByRole("grid").first().boundingBox();

test("two browsers play a match and begin a rematch, while a third watches", async (t) => {
  const ana = await open(t, desktop());
  const ben = await open(t, phone());
  const eve = await open(t, desktop());
  const invitation = await ana.person.invite("Ana", 6);
  assert.match(invitation, /^http:\/\/127\.0\.0\.1:\d+\/#\/join\/[0-9a-f]{32}\/[0-9a-f]{32}$/);
  await ana.person.sees("works on this machine alone");
  await ana.person.press("Go to my fleet");
  await ana.person.move("Random");
  const whileWaiting = await boardOf(ana.page);

  // Someone who copies a player's address can only watch.
  await eve.person.openLink(ana.page.url());
  await eve.person.sees("To play, ask Ana");
  await ben.person.openLink(invitation);
  await ben.person.join("<b>Ben</b>");
  await ana.person.seesTitle(/^Your turn to place · Battleship against <b>Ben<\/b>$/);
  assert.deepEqual(await boardOf(ana.page), whileWaiting);
  await ben.person.placeFleet();
  await ben.person.sees("Waiting for Ana to place");
  const beforeBattle = await boardOf(ben.page);
  await card(ana.page, "Ben").getByText("ready").waitFor();
  await ana.person.move("Start the battle");
  await ana.person.seesTitle(/^Your turn ·/);
  await card(ben.page, "Ana").getByText("thinking").waitFor();
  await eve.person.sees("Ana is to shoot");
  assert.equal(await hulls(eve.page, "fleet"), 0);
  assert.equal(await hulls(ana.page, "Enemy waters"), 0);

  await Promise.all([ana.person.shoot(), ben.person.shoot()]);
  assert.deepEqual(await boardOf(ben.page), beforeBattle);
  const { winner } = await server.fetchMatch({ id: ana.page.url().split("/").pop() });
  const [won, name] = winner === 1 ? [ana, "Ana"] : [ben, "<b>Ben</b>"];
  await won.person.sees("You win");
  await eve.person.sees(`${name} wins`);
  for (const { page } of [ana, ben]) {
    assert.equal(await hulls(page, "Enemy waters"), await hulls(page, "Your fleet"));
  }
  for (const [file, start] of Object.entries({ GIF: "GIF89a", record: "battleship record" })) {
    const download = ben.page.waitForEvent("download");
    await ben.person.press(ben.page.getByRole("link", { name: `Download the ${file}` }));
    assert.ok(readFileSync(await (await download).path(), "latin1").startsWith(start));
  }

  await ben.person.doubleTap("Rematch", () => ben.person.button("Offered").waitFor());
  await ana.person.seesTitle(/^Rematch offered/);
  await ana.person.press("Accept");
  await eve.person.sees("The fleets are being placed");
  for (const { page } of [ana, ben, eve]) {
    await page.locator("[data-state=placing]").waitFor();
    assert.equal(await card(page, name).locator(".score").textContent(), "Score 1");
  }
  await ben.person.openLink(invitation);
  await ben.person.sees("Place your Carrier");
});

test("a seat's link works while its old tab is open, and the spectators' link hides both fleets", async (t) => {
  const [ana, ben] = await startedMatch(server);
  const old = await open(t, desktop());
  const fresh = await open(t, phone());
  await old.person.openSeat(ana);
  assert.ok(!(await old.page.content()).includes(ana.key));
  await old.person.press(old.page.getByText("Go on from another device"));
  await fresh.person.openLink(await old.page.getByLabel("Your link").inputValue());
  await fresh.person.move(fresh.person.cell("A1"));
  assert.equal(fresh.page.url(), `${fresh.proxy.origin}/#/matches/${ana.id}`);
  await server.playSeat(ben, "A1");
  await old.person.seesMoves(3);
  // The page has scrolled down to the link. Moving up must bring the top row out from under the
  // players' panel.
  for (let row = 5; row > 1; row--) await old.person.key("ArrowUp");
  await old.person.seesFully(old.person.cell("E1"));
  await old.person.shoot(1);

  await old.person.press(old.page.getByText("Let others watch"));
  await old.person.openLink(await old.page.getByLabel("Spectators' link").inputValue());
  await old.person.sees("Ana's fleet");
  assert.equal(await hulls(old.page, "fleet"), 0);
});

test("Resign asks first, even after a double tap, and works out of turn", async (t) => {
  const [, ben] = await startedMatch(server, { turn_seconds: 3600 });
  const { page, proxy, person } = await open(t, phone(320, 553));
  await person.openSeat(ben);
  await person.checkScreen("small-match");
  await person.doubleTap("Resign", () => person.sees("Resign?"));
  await person.press("Play on");
  await person.press(person.cell("A1"));
  await person.press("Resign");
  await person.press("Resign the match");
  await person.sees("You resigned.");
  assert.deepEqual(proxy.moves, ["resign"]);
  await person.checkScreen("small-match-end");
  await person.seesFully(person.button("Rematch"));
  await person.seesFully(page.getByRole("link", { name: "Download the GIF" }));
});

test("a player is told when the other leaves, and the leaver's offer lapses", async (t) => {
  const playing = await open(t, phone(740, 340));
  const ended = await open(t, desktop());
  const [ana] = await startedMatch(server);
  const [amy, ben] = await startedMatch(server);
  await playing.person.openSeat(ana);
  await ended.person.openSeat(amy);
  await server.playSeat(ben, "resign", "rematch");
  await ended.person.sees("Ben resigned. Ben offers a rematch.");

  await playing.person.sees("Ben has left. Wait, resign, or come back later.");
  await playing.person.checkScreen("sideways-match");
  await playing.person.seesFully(playing.page.locator(".target .grid"));
  await ended.person.sees("Ben resigned. Ben has left.");
  assert.equal(await ended.person.button("Accept").count(), 0);
});

test("the clock counts down for the player to move, and the server ends a match on time", async (t) => {
  const { page, proxy, person } = await open(t, desktop());
  const [, ben] = await startedMatch(server, { turn_seconds: 3000 });
  await person.openSeat(ben);
  const seconds = async () => {
    const [minutes, rest] = (await card(page, "Ana").getByRole("timer").textContent()).split(":");
    return minutes * 60 + Number(rest);
  };
  // Block the server's answers, because each would reset the countdown to the server's real time.
  proxy.fail("hang");
  const atFirst = await seconds();
  assert.ok(atFirst > 2900 && atFirst <= 3000);
  await page.clock.runFor(3000);
  assert.equal(await seconds(), atFirst - 3);
  assert.equal(await page.getByRole("timer").count(), 1);

  proxy.restore();
  const shortClock = await server.host({ turn_seconds: 5 });
  await server.playSeat(shortClock, ...PLACE_FLEET);
  await person.openSeat(await server.join(shortClock));
  await person.sees("You ran out of time.");
  assert.deepEqual(proxy.moves, []);
});
