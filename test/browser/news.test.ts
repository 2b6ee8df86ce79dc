import assert from "node:assert/strict";
import { PHONE } from "./pages.js";
import { useSmallWorld } from "./small-world.js";

const ADA = {
  npcs: { Ada: { greeting: "Buns!", faction: "town", shop: { sells: ["bun"] } } },
  items: { bun: { value: 1 } },
  factions: { town: { "default opinion": 2000, gift: 0.1 } },
  spawns: [{ npc: "Ada", at: [16, 15] }],
};
const ALMS = { when: "speech", value: "alms", do: [{ "give coins": { gold: 9, copper: 10 } }] };

/** Runs in the page. A door on the small map takes no taps. */
const smallAmong = (targets) =>
  targets
    .filter((target) => target.checkVisibility() && getComputedStyle(target).pointerEvents !== "none")
    .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
    .map((target) => target.ariaLabel ?? target.textContent);

describe("what the screen tells, in Chromium", function () {
  const { serve, join } = useSmallWorld(this);

  it("says why a shop has closed", async () => {
    await serve({ ...ADA, world: { rules: { "dialog silence": 1 } } });
    const ann = await join("ann");
    await ann.glimpses(".refusal", "Ada has stopped waiting for you. Talk again", () => ann.type("shop ada"));
    await ann.reads(".log", "Ada has stopped waiting");
  });

  it("tells of a change of standing only once it comes to a point", async () => {
    await serve({ ...ADA, actions: [ALMS] });
    const ann = await join("ann");
    await ann.chat("alms");
    await ann.reads(".log", "You receive 10 copper.");
    for (const count of [1, 2, 7]) await ann.type(`give ${count} copper to ada`);
    await ann.reads(".log", "You give 7 copper");
    await ann.position();
    const news = await ann.page.locator(".log p", { hasText: "standing" }).allTextContents();
    assert.deepEqual(news, ["Your standing with town rises by 1."]);
  });

  it("pays a fine from the standing panel", async () => {
    await serve({
      ...ADA,
      world: { rules: { "min hit chance": 0, "max hit chance": 0 } },
      npcs: { Ada: { ...ADA.npcs.Ada, inventory: ["bun"] }, guard: { faction: "town", "is guard": true } },
      spawns: [...ADA.spawns, { npc: "guard", at: [14, 15] }],
      actions: [ALMS],
    });
    const ann = await join("ann");
    await ann.chat("alms");
    await ann.type("steal from ada");
    await ann.reads(".dialog", "You are wanted");
    await ann.press("r");
    await ann.reads(".warrant", "Wanted by town");
    await ann.screenshot("wanted");
    await ann.page.locator(".warrant button").click();
    await ann.reads(".log", /You pay \d/);
    await ann.page.locator(".warrant").waitFor({ state: "detached" });
  });

  it("shows a finished quest before the next, the main task above errands, and targets for a finger", async () => {
    const steps = (wait) => [{ wait }];
    await serve({
      ...ADA,
      quests: {
        first: { steps: steps("Begin"), reward: { do: [{ "start quest": "second" }] } },
        second: { after: ["first"], steps: steps("Save the town") },
        errand: { steps: steps("Buy buns") },
        chore: { steps: steps("Sweep up") },
      },
      actions: [
        { when: "speech", value: "begin", do: [{ "start quest": "first" }, { "advance quest": "first" }] },
        { when: "speech", value: "more", do: [{ "start quest": "errand" }, { "start quest": "chore" }] },
      ],
      doors: { down: { at: [22, 8], to: "cellar" } },
      zones: { cellar: {} },
    });
    const ann = await join("ann", PHONE);
    const next = await ann.watchFor(".headline", "second");
    await ann.glimpses(".headline", "Quest complete", () => ann.chat("begin"));
    await next();
    await ann.chat("more");
    await ann.reads(".log", "New quest: chore");
    assert.match(await ann.page.locator(".tracker li").first().innerText(), /Save the town/);
    await ann.screenshot("phone-tasks");

    const assertRoomy = async () =>
      assert.deepEqual(await ann.page.locator("button, input").evaluateAll(smallAmong), []);
    await ann.button("Larger map").tap();
    await assertRoomy();
    await ann.choose("Close the map");
    await ann.choose("Quests");
    await assertRoomy();
    await ann.choose("Close the panel");
    await ann.type("shop ada");
    await ann.reads(".shop", "bun");
    await assertRoomy();
    await ann.screenshot("phone-shop");
  });
});
