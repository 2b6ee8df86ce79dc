import assert from "node:assert/strict";
import { TILE, useSmallWorld } from "./small-world.js";

describe("large, flying and slow-striking creatures in Chromium", function () {
  const { serve, join } = useSmallWorld(this);
  const headOf = (tag) => tag.evaluate((pin) => pin.getBoundingClientRect().toJSON());

  it("labels each at its size, and takes a click on any of its tiles", async () => {
    await serve({
      npcs: { ogre: { name: "ogre" }, big: { name: "ogre", size: 2 }, giant: { name: "giant", size: 3 } },
      spawns: [
        { npc: "ogre", at: [10, 14] },
        { npc: "big", at: [12, 13] },
        { npc: "giant", at: [18, 12] },
      ],
    });
    const ann = await join("ann");
    await ann.page.waitForFunction(() => document.querySelectorAll(".tag .plate.placed").length === 4);
    await ann.screenshot("sizes");
    const [me, small, big, giant] = await Promise.all(["ann", "ogre", "big", "giant"].map((id) => headOf(ann.tag(id))));
    assert.deepEqual(
      [small, big, giant].map(({ x }) => (x - me.x) / TILE),
      [-5, -2.5, 4],
    );
    assert.ok(small.y - big.y > TILE / 2);

    for (const [east, south] of [
      [-1.2, 0.5],
      [1.2, 0.5],
      [-1.2, 2],
      [1.2, 2],
    ]) {
      await ann.page.mouse.move(me.x, me.y + 3 * TILE);
      await ann.page.locator(".hint", { hasText: "giant" }).waitFor({ state: "detached" });
      await ann.page.mouse.move(giant.x + east * TILE, giant.y + south * TILE);
      await ann.reads(".hint", "Attack giant");
    }
    await ann.screenshot("giant");
    await ann.page.mouse.down();
    await ann.reads(".log", /You (hit|miss) the giant/);
  });

  it("shows a wind-up until the blow falls", async () => {
    await serve({
      npcs: { ogre: { name: "ogre", size: 2, isAggressive: true, windup: 3, round: 6, damage: 1, toughness: 50 } },
      spawns: [{ npc: "ogre", at: [17, 14] }],
    });
    const ann = await join("ann");
    const bar = ann.tag("ogre").locator(".windup");
    await ann.page.waitForFunction(() => document.querySelector(".windup")?.style.getPropertyValue("--share") > 0.4);
    await ann.screenshot("wind-up");
    await bar.waitFor({ state: "detached" });
    await ann.reads(".log", /The ogre (hits|misses) you/);
  });
});
