// Plays one game in WebKit, the engine of Safari. It needs WebKitWebDriver and xvfb-run, which Debian
// has in `webkit2gtk-driver` and `xvfb`. It speaks WebDriver itself, since it needs so little.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./until.js";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Returns a function that sends a command to a new browser. */
async function startWebKit(t) {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  await once(driver, "spawn");
  t.after(() => process.kill(-driver.pid));
  const send = async (path, fields) => {
    const answer = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: "POST",
      body: JSON.stringify(fields),
    });
    const { value } = await answer.json();
    assert.ok(answer.ok, `${path}: ${value?.error}`);
    return value;
  };
  await until(() => fetch(`http://127.0.0.1:${port}/status`).catch(() => null));
  const { sessionId } = await send("/session", {
    capabilities: { alwaysMatch: { timeouts: { implicit: 30000 } } },
  });
  return (path, fields = {}) => send(`/session/${sessionId}${path}`, fields);
}

/**
 * Plays from the lobby at `url` to the review, and marks a cell in the adviser. Returns the game's id,
 * and the words that ended it.
 */
export async function playInWebKit(t, url) {
  const command = await startWebKit(t);
  const run = (script) => command("/execute/sync", { script: `return ${script}`, args: [] });
  const find = async (value) =>
    Object.values(await command("/element", { using: "css selector", value }))[0];
  const click = async (selector) => command(`/element/${await find(selector)}/click`);
  async function press(selector) {
    // The clock is real here, and the client could mistake a quicker press for a double click.
    await sleep(550);
    await click(selector);
  }

  await command("/url", { url: url });
  await press("[aria-label=Battleship] summary");
  await command(`/element/${await find("[aria-label=Battleship] [name=size]")}/value`, {
    text: "6",
  });
  let moves = 0;
  const seesNextMove = () => find(`[data-moves="${moves++}"]`);
  for (const control of [
    "[aria-label=Battleship] .primary",
    ".status-bar button:nth-child(3)",
    ".status-bar .primary",
  ]) {
    await press(control);
    await seesNextMove();
  }
  await sleep(550);
  while (!(await run('document.querySelector(".ending") !== null'))) {
    await click(".target .unseen");
    await seesNextMove();
  }
  const id = (await run("location.hash")).split("/").pop();
  const status = await run('document.querySelector(".ending h2").textContent');
  assert.ok(await run("document.documentElement.scrollWidth <= innerWidth"));

  await press(".shot-viewer a");
  await find('.adviser[aria-busy="false"]');
  await press(".answers button:nth-child(2)");
  await find('.adviser [aria-label$=", miss"]');
  return { id, status };
}
