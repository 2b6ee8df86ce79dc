import assert from "node:assert/strict";
import { chromiumPath, launchChromium } from "../browser/chromium.js";
import { afterTest, spawnForTest } from "../support/cleanup.js";
import { blocksOf } from "../support/reader.js";
import { freePort, needs } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { env, INSTALL_MS, run, write } from "./installs.js";

/** Whether any NPC is drawn red, and how far east the white ones reach. */
function drawnNpcs() {
  const { data, width } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 448, 160);
  const columns = { red: [], white: [] };
  for (let index = 0; index < data.length; index += 4) {
    if (data[index] !== 255) continue;
    columns[data[index + 1] === 255 ? "white" : "red"].push((index / 4) % width);
  }
  return { isFighting: columns.red.length > 0, east: Math.max(...columns.white) };
}

describe("an empty folder, set up as docs/core.md says", function () {
  this.timeout(INSTALL_MS);
  needs("Chromium", chromiumPath, "On Debian: apt install chromium-headless-shell. Or set CHROMIUM to its path.");

  async function openGame() {
    const beside = tempFolder({ "my-game/.keep": "" });
    const folder = `${beside}/my-game`;
    await run(".", "node", "scripts/pack-core.mjs", beside);
    for (const { language, text } of blocksOf("docs/core.md")) {
      const [, name] = /^(?:\/\/|<!--) (content\.js|index\.html|game\.js)\b/.exec(text) ?? [];
      if (name) write(folder, { [name]: text });
      if (language === "sh") await run(folder, "sh", "-ec", text);
    }
    const port = await freePort();
    const flags = ["--host", "127.0.0.1", "--port", `${port}`, "--strictPort"];
    const vite = spawnForTest(process.execPath, ["node_modules/vite/bin/vite.js", ...flags], { cwd: folder, env });
    await new Promise((resolve, reject) => {
      vite.stdout.on("data", (text) => `${text}`.includes("127.0.0.1") && resolve());
      vite.on("exit", () => reject(new Error("Vite has stopped")));
    });
    const browser = await launchChromium();
    afterTest(() => browser.close());
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => /createNpcs/.test(message.text()) && problems.push(message.text()));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.goto(`http://127.0.0.1:${port}`);
    return { page, problems };
  }

  it("has a game in which the player talks, walks, is bitten, and kills the wolf", async () => {
    const { page, problems } = await openGame();
    const { clock, keyboard } = page;
    const health = async () => Number(/\d+/.exec(await page.textContent("#status")));
    async function until(what, condition, action) {
      for (let step = 0; !(await condition()); step++) {
        assert.ok(step < 200, `${what} never happens. ${problems}`);
        await action?.();
        await clock.runFor(100);
      }
    }

    await clock.runFor(100);
    await keyboard.press("KeyE");
    assert.equal(await page.textContent("#dialog"), "A wolf is after my sheep.I will go.");
    await page.dispatchEvent("#dialog button", "click");
    assert.equal(await page.textContent("#dialog"), "");

    await keyboard.down("ArrowRight");
    await clock.runFor(1500);
    await keyboard.up("ArrowRight");
    await until("A bite", async () => (await health()) < 100);
    const drawn = () => page.evaluate(drawnNpcs);
    assert.ok((await drawn()).isFighting);
    await until(
      "The wolf's death",
      async () => !(await drawn()).isFighting && (await drawn()).east < 9 * 32,
      () => keyboard.press("KeyF"),
    );
    assert.ok((await health()) > 0);
    await until("The shepherd's coming", async () => (await drawn()).east > 9 * 32);
    assert.deepEqual(problems, []);
  });
});
