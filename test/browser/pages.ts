import assert from "node:assert/strict";
import { afterTest } from "../support/cleanup.js";
import { needs } from "../support/services.js";
import { chromiumPath, launchChromium } from "./chromium.js";
import { Player, WINDOW } from "./player.js";

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

/** With no graphics card, a game that draws every frame fills a core and starves the other tests. */
const FEWER_FRAMES = `if (!location.pathname.includes("/editor")) {
  window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 100);
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}`;

/** What Chromium and the SDK print while a server is away. */
export const OUTAGE =
  /net::ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET|CONTENT_LENGTH|INCOMPLETE)|WebSocket|503|colyseus|Room connection/i;

/**
 * Returns a function that opens a page in a browser of its own, or in a new tab `beside` another player's.
 * `prepare` runs in the page before its own scripts. A page that reports a problem fails the test.
 */
export function usePages(suite) {
  suite.timeout(600_000);
  let browser;
  const players = [];

  needs("Chromium", chromiumPath, "On Debian: apt install chromium-headless-shell. Or set CHROMIUM to its path.");
  before(async () => {
    browser = chromiumPath && (await launchChromium());
  });

  // Before any server is stopped, which a page would report.
  afterEach(async function () {
    const problems = players.flatMap((player) => player.problems);
    const open = players.splice(0).filter(({ page }) => !page.isClosed());
    if (this.currentTest.isFailed())
      await Promise.allSettled(open.map((player, index) => player.screenshot(`failed-${process.pid}-${index}`)));
    else afterTest(() => assert.deepEqual(problems, []));
    for (const context of browser.contexts()) await context.close();
  });

  after(() => browser?.close());

  return async (url, { beside, prepare, ...options } = {}) => {
    const context = beside?.page.context() ?? (await browser.newContext({ viewport: WINDOW, ...options }));
    if (!beside) await context.addInitScript(FEWER_FRAMES);
    if (prepare) await context.addInitScript(prepare);
    const player = await Player.open(context, url);
    players.push(player);
    return player;
  };
}
