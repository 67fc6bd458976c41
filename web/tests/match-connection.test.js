// A match between people over a bad connection, and in a hidden tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { startedMatch } from "./support/games.js";
import { until } from "./support/until.js";

async function seated(t, device, options) {
  const [ana, ben] = await startedMatch(server, options);
  const opened = await open(t, device);
  await opened.person.openSeat(ana);
  await until(() => opened.proxy.polls.size === 1);
  return { ...opened, ana, ben };
}

test("taps on a cut connection make one shot, even if its reply is then lost", async (t) => {
  const { page, proxy, person, ana, ben } = await seated(t, phone());
  proxy.cut();
  for (const name of ["A1", "C3", "E5"]) await person.press(person.cell(name));
  await person.sees("Bad connection");
  proxy.fail("lose");
  await person.passTimeUntil(() => proxy.moves.length > 0);
  await server.playSeat(ben, "B2");
  proxy.restore();
  await person.passTimeUntil(() => page.locator("#connection:empty").count());
  await person.seesIdleAfter(3);
  await person.sees("Your shot.");
  assert.deepEqual(new Set(proxy.moves), new Set(["A1"]));
  assert.equal((await server.fetchMatch(ana)).scene.shots.length, 2);
});

test("a long poll that hangs is noticed, and the missed shot is shown", async (t) => {
  const { page, proxy, person, ana, ben } = await seated(t, phone());
  proxy.fail("hang");
  await server.playSeat(ana, "A1");
  await page.clock.runFor(6500);
  await person.sees("Bad connection");
  await person.reconnect();
  await person.passTimeUntil(() => page.getByText("Ben is to shoot").count());
  await server.playSeat(ben, "B2");
  await person.seesTitle(/^Your turn/);
});

test("a burst's last shot counts, even if the long poll reports the previous shot first", async (t) => {
  const { page, proxy, person, ana } = await seated(t, desktop(), {
    turns: "burst",
    rules: "classic",
  });
  await server.playSeat(ana, "A1", "C3", "E5");
  await person.seesMoves(5);
  const { version } = await server.fetchMatch(ana);
  await until(() => proxy.polls.size === 1);
  proxy.fail("hold");
  await person.pressAtOnce(person.cell("G7"));
  const nextPoll = page.waitForRequest(
    (call) => new URL(call.url()).searchParams.get("since") > version,
  );
  await server.playSeat(ana, "G7");
  await nextPoll;
  for (const name of ["J10", "A10"]) await person.pressAtOnce(person.cell(name));
  proxy.restore();
  await person.seesIdleAfter(7);
  assert.deepEqual(proxy.moves, ["G7", "J10"]);
});

test("a hidden tab holds no connection, yet its title says whose turn it is", async (t) => {
  const { page, proxy, person, ana, ben } = await seated(t, desktop());
  const setHidden = (hidden) =>
    page.evaluate((hidden) => {
      const properties = { hidden, visibilityState: hidden ? "hidden" : "visible" };
      for (const [name, value] of Object.entries(properties)) {
        Object.defineProperty(document, name, { value, configurable: true });
      }
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await person.shoot(1);
  await setHidden(true);
  await until(() => proxy.polls.size === 0);
  await server.playSeat(ben, "B2");
  await person.passTimeUntil(async () => (await page.title()).startsWith("Your turn"));
  await server.playSeat(ana, "J10");
  await person.passTimeUntil(async () => (await page.title()).startsWith("Battleship"));
  assert.equal(proxy.polls.size, 0);
  await setHidden(false);
  await until(() => proxy.polls.size === 1);
});

test("the clock stands still while the server cannot be reached", async (t) => {
  const { page, proxy, person } = await seated(t, phone(), { turn_seconds: 600 });
  proxy.cut();
  await person.passTimeUntil(() => page.getByText("Bad connection").count());
  await page.clock.runFor(60000);
  assert.match(await page.locator(".clock:not([hidden])").textContent(), /^(10:00|9:5\d)$/);
});

test("the page follows a server that has gone back to a backup", async (t) => {
  const { page, person, ana, ben } = await seated(t, phone());
  const backup = await server.fetchMatch(ana);
  await server.playSeat(ana, "A1");
  await server.playSeat(ben, "B2");
  await person.seesMoves(3);
  await page.route(`**/api/matches/${backup.id}*`, (route) => route.fulfill({ json: backup }));
  await person.passTimeUntil(() => page.locator("[data-moves='2']").count());
});
