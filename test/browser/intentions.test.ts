import assert from "node:assert/strict";
import { SURE_HITS } from "../support/worlds.js";
import { PHONE } from "./pages.js";
import { useSmallWorld } from "./small-world.js";

const MARKET = {
  world: { rules: SURE_HITS, player: { equipment: ["mail"], inventory: ["pebble", "shell", "shell", "seal"] } },
  items: {
    pebble: { value: 60 },
    shell: { value: 60 },
    mail: { value: 125, mass: 30, slot: "torso", armour: 10, attributes: { strength: 2 } },
    seal: { value: 60, "is bound": true },
    bun: { value: 1 },
  },
  factions: { town: { name: "Othertown", "default opinion": -500 } },
  npcs: {
    Ada: { greeting: "Buns!", shop: { sells: ["bun"], buys: true } },
    Reeve: { greeting: "Yes?", faction: "town" },
    Troll: { dialog: "troll" },
  },
  dialogs: {
    troll: {
      nodes: {
        hello: { say: "First.", choices: [{ say: "Go on.", next: "second" }] },
        second: { say: "Second.", choices: [{ say: "Go on.", next: "third" }] },
        third: { say: "Third.", choices: [{ say: "Enough." }] },
      },
    },
  },
  spawns: [
    { npc: "Ada", at: [16, 15] },
    { npc: "Reeve", at: [13, 15] },
    { npc: "Troll", at: [15, 13] },
  ],
};

const linesOf = ({ page }, text) => page.locator(".chat .log p", { hasText: text }).allTextContents();
const focusOf = ({ page }) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.tagName);

/** Whatever was sent before this has been answered. */
const settle = (player) => player.position();

/** The events are stamped 150 ms apart, however slow the machine is. */
async function twice({ page }, method, press, release) {
  const input = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.15]) {
    await input.send(method, { ...press, timestamp });
    await input.send(method, { ...release, timestamp });
    await page.waitForTimeout(150);
  }
}

async function middleOf(button) {
  const { x, y, width, height } = await button.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function doubleClick(player, name) {
  await player.pause();
  const at = { ...(await middleOf(player.button(name))), button: "left", clickCount: 1 };
  await twice(player, "Input.dispatchMouseEvent", { type: "mousePressed", ...at }, { type: "mouseReleased", ...at });
}

async function doubleTap(player, name) {
  await player.pause();
  const press = { type: "touchStart", touchPoints: [await middleOf(player.button(name))] };
  await twice(player, "Input.dispatchTouchEvent", press, { type: "touchEnd", touchPoints: [] });
}

describe("one intention, one effect, in Chromium", function () {
  const { serve, join } = useSmallWorld(this);

  it("says whatever is typed, and runs only what begins with a slash", async () => {
    await serve({});
    const ann = await join("ann");
    for (const line of ["I am here", "follow me", "help me with the rats", "take care"]) {
      await ann.chat(line);
      await ann.reads(".log", `ann: ${line}`);
    }
    await ann.chat("/i");
    await ann.reads(".log", "You carry nothing.");
  });

  for (const [name, double, options] of [
    ["click", doubleClick],
    ["tap", doubleTap, PHONE],
  ]) {
    it(`sells and buys once for a double ${name}, and asks before selling what is worn`, async () => {
      await serve(MARKET);
      const ann = await join("ann", options);
      await ann.type("shop ada");
      await ann.page.getByRole("tab", { name: "Sell" }).click();
      const place = await middleOf(ann.button("Sell shell"));
      await double(ann, "Sell pebble");
      await ann.reads(".shop", "none left");
      assert.deepEqual(await middleOf(ann.button("Sell shell")), place);
      await double(ann, "Sell shell");
      await double(ann, "Sell mail");
      await ann.reads(".question", "Sell your mail?");
      await ann.screenshot(`question-${name}`);
      await ann.choose("Cancel");
      await ann.page.getByRole("tab", { name: "Buy" }).click();
      await double(ann, "Buy bun");
      await settle(ann);
      const trades = (await linesOf(ann, /You (sell|buy)/)).map((line) => line.split(" for")[0]);
      assert.deepEqual(trades, ["You sell pebble", "You sell shell", "You buy bun"]);
    });
  }

  it("leaves the focus in the question that a double click brings up, and counts no goods as missing", async () => {
    await serve({
      ...MARKET,
      quests: { shells: { giver: "Ada", steps: [{ fetch: "shell", count: 2, text: "Find shells" }] } },
    });
    const ann = await join("ann");
    await ann.acceptQuest("Ada", "shells");
    assert.deepEqual(await linesOf(ann, "shells: Find"), ["shells: Find shells"]);
    await ann.press("b");
    await ann.button("Drop mail").dblclick();
    await ann.reads(".question button:focus", "Cancel");
    assert.equal(await ann.page.evaluate(() => `${getSelection()}`), "");
  });

  it("answers once for a bouncing or held key", async () => {
    await serve(MARKET);
    const ann = await join("ann");
    await ann.talkTo("Troll");
    const key = { key: "1", code: "Digit1" };
    await twice(ann, "Input.dispatchKeyEvent", { type: "keyDown", ...key }, { type: "keyUp", ...key });
    await settle(ann);
    await ann.reads(".dialog", "Second.");
    await ann.press("b");
    await ann.button("Drop shell").focus();
    await ann.page.keyboard.down("Enter");
    await ann.pause();
    await ann.page.keyboard.down("Enter");
    await ann.page.keyboard.up("Enter");
    await ann.page.locator(".tool").focus();
    await settle(ann);
    assert.deepEqual(await linesOf(ann, /Go on|You drop/), ["ann: Go on.", "You drop shell."]);
  });

  it("talks to the unfriendly, says how to win them over, and asks before any attack on the peaceful", async () => {
    await serve(MARKET);
    const ann = await join("ann");
    const remedy = "To win Othertown over, give its people coins or goods.";
    await ann.glimpses(".refusal", remedy, async () => ann.page.mouse.click(...(await ann.pointOn("Reeve"))));
    await ann.press("r");
    await ann.reads(".standings", remedy);
    await ann.screenshot("snub");
    for (const [id, question] of [
      ["Troll", "Murder Troll?"],
      ["Reeve", "Attack Reeve?"],
    ]) {
      await ann.page.mouse.click(...(await ann.pointOn(id)), { button: "right" });
      await ann.reads(".question", question);
      await ann.press("Escape");
      await ann.page.getByRole("alertdialog").waitFor({ state: "detached" });
    }
    await settle(ann);
    assert.deepEqual(await linesOf(ann, /You (hit|miss)|attacks you/), []);
  });

  it("keeps the focus in the panel, and lets Esc undo", async () => {
    await serve({ ...MARKET, quests: { errand: { giver: "Ada", steps: [{ talk: "Troll" }] } } });
    const ann = await join("ann");
    await ann.press("b");
    await ann.button("Drop pebble").press("Enter");
    await ann.reads(".bag .gone", "pebble");
    assert.equal(await focusOf(ann), "Drop pebble");
    await ann.pause();
    await ann.button("Drop mail").press("Enter");
    await ann.reads(".question", "You are wearing it.");
    await ann.press("Escape");
    await ann.page.getByRole("alertdialog").waitFor({ state: "detached" });
    assert.equal(await focusOf(ann), "Drop mail");
    await ann.press("Escape");

    await ann.press("/");
    await ann.press("Escape");
    assert.equal(await ann.page.getByLabel("Command").inputValue(), "");
    await ann.button("Help").press("Escape");
    assert.equal(await focusOf(ann), "BODY");

    await ann.acceptQuest("Ada", "errand");
    await ann.press("q");
    await ann.button("Abandon errand").press("Enter");
    await ann.press("Tab");
    await ann.press("Enter");
    await ann.reads(".tool:focus", "Nothing to do.");
  });

  it("shows bonuses and units in the bag, and no way to part with what is bound", async () => {
    await serve(MARKET);
    const ann = await join("ann");
    await ann.press("b");
    await ann.reads(".bag", "armour 10% · +2 strength · load 30 · worth 1 gold, 2 silver, 5 copper");
    assert.equal(await ann.button("Drop seal").count(), 0);
  });
});
