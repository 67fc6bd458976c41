// A match between people over a bad connection, and in a hidden tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { battleOfTwo } from "./support/games.js";
import { until } from "./support/until.js";

async function seated(t, device, options) {
  const [ana, ben] = await battleOfTwo(server, options);
  const opened = await open(t, device);
  await opened.person.sit(ana);
  await until(() => opened.link.polls.size === 1);
  return { ...opened, ana, ben };
}

/** Lets the page's time pass until `check` holds. */
const passTimeUntil = (page, check) =>
  until(async () => {
    await page.clock.runFor(500);
    return check();
  });

test("taps on a cut link make one shot, even if its reply is then lost", async (t) => {
  const { page, link, person, ana, ben } = await seated(t, phone());
  link.cut();
  for (const name of ["A1", "C3", "E5"]) await person.press(person.cell(name));
  await person.sees("Bad connection");
  link.fail("lose");
  await passTimeUntil(page, () => link.moves.length > 0);
  await server.playSeat(ben, "B2");
  link.mend();
  await passTimeUntil(page, () => page.locator("#connection:empty").count());
  await person.seesRestAfter(3);
  await person.sees("Your shot.");
  assert.deepEqual(new Set(link.moves), new Set(["A1"]));
  assert.equal((await server.fetchMatch(ana)).scene.shots.length, 2);
});

test("a link that swallows the long poll is noticed, and the missed shot is shown", async (t) => {
  const { page, link, person, ana, ben } = await seated(t, phone());
  link.fail("hang");
  await server.playSeat(ana, "A1");
  await page.clock.runFor(6500);
  await person.sees("Bad connection");
  await person.reconnect();
  await passTimeUntil(page, () => page.getByText("Ben is to shoot").count());
  await server.playSeat(ben, "B2");
  await person.seesTitle(/^Your turn/);
});

test("a salvo's last shot counts, though the long poll outruns the answer before it", async (t) => {
  const { page, link, person, ana } = await seated(t, desktop(), {
    turns: "salvo",
    rules: "classic",
  });
  await server.playSeat(ana, "A1", "C3", "E5");
  await person.seesMoves(5);
  const { version } = await server.fetchMatch(ana);
  await until(() => link.polls.size === 1);
  link.fail("hold");
  await person.pressAtOnce(person.cell("G7"));
  const nextPoll = page.waitForRequest((call) => call.url().split("since=")[1] > version);
  await server.playSeat(ana, "G7");
  await nextPoll;
  for (const name of ["J10", "A10"]) await person.pressAtOnce(person.cell(name));
  link.mend();
  await person.seesRestAfter(7);
  assert.deepEqual(link.moves, ["G7", "J10"]);
});

test("a hidden tab holds no connection, yet its title says whose turn it is", async (t) => {
  const { page, link, person, ana, ben } = await seated(t, desktop());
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
  await until(() => link.polls.size === 0);
  await server.playSeat(ben, "B2");
  await passTimeUntil(page, async () => (await page.title()).startsWith("Your turn"));
  await server.playSeat(ana, "J10");
  await passTimeUntil(page, async () => (await page.title()).startsWith("Battleship"));
  assert.equal(link.polls.size, 0);
  await setHidden(false);
  await until(() => link.polls.size === 1);
});
