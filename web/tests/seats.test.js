// Keeping and forgetting a seat, calling a match off, and what follows a match.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { BATTLESHIP, hiddenFleet, label, PLACE_FLEET, startedMatch } from "./support/games.js";

async function forget(person) {
  await person.visit();
  await person.press(person.page.getByRole("button", { name: /^Forget Battleship/ }));
  await person.press("Forget for good");
}

test("a friend's seat link leaves the browser's own seat alone", async (t) => {
  const [ana, ben] = await startedMatch(server);
  const { page, person } = await open(t, desktop());
  for (const seat of [ana, ben]) {
    await person.openSeat(seat);
    await person.visit();
  }
  for (const [opponent, status] of [
    ["Ana", "Ana is to shoot"],
    ["Ben", "Your shot"],
  ]) {
    await person.press(page.getByRole("link", { name: `Battleship against ${opponent}` }));
    await person.sees(status);
    await page.reload();
    await person.sees(status);
    await person.visit();
  }
});

test("Back does not undo Forget, and Forget calls off an open invitation", async (t) => {
  const ana = await server.host();
  const { page, person } = await open(t, desktop());
  await person.openSeat(ana);
  await forget(person);
  await person.sees("Your games");
  await page.locator(".saved li").waitFor({ state: "detached" });
  await assert.rejects(server.join(ana), /called off/);
  await page.goBack();
  await person.sees("watching");
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});

test("Call off that comes just after the friend has joined is no resignation", async (t) => {
  const ana = await server.host();
  const { proxy, person } = await open(t, phone());
  await person.openSeat(ana);
  const failed = proxy.fail("drop");
  await person.press("Call off");
  await failed;
  await server.join(ana);
  await person.reconnect();
  await person.sees("Not called off: your friend has joined.");
  assert.equal((await server.fetchMatch(ana)).state, "placing");
});

test("an offer of a rematch is withdrawn, shown in the lobby, and declined", async (t) => {
  const [ana, ben] = await startedMatch(server);
  await server.playSeat(ben, "resign");
  const { page, person } = await open(t, phone(320, 553));
  await person.openSeat(ana);
  await person.press("Rematch");
  await person.press("Withdraw");
  await person.button("Rematch").waitFor();
  await server.playSeat(ben, "rematch");
  await person.visit();
  await person.sees("Rematch offered");
  await person.press(page.getByRole("link", { name: "Battleship against Ben" }));
  await person.button("Accept").waitFor();
  await person.checkScreen("offer");
  await person.press("Decline");
  await person.button("Rematch").waitFor();
  await assert.rejects(server.playSeat(ben, "rematch"), /wants no rematch/);
});

test("a late watcher sees the latest match, in which equal names differ", async (t) => {
  const one = await server.host({ name: "Sam" });
  const two = await server.join(one, "Sam");
  await server.playSeat(one, "resign", "rematch");
  await server.playSeat(two, "rematch");
  const { person } = await open(t, desktop());
  await person.openLink(`#/watch/${one.id}`);
  for (const text of ["The fleets are being placed", "Sam (1)'s fleet", "Sam (2)'s fleet"])
    await person.sees(text);
});

test("a running clock is never left out of a message", async (t) => {
  const ana = await server.host({ turn_seconds: 3600 });
  await server.join(ana);
  const { page, person } = await open(t, phone(320, 553));
  await person.openSeat(ana);
  await person.move("Random");
  await person.sees("Press Start before your time runs out.");
  await person.passTimeUntil(() =>
    page.getByText("Ben has left, but your clock is running.").count(),
  );
  await person.checkScreen("clock-left");
});

test("a hit, a sinking and a friend's move each make a sound, unless it is muted", async (t) => {
  const [ship] = await hiddenFleet(server, BATTLESHIP);
  const { page, person } = await open(
    t,
    desktop(),
    await server.create(BATTLESHIP, ...PLACE_FLEET),
  );
  await page.evaluate(() => {
    window.tones = [];
    OscillatorNode.prototype.stop = function () {
      window.tones.push(this.frequency.value);
    };
  });
  const heard = () => page.evaluate(() => window.tones.splice(0));
  const [first, second, ...rest] = ship.cells.map((cell) => person.cell(label(cell)));
  await person.move(first);
  assert.deepEqual(await heard(), [180]);
  await person.press("Sound");
  await person.move(second);
  assert.deepEqual(await heard(), []);
  await person.press("Sound");
  for (const cell of rest) await person.move(cell);
  assert.deepEqual((await heard()).slice(-3), [180, 130, 85]);

  const [ana, ben] = await startedMatch(server);
  await person.openSeat(ben);
  await server.playSeat(ana, "A1");
  await person.sees("Your shot");
  assert.deepEqual((await heard()).slice(-2), [660, 880]);
});
