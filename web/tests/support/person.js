// What a person does and sees on a page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { until } from "./until.js";

/** After this pause, the client does not mistake the next press for a double tap. */
const PAUSE_BEFORE_PRESS_MS = 600;

export class Person {
  constructor(page, proxy, hasTouch) {
    Object.assign(this, { page, proxy, hasTouch });
  }

  async visit(game) {
    await this.page.goto(`${this.proxy.origin}/#/${game ? `games/${game.id}` : ""}`);
    await this.page.locator(game ? `[data-moves="${game.moves}"]` : ".lobby").waitFor();
  }

  /** Opens a match's link, or its part from the `#`, through this person's own proxy. */
  async openLink(address) {
    await this.page.goto(`${this.proxy.origin}/#${address.split("#")[1]}`);
  }

  async openSeat({ id, key }) {
    await this.openLink(`#/seat/${id}/${key}`);
    await this.page.locator(".match").waitFor();
  }

  /** Opens the options in the lobby's row of that name, and returns the row. */
  async options(name) {
    const card = this.page.getByRole("form", { name, exact: true });
    if ((await card.locator("> details").getAttribute("open")) === null)
      await this.press(card.locator("summary").first());
    return card;
  }

  /** Invites a friend from the lobby, and returns the invitation. */
  async invite(name, size) {
    const card = await this.options("Play a friend");
    await card.getByLabel("Your name").fill(name);
    await card.getByLabel("Size").fill(String(size));
    await this.press("Invite a friend");
    return this.page.getByRole("textbox", { name: "Invitation" }).inputValue();
  }

  async join(name) {
    await this.page.getByRole("form", { name: "Invitation" }).getByLabel("Your name").fill(name);
    await this.press("Join the match");
  }

  async placeFleet() {
    await this.move("Random");
    await this.move("Start the battle");
  }

  /** Waits for the turn and shoots. Repeats this `times` times, or until the match ends. */
  async shoot(times = Infinity) {
    for (let shots = 0; shots < times; shots++) {
      await this.page.locator("[data-state=playing] .target, .ending").waitFor();
      if (await this.hasEnded()) return;
      await this.move(this.page.locator(".target .unseen").first());
    }
  }

  async seesTitle(pattern) {
    await until(async () => pattern.test(await this.page.title()));
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Finds a cell on the board named `board`, or by default on the first visible board. */
  cell(name, board) {
    const grid = board ? `[aria-label="${board}"]` : "[role=grid]:visible >> nth=0";
    return this.page.locator(grid).locator(`[aria-label^="${name},"]`);
  }

  /** Presses a control, or the button of that name, after a short pause. */
  async press(control) {
    await this.page.clock.runFor(PAUSE_BEFORE_PRESS_MS);
    await this.pressAtOnce(control);
  }

  async pressAtOnce(control) {
    await this.#touch(await this.#centre(control));
  }

  /** Taps, waits for `between`, and taps again a few pixels away. */
  async doubleTap(control, between) {
    await this.page.clock.runFor(PAUSE_BEFORE_PRESS_MS);
    const { x, y } = await this.#centre(control);
    await this.#touch({ x, y });
    await between();
    await this.page.clock.runFor(200);
    await this.#touch({ x: x + 3, y: y + 2 });
  }

  async key(name) {
    await this.page.clock.runFor(PAUSE_BEFORE_PRESS_MS);
    await this.page.keyboard.press(name);
  }

  /** Presses a control, and waits for the move that it makes. */
  async move(control) {
    const moves = Number(await this.page.locator(".game").getAttribute("data-moves"));
    await this.press(control);
    await this.seesMoves(moves + 1);
  }

  /**
   * Restores the connection, and advances the clock by the two seconds in which the client must
   * retry.
   */
  async reconnect() {
    this.proxy.restore();
    await this.page.clock.runFor(2000);
  }

  /** Advances the page's clock in steps until `check` returns a truthy value. */
  passTimeUntil(check) {
    return until(async () => {
      await this.page.clock.runFor(500);
      return check();
    });
  }

  async seesMoves(count) {
    await this.page.locator(`[data-moves="${count}"]`).waitFor();
  }

  /** Checks that the page shows `count` moves, with no pending move and no warning. */
  async seesIdleAfter(count) {
    await this.seesMoves(count);
    await this.page.locator("svg .pending").first().waitFor({ state: "detached" });
    assert.equal(await this.page.locator(".game").getAttribute("data-moves"), String(count));
    assert.equal(await this.page.locator(".notice").textContent(), "");
    assert.equal(await this.page.locator("#connection").textContent(), "");
  }

  async sees(text) {
    await this.page.getByText(text).waitFor();
  }

  async status() {
    return (await this.page.getByRole("status").textContent()).trim();
  }

  hasEnded() {
    return this.page.locator(".ending").isVisible();
  }

  /** Checks that all of an element is in the window, and that nothing covers or clips it. */
  async seesFully(locator) {
    const isFullyVisible = await locator.evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const x = (left + right) / 2;
      const y = (top + bottom) / 2;
      const shows = (x, y) => element.contains(document.elementFromPoint(x, y));
      return shows(left + 1, y) && shows(right - 1, y) && shows(x, top + 1) && shows(x, bottom - 1);
    });
    assert.ok(isFullyVisible, `${locator} is not wholly in sight`);
  }

  /** This runs before every press, and at the end of every test. */
  async checkWidth() {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= this.page.viewportSize().width, `${this.page.url()} is ${width} px wide`);
  }

  /** Checks the page's width, and saves a picture if SCREENSHOTS is set. */
  async checkScreen(name) {
    await this.checkWidth();
    if (!process.env.SCREENSHOTS) return;
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }

  async #centre(control) {
    const locator = typeof control === "string" ? this.button(control) : control;
    const centre = await locator.evaluate((element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
    await this.checkWidth();
    return centre;
  }

  #touch({ x, y }) {
    return this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }
}
