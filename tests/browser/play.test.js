// Plays each game to its end in Chromium, against a server of its own.
// BATTLESHIP names the binary, CHROMIUM the browser, and SCREENSHOTS a folder for pictures.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const BINARY = process.env.BATTLESHIP ?? "../../target/debug/battleship";
const DESKTOP = { viewport: { width: 1100, height: 800 } };
const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  colorScheme: "dark",
};
const folder = mkdtempSync(join(tmpdir(), "battleship-"));
let browser, server, origin;

async function startServer(address) {
  server = spawn(BINARY, ["serve", "--listen", address, "--data", join(folder, "games.sqlite")]);
  const [line] = await once(server.stdout, "data");
  origin = String(line).trim().split(" ").pop();
}

before(async () => {
  await startServer("127.0.0.1:0");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(folder, { recursive: true });
});

/** Opens the lobby. The test fails on a script error, a policy violation or a request to elsewhere. */
async function open(t, device) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content.Security/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(origin);
  return page;
}

async function start(page, title, choices = {}) {
  const card = page.getByRole("form", { name: title });
  for (const [name, value] of Object.entries(choices)) {
    const field = card.locator(`[name=${name}]`);
    await (typeof value === "number" ? field.fill(String(value)) : field.selectOption(value));
  }
  await card.getByRole("button", { name: "Play" }).click();
  await page.locator("[data-moves]").waitFor();
}

/** Does `action`, and waits for the move that it makes. */
async function move(page, action) {
  const moves = Number(await page.locator("[data-moves]").getAttribute("data-moves"));
  await action();
  await page.locator(`[data-moves="${moves + 1}"]`).waitFor();
}

async function look(page, name) {
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  assert.equal(overflow, 0, `${name} is wider than the window`);
  if (process.env.SCREENSHOTS) {
    await page.screenshot({
      path: join(process.env.SCREENSHOTS, `${name}.png`),
      fullPage: true,
      animations: "disabled",
    });
  }
}

const cell = (page, grid, name) =>
  page.getByRole("grid", { name: grid }).getByRole("button", { name: new RegExp(`^${name},`) });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const hasEnded = (page) => page.locator(".ending").isVisible();

test("Battleship is placed by mouse and keyboard, played to its end, and downloaded", async (t) => {
  const page = await open(t, DESKTOP);
  await page.getByText("Choose a game").waitFor();
  await look(page, "lobby");
  await start(page, "Battleship", { computer: "hunt" });

  await move(page, () => cell(page, "Your fleet", "B2").click());
  await page.keyboard.press("r");
  await cell(page, "Your fleet", "C3").hover();
  await page.locator(".preview.refused").first().waitFor({ state: "attached" });
  await cell(page, "Your fleet", "C3").click();
  await page.getByText("C3 would touch your Battleship").waitFor();
  await page.keyboard.press("ArrowDown");
  await look(page, "placing");
  await move(page, () => page.keyboard.press("Enter"));
  assert.equal(
    await cell(page, "Your fleet", "C8").getAttribute("aria-label"),
    "C8, Carrier, unseen",
  );
  await move(page, () => press(page, "Random"));
  await move(page, () => press(page, "Start the battle"));

  const unseen = page.getByRole("grid", { name: "Enemy waters" }).locator(".unseen");
  for (let shot = 0; !(await hasEnded(page)); shot++) {
    await move(page, async () => unseen.nth((shot * 37) % (await unseen.count())).click());
    if (shot === 5) await page.reload();
  }
  await look(page, "battleship-end");
  for (const [name, start] of [
    ["GIF", "GIF89a"],
    ["record", "battleship record 1"],
  ]) {
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: `Download the ${name}` }).click();
    assert.ok(readFileSync(await (await download).path(), "latin1").startsWith(start));
  }
  await press(page, "Rematch");
  await page.getByText("Place your Battleship").waitFor();
});

test("Battleship in 3D is played by touch on a phone", async (t) => {
  const page = await open(t, PHONE);
  await page.getByText("Choose a game").waitFor();
  await look(page, "phone-lobby");
  await start(page, "Battleship", { computer: "expert", dims: "3", size: 7 });
  await page.getByRole("button", { name: "Layer 3" }).tap();
  await cell(page, "Your fleet", "A1:3").tap();
  await page.getByText("Tap the same cell again").waitFor();
  await move(page, () => cell(page, "Your fleet", "A1:3").tap());
  await move(page, () => press(page, "Random"));
  await move(page, () => press(page, "Start the battle"));
  await page
    .getByRole("group", { name: "Layers of Enemy waters" })
    .getByRole("button", { name: "Layer 2" })
    .tap();
  await move(page, () => cell(page, "Enemy waters", "C3:2").tap());
  await page.getByRole("status").getByText("You: C3:2").waitFor();
  await look(page, "phone-3d");
});

test("Tic-Tac-Toe is played to its end in two tabs, and listed in the lobby", async (t) => {
  const page = await open(t, DESKTOP);
  await start(page, "Tic-Tac-Toe");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("[data-moves]").waitFor();
  await move(other, () => cell(other, "Board", "A1").click());

  await cell(page, "Board", "A1").click();
  await page.locator('[data-moves="1"]').waitFor();
  while (!(await hasEnded(page))) await move(page, () => page.locator(".free").first().click());
  await page.getByRole("heading", { name: "You lose." }).waitFor();
  await look(page, "tictactoe");

  await page.getByRole("link", { name: "All games" }).click();
  await page.getByRole("link", { name: "Tic-Tac-Toe against smart" }).waitFor();
  await page.getByRole("button", { name: /^Delete/ }).click();
  await page.locator(".saved li").waitFor({ state: "detached" });
  await other.reload();
  await other.getByText("There is no such game").waitFor();
});

test("the bunny is chased to the end, across a lost connection", async (t) => {
  const page = await open(t, PHONE);
  await start(page, "Catch the Bunny", { steps: 12 });
  const isAtTop = async () =>
    /child at [A-I]1,|child at [A-I]1$/.test(await page.getByRole("status").textContent());
  const step = async () => page.keyboard.press((await isAtTop()) ? "s" : "ArrowUp");
  await move(page, step);
  await look(page, "phone-bunny");

  server.kill("SIGKILL");
  await once(server, "exit");
  await move(page, async () => {
    await step();
    await page.getByText("The connection is lost").waitFor();
    await startServer(new URL(origin).host);
  });
  assert.ok(await page.locator("#connection").isHidden());
  assert.match(await page.getByRole("status").textContent(), /Steps left: 10/);
  while (!(await hasEnded(page))) await move(page, step);
  await page.getByRole("button", { name: "Rematch" }).waitFor();
});

test("text from the user and the server stays text", async (t) => {
  const page = await open(t, DESKTOP);
  await page.getByText("House rules").click();
  await page.locator("[name=fleet]").fill("<b>Boat</b>");
  await press(page, "Play Battleship");
  await page.getByText("Unknown craft `<b>Boat</b>`").waitFor();
  assert.equal(await page.locator("main b").count(), 0);
});
