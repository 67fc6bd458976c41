// Double taps and bad connections must never play a move that the person did not mean.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import * as games from "./support/games.js";

const { BATTLESHIP, BUNNY, PLACE_FLEET, BURST, TICTACTOE } = games;

const TAPS = [
  [BUNNY, [], (game) => Array(3).fill(games.besideChild(game))],
  [TICTACTOE, [], () => ["A1", "B1", "C3"]],
  [BATTLESHIP, PLACE_FLEET, () => ["A1", "C3", "E5", "G7"]],
];
for (const [options, opening, choose] of TAPS) {
  for (const fault of ["drop", "hang"]) {
    test(`${options.kind}: of several taps on a connection that ${fault}s, one is played`, async (t) => {
      const game = await server.create(options, ...opening);
      const { page, proxy, person } = await open(t, phone(), game);
      const [first, ...others] = choose(game);
      const failed = proxy.fail(fault);
      await person.press(person.cell(first));
      assert.match(await person.cell(first).getAttribute("aria-label"), /sending/);
      await failed;
      await page.clock.runFor(1900);
      await person.sees("Bad connection");
      for (const name of others) await person.press(person.cell(name));
      assert.equal(await page.locator("svg .pending").count(), 1);

      await person.reconnect();
      await person.seesIdleAfter(game.moves + 1);
      assert.equal((await server.fetch(game)).moves, game.moves + 1);
    });
  }
}

test("a slow answer is waited for, however often the request is repeated", async (t) => {
  const { page, proxy, person } = await open(t, phone(), await server.create(TICTACTOE));
  const held = proxy.fail("hold");
  await person.press(person.cell("B2"));
  await held;
  proxy.fail("hang");
  await page.clock.runFor(8000);
  proxy.restore();
  await person.seesIdleAfter(1);
});

test("quick shots of a burst all count, but none spills into the next turn", async (t) => {
  const game = await server.create({ ...BATTLESHIP, turns: "burst" }, ...PLACE_FLEET);
  const { page, proxy, person } = await open(t, phone(), game);
  proxy.fail("hold");
  for (const name of ["A1", "B1", "A1", "C1", "J10", "E5"]) {
    await person.pressAtOnce(person.cell(name));
  }
  assert.equal(await page.locator("svg .pending").count(), 4);
  proxy.restore();
  await person.seesIdleAfter(game.moves + 4);
  assert.deepEqual(proxy.moves, ["A1", "B1", "C1", "J10"]);
});

test("shots that wait behind the winning one are dropped silently", async (t) => {
  const options = { ...BATTLESHIP, turns: "burst", fleet: "Boat,Boat,Boat", touching: true };
  const fleet = await games.hiddenFleet(server, options);
  const [last, ...others] = fleet.map(({ cells }) => games.label(cells[0]));
  const [water, next] = ["A1", "C1", "E1", "G1", "I1"].filter(
    (at) => ![last, ...others].includes(at),
  );
  const game = await server.create(options, ...PLACE_FLEET, ...others, water);
  const { page, proxy, person } = await open(t, phone(), game);
  proxy.fail("hold");
  for (const name of [last, next]) await person.pressAtOnce(person.cell(name));
  assert.equal(await page.locator("svg .pending").count(), 2);
  proxy.restore();
  await person.seesIdleAfter(game.moves + 1);
  await person.sees("You win!");
  assert.deepEqual(proxy.moves, [last]);
});

test("a burst takes no more shots once the connection is down", async (t) => {
  const game = await server.create(BURST, ...PLACE_FLEET);
  const { proxy, person } = await open(t, phone(), game);
  proxy.fail("drop");
  await person.press(person.cell("A1"));
  await person.sees("Bad connection");
  await person.press(person.cell("E5"));
  await person.reconnect();
  await person.seesIdleAfter(game.moves + 1);
});

for (const [name, device] of Object.entries({ tap: phone(), click: desktop() })) {
  test(`a double ${name} on a cell is one move, and no error`, async (t) => {
    const game = await server.create(BATTLESHIP, ...PLACE_FLEET);
    const { person } = await open(t, device, game);
    await person.doubleTap(person.cell("C3"), () => person.seesMoves(3));
    await person.seesIdleAfter(3);
  });
}

test("a double tap on Play makes no first move", async (t) => {
  const { page, proxy, person } = await open(t, phone());
  const play = person.button("Play Tic-Tac-Toe");
  await play.evaluate((button) => button.scrollIntoView({ block: "center" }));
  await person.doubleTap(play, () => person.seesMoves(0));
  const isOverCell = () => document.elementFromPoint(195, 332).matches("[role=grid] button");
  assert.ok(await page.evaluate(isOverCell));
  await person.seesIdleAfter(0);
  await person.move(person.cell("A1"));
  assert.deepEqual(proxy.moves, ["A1"]);
});

test("starting the battle with a double tap or a double Enter fires no shot", async (t) => {
  const { page, proxy, person } = await open(t, phone(), await server.create(BATTLESHIP, "auto"));
  await person.doubleTap("Start the battle", () => person.seesMoves(2));
  await person.seesIdleAfter(2);

  await person.visit(await server.create(BATTLESHIP, "auto"));
  await person.button("Start the battle").focus();
  await person.key("Enter");
  await person.seesMoves(2);
  await page.keyboard.press("Enter");
  await person.seesIdleAfter(2);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await person.seesMoves(3);
  assert.deepEqual(proxy.moves, ["endput", "endput", "E4"]);
});

test("a double tap on the last move leaves the ending up, and Rematch makes one game", async (t) => {
  const game = await server.create({ ...BUNNY, steps: 1 });
  const { page, proxy, person } = await open(t, phone(), game);
  await person.doubleTap(person.cell(games.besideChild(game)), () => person.seesMoves(1));
  assert.equal(await page.locator('.ending [aria-disabled="true"]').count(), 0);

  const lost = proxy.fail("lose");
  for (let press = 0; press < 3; press++) await person.press("Rematch");
  await lost;
  await person.reconnect();
  await person.seesMoves(0);
  assert.equal(proxy.created.size, 1);
});

test("a Play pressed offline does not take over another page", async (t) => {
  const { page, proxy, person } = await open(t, phone(), await server.create(TICTACTOE, "B2"));
  await person.visit();
  proxy.fail("drop");
  await person.press("Play Catch the Bunny");
  await person.sees("Bad connection");
  await person.press(page.getByRole("link", { name: "Tic-Tac-Toe" }));
  await page.locator(".lobby").waitFor({ state: "detached" });
  await person.reconnect();
  await person.seesIdleAfter(1);
  await person.move(page.locator(".free").first());
  assert.equal(proxy.created.size, 0);
});

test("Random is one request, and Undo brings back the fleet that it replaced", async (t) => {
  const game = await server.create({ ...BATTLESHIP, dims: 3 }, "put Battleship SOUTH B2:4");
  const { page, proxy, person } = await open(t, desktop(), game);
  const fleet = async () => (await server.fetch(game)).scene.seas[0].crafts;
  await person.move("Random");
  const before = await fleet();
  await person.move("Random");
  assert.deepEqual(proxy.moves, ["auto", "clear; auto"]);
  assert.notDeepEqual(await fleet(), before);

  await page.reload();
  await person.move("Undo");
  assert.deepEqual(await fleet(), before);
  await person.move("Undo");
  assert.deepEqual(await fleet(), before.slice(0, 1));
  await person.move("Undo");
  assert.deepEqual(await fleet(), []);
  assert.ok(await person.button("Undo").isDisabled());
  assert.equal(await page.locator(":focus").textContent(), "Undo");
});

test("on small cells a tap only aims, and a second tap or the button fires", async (t) => {
  const game = await server.create({ ...BATTLESHIP, size: 20 }, ...PLACE_FLEET);
  const { proxy, person } = await open(t, phone(), game);
  await person.press(person.cell("C3"));
  await person.press(person.cell("T20"));
  await person.checkScreen("phone-aiming");
  await person.move("Fire at T20");
  await person.doubleTap(person.cell("K9"), () => person.button("Fire at K9").waitFor());
  await person.seesIdleAfter(4);
  assert.deepEqual(proxy.moves, ["T20", "K9"]);
});
