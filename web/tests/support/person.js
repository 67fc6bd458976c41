// What a person does and sees on a page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { until } from "./until.js";

/** Long enough that the next press is no half of a double tap. */
const BREATH_MS = 600;

export class Person {
  constructor(page, link, hasTouch) {
    Object.assign(this, { page, link, hasTouch });
  }

  async visit(game) {
    await this.page.goto(`${this.link.origin}/#/${game ? `games/${game.id}` : ""}`);
    await this.page.locator(game ? `[data-moves="${game.moves}"]` : ".lobby").waitFor();
  }

  /** Opens a match's link, or its part from the `#`, over this person's own connection. */
  async follow(address) {
    await this.page.goto(`${this.link.origin}/#${address.split("#")[1]}`);
  }

  async sit({ id, key }) {
    await this.follow(`#/seat/${id}/${key}`);
    await this.page.locator(".match").waitFor();
  }

  /** Fills in the lobby's first card, and returns the invitation. */
  async invite(name, size) {
    const card = this.page.getByRole("form").first();
    await card.getByLabel("Your name").fill(name);
    await card.getByLabel("Size").fill(String(size));
    await this.press("Invite a friend");
    return this.page.getByRole("textbox", { name: "Invitation" }).inputValue();
  }

  async join(name) {
    await this.page.getByRole("form", { name: "Invitation" }).getByLabel("Your name").fill(name);
    await this.press("Join the match");
  }

  async deploy() {
    await this.move("Random");
    await this.move("Start the battle");
  }

  /** Waits for the turn and shoots, so many times or until the match ends. */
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

  /** A cell of the board that is in play, or else of the one named. */
  cell(name, board) {
    const grid = board ? `[aria-label="${board}"]` : "[role=grid]:visible >> nth=0";
    return this.page.locator(grid).locator(`[aria-label^="${name},"]`);
  }

  /** Presses a control, or the button of that name, after a moment's thought. */
  async press(control) {
    await this.page.clock.runFor(BREATH_MS);
    await this.pressAtOnce(control);
  }

  async pressAtOnce(control) {
    await this.#touch(await this.#centre(control));
  }

  /** Its second half comes after `between`, and strays a little. */
  async doubleTap(control, between) {
    await this.page.clock.runFor(BREATH_MS);
    const { x, y } = await this.#centre(control);
    await this.#touch({ x, y });
    await between();
    await this.page.clock.runFor(200);
    await this.#touch({ x: x + 3, y: y + 2 });
  }

  async key(name) {
    await this.page.clock.runFor(BREATH_MS);
    await this.page.keyboard.press(name);
  }

  /** Presses a control, and waits for the move that it makes. */
  async move(control) {
    const moves = Number(await this.page.locator(".game").getAttribute("data-moves"));
    await this.press(control);
    await this.seesMoves(moves + 1);
  }

  /** Mends the link, and gives the client the two seconds in which it must try again. */
  async reconnect() {
    this.link.mend();
    await this.page.clock.runFor(2000);
  }

  async seesMoves(count) {
    await this.page.locator(`[data-moves="${count}"]`).waitFor();
  }

  /** Checks that the page has come to rest after so many moves: none is on its way, and nothing is red. */
  async seesRestAfter(count) {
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
  async seesWhole(locator) {
    const isWhole = await locator.evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const shows = (x, y) => element.contains(document.elementFromPoint(x, y));
      return shows(left + 1, y) && shows(right - 1, y) && shows(x, top + 1) && shows(x, bottom - 1);
    });
    assert.ok(isWhole, `${locator} is not wholly in sight`);
  }

  /** Checks that the page is no wider than the window, and may take its picture. */
  async look(name) {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, this.page.viewportSize().width, `${name} is wider than the window`);
    if (!process.env.SCREENSHOTS) return;
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }

  async #centre(control) {
    const locator = typeof control === "string" ? this.button(control) : control;
    return locator.evaluate((element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  }

  #touch({ x, y }) {
    return this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }
}
