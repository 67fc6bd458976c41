// Plays one game in Firefox. Set FIREFOX to choose its binary. This test uses Puppeteer, because
// Playwright can drive only its own build of Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { FaultyProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

test("Battleship is played from the lobby to its end, across a dropped connection", async (t) => {
  const server = new Server();
  const proxy = new FaultyProxy();
  await server.start();
  t.after(() => server.close());
  await proxy.open(server.origin);
  t.after(() => proxy.close());
  const executablePath =
    process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1100, height: 800 });
  await page.goto(proxy.origin);

  let moves = 0;
  const seesNextMove = () => page.waitForSelector(`[data-moves="${moves++}"]`);
  async function press(selector) {
    // The clock is real here, and the client could mistake a quicker press for a double click.
    await sleep(550);
    await page.locator(selector).click();
  }
  await press("[aria-label=Battleship] summary");
  await page.locator("[aria-label=Battleship] [name=size]").fill("6");
  await page.select("[name=computer]", "expert");
  for (const control of [
    "[aria-label=Battleship] .primary",
    '.target [aria-label^="A1,"]',
    "button::-p-text(Undo)",
    "button::-p-text(Random)",
    "button::-p-text(Start the battle)",
  ]) {
    await press(control);
    await seesNextMove();
  }

  proxy.fail("drop");
  await press(".target .unseen");
  await page.waitForSelector("#connection:not(:empty)");
  proxy.restore();
  await seesNextMove();
  while (!(await page.$(".ending"))) {
    await page.click(".target .unseen");
    await seesNextMove();
  }

  const ended = await server.fetch({ id: page.url().split("/").pop() });
  assert.equal(await page.$eval(".ending h2", (heading) => heading.textContent), ended.status);
  assert.equal((await page.$$(".log li")).length, ended.scene.shots.length);
  assert.deepEqual(errors, []);
});
