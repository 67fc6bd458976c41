// What a game's page says is so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import * as games from "./support/games.js";

const { BATTLESHIP, BUNNY, DEPLOY, SALVO, TICTACTOE, incoming, label, shootUntil } = games;

const names = (cells) =>
  cells.evaluateAll((all) => all.map((cell) => cell.ariaLabel.split(",")[0]));

for (const [name, options, length] of [
  ["streak", { ...BATTLESHIP, rules: "russian" }, 3],
  ["salvo", SALVO, 10],
]) {
  test(`every shot of the enemy's ${name} is named on a phone's first screen, and marked`, async (t) => {
    const isReached = (game) =>
      incoming(game).length >= length && incoming(game).some((shot) => shot.result !== "water");
    const spared = await games.hiddenFleet(server, options);
    const opened = await server.create(options, ...DEPLOY);
    const game = await shootUntil(server, opened, isReached, spared);
    const { page, person } = await open(t, phone(375, 553), game);
    const shots = incoming(game).map((shot) => label(shot.cell));
    const alarm = page.getByText("You were hit!");
    await person.look(`phone-${name}`);
    await person.seesWhole(alarm);
    assert.deepEqual((await alarm.textContent()).match(/[A-J]\d+/g).sort(), shots.sort());
    const own = page.locator(".sea", { hasText: "Your fleet" });
    assert.deepEqual((await names(own.locator('[aria-label$="last turn"]'))).sort(), shots);
    assert.equal(await own.locator("svg .last").count(), shots.length);
  });
}

test("the log scrolls back to the first shot, and deduced water is no miss", async (t) => {
  const isReached = ({ scene }) => scene.shots.length > 40 && scene.seas[1].clear.length > 0;
  const game = await shootUntil(server, await server.create(SALVO, ...DEPLOY), isReached);
  const { page, link, person } = await open(t, desktop(), game);
  const entries = page.getByRole("list", { name: "Every shot" }).getByRole("listitem");
  assert.equal(await entries.count(), game.scene.shots.length);
  await entries.first().scrollIntoViewIfNeeded();
  await person.seesWhole(entries.first());
  assert.match(await entries.first().textContent(), /^You: A1, /);

  const { miss, clear } = game.scene.seas[1];
  assert.equal(await page.locator(".target svg .miss").count(), miss.length);
  assert.equal(await page.locator(".target svg .clear").count(), clear.length);
  await person.press(person.cell(label(clear[0])));
  await person.sees("can only be water");
  assert.deepEqual(link.moves, []);
});

for (const touching of [false, true]) {
  test(`a layer's hit mark goes when the craft sinks, with touching ${touching}`, async (t) => {
    const options = { ...BATTLESHIP, dims: 3, size: 5, fleet: "Destroyer,Cruiser", touching };
    const [{ cells }] = await games.hiddenFleet(server, options);
    const shots = cells.map((cell) => label(cell, 3));
    const game = await server.create(options, ...DEPLOY, ...shots.slice(1));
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
  [BATTLESHIP, DEPLOY, () => "A1", () => "B2"],
  [BUNNY, [], games.besideChild, ({ board }) => (board[0].includes("C") ? "S" : "W")],
];
for (const [options, opening, mine, elsewhere] of MOVES) {
  test(`${options.kind}: a move whose reply was lost counts without a word`, async (t) => {
    const game = await server.create(options, ...opening);
    const { link, person } = await open(t, phone(), game);
    const lost = link.fail("lose");
    await person.press(person.cell(mine(game)));
    await lost;
    await person.reconnect();
    await person.seesRestAfter(game.moves + 1);
  });

  test(`${options.kind}: a move that another device overtook is said not to count`, async (t) => {
    const game = await server.create(options, ...opening);
    const { link, person } = await open(t, phone(), game);
    const failed = link.fail("hang");
    await person.press(person.cell(mine(game)));
    await failed;
    await server.play(game, elsewhere(game));
    await person.reconnect();
    await person.sees("Your move was not played");
    await person.seesMoves(game.moves + 1);
  });
}

test("a stranger's answer is no answer, and the server's failure is told", async (t) => {
  const { page, link, person } = await open(t, phone(), await server.create(TICTACTOE));
  link.fail({ status: 500, json: { error: "the disk is full" } });
  await person.press(person.cell("B2"));
  await person.sees("Your move was not played: the disk is full.");

  for (const answer of [
    { status: 503, json: { message: "Back soon" } },
    { status: 503, json: { error: "Service Unavailable" } },
    { status: 200, json: { login: "required" } },
  ]) {
    const game = await server.create(TICTACTOE);
    link.mend();
    await person.visit();
    await person.visit(game);
    link.fail(answer);
    await person.press(page.locator(".free").first());
    await person.sees("Bad connection");
    await person.reconnect();
    await person.seesRestAfter(1);
  }
});

test("the bunny's ending gives its reason", async (t) => {
  const game = await server.create({ ...BUNNY, steps: 1 });
  const { page, person } = await open(t, desktop(), game);
  await person.move(page.getByRole("button", { name: /bunny$/ }));
  assert.equal(await person.status(), "You caught the bunny with 0 steps to spare.");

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
  const options = { ...BATTLESHIP, dims: 3, turns: "salvo" };
  const opened = await server.create(options, ...DEPLOY);
  const game = await shootUntil(server, opened, (game) => incoming(game).length > 0);
  const { page, person } = await open(t, desktop(), game);
  const layers = () => page.locator('[aria-pressed="true"]').allTextContents();
  await person.sees("Page Up and Page Down change the layer");
  await person.key("PageDown");
  await person.press(page.locator(".sea:not(.target) .layers button:not(.latest)").last());
  const chosen = await layers();
  assert.equal(chosen[0], "2");
  await person.move(person.cell("A1:2"));
  await page.reload();
  await person.move(person.cell("C1:2"));
  assert.deepEqual(await layers(), chosen);

  for (let x = 0; incoming(await server.fetch(game)).length === 0; x++) {
    await person.move(person.cell(label([x, 5, 1], 3)));
  }
  assert.ok(await page.locator(".sea:not(.target) svg .last").count());
});
