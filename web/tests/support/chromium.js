// Starts a server and Chromium for each test file. Set CHROMIUM to choose the browser's binary, and
// SCREENSHOTS to a folder to save pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { FaultyProxy } from "./proxy.js";
import { Person } from "./person.js";
import { Server } from "./server.js";

export const desktop = (width = 1280, height = 800) => ({ viewport: { width, height } });
export const phone = (width = 390, height = 664) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** This name resolves to 127.0.0.1, but the browser treats it as an ordinary insecure HTTP host. */
export const LAN_NAME = "games.test";
export const server = new Server();
let browser;

function launchOptions() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`, "--no-proxy-server"];
  return { executablePath, args };
}

before(async () => {
  await server.start();
  browser = await chromium.launch(launchOptions());
});

after(async () => {
  await browser?.close();
  await server.close();
});

/**
 * Returns a browser whose clock stands still unless the test moves it, so that no test depends on
 * the machine's speed. With a `profile` folder, it finds what an earlier browser has stored there.
 */
export async function newContext(device, profile) {
  const options = { reducedMotion: "reduce", ...device };
  const context = await (profile
    ? chromium.launchPersistentContext(profile, { ...launchOptions(), ...options })
    : browser.newContext(options));
  await context.clock.install({ time: "2026-01-31T12:00:00Z" });
  await context.clock.pauseAt("2026-01-31T18:00:00Z");
  return context;
}

/**
 * Opens a tab for the pages of `host`. The test fails on a script error, a policy violation or a
 * request to another origin.
 */
export async function newTab(t, context, host, device) {
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30000));
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => /Content.Security/.test(line.text()) && errors.push(line.text()));
  page.on("request", (call) => {
    const isOwn = new URL(call.url()).origin === new URL(call.frame().url()).origin;
    if (!isOwn && !call.isNavigationRequest()) errors.push(call.url());
  });
  const person = new Person(page, host, Boolean(device.hasTouch));
  t.after(async () => {
    if (!page.isClosed()) await person.checkWidth().catch((error) => errors.push(error.message));
    await context.close();
    host.close();
    assert.deepEqual(errors, []);
  });
  return { page, person };
}

/** Opens `game` on the server, or the lobby if there is none. */
export async function open(t, device, game) {
  const proxy = new FaultyProxy();
  await proxy.open(server.origin);
  const { page, person } = await newTab(t, await newContext(device), proxy, device);
  await person.visit(game);
  return { page, proxy, person };
}
