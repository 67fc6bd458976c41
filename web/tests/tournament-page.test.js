// The page that `battleship tournament --html` writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newContext, phone } from "./support/chromium.js";
import { BINARY } from "./support/server.js";

test("a tournament's page is no wider than a phone", async (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "battleship-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const command = "tournament hunt density random --games 20 --html page.html --records games";
  execFileSync(BINARY, command.split(" "), { cwd, stdio: "ignore" });
  const context = await newContext(phone(360, 640));
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(pathToFileURL(join(cwd, "page.html")).href);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
