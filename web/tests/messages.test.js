// The messages and marks on a game's page must agree with what happened.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import * as games from "./support/games.js";

const { BATTLESHIP, BUNNY, PLACE_FLEET, BURST, TICTACTOE, lastEnemyShots, label, shootUntil } =
  games;

const names = (cells) =>
  cells.evaluateAll((all) => all.map((cell) => cell.ariaLabel.split(",")[0]));

for (const [name, options, length] of [
  ["streak", { ...BATTLESHIP, rules: "russian" }, 3],
  ["burst", BURST, 10],
]) {
  test(`every shot of the enemy's ${name} is named on a phone's first screen, and marked`, async (t) => {
    const isReached = (game) =>
      lastEnemyShots(game).length >= length &&
      lastEnemyShots(game).some((shot) => shot.result !== "water");
    const spared = await games.hiddenFleet(server, options);
    const opened = await server.create(options, ...PLACE_FLEET);
    const game = await shootUntil(server, opened, isReached, spared);
    const { page, person } = await open(t, phone(375, 553), game);
    const shots = lastEnemyShots(game).map((shot) => label(shot.cell));
    const alarm = page.getByText("You were hit!");
    await person.checkScreen(`phone-${name}`);
    await person.seesFully(alarm);
    assert.deepEqual((await alarm.textContent()).match(/[A-J]\d+/g).sort(), shots.sort());
    const own = page.locator(".board", { hasText: "Your fleet" });
    assert.deepEqual((await names(own.locator('[aria-label$="last turn"]'))).sort(), shots);
    assert.equal(await own.locator("svg .last").count(), shots.length);
  });
}

test("the log scrolls back to the first shot, and deduced water is not shown as a miss", async (t) => {
  const isReached = ({ scene }) => scene.shots.length > 40 && scene.seas[1].clear.length > 0;
  const game = await shootUntil(server, await server.create(BURST, ...PLACE_FLEET), isReached);
  const { page, proxy, person } = await open(t, desktop(), game);
  const entries = page.getByRole("list", { name: "Every shot" }).getByRole("listitem");
  assert.equal(await entries.count(), game.scene.shots.length);
  await entries.first().scrollIntoViewIfNeeded();
  await person.seesFully(entries.first());
  assert.match(await entries.first().textContent(), /^You: A1, /);

  const { miss, clear } = game.scene.seas[1];
  assert.equal(await page.locator(".target svg .miss").count(), miss.length);
  assert.equal(await page.locator(".target svg .clear").count(), clear.length);
  await person.press(person.cell(label(clear[0])));
  await person.sees("can only be water");
  assert.deepEqual(proxy.moves, []);
});

for (const touching of [false, true]) {
  test(`a layer's hit mark goes when the craft sinks, with touching ${touching}`, async (t) => {
    const options = { ...BATTLESHIP, dims: 3, size: 5, fleet: "Destroyer,Cruiser", touching };
    const [{ cells }] = await games.hiddenFleet(server, options);
    const shots = cells.map((cell) => label(cell, 3));
    const game = await server.create(options, ...PLACE_FLEET, ...shots.slice(1));
    const { page, person } = await open(t, desktop(), game);
    const marked = page.locator(".target .has-hit");
    assert.equal(await marked.textContent(), String(cells[0][2] + 1));
    await person.press(marked);
    await person.move(person.cell(shots[0]));
    assert.match(await person.status(), /You sank a/);
    assert.equal(await marked.count(), 0);
  });
}

const MOVES = [
  [TICTACTOE, [], () => "A1", () => "B2"],
  [BATTLESHIP, PLACE_FLEET, () => "A1", () => "B2"],
  [BUNNY, [], games.besideChild, ({ board }) => (board[0].includes("C") ? "S" : "W")],
];
for (const [options, opening, mine, elsewhere] of MOVES) {
  test(`${options.kind}: a move whose reply was lost counts, with no error`, async (t) => {
    const game = await server.create(options, ...opening);
    const { proxy, person } = await open(t, phone(), game);
    const lost = proxy.fail("lose");
    await person.press(person.cell(mine(game)));
    await lost;
    await person.reconnect();
    await person.seesIdleAfter(game.moves + 1);
  });

  test(`${options.kind}: if another device moves first, the page says that the move was not played`, async (t) => {
    const game = await server.create(options, ...opening);
    const { proxy, person } = await open(t, phone(), game);
    const failed = proxy.fail("hang");
    await person.press(person.cell(mine(game)));
    await failed;
    await server.play(game, elsewhere(game));
    await person.reconnect();
    await person.sees("Your move was not played");
    await person.seesMoves(game.moves + 1);
  });
}

test("a proxy's answer is retried, and the server's own error is shown", async (t) => {
  const { page, proxy, person } = await open(t, phone(), await server.create(TICTACTOE));
  proxy.fail({ status: 500, json: { error: "the disk is full" } });
  await person.press(person.cell("B2"));
  await person.sees("Your move was not played: the disk is full.");

  for (const answer of [
    { status: 503, json: { message: "Back soon" } },
    { status: 503, json: { error: "Service Unavailable" } },
    { status: 200, json: { login: "required" } },
  ]) {
    const game = await server.create(TICTACTOE);
    proxy.restore();
    await person.visit();
    await person.visit(game);
    proxy.fail(answer);
    await person.press(page.locator(".free").first());
    await person.sees("Bad connection");
    await person.reconnect();
    await person.seesIdleAfter(1);
  }
});

test("the bunny's ending gives its reason", async (t) => {
  const game = await server.create({ ...BUNNY, steps: 1 });
  const { page, person } = await open(t, desktop(), game);
  await person.move(page.getByRole("button", { name: /bunny$/ }));
  assert.equal(await person.status(), "You caught the bunny with 0 steps to spare.");
  assert.ok((await page.locator(".field .fur").count()) > 0);
  await person.checkScreen("bunny-caught");

  const y = game.board.findIndex((row) => row.includes("C"));
  const away = game.board[y].includes("B")
    ? y > 0
      ? "W"
      : "S"
    : game.board[y][0] === "C"
      ? "D"
      : "A";
  await person.visit();
  await person.visit(await server.create({ ...BUNNY, steps: 1 }, away));
  assert.equal(await person.status(), "Your steps ran out, and the bunny got away.");
});

test("each board keeps its layer until the enemy shoots, also across a reload", async (t) => {
  const options = { ...BATTLESHIP, dims: 3, turns: "burst" };
  const opened = await server.create(options, ...PLACE_FLEET);
  const game = await shootUntil(server, opened, (game) => lastEnemyShots(game).length > 0);
  const { page, person } = await open(t, desktop(), game);
  const layers = () => page.locator('.layers [aria-pressed="true"]').allTextContents();
  await person.sees("Page Up and Page Down change the layer");
  await person.key("PageDown");
  await person.press(page.locator(".board:not(.target) .layers button:not(.latest)").last());
  const chosen = await layers();
  assert.equal(chosen[0], "2");
  await person.move(person.cell("A1:2"));
  await page.reload();
  await person.move(person.cell("C1:2"));
  assert.deepEqual(await layers(), chosen);

  for (let x = 0; lastEnemyShots(await server.fetch(game)).length === 0; x++) {
    await person.move(person.cell(label([x, 5, 1], 3)));
  }
  assert.ok(await page.locator(".board:not(.target) svg .last").count());
});
