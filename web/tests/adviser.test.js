// The adviser, as it is used beside a real board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { BATTLESHIP, hiddenFleet, label, PLACE_FLEET, shootUntil } from "./support/games.js";
import { until } from "./support/until.js";

async function openAdviser(t, query = "", device = phone(360, 640)) {
  const { page, person, proxy } = await open(t, device);
  const settled = () => page.locator('.adviser[aria-busy="false"]').waitFor();
  if (query) await person.openLink(`#/advise?${query}`);
  else await person.press(page.getByRole("link", { name: /adviser/i }));
  await settled();
  const adviser = {
    settled,
    marks: () => new URLSearchParams(page.url().split("?")[1]).get("marks"),
    selected: async () =>
      (await page.locator('[aria-label$="selected"]').getAttribute("aria-label")).split(",")[0],
    /** Presses each button or cell in turn. */
    async press(...names) {
      for (const name of names) {
        await person.press(/^[A-Z]\d/.test(name) ? person.cell(name) : name);
        await settled();
      }
    },
  };
  return { page, person, proxy, adviser };
}

test("a whole game takes one tap a turn, and nothing scrolls or moves", async (t) => {
  const options = { ...BATTLESHIP, rules: "gamepigeon-8" };
  const crafts = (await hiddenFleet(server, options)).map(
    ({ cells }) => new Set(cells.map((cell) => label(cell))),
  );
  const { page, person, adviser } = await openAdviser(t);
  await page.getByLabel("Game").selectOption("gamepigeon-8");
  await adviser.settled();
  const board = await page.locator(".grid").boundingBox();
  for (let shots = 1; crafts.some((cells) => cells.size > 0); shots++) {
    const cell = await adviser.selected();
    assert.ok((await person.status()).startsWith(`Fire at ${cell} `) && shots < 45);
    const craft = crafts.find((cells) => cells.delete(cell));
    await adviser.press(!craft ? "Miss" : craft.size > 0 ? "Hit" : "Sunk");
    assert.deepEqual(await page.locator(".grid").boundingBox(), board);
    if (shots === 12) await person.checkScreen("adviser");
  }
  await person.sees("You have won!");
});

for (const [width, height] of [
  [360, 640],
  [320, 553],
  [740, 340],
  [1280, 800],
]) {
  test(`the board and the buttons fit ${width}×${height} under any rules`, async (t) => {
    const { page, person, adviser } = await openAdviser(t, "", phone(width, height));
    for (const query of [
      "rules=russian",
      "rules=salvo",
      "size=20x5",
      "size=8x20",
      "dims=3&size=7",
    ]) {
      await person.openLink(
        `#/advise?${query}&marks=${query.includes("dims") ? "B2:3" : "B2"}+hit`,
      );
      await page.locator('[aria-label^="B2"][aria-label*="hit"]').waitFor();
      await adviser.settled();
      await person.checkScreen(`adviser-${width}-${query.replace(/\W/g, "")}`);
      assert.ok((await page.evaluate(() => document.documentElement.scrollHeight)) <= height);
      for (const part of [".field", ".answers", ".settings", ".advice h2"])
        await person.seesFully(page.locator(part));
    }
  });
}

test("a game is entered halfway, in any order, and a craft is asked for only if in doubt", async (t) => {
  const { page, person, adviser } = await openAdviser(t);
  await adviser.press("B1", "Sunk", "A1", "Hit");
  assert.equal(adviser.marks(), "A1 hit,B1 sunk");
  await person.sees("Afloat: Carrier, Battleship, Cruiser, Submarine.");
  await adviser.press("New", "C5", "Hit", "D5", "Hit", "E5", "Sunk");
  await person.checkScreen("adviser-question");
  await adviser.press("I don't know");
  await person.sees("Probably afloat");
  await adviser.press("E5", "Sunk", "Cruiser");
  await person.sees("Afloat: Carrier, Battleship, Submarine, Destroyer.");
  assert.equal(adviser.marks(), "C5 hit,D5 hit,E5 sunk Cruiser");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("an impossible mark shows no odds, and can be changed or taken back", async (t) => {
  const { page, person, adviser } = await openAdviser(t, "marks=A1+hit,B1+miss,A2+miss,J9+miss");
  await person.sees("No layout fits after “A2 miss”");
  assert.equal(await page.locator('.figure, [aria-label*="%"]').count(), 0);
  await person.checkScreen("adviser-impossible");
  await adviser.press("Hit");
  assert.equal(adviser.marks(), "A1 hit,B1 miss,A2 hit,J9 miss");
  await adviser.press("Undo", "Take back A2");
  await person.sees("A2 is a certain hit.");
});

test("a reload, a link and a lost connection lose nothing", async (t) => {
  const { page, person, proxy, adviser } = await openAdviser(t);
  await adviser.press("A1", "Miss", "C3", "Miss", "Undo");
  await page.reload();
  await adviser.settled();
  await adviser.press("Redo");
  proxy.fail("drop");
  for (const control of [person.cell("J1"), "Miss"]) await person.press(control);
  await person.reconnect();
  await adviser.settled();
  await adviser.press("Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  assert.ok(link.endsWith("#/advise?rules=classic&marks=A1+miss,C3+miss,J1+miss"), link);

  await person.openLink("#/advise?rules=russian&marks=B2+hit");
  await person.sees("Boat ×4");
  await person.openLink("#/advise?marks=Z99+hit");
  await person.sees("This position cannot be opened.");
  await person.openLink("#/advise");
  await person.sees("Boat ×4");
  await adviser.press("Undo");
  assert.equal(page.url(), link);
});

test("a position that was kept in version 1 opens with its history", async (t) => {
  const { page, person, adviser } = await openAdviser(t);
  const position = (...marks) => ({ options: { rules: "hasbro", letters: "rows" }, marks });
  const kept = {
    version: 1,
    past: [position("C3 hit Carrier")],
    now: position("A2 miss"),
    undone: [],
  };
  await person.visit();
  await page.evaluate(
    (text) => localStorage.setItem("battleship.adviser", text),
    JSON.stringify(kept),
  );
  await person.openLink("#/advise");
  await page.locator('[role=row] >> nth=0 >> [aria-label="A2, miss"]').waitFor();
  await adviser.press("Undo");
  assert.equal(adviser.marks(), "C3 hit Carrier");
});

test("a double tap marks one cell, and the keys do what the buttons do", async (t) => {
  const { person, adviser } = await openAdviser(t, "", desktop());
  await person.doubleTap("Miss", adviser.settled);
  await adviser.settled();
  assert.equal(adviser.marks().split(",").length, 1);
  await adviser.press("New", "A1");
  for (const key of ["ArrowRight", "m", "m", "u"]) {
    await person.page.keyboard.press(key);
    await adviser.settled();
  }
  assert.equal(adviser.marks(), "B1 miss");
});

test("a salvo stays advised until all of it is marked", async (t) => {
  const { page, person, adviser } = await openAdviser(t, "rules=salvo");
  await adviser.press("Fewer shots", "Fewer shots");
  const salvo = (await page.locator(".advice h2").textContent()).split(" ").slice(2);
  await adviser.press("Hit");
  await person.sees(`Mark ${salvo[1]} ${salvo[2]}`);
  await adviser.press("Miss", "Miss");
  assert.equal(adviser.marks(), `${salvo[0]} hit,${salvo[1]} miss,${salvo[2]} miss`);
  assert.match(await person.status(), /^Fire at \w+ \w+ \w+ This salvo/);
});

test("other letters rename the marks, and rules that do not fit are refused", async (t) => {
  const { page, person, adviser } = await openAdviser(t, "marks=B4+hit");
  await page.getByLabel("Game").selectOption("Other rules…");
  await page.getByLabel("Size").fill("99");
  await person.press("Use these");
  await page.locator("dialog .error:not(:empty)").waitFor();
  await person.checkScreen("adviser-rules");
  await page.getByLabel("Size").fill("");
  await page.getByLabel("Letters").selectOption("rows");
  await person.press("Use these");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(adviser.marks(), "D2 hit");
});

test("the suggested fleet stays until another is asked for", async (t) => {
  const { page, person, adviser } = await openAdviser(t, "rules=russian");
  const fleet = () => page.locator(".suggestion ul").textContent();
  await adviser.press("Fleet");
  const first = await fleet();
  await person.checkScreen("adviser-fleet");
  await person.seesFully(person.button("Done"));
  await page.reload();
  await adviser.settled();
  await adviser.press("Fleet");
  assert.equal(await fleet(), first);
  await person.press("Another");
  await person.passTimeUntil(async () => (await fleet()) !== first);
});

test("a review opens any shot's position in the adviser", async (t) => {
  const start = await server.create(
    { ...BATTLESHIP, size: 7, computer: "density" },
    ...PLACE_FLEET,
  );
  const game = await shootUntil(server, start, ({ state }) => state !== "in_progress");
  const { shots } = await (await fetch(`${server.origin}/api/games/${game.id}/review`)).json();
  const { page, person } = await open(t, desktop(), game);
  await page.getByRole("slider").fill("21");
  await person.press(page.getByRole("link", { name: "Open this position in the adviser" }));
  const cell = page.locator(`.adviser [aria-label^="${label(shots[21].cell)}, "]`);
  assert.ok(
    (await cell.getAttribute("aria-label")).includes(`${Math.round(100 * shots[21].chance)}%`),
  );
  await page.goBack();
  await until(async () => (await page.getByRole("slider").inputValue()) === "21");
  await person.seesFully(page.locator(".verdict"));
});
