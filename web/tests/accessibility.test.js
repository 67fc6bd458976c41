// Runs axe-core's accessibility checks on each screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { desktop, open, phone, server } from "./support/chromium.js";
import {
  BATTLESHIP,
  BUNNY,
  PLACE_FLEET,
  BURST,
  TICTACTOE,
  lastEnemyShots,
  shootUntil,
} from "./support/games.js";

for (const [colorScheme, device] of Object.entries({ light: desktop(), dark: phone() })) {
  test(`no screen breaks a rule, in the ${colorScheme} theme`, async (t) => {
    const { page, proxy, person } = await open(t, { ...device, colorScheme });
    // axe-core needs running timers.
    await page.clock.resume();
    await page.evaluate(axe.source);
    async function check(screen) {
      const { violations } = await page.evaluate(() => window.axe.run());
      const found = violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes[0].html}`);
      assert.deepEqual(found, []);
      await person.checkScreen(`${colorScheme}-${screen}`);
    }

    const startedGame = () => server.create({ ...BURST, size: 7 }, ...PLACE_FLEET);
    const screens = {
      placing: await server.create({ ...BATTLESHIP, dims: 3, size: 7 }),
      startedGame: await shootUntil(
        server,
        await startedGame(),
        (game) => lastEnemyShots(game).length > 0,
      ),
      ending: await shootUntil(server, await startedGame(), (game) => game.state !== "in_progress"),
      bunny: await server.create(BUNNY),
      tictactoe: await server.create(TICTACTOE, "A1"),
    };
    for (const [screen, game] of Object.entries(screens)) {
      await person.visit(game);
      if (screen === "ending") await person.sees("chance of winning");
      await check(screen);
    }
    await person.press(person.cell("B2"));
    await page.locator(".notice.error").waitFor();
    await check("refusal");
    proxy.fail("drop");
    await person.press(person.cell("C3"));
    await person.sees("Bad connection");
    await check("offline");
    proxy.restore();

    await person.visit();
    await (await person.options("Battleship")).getByText("House rules").click();
    await page.getByRole("button", { name: /^Delete Tic/ }).click();
    await check("lobby");
    await person.openLink("#/advise?rules=salvo&marks=C5+hit,D5+hit,E5+sunk");
    await person.sees("Fire at");
    await check("adviser");
    await person.press("Fleet");
    await person.sees("Carrier: ");
    await check("suggested-fleet");
    await page.goto(`${proxy.origin}/#/games/0`);
    await person.sees("There is no such game");
    await check("missing");

    const ana = await server.host({
      name: "Anastasia Wilhelmina of the Seven Seas",
      turn_seconds: 3600,
    });
    await person.openLink(`#/join/${ana.id}/${ana.invite}`);
    await person.sees("invites you");
    await check("join");
    await person.openSeat(ana);
    await page.getByRole("img", { name: "QR code" }).waitFor();
    await check("invite");
    const ben = await server.join(ana);
    await person.sees("against Ben");
    await check("match-placing");
    await server.playSeat(ana, ...PLACE_FLEET);
    await server.playSeat(ben, ...PLACE_FLEET);
    await server.playSeat(ana, "A1");
    await person.sees("Ben is to shoot");
    await check("match");
    await person.press("Resign");
    await check("resign");
    await person.press("Resign the match");
    await person.sees("You resigned");
    await server.playSeat(ben, "rematch");
    await person.sees("Ben offers a rematch");
    await check("match-ending");
    await person.press(page.getByText("Go on from another device"));
    await page.locator(".links").getByRole("img", { name: "QR code" }).scrollIntoViewIfNeeded();
    await check("links");
    await person.openLink(`#/watch/${ana.id}`);
    await person.sees("Ben wins");
    await check("watching");
    await person.openLink(`#/join/${ana.id}/0`);
    await person.sees("cut off");
    await check("cut-off");
  });
}
