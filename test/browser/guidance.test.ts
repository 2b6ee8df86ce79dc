import assert from "node:assert/strict";
import { field, SURE_HITS } from "../support/worlds.js";
import { OUTAGE, PHONE } from "./pages.js";
import { TILE, useSmallWorld } from "./small-world.js";

const HAMLET = {
  title: "Hamlet",
  world: { rules: SURE_HITS, player: { damage: 500 } },
  npcs: { Ada: { dialog: "ada" }, mouse: { damage: 0.1, coins: { copper: [3, 100] } } },
  dialogs: { ada: { nodes: { hello: { say: "Good day.", choices: [{ say: "Farewell." }] } } } },
  spawns: [
    { npc: "Ada", at: [17, 15] },
    { npc: "mouse", at: [15, 19] },
  ],
};

/** A wall runs down the field, two tiles east of the player. */
const WALLED = field(30).map((row) => `${row.slice(0, 17)}#${row.slice(18)}`);

describe("finding one's way in Chromium", function () {
  const { serve, open, join } = useSmallWorld(this);

  it("teaches a keyboard one step at a time, and remembers", async () => {
    await serve(HAMLET);
    const ann = await join("ann");
    await ann.reads(".coach", "Click the ground");
    for (const [key, next] of [
      ["s", "Press E"],
      ["e", "Answer with 1"],
      ["1", "Press B"],
      ["b", "Press N"],
      ["n", "Press F"],
      ["f", "Press G"],
    ]) {
      await ann.press(key);
      await ann.reads(".coach", next);
    }
    await ann.page.reload();
    await ann.reads(".coach", "Click what sparkles");
    await ann.page.locator(".tag.me").waitFor();
    await ann.press("g");
    await ann.reads(".log", "You take 3 copper.");
    await ann.page.locator(".coach").waitFor({ state: "detached" });
  });

  it("teaches touch, skips the tips, brings them back, and folds the map", async () => {
    await serve(HAMLET);
    const ann = await join("ann", PHONE);
    await ann.reads(".coach", "Tap the ground");
    await ann.button("Skip tips").tap();
    await ann.page.locator(".coach").waitFor({ state: "detached" });
    await ann.button("Help").tap();
    await ann.button("Show the tips again").tap();
    await ann.reads(".coach", "Tap the ground");
    await ann.page.locator(".zone-map").tap({ position: { x: 60, y: 50 } });
    await ann.reads(".coach", "Tap someone");
    await ann.button("Hamlet").tap();
    await ann.page.locator(".zone-map").waitFor({ state: "detached" });
  });

  it("marks everyone on the map, walks where it is clicked, and names the zone beyond a door", async () => {
    const wolf = { npc: "wolf", at: [2, 28] };
    await serve({
      ...HAMLET,
      view: 30,
      npcs: { ...HAMLET.npcs, wolf: { "is aggressive": true } },
      spawns: [...HAMLET.spawns, wolf],
      doors: { down: { at: [22, 8], to: "cellar" } },
      zones: { cellar: { title: "The Cellar" } },
    });
    const ann = await join("ann");
    await ann.press("n");
    const map = ann.page.locator(".large-map .marks");
    const colours = await ann.page.waitForFunction(
      (tiles) => {
        const canvas = document.querySelector(".large-map .marks");
        const scale = canvas.width / 30;
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        copy.drawImage(canvas, 0, 0);
        const found = tiles.map(([x, y]) => copy.getImageData((x + 0.5) * scale, (y + 0.5) * scale, 1, 1).data);
        return found[0][3] > 0 && found.map((pixel) => `rgb(${pixel.slice(0, 3).join(", ")})`);
      },
      [[15, 15], [17, 15], [15, 19], wolf.at],
    );
    const legend = (text) =>
      ann.page
        .locator(".large-map li", { hasText: text })
        .locator("b")
        .evaluate(({ style }) => style.color);
    assert.deepEqual(
      await colours.jsonValue(),
      await Promise.all(["■ You", "Peaceful", "Fights back", "Hostile"].map(legend)),
    );

    const { width } = await map.boundingBox();
    await map.click({ position: { x: (20.5 * width) / 30, y: (11.5 * width) / 30 } });
    await ann.waitForPosition(([x, y]) => x === 20 && y === 11);
    await ann.glimpses(".headline", "The Cellar", () => ann.button("Walk to The Cellar").press("Enter"));
  });

  it("shows a refusal of the server's or its own, but none for plain speech", async () => {
    await serve({ rows: WALLED });
    const ann = await join("ann");
    await ann.chat("good morning");
    await ann.reads(".log", "ann: good morning");
    assert.equal(await ann.page.locator(".refusal").count(), 0);

    await ann.glimpses(".refusal", "There is no way to get there.", () => ann.page.mouse.click(640 + 4 * TILE, 400));
    for (const [key, words] of [
      ["e", "nobody near to talk to"],
      ["f", "nothing near to fight"],
      ["Tab", "nobody near enough to select"],
    ])
      await ann.glimpses(".refusal", words, () => ann.press(key));
    await ann.page.locator(".cross").waitFor({ state: "detached" });
    const cross = await ann.watchFor(".cross");
    await ann.page.keyboard.down("d");
    assert.equal(await cross(), "×");
  });

  it("says that the connection is lost, and that a command went unheard", async () => {
    const server = await serve({});
    const ann = await join("ann");
    await server.close();
    await ann.reads(".outage", "Trying to get it back");
    await ann.glimpses(".refusal", "The server did not hear that.", () => ann.type("look"));
    await ann.page.close();
    ann.excuse(OUTAGE);
  });

  it("says that the server is full", async () => {
    await serve({}, { maxConnections: 1 });
    const ann = await join("ann", PHONE);
    const bob = await open("/?name=bob", { beside: ann });
    await bob.reads("[role=alert]", "The server is full");
    bob.excuse(OUTAGE);
  });

  it("offers no guest's way in where there is none", async () => {
    await serve({}, { guests: false });
    const ann = await open("/");
    await ann.page.getByLabel("Password").waitFor();
    assert.deepEqual(await ann.page.locator(".ways button").allTextContents(), ["Sign in"]);
  });

  it("gives the keys back to the game as soon as the account closes", async () => {
    await serve({});
    const ann = await join("ann");
    await ann.button("Account").click();
    await ann.page.locator(".account").waitFor();
    // All three arrive within one frame, as they do on a slow machine.
    await Promise.all([ann.press("Escape"), ann.press("Enter"), ann.press("z")]);
    assert.equal(await ann.page.getByLabel("Command").inputValue(), "z");
  });
});
