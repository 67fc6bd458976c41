// Invitation links: who gets the seat, and what everyone else is told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAN_NAME, desktop, open, phone, server } from "./support/chromium.js";

const invitationTo = ({ id, invite }) => `#/join/${id}/${invite}`;

test("an invitation waits for Join, and whoever comes second may watch", async (t) => {
  const ana = await server.host({ turn_seconds: 3600 });
  const { page, person } = await open(t, phone());
  await person.openLink(`${invitationTo(ana)}.`);
  await person.sees("You have 1 hour to place");
  await server.join(ana);
  await person.join("Eve");
  await person.sees("The seat is taken.");
  await page.reload();
  await person.sees("The seat is taken.");
  await person.press(page.getByRole("link", { name: "Watch the match" }));
  await person.sees("Ben's fleet");
});

test("a join whose reply was lost gets its seat, even after a reload", async (t) => {
  const ana = await server.host();
  const { page, proxy, person } = await open(t, phone());
  await person.openLink(invitationTo(ana));
  await person.sees("Ana invites you");
  proxy.fail("lose");
  await person.join("Ben");
  await person.sees("Bad connection");
  assert.equal((await server.fetchMatch(ana)).state, "placing");
  proxy.restore();
  await page.reload();
  await person.move("Random");
});

test("a host is told of their own invitation, and can call the match off", async (t) => {
  const ana = await open(t, desktop());
  const ben = await open(t, desktop());
  const invitation = await ana.person.invite("Ana", 10);
  await ana.person.openLink(invitation);
  await ana.person.sees("This is your own invitation.");
  await ana.person.visit();
  await ana.person.sees("Waiting for a friend");
  await ana.person.press(ana.page.getByRole("link", { name: "Battleship with a friend" }));
  await ana.page.getByRole("img", { name: "QR code" }).waitFor();
  await ana.person.press("Call off");
  await ana.person.sees("The invitation no longer works.");
  await ben.person.openLink(invitation);
  await ben.person.sees("This match was called off.");
});

test("wrong, old and cut-off links each say so", async (t) => {
  const ana = await server.host();
  const { person } = await open(t, desktop());
  const wrong = "0".repeat(32);
  for (const [address, message] of [
    [invitationTo(ana).slice(0, -1), "This link is cut off or mistyped."],
    [`#/watch/${wrong}`, "There is no such match."],
    [`#/seat/${ana.id}`, "This link is cut off or mistyped."],
    [`#/seat/${ana.id}/${wrong}`, "That is not the key of a seat"],
    ["#/jo", "This link is cut off or mistyped."],
    [`#/join/${wrong}/${ana.invite}`, "There is no such match."],
  ]) {
    await person.openLink(address);
    await person.sees(message);
  }
  await person.openLink(invitationTo({ ...ana, invite: wrong }));
  await person.join("Eve");
  await person.sees("That is not this match's invitation");
});

test("over plain HTTP, under a path and with storage off, links are complete and can be copied", async (t) => {
  const { page, proxy, person } = await open(t, desktop());
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { value: null });
  });
  const base = `${proxy.origin.replace("127.0.0.1", LAN_NAME)}/under/`;
  await page.goto(base);
  assert.equal(await page.evaluate(() => window.isSecureContext), false);
  const invitation = await person.invite("Ana", 10);
  assert.ok(invitation.startsWith(`${base}#/join/`));
  assert.equal(await page.getByText("this machine alone").count(), 0);

  await page.reload();
  await page.getByRole("dialog").waitFor();
  await person.key("Enter");
  await person.sees("Copied.");
  await person.key("Escape");
  await person.press(page.getByRole("link", { name: "All games" }));
  const card = await person.options("Battleship");
  const field = card.locator("[name=fleet]");
  await card.getByText("House rules").click();
  await field.press("Control+V");
  assert.equal(await field.inputValue(), invitation);
});
