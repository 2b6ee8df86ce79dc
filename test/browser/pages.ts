import assert from "node:assert/strict";
import { chromiumPath, HOW_TO_GET_CHROMIUM, launchChromium } from "./chromium.js";
import { Player, WINDOW } from "./player.js";

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

/** What Chromium and the SDK print while a server is away. */
export const OUTAGE = /ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket|503|colyseus|Room connection/i;

/**
 * Returns a function that opens a page in a browser of its own, or in a new tab `beside` another player's.
 * `prepare` runs in the page before its own scripts. A page that reports a problem fails the test.
 */
export function usePages(suite) {
  suite.timeout(180_000);
  let browser;
  const players = [];

  before(async function () {
    if (!chromiumPath) {
      assert(!process.env.CI, HOW_TO_GET_CHROMIUM);
      console.log(HOW_TO_GET_CHROMIUM);
      this.skip();
    }
    browser = await launchChromium();
  });

  afterEach(async function () {
    const problems = players.flatMap((player) => player.problems);
    for (const [index, player] of players.splice(0).entries()) {
      if (this.currentTest?.isFailed()) await player.screenshot(`failed-${index}`);
    }
    for (const context of browser.contexts()) await context.close();
    assert.deepEqual(problems, []);
  });

  after(() => browser?.close());

  return async (url, { beside, prepare, ...options } = {}) => {
    const context = beside?.page.context() ?? (await browser.newContext({ viewport: WINDOW, ...options }));
    if (prepare) await context.addInitScript(prepare);
    const player = await Player.open(context, url);
    players.push(player);
    return player;
  };
}
