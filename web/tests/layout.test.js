// The board stays still, and what is needed is in sight.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import * as games from "./support/games.js";

const { BATTLESHIP, BUNNY, DEPLOY, SALVO, TICTACTOE } = games;

const boards = (page) =>
  page
    .getByRole("grid")
    .evaluateAll((grids) => grids.map((grid) => grid.getBoundingClientRect().toJSON()));

for (const [name, options, opening, next] of [
  ["salvo", { ...SALVO, size: 7 }, DEPLOY, (person) => person.page.locator(".target .unseen")],
  ["tictactoe", TICTACTOE, [], (person) => person.page.locator(".free")],
  ["bunny", { ...BUNNY, steps: 3 }, [], (person) => person.page.locator('[aria-label$="bunny"]')],
]) {
  test(`${name}: the board stays still from the first move to the ending`, async (t) => {
    const { page, person } = await open(t, phone(), await server.create(options, ...opening));
    const atFirst = await boards(page);
    while (!(await person.hasEnded())) {
      await person.move(next(person).first());
      assert.deepEqual(await boards(page), atFirst);
    }
    await person.look(`phone-${name}-end`);
    await person.seesWhole(person.button("Rematch"));
  });
}

for (const fault of ["drop", "hang"]) {
  test(`the news of a link that ${fault}s moves nothing, and leaves the way back`, async (t) => {
    const { page, link, person } = await open(t, phone(320, 553), await server.create(TICTACTOE));
    const atFirst = await boards(page);
    link.fail(fault);
    await person.press(person.cell("A1"));
    await page.clock.runFor(1900);
    await person.seesWhole(page.getByText("Bad connection"));
    await person.seesWhole(page.getByRole("link", { name: "All games" }));
    assert.deepEqual(await boards(page), atFirst);
    await person.look("phone-offline");
  });
}

for (const device of [desktop(1280, 800), desktop(1920, 1080), phone()]) {
  const { width } = device.viewport;
  test(`side 20 fits a window ${width} px wide`, async (t) => {
    const game = await server.create({ ...BATTLESHIP, size: 20 }, ...DEPLOY, "A1");
    const { page, person } = await open(t, device, game);
    await person.look(`side-20-${width}`);
    await person.seesWhole(person.cell("T20"));
    await person.seesWhole(page.locator(".target .numbers"));
    await page
      .locator(".board")
      .last()
      .evaluate((board) => board.scrollIntoView({ block: "center" }));
    for (const name of ["A1", "T20", games.label(games.incoming(game)[0].cell)]) {
      await person.seesWhole(person.cell(name, "Your fleet"));
    }
  });
}

test("in 3D on a phone, the status is in sight of either board's layers", async (t) => {
  const game = await server.create({ ...BATTLESHIP, size: 20, dims: 3 }, ...DEPLOY, "A1:1");
  const { page, person } = await open(t, phone(), game);
  await person.look("phone-3d");
  for (const layers of await page.locator(".layers").all()) {
    await layers.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await person.seesWhole(layers);
    await person.seesWhole(page.getByRole("status"));
  }
});

for (const [width, height] of [
  [375, 553],
  [740, 340],
]) {
  test(`every game's board and controls fit ${width}×${height}`, async (t) => {
    const { page, person } = await open(t, phone(width, height), await server.create(BUNNY));
    await person.look(`bunny-${width}`);
    for (const part of [".pad", ".board", ".status"]) await person.seesWhole(page.locator(part));

    await person.visit(await server.create(BATTLESHIP, "auto"));
    await person.look(`placing-${width}`);
    for (const name of ["Rotate", "Start the battle"]) await person.seesWhole(person.button(name));
    await person.move("Start the battle");
    await person.look(`battle-${width}`);
    await person.seesWhole(page.locator(".target .board"));
  });
}
