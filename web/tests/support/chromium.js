// A test file's server and Chromium. CHROMIUM names the browser, and SCREENSHOTS a folder for pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { Link } from "./link.js";
import { Person } from "./person.js";
import { Server } from "./server.js";

export const desktop = (width = 1280, height = 800) => ({ viewport: { width, height } });
export const phone = (width = 390, height = 664) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** It leads to loopback, but a browser gives it no more than any plain HTTP host. */
export const LAN_NAME = "games.test";
export const server = new Server();
let browser;

before(async () => {
  await server.start();
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`, "--no-proxy-server"];
  browser = await chromium.launch({ executablePath, args });
});

after(async () => {
  await browser?.close();
  await server.close();
});

/**
 * Opens a game, or else the lobby. The page's clock stands still unless the test moves it, so no
 * test depends on the machine's speed. The test fails on a script error, a policy violation or a
 * request to elsewhere.
 */
export async function open(t, device, game) {
  const link = new Link();
  await link.open(server.origin);
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  await context.clock.install({ time: "2026-01-31T12:00:00Z" });
  await context.clock.pauseAt("2026-01-31T18:00:00Z");
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content.Security/.test(line.text()) && faults.push(line.text()));
  page.on("request", (call) => {
    const isOwn = new URL(call.url()).origin === new URL(call.frame().url()).origin;
    if (!isOwn && !call.isNavigationRequest()) faults.push(call.url());
  });
  t.after(async () => {
    await context.close();
    link.close();
    assert.deepEqual(faults, []);
  });
  const person = new Person(page, link, Boolean(device.hasTouch));
  await person.visit(game);
  return { page, link, person };
}
