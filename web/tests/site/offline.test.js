// The static site with no network, on a home screen, and across a new version.

import assert from "node:assert/strict";
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { BATTLESHIP, PLACE_FLEET } from "../support/games.js";
import { ask, SITE } from "../support/static-host.js";
import { until } from "../support/until.js";
import { openSite } from "./support.js";

function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "battleship-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

const keptVersions = async (page) =>
  (await page.evaluate(() => caches.keys())).map((name) => name.split(" ").pop());
const isControlled = (page) => page.evaluate(() => navigator.serviceWorker.controller !== null);

/** Cuts the network, and empties the browser's ordinary cache, which could hide a missing file. */
async function goOffline({ page, host, context }) {
  host.isOnline = false;
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
}

test("after one visit to the lobby, every page works offline in a new browser", async (t) => {
  const profile = temporaryFolder(t);
  const first = await openSite(t, { profile });
  await until(() => isControlled(first.page));
  const session = await first.context.newCDPSession(first.page);
  assert.deepEqual(await session.send("Page.getInstallabilityErrors"), {
    installabilityErrors: [],
  });
  await goOffline(first);
  await first.context.close();

  const { page, person, site } = await openSite(t, { profile, host: first.host });
  await person.openLink("#/advise?marks=A1+hit,B1+sunk");
  await person.sees("Afloat: Carrier, Battleship, Cruiser, Submarine.");
  const game = await site.create(BATTLESHIP, ...PLACE_FLEET, "C3", "resign");
  await person.visit(game);
  for (const file of ["gif", "record", "review"])
    assert.equal((await ask(page, "GET", `games/${game.id}/${file}`))[0], 200);
});

test("a new version replaces the kept one, and an open page goes on", async (t) => {
  const old = await openSite(t);
  await until(() => isControlled(old.page));
  const game = await old.site.create(BATTLESHIP, ...PLACE_FLEET);
  await old.person.visit(game);

  const folder = temporaryFolder(t);
  cpSync(SITE, folder, { recursive: true });
  const version = readdirSync(folder).find((name) => name.startsWith("v-"));
  renameSync(join(folder, version), join(folder, "v-2"));
  for (const file of ["index.html", "sw.js"].map((name) => join(folder, name)))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(version, "v-2"));
  old.host.folder = folder;

  const { page, person } = await old.anotherTab();
  const running = () => page.locator("script").getAttribute("src");
  await person.visit(game);
  assert.match(await running(), /^v-2\//);
  await until(async () => String(await keptVersions(page)) === "v-2");

  await old.person.move(old.person.cell("C3"));
  await old.site.play(game, "resign");
  assert.equal((await ask(old.page, "GET", `games/${game.id}/gif`))[0], 200);

  await goOffline({ ...old, page });
  await page.reload();
  await person.seesMoves(4);
  assert.match(await running(), /^v-2\//);
});
