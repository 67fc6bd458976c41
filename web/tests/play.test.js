// Ordinary play, by mouse, keyboard and touch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { BATTLESHIP, BUNNY, TICTACTOE, besideChild } from "./support/games.js";

test("Battleship is placed by mouse and keyboard, played to its end, and downloaded", async (t) => {
  const game = await server.create({ ...BATTLESHIP, computer: "expert" });
  const { page, person } = await open(t, desktop(1100, 860), game);
  await person.move(person.cell("B2"));
  await person.key("r");
  await person.cell("C3").hover();
  await page.locator(".preview.refused").first().waitFor({ state: "attached" });
  await person.press(person.cell("C3"));
  await person.sees("C3 would touch your Battleship");
  await person.key("ArrowDown");
  await person.checkScreen("placing");
  await person.key("Enter");
  await person.seesIdleAfter(2);
  assert.equal(await person.cell("C8").getAttribute("aria-label"), "C8, Carrier, unseen");
  assert.ok(await page.locator(".preview").count(), "the next craft has no preview");
  await person.move("Random");
  await person.move("Start the battle");

  const unknownCells = page.locator(".target .unseen");
  for (let shot = 0; !(await person.hasEnded()); shot++) {
    await person.move(unknownCells.nth((shot * 37) % (await unknownCells.count())));
    if (shot === 5) await page.reload().then(() => person.seesMoves(10));
  }
  await person.checkScreen("battleship-end");
  for (const [name, start] of Object.entries({ GIF: "GIF89a", record: "battleship record" })) {
    const download = page.waitForEvent("download");
    await person.press(page.getByRole("link", { name: `Download the ${name}` }));
    assert.ok(readFileSync(await (await download).path(), "latin1").startsWith(start));
  }
  await person.press("Rematch");
  await person.sees("Place your Battleship");
});

test("Battleship in 3D is placed and played by touch", async (t) => {
  const { page, person } = await open(t, phone(360, 740));
  await (await person.options("Battleship")).locator("[name=dims]").selectOption("3");
  await person.press("Play Battleship");
  await person.seesMoves(0);
  assert.equal(await person.status(), "Place your Carrier. Tap to try it.");
  await person.press("Layer 3");
  await person.press(person.cell("B2:3"));
  assert.equal(await person.status(), "Tap B2:3 again to place your Carrier.");
  assert.match(await page.locator(".target .crosshair").getAttribute("d"), /^M1 1h1v1/);
  await person.checkScreen("phone-placing");
  await person.move(person.cell("B2:3"));
  await person.move("Random");
  await person.move("Start the battle");
  await person.press(page.locator(".target").getByRole("button", { name: "Layer 2" }));
  await person.move(person.cell("C3:2"));
  assert.match(await person.status(), /^You \w+ C3:2\./);
});

test("Tic-Tac-Toe takes the arrows at once, and catches up when its tab is returned to", async (t) => {
  const game = await server.create(TICTACTOE);
  const { page, proxy, person } = await open(t, desktop(), game);
  for (const key of ["ArrowUp", "ArrowLeft", "Enter"]) await person.key(key);
  await person.seesMoves(1);
  assert.deepEqual(proxy.moves, ["A1"]);
  await server.play(game, "B1");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await person.seesIdleAfter(2);
  await person.move(person.cell("B3"));
  await page.getByRole("heading", { name: "You lose." }).waitFor();
  assert.equal(await person.status(), "The computer joined C1, B2 and A3.");
});

test("the bunny is chased across a restart of the server", async (t) => {
  const game = await server.create(BUNNY);
  const { person } = await open(t, phone(), game);
  await server.kill();
  await person.press(person.cell(besideChild(game)));
  await person.sees("Bad connection");
  await server.start();
  await person.reconnect();
  await person.seesIdleAfter(1);
  assert.match(await person.status(), /Steps left: 19/);
});

for (const [controls, play, move] of [
  ["cells", (person) => person.press(person.cell("A1")), "A1"],
  ["steps", (person) => person.press("Left"), "A"],
  [
    "text",
    (person) =>
      person.page
        .getByRole("textbox")
        .fill("go")
        .then(() => person.key("Enter")),
    "go",
  ],
]) {
  test(`a library user's game is drawn, and takes ${controls} one at a time`, async (t) => {
    const { page, person } = await open(t, phone());
    const kind = { kind: "lights", title: "<i>Lights</i>", about: "", controls, options: [] };
    const game = { id: "1", kind: "lights", state: "in_progress", options: {}, exports: [] };
    const boards = [
      ["*..<", "."],
      ["*", "", "..*"],
    ];
    const after = (moves) => ({ ...game, moves, board: boards[moves], status: "<b>Dark</b>" });
    const sent = [];
    await page.route("**/api/kinds", (route) => route.fulfill({ json: [kind] }));
    await page.route("**/api/games/1", (route) => route.fulfill({ json: after(0) }));
    const first = new Promise((resolve) =>
      page.route("**/moves", (route) => resolve(route, sent.push(route.request().postDataJSON()))),
    );
    await page.reload();
    await person.visit(after(0));
    assert.equal(await person.status(), "<b>Dark</b>");
    await play(person);
    await play(person);
    await (await first).fulfill({ json: after(1) });
    await person.seesIdleAfter(1);
    assert.equal(await person.cell("C3").getAttribute("aria-label"), "C3, *");
    assert.deepEqual(sent, [{ move, after: 0 }]);
  });
}

test("admiral recalls the games that led to a rematch, until it is told to forget", async (t) => {
  const rules = { size: "5", fleet: "Carrier", computer: "admiral" };
  const game = await server.create({ ...BATTLESHIP, ...rules });
  const { page, person } = await open(t, desktop(1280, 800), game);
  const playOut = async () => {
    await person.sees("Place your Carrier");
    await person.move(person.cell("A1"));
    await person.move("Start the battle");
    while (!(await person.hasEnded())) await person.move(page.locator(".target .unseen").first());
    await person.sees("What the enemy has noticed");
    await person.seesFully(page.locator(".remarks"));
    return page.locator(".remarks p").innerText();
  };
  const firstRemarks = await playOut();
  let noticed = firstRemarks;
  for (let rematch = 0; rematch < 6 && noticed === firstRemarks; rematch++) {
    await person.press("Rematch");
    noticed = await playOut();
  }
  assert.match(noticed, /^You /);
  await person.checkScreen("remarks");
  await person.press("Make it forget, and play again");
  assert.equal(await playOut(), firstRemarks);
});
