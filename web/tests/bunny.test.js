// Catch the Bunny, played in a hurry.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { BUNNY } from "./support/games.js";

/** A new game, and the step that has four cells of room, by its letter and its arrow key. */
async function chase() {
  const game = await server.create({ ...BUNNY, steps: 30 });
  const y = game.board.findIndex((row) => row.includes("C"));
  return { game, y, ...(y < 4 ? { move: "S", key: "ArrowDown" } : { move: "W", key: "ArrowUp" }) };
}

test("four quick keys or taps make four steps, however slow the answers are", async (t) => {
  for (const device of [desktop(), phone()]) {
    const { game, y, move, key } = await chase();
    const { page, proxy, person } = await open(t, device, game);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/moves", (route) => held.then(() => route.continue()));
    const far = person.cell(`${"ABCDEFGHI"[game.board[y].indexOf("C")]}${y < 4 ? 9 : 1}`);
    for (let steps = 0; steps < 4; steps++)
      await (device.hasTouch ? person.pressAtOnce(far) : page.keyboard.press(key));
    release();
    await person.seesIdleAfter(4);
    assert.deepEqual(proxy.moves, Array(4).fill(move));
  }
});

test("the keys work after a step into the wall, on the news and on a Cyrillic keyboard", async (t) => {
  const { game, y, move, key } = await chase();
  const away = y < 4 ? "W" : "S";
  const atWall = await server.play(game, ...Array(y < 4 ? y : 8 - y).fill(away));
  const { page, person } = await open(t, desktop(360, 400), atWall);
  await page.locator(".messages").evaluate((news) => (news.style.height = "1rem"));
  await page.locator(".messages").focus();
  await person.key(away);
  await person.sees("would leave the board");
  await person.key(key);
  await person.seesMoves(atWall.moves + 1);
  await page
    .locator(".messages")
    .dispatchEvent("keydown", { key: move === "S" ? "ы" : "ц", code: `Key${move}` });
  await person.seesMoves(atWall.moves + 2);
});

test("a step whose answer was lost is not called unplayed, even if another tab has gone on", async (t) => {
  const { game, move, key } = await chase();
  const { proxy, person } = await open(t, desktop(), game);
  const lost = proxy.fail("lose");
  await person.key(key);
  await lost;
  await server.play(game, move);
  await person.reconnect();
  await person.sees("The game has moved on.");
});
