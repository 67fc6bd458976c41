// The board must stay still, and the controls must be visible in windows of every size.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import * as games from "./support/games.js";

const { BATTLESHIP, BUNNY, PLACE_FLEET, BURST, TICTACTOE } = games;

const boards = (page) =>
  page
    .getByRole("grid")
    .evaluateAll((grids) => grids.map((grid) => grid.getBoundingClientRect().toJSON()));

for (const [name, options, opening, next] of [
  ["burst", { ...BURST, size: 7 }, PLACE_FLEET, (person) => person.page.locator(".target .unseen")],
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
    await person.checkScreen(`phone-${name}-end`);
    await person.seesFully(person.button("Rematch"));
  });
}

for (const fault of ["drop", "hang"]) {
  test(`the warning about a connection that ${fault}s moves nothing and covers no link`, async (t) => {
    const { page, proxy, person } = await open(t, phone(320, 553), await server.create(TICTACTOE));
    const atFirst = await boards(page);
    proxy.fail(fault);
    await person.press(person.cell("A1"));
    await page.clock.runFor(1900);
    await person.seesFully(page.getByText("Bad connection"));
    await person.seesFully(page.getByRole("link", { name: "All games" }));
    assert.deepEqual(await boards(page), atFirst);
    await person.checkScreen("phone-offline");
  });
}

for (const device of [desktop(1280, 800), desktop(1920, 1080), phone()]) {
  const { width } = device.viewport;
  test(`side 20 fits a window ${width} px wide`, async (t) => {
    const game = await server.create({ ...BATTLESHIP, size: 20 }, ...PLACE_FLEET, "A1");
    const { page, person } = await open(t, device, game);
    await person.checkScreen(`side-20-${width}`);
    await person.seesFully(person.cell("T20"));
    await person.seesFully(page.locator(".target .numbers"));
    await page
      .locator(".grid")
      .last()
      .evaluate((board) => board.scrollIntoView({ block: "center" }));
    for (const name of ["A1", "T20", games.label(games.lastEnemyShots(game)[0].cell)]) {
      await person.seesFully(person.cell(name, "Your fleet"));
    }
  });
}

test("in 3D on a phone, the status is in sight of either board's layers", async (t) => {
  const game = await server.create({ ...BATTLESHIP, size: 20, dims: 3 }, ...PLACE_FLEET, "A1:1");
  const { page, person } = await open(t, phone(), game);
  await person.checkScreen("phone-3d");
  for (const layers of await page.locator(".layers").all()) {
    await layers.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await person.seesFully(layers);
    await person.seesFully(page.getByRole("status"));
  }
});

for (const [width, height] of [
  [375, 553],
  [740, 340],
]) {
  test(`every game's board and controls fit ${width}×${height}`, async (t) => {
    const { page, person } = await open(t, phone(width, height), await server.create(BUNNY));
    await person.checkScreen(`bunny-${width}`);
    for (const part of [".pad", ".grid", ".status"]) await person.seesFully(page.locator(part));

    await person.visit(await server.create(BATTLESHIP, "auto"));
    await person.checkScreen(`placing-${width}`);
    for (const name of ["Rotate", "Start the battle"]) await person.seesFully(person.button(name));
    await person.move("Start the battle");
    await person.checkScreen(`battle-${width}`);
    await person.seesFully(page.locator(".target .grid"));
  });
}

for (const [width, height] of [
  [667, 375],
  [740, 340],
  [844, 390],
]) {
  test(`held sideways at ${width}×${height}, the board stays put and the ending can be read`, async (t) => {
    const [ana, ben] = await games.startedMatch(server, { turn_seconds: 3600 });
    const { page, person } = await open(t, phone(width, height));
    await person.openSeat(ana);
    const atFirst = await boards(page);
    await server.playSeat(ana, "A1");
    await server.playSeat(ben, "A1", "resign", "rematch");
    await person.sees("Ben offers a rematch");
    assert.deepEqual(await boards(page), atFirst);
    await person.checkScreen(`sideways-end-${width}`);
    for (const part of [".ending h2", ".explanation", ".ending .download >> nth=1"])
      await person.seesFully(page.locator(part));
    await person.sees("chance of winning");
    await person.press("Review");
    await person.checkScreen(`sideways-review-${width}`);
    for (const part of [".odds", ".verdict"]) await person.seesFully(page.locator(part));
  });
}

test("a long name and a clock cut off nothing but the name", async (t) => {
  const name = "Anastasia Wilhelmina of the Seven Seas";
  const [ana, ben] = await games.startedMatch(server, { name, turn_seconds: 86400 });
  const { page, person } = await open(t, phone(320, 553));
  const isWhole = (text) =>
    page.getByText(text, { exact: true }).evaluate((own) => own.scrollWidth <= own.clientWidth);
  await person.openSeat(ana);
  assert.ok(await isWhole("your turn"));
  await server.playSeat(ben, "resign");
  await person.openLink(`#/watch/${ana.id}`);
  assert.ok(await isWhole("wins"));
  await person.checkScreen("long-name");
  await person.seesFully(page.getByText("wins", { exact: true }));
});
