// Times advice on the static site in Chromium beside the program's own server.
// Set BATTLESHIP to a release build. Both times include one request and its JSON.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { enemyMarks, PLACE_FLEET, shootUntil } from "../support/games.js";
import { Server } from "../support/server.js";
import { StaticHost } from "../support/static-host.js";

const PRESETS = ["classic", "hasbro", "salvo", "russian", "gamepigeon-8", "gamepigeon-9", "course"];
const MAX_RATIO = 3;

/** The least of three times for each position, in ms. It runs in Node or in the page. */
async function time({ requests, origin }) {
  const send = origin
    ? ({ method, fields }) =>
        fetch(`${origin}/api/advice`, { method, body: JSON.stringify(fields) })
    : (await import(new URL("requests/connection.js", document.querySelector("script").src))).send;
  const times = requests.map(() => Infinity);
  for (let round = 0; round < 3; round++) {
    for (const [at, fields] of requests.entries()) {
      const start = performance.now();
      const advice = await (await send({ method: "POST", path: "advice", fields })).json();
      if (advice.error?.length) throw new Error(advice.error);
      times[at] = Math.min(times[at], performance.now() - start);
    }
  }
  return times;
}

/** Every position of `expert` in one game. */
async function positions(server, rules) {
  const start = await server.create(
    { kind: "battleship", rules, computer: "expert" },
    ...PLACE_FLEET,
  );
  const marks = enemyMarks(await shootUntil(server, start, ({ state }) => state !== "in_progress"));
  return marks.map((_, count) => ({ rules, position: marks.slice(0, count).join("\n") }));
}

const server = new Server();
await server.start();
const host = await new StaticHost().open();
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(`${host.origin}/`);
await page.evaluate(() => navigator.serviceWorker.ready);
console.log(`first visit: ${Math.round(host.bytesSent / 1000)} kB`);

const sum = (times) => times.reduce((total, ms) => total + ms);
for (const rules of PRESETS) {
  const requests = await positions(server, rules);
  const native = await time({ requests, origin: server.origin });
  const site = await page.evaluate(time, { requests });
  const [slowest, slowestNative] = [site, native].map((times) => Math.max(...times));
  const ratios = [sum(site) / sum(native), slowest / slowestNative];
  const isMet = ratios.every((ratio) => ratio <= MAX_RATIO);
  console.log(
    `${rules.padEnd(13)} a whole game: ${ratios[0].toFixed(2)} times native;`,
    `the slowest: ${slowest.toFixed(0)} ms for ${slowestNative.toFixed(0)} ms`,
    isMet ? "ok" : "MISSED",
  );
  if (!isMet) process.exitCode = 1;
}
await browser.close();
host.close();
await server.close();
