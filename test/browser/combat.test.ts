import assert from "node:assert/strict";
import { useDemo } from "./demo.js";

describe("creatures and combat in Chromium", function () {
  const { signIn, join, operatorPassword } = useDemo(this);

  it("selects a rat without attacking, burns it, and earns experience", async () => {
    const ann = await join("ann");
    const { page } = ann;
    await ann.reads(".own .experience", "0 / 40");
    await ann.type("goto lane");
    await ann.waitForPosition(([, y]) => y >= 26);
    await ann.press("Tab");
    await ann.reads(".opponent", /rat.*Level 1.*100 \/ 100/);
    assert.equal(await page.locator(".log p", { hasText: /You (hit|miss)/ }).count(), 0);

    const cooldown = await ann.watchFor('[aria-label="Fire bolt"] .cooldown');
    const number = await ann.watchFor(".floater.damage");
    // The rat wanders, and may be out of range or behind a bush.
    await ann.repeatUntil(() => ann.press("2"), page.locator(".log p", { hasText: "Your Fire bolt hits the rat" }));
    assert.match(await cooldown(), /^[1-4]?$/);
    assert.match(await number(), /^\d+$/);
    await ann.screenshot("fire");

    await ann.repeatUntil(() => ann.type("attack rat"), page.locator(".log p", { hasText: "You earn 20 experience." }));
    await ann.repeatUntil(() => ann.type("attack rat"), page.locator(".log p", { hasText: "You learn Daze." }));
    await ann.reads(".own", /Level 2.*\/ 113/);
    await page.getByRole("button", { name: "Daze" }).waitFor();
  });

  it("shows a boon with its time left, on a phone", async () => {
    const ann = await join("ann", { viewport: { width: 390, height: 780 }, hasTouch: true });
    await ann.page.getByRole("button", { name: "Stoneskin" }).tap();
    await ann.reads(".own .boon", /Stoneskin \d+s/);
    await ann.page.locator(".tag.me .marker.boon").waitFor();
    await ann.reads(".log", "You are under Stoneskin for 30 s.");
    await ann.screenshot("boon");
  });

  it("removes, equips and drops an item", async () => {
    const ann = await join("ann");
    const click = (name) => ann.choose(name);
    await ann.press("c");
    await ann.reads(".character", /human adventurer.*strength 12.*weapon\s*short sword/);
    await ann.screenshot("character");
    await click("Remove short sword");
    await ann.reads(".slot", /weapon\s*–/);

    await ann.press("b");
    await click("Equip short sword");
    await ann.reads(".bag .equipped", "short sword");
    await ann.reads(".log", "You wield the short sword.");

    await ann.type("remove tunic");
    await ann.reads(".bag .load", "140 /");
    await click("Drop tunic");
    await ann.reads(".bag .load", "80 /");
    await ann.reads(".log", "You drop tunic.");
  });

  it("lets an operator possess an NPC, walk it and release it", async () => {
    const ann = await signIn("operator", operatorPassword());
    const { page } = ann;
    await ann.button("Account").click();
    await ann.reads(".account", "Role: operator");
    await ann.press("Escape");
    await page.locator(".account").waitFor({ state: "hidden" });

    await ann.type("possess gate_guard#1");
    await ann.reads(".possessing", "You possess guard.");
    await ann.reads(".own", "guard");
    await ann.reads(".tag.me", "guard");
    await ann.tag("operator").waitFor({ state: "detached" });

    await ann.type("goto 23 8");
    await ann.waitForPosition(([x, y]) => x === 23 && y === 8);
    await page.keyboard.down("ArrowDown");
    await ann.waitForPosition(([, y]) => y >= 11);
    await page.keyboard.up("ArrowDown");
    await ann.screenshot("possess");

    await page.getByRole("button", { name: "Release" }).click();
    await ann.reads(".tag.me", "operator");
    await ann.reads(".tag.friend", "guard");
    await page.locator(".possessing").waitFor({ state: "detached" });
  });

  it("takes an operator's command from anyone else as speech", async () => {
    const ann = await join("ann");
    await ann.chat("why not");
    await ann.reads(".log", "ann: why not");
    await ann.type("possess guard");
    await ann.reads(".log", "Only an operator can do that.");
  });
});
