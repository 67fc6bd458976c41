// Rule sets, rectangles, shapes and salvos in the browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { BATTLESHIP, PLACE_FLEET } from "./support/games.js";

const SALVO = { ...BATTLESHIP, fleet: "5,4,3", turns: "salvo" };

for (const device of [phone(), desktop()]) {
  test(`a salvo is marked, taken back and fired together, ${device.viewport.width} wide`, async (t) => {
    const game = await server.create(SALVO, ...PLACE_FLEET);
    const { page, proxy, person } = await open(t, device, game);
    for (const name of ["A1", "C3", "E5", "C3", "G7", "J10"]) await person.press(person.cell(name));
    await person.sees("The salvo is full.");
    await page.reload();
    await person.sees("Fire 3 shots");
    await person.checkScreen(`salvo-marked-${device.viewport.width}`);
    assert.deepEqual(proxy.moves, []);

    proxy.fail("hold");
    await person.press("Fire 3 shots");
    await person.press("Fire 3 shots");
    assert.equal(await page.locator("svg .pending").count(), 3);
    proxy.restore();
    await person.seesIdleAfter(game.moves + 1);
    assert.deepEqual(proxy.moves, ["A1 E5 G7"]);
    await person.sees("0 of 3 marked");
  });
}

test("the lobby starts on classic, and says what each rule set is", async (t) => {
  const { page, person } = await open(t, desktop());
  const card = await person.options("Battleship");
  assert.equal(await card.locator("[name=rules]").inputValue(), "classic");
  await card.locator("[name=rules]").selectOption("gamepigeon-8");
  await person.sees("Seven ships apart");
  await person.press("Play Battleship");
  await person.seesMoves(0);
  assert.equal(await page.locator(".board:visible [role=gridcell]").count(), 64);
});

test("a drawn shape joins the fleet, and is placed on a rectangle as one craft", async (t) => {
  const { page, person } = await open(t, phone());
  const card = await person.options("Battleship");
  await card.locator("[name=size]").fill("7x12");
  await card.getByText("House rules").click();
  await card.getByText("Draw a shape").click();
  const fill = (x, y) => person.press(card.getByLabel(`Column ${x}, row ${y},`));
  for (const [x, y] of [
    [3, 3],
    [3, 5],
    [4, 5],
  ])
    await fill(x, y);
  await card.getByLabel("Name of the shape").fill("Hook");
  await person.press(card.getByRole("button", { name: "Add it to the fleet" }));
  await person.sees("must be joined");
  await fill(3, 4);
  await person.checkScreen("shape-editor");
  await card.getByLabel("Name of the shape").press("Enter");
  assert.match(await card.locator("[name=fleet]").inputValue(), /Destroyer,Hook=X\.\/X\.\/XX$/);

  await person.press("Play Battleship");
  await person.seesMoves(0);
  await person.press("Random");
  await page.locator("svg .shape").waitFor();
  assert.equal(await page.locator(".board:visible [role=gridcell]").count(), 84);
  await person.checkScreen("rectangle");
});

test("a named hit names its craft", async (t) => {
  const full = { ...BATTLESHIP, rules: "hasbro", size: 5, fleet: "5,5,5,5,5" };
  const { person } = await open(t, desktop(), await server.create(full, ...PLACE_FLEET));
  await person.press(person.cell("C3"));
  await person.sees("You hit a Carrier at C3.");
});

for (const [version, turns] of [
  [3, "burst"],
  [4, "salvo"],
]) {
  test(`salvo in a version ${version} entry is listed as ${turns}`, async (t) => {
    const { page, person } = await open(t, desktop());
    const id = "a".repeat(32);
    const entry = { id, kind: "battleship", state: "in_progress", moves: 0, seen: 1, version };
    const text = JSON.stringify({ ...entry, options: { turns: "salvo" } });
    await page.evaluate(
      ([key, value]) => localStorage.setItem(key, value),
      [`battleship.game.${id}`, text],
    );
    await page.reload();
    await person.sees(`${turns} turns`);
  });
}
