// A terminal against a browser: directly, and through the documented nginx recipe.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, open, phone, server } from "./support/chromium.js";
import { FaultyProxy } from "./support/proxy.js";
import { startNginx } from "./support/nginx.js";
import { terminal } from "./support/terminal.js";

/**
 * Returns the origin to open. If CLIENT is set, it is a proxy that serves the client from there.
 */
async function withClient(t, origin) {
  if (!process.env.CLIENT) return origin;
  const proxy = new FaultyProxy();
  await proxy.open(origin);
  t.after(() => proxy.close());
  return proxy.origin;
}

async function assertSameEnd(page, program, browserSeat) {
  const { winner, players } = await program.result();
  const verdict = winner === browserSeat ? "You win" : "You lose";
  assert.equal(await page.locator(".ending h2").textContent(), verdict);
  assert.equal(await page.locator(".log li").count(), players[0].shots + players[1].shots);
}

test("a browser joins `battleship host`, and its last page outlasts that server", async (t) => {
  const host = terminal(t, ["host", "--listen", "127.0.0.1:0", "--size", "6"]);
  const { origin, hash } = new URL(await host.invitation());
  const { page, person } = await open(t, phone());
  await page.goto(`${await withClient(t, origin)}/${hash}`);
  await person.sees("Tess invites you");
  await person.join("Ben");
  await person.placeFleet();
  await person.shoot();
  await assertSameEnd(page, host, 2);

  await person.passTimeUntil(() => page.getByText("The server is out of reach.").count());
  assert.equal(await page.locator("#connection").textContent(), "");
  await person.checkScreen("host-gone");
  await person.press(page.getByRole("link", { name: "Download the GIF" }));
  await person.sees("No GIF: the server is out of reach.");
  assert.ok(await person.button("Rematch").isDisabled(), "the program has exited");
  assert.equal(await page.getByRole("grid").count(), 2);
});

test("`battleship join` meets a browser through nginx, across a cut and a kill -9", async (t) => {
  const nginx = await startNginx(t, await withClient(t, server.origin));
  const { page, person } = await open(t, { ...desktop(), ignoreHTTPSErrors: true });
  // The clock is real, because nginx's rate limit and the terminal's retries use real time.
  await page.clock.resume();
  await page.goto(nginx.origin);
  const invitation = await person.invite("Ana", 7);
  const guest = terminal(t, ["join", invitation], { SSL_CERT_FILE: nginx.authority });
  await person.sees("against Tess");
  // An impatient person's reloads must fit the recipe's limit on requests.
  for (let reloads = 0; reloads < 4; reloads++) await page.reload();
  await person.placeFleet();

  for (const [breakDown, recover] of [
    [nginx.cut, nginx.restore],
    [() => server.kill(), () => server.start()],
  ]) {
    await person.shoot(1);
    await person.sees("Your shot.");
    await breakDown();
    await person.sees("Bad connection");
    const shot = person.shoot(1);
    await page.locator("svg .pending").waitFor({ state: "attached" });
    await recover();
    await shot;
  }
  await person.shoot();
  await assertSameEnd(page, guest, 1);
  assert.doesNotMatch(nginx.log(), /[0-9a-f]{32}/);
  assert.equal(await page.locator(".notice").textContent(), "");
});
