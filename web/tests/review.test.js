// The review that follows a match.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { BATTLESHIP, PLACE_FLEET, startedMatch, label, shootUntil } from "./support/games.js";

async function endedGame(options) {
  const game = await server.create({ ...BATTLESHIP, ...options }, ...PLACE_FLEET);
  return shootUntil(server, game, ({ state }) => state !== "in_progress");
}

const reviewOf = async (path) => (await fetch(`${server.origin}/api/${path}/review`)).json();

for (const [name, device] of Object.entries({ desktop: desktop(), phone: phone(320, 553) })) {
  test(`${name}: a game's review is walked through, shot by shot`, async (t) => {
    const game = await endedGame({ computer: "expert" });
    const { shots, players } = await reviewOf(`games/${game.id}`);
    const { page, person } = await open(t, device, game);
    const isAt = async (at) => {
      const title = await page.locator(".notes h3").textContent();
      assert.ok(title.startsWith(`${at + 1}. `) && title.includes(label(shots[at].cell)), title);
      assert.equal(await page.locator(".verdict").textContent(), shots[at].verdict);
    };
    await person.sees(players[0].accuracy.toFixed(1));
    await person.seesFully(page.getByRole("link", { name: "Download the GIF" }));
    const isCut = (element) => element.scrollWidth > element.clientWidth;
    assert.equal(await page.locator(".ending h2").evaluate(isCut), false);
    await person.checkScreen(`${name}-before-review`);
    await person.press("Review");
    await isAt(0);
    for (const part of [".odds", ".shot-viewer .toolbar", ".verdict"])
      await person.seesFully(page.locator(part));
    await person.key("ArrowRight");
    await isAt(1);
    await person.press("Next shot");
    await person.key("ArrowRight");
    await isAt(3);
    await person.press("Next mistake");
    const isOwnMistake = ({ by, grade }) => by === 1 && ["mistake", "wasted"].includes(grade);
    await isAt(shots.findIndex((shot, at) => at > 3 && isOwnMistake(shot)));
    await person.checkScreen(`${name}-review`);
    await person.press(page.locator(".players-reviewed button").first());
    await isAt(players[0].costliest[0]);
    await person.key("ArrowLeft");
    await person.press(page.locator(".odds"));
    await person.key("ArrowLeft");
    await isAt(players[0].costliest[0] - 2);
    await person.checkScreen(`${name}-costliest`);
  });
}

test("a match between people has a review only once it has ended", async (t) => {
  const [ana, ben] = await startedMatch(server, { name: "<b>Ana</b>", dims: 3, size: 7 });
  await server.playSeat(ana, "B2:3");
  const { page, person } = await open(t, desktop());
  await person.openSeat(ben);
  await person.sees("Your shot");
  assert.equal(await page.getByText("Review").count(), 0);
  await server.playSeat(ana, "resign");
  await person.sees("1. <b>Ana</b>: B2:3");
  await person.sees("The odds are not exact for 1 of the 1 shot.");
  await person.press("Review");
  await person.checkScreen("match-review");
});

test("a review that could not be fetched is asked for again", async (t) => {
  const game = await endedGame({ size: 7 });
  const { page, person } = await open(t, desktop());
  await page.route("**/review", (route) => route.abort(), { times: 1 });
  await person.visit(game);
  await person.sees("No review: the server is out of reach.");
  await person.press("Try again");
  await person.sees("chance of winning");
});

test("the map draws the wrecks and lists the crafts afloat, in the game's own names", async (t) => {
  const game = await endedGame({ size: 13, fleet: "3,2", computer: "density" });
  const { page, person } = await open(t, desktop(), game);
  await page.getByRole("slider").fill(String(game.scene.shots.length - 1));
  const { craft } = game.scene.shots.at(-1);
  assert.equal(await page.locator(".crafts-left").textContent(), `Afloat: ${craft}.`);
  const { crafts } = game.scene.seas[0];
  const sunkCells = crafts.filter(({ kind }) => kind !== craft).flatMap(({ cells }) => cells);
  assert.equal(await page.locator(".odds .cross").count(), sunkCells.length);
  const text = await page.locator(".review").textContent();
  assert.doesNotMatch(text, /Player|Computer|in percent/);
  assert.match(text, /\d+\. Enemy: /);
  await person.press("Review");
  await person.checkScreen("review-wrecks");
});
