import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

export const WINDOW = { width: 1280, height: 800 };
/** The size of a demo tile in that window. */
const TILE = 48;
const PATIENCE_MS = 120_000;
const RETRY_MS = 4000;
/** The server drops a client that asks too often. */
const POLL_MS = 100;
/** The page takes two presses of one place or key within this time for one. */
const REPEAT_MS = 500;

/** Someone at a browser, who sees only the page and has only a mouse and a keyboard. */
export class Player {
  /** Page errors, and the console's warnings and errors. */
  problems = [];

  constructor(public page) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.problems.push(error.stack));
    page.on("console", (message) => {
      if (["warning", "error"].includes(message.type())) this.problems.push(message.text());
    });
  }

  static async open(context, url) {
    const player = new Player(await context.newPage());
    await player.page.goto(url);
    return player;
  }

  /** The name tag of a creature, by its id or the start of it. */
  tag = (id) => this.page.locator(`.tag[data-id^="${id}"]`);

  reads = (selector, text) => this.page.locator(selector, { hasText: text }).first().waitFor();

  button = (name) => this.page.getByRole("button", { name });

  press = (key) => this.page.keyboard.press(key);

  fill = (label, text) => this.page.getByLabel(label).fill(text);

  /** Takes out of `problems` those that the test has brought about. */
  excuse(pattern) {
    this.problems = this.problems.filter((problem) => !pattern.test(problem));
  }

  /** From the title screen. */
  async signIn(name, password) {
    await this.button(/^Sign in$/).click();
    await this.fill("Name", name);
    await this.fill("Password", password);
    await this.press("Enter");
  }

  /** Lets enough time pass that the next press is not taken for the second half of a double one. */
  pause = () => this.page.waitForTimeout(REPEAT_MS);

  /** Clicks a button that may be where the last one was. */
  async choose(name) {
    await this.pause();
    await this.button(name).click();
  }

  /** Says yes to the question that the page asks. */
  async confirm(question) {
    await this.pause();
    await this.page.getByRole("alertdialog", { name: question }).locator(".primary").click();
  }

  /** Types a command. */
  type = (command) => this.chat(`/${command}`);

  async chat(line) {
    await this.press("Enter");
    await this.page.keyboard.type(line);
    await this.press("Enter");
  }

  /** Walks up to an NPC by its kind, and waits for its dialog. */
  async talkTo(kind) {
    if (await this.page.getByRole("dialog").isVisible()) await this.press("Escape");
    await this.page.getByRole("dialog").waitFor({ state: "detached" });
    await this.type(`approach ${kind}#1 talk`);
    await this.page.getByRole("dialog").waitFor();
  }

  async acceptQuest(giver, name) {
    await this.talkTo(giver);
    await this.choose(`(${name})`);
    await this.choose("I will do it.");
    await this.reads(".tracker", name);
  }

  /** Asks the server, through the command line. */
  async position() {
    // The log drops old lines, so a new answer is told from the last by its element.
    const last = await this.page.evaluateHandle(() => document.querySelector(".log p:last-child"));
    await this.type("look");
    const answer = await this.page.waitForFunction((earlier) => {
      let line = earlier?.nextElementSibling;
      while (line && !line.textContent.startsWith("You are at")) line = line.nextElementSibling;
      return line?.textContent;
    }, last);
    const [, x, y] = /at (\d+), (\d+)/.exec(await answer.jsonValue());
    return [Number(x), Number(y)];
  }

  async waitForPosition(test) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!test(await this.position())) {
      assert(Date.now() < deadline, `The position never passed ${test}.`);
      await this.page.waitForTimeout(POLL_MS);
    }
  }

  /** Clicks so many tiles from the middle of the creature or loot that a tag or a sparkle stands over. */
  async clickNear(marker, east = 0, south = 0) {
    const { x, y } = await marker.evaluate((pin) => pin.getBoundingClientRect().toJSON());
    await this.page.mouse.click(x + east * TILE, y + (south + 0.5) * TILE);
  }

  /** A point on the screen that is on a creature, standing or lying, at any zoom. */
  async pointOn(id) {
    const { x, y } = await this.tag(id).evaluate((pin) => pin.getBoundingClientRect().toJSON());
    return [x, y + 12];
  }

  menuItem = (name) => this.page.getByRole("menuitem", { name });

  /** A person's tag stands about one and a half tiles over their feet. */
  clickGround = (east, south) => this.clickNear(this.page.locator(".tag.me"), east, south + 0.5);

  /** Does `action` until `result` shows. Creatures move, so a click or a spell can miss. */
  async repeatUntil(action, result) {
    const deadline = Date.now() + PATIENCE_MS;
    for (let attempt = 0; Date.now() < deadline; attempt++) {
      await this.pause();
      await action(attempt);
      const shown = result.first().waitFor({ timeout: RETRY_MS });
      if (await shown.then(() => true).catch(() => false)) return;
    }
    throw new Error(`${result} never showed.`);
  }

  /** Clicks the nearest of `markers` until `result` shows. */
  clickUntil = (markers, result) =>
    this.repeatUntil(async (attempt) => {
      // The last click may have opened someone else's dialog, which covers part of the world.
      if (attempt > 0) await this.press("Escape");
      await markers.first().waitFor();
      const distances = await markers.evaluateAll((pins) =>
        pins
          .map((pin) => pin.getBoundingClientRect())
          .map(({ x, y }) => Math.hypot(x - innerWidth / 2, y - innerHeight / 2)),
      );
      await this.clickNear(markers.nth(distances.indexOf(Math.min(...distances))));
    }, result);

  /** Does `action`, and waits for a text that it shows only briefly. */
  async glimpses(selector, text, action) {
    const seen = await this.watchFor(selector, text);
    await action();
    await seen();
  }

  /** Catches something that shows too briefly for a slow machine to poll. Returns a function that waits for its text. */
  async watchFor(selector, text = "") {
    const seen = await this.page.evaluateHandle(
      ([wanted, words]) => {
        const texts = [];
        const observer = new MutationObserver(() => {
          const element = [...document.querySelectorAll(wanted)].find(({ textContent }) => textContent.includes(words));
          if (!element) return;
          texts.push(element.textContent);
          observer.disconnect();
        });
        observer.observe(document.body, { childList: true, characterData: true, subtree: true });
        return texts;
      },
      [selector, text],
    );
    return async () => {
      await this.page.waitForFunction((texts) => texts.length > 0, seen);
      return (await seen.jsonValue())[0];
    };
  }

  screenshot = (name) =>
    this.page.screenshot({ path: fileURLToPath(new URL(`screenshots/${name}.png`, import.meta.url)) });
}
