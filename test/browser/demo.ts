import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createServer, loadContent } from "../../server/index.js";
import { tempFolder } from "../support/temp-folder.js";
import { chromiumPath, HOW_TO_GET_CHROMIUM, launchChromium } from "./chromium.js";
import { Player } from "./player.js";

const DEMO = fileURLToPath(new URL("../../content", import.meta.url));

export const OPERATOR_KEY = "open+sesame";

/** Gives each test of a suite a fresh server on its own copy of the demo, and fails it if a page reports a problem. */
export function useDemo(suite) {
  suite.timeout(180_000);
  let browser;
  let server;
  let url;
  let folder;
  let players = [];

  async function open(path, options = {}) {
    const player = await Player.open(browser, url + path, options);
    players.push(player);
    return player;
  }

  async function join(name, options = {}) {
    const player = await open(`/?name=${name}`, options);
    await player.page.locator(".tag.me").waitFor();
    return player;
  }

  before(async function () {
    if (!chromiumPath) {
      assert(!process.env.CI, HOW_TO_GET_CHROMIUM);
      console.log(HOW_TO_GET_CHROMIUM);
      this.skip();
    }
    browser = await launchChromium();
  });

  beforeEach(async () => {
    folder = tempFolder();
    cpSync(DEMO, folder, { recursive: true });
    server = createServer({ content: loadContent(folder), watch: true, operatorKey: OPERATOR_KEY });
    url = await server.listen(0);
  });

  afterEach(async function () {
    const problems = players.flatMap((player) => player.problems);
    for (const [index, player] of players.entries()) {
      if (this.currentTest?.isFailed()) await player.screenshot(`failed-${index}`);
      await player.page.close();
    }
    players = [];
    await server?.close();
    assert.deepEqual(problems, []);
  });

  after(() => browser?.close());

  return { open, join, file: (name) => `${folder}/${name}` };
}
