import assert from "node:assert/strict";
import { builderAt } from "./builder.js";
import { useEditor } from "./editor.js";

const GUARD = "npcs/gate_guard.lpml";

describe("the editor's forms in Chromium", function () {
  const { edit, read } = useEditor(this);
  const open = async (file, tab = "Form") => builderAt(await edit({ file, tab }));

  it("overrides an inherited value, goes back to another, and changes only those lines", async () => {
    const before = read(GUARD);
    const { group, click, fill, save, screenshot } = await open(GUARD);
    assert.match(await group("Level setting").textContent(), /In place of 2, 5\s*from townsfolk/);
    assert.match(await group("Faction setting").textContent(), /hometown\s*from townsfolk/);
    await group("Faction setting").scrollIntoViewIfNeeded();
    await screenshot("inherited");
    await click("Go back to the inherited Level");
    await click("Override Faction");
    await fill("Faction", "outlaws");
    await save();
    assert.equal(read(GUARD), before.replace("  level: [6, 9],\n", "").replace(/}\n$/, '  faction: "outlaws",\n}\n'));
  });

  it("shows an error beside its field, refuses to save it, and finds the right name", async () => {
    const before = read(GUARD);
    const builder = await open(GUARD);
    const { page, group, field, fill, pick, reads, press, save } = builder;
    await fill("Loot 1, item", "swrod");
    await group("Loot 1")
      .getByText(/swrod.*sword/)
      .waitFor();
    assert.equal(await field("Loot 1, item").getAttribute("aria-invalid"), "true");
    await field("Name").focus();
    await press("Control+s");
    await reads("[role=alert]", "nothing was saved");
    await field("Loot 1, item").and(page.locator(":focus")).waitFor();
    await builder.screenshot("error");
    assert.equal(read(GUARD), before);
    builder.excuse(/422/);

    await field("Name").focus();
    await page.locator(".file-problems button").click();
    await field("Loot 1, item").and(page.locator(":focus")).waitFor();
    await pick("Find: Loot 1, item", "bow");
    await save();
    assert.equal(read(GUARD), before.replace('"sword"', '"bow"'));
  });

  it("keeps the form and the text in step, and a builder's markup as text", async () => {
    const { page, tab, field, fill, reads, save, screenshot } = await open(GUARD);
    const text = field("Text of the file");
    await fill("Name", "<img src=x>");
    await tab("Text");
    await reads(".text-view pre", 'name: "<img src=x>"');
    const typed = (await text.inputValue()).replace("damage: 22,", "damage: 30, // a new spear");
    await text.fill(typed.replace("toughness: 2,", "toughness: [2,"));
    await page.locator(".text-view .error").waitFor();
    await screenshot("text");
    await tab("Form");
    await reads(".empty", "keeps it from being read");
    await tab("Text");
    await text.fill(typed);
    await tab("Form");
    assert.equal(await field("Damage").inputValue(), "30");
    await fill("Toughness", "2.5");
    await save();
    assert.equal(read(GUARD), typed.replace("toughness: 2,", "toughness: 2.5,"));
    assert.equal(await page.locator('img[src="x"]').count(), 0);
  });

  it("works by keyboard alone", async () => {
    const { page, quickOpen, field, press, reads, save } = builderAt(await edit());
    await reads("h1", "Your world");
    await quickOpen("odo");
    await field("Find a setting").focus();
    await page.keyboard.type("follows");
    await press("Enter");
    await field("Follows").and(page.locator(":focus")).waitFor();
    await press("Tab");
    await press("Enter");
    await page.getByRole("dialog").waitFor();
    await page.keyboard.type("goblin");
    await press("ArrowDown");
    await press("Enter");
    await page.getByRole("button", { name: "Find: Follows" }).and(page.locator(":focus")).waitFor();
    await save();
    assert.match(read("npcs/baker.lpml"), /follows: "goblin_archer"/);
    await press("Control+z");
    await save();
    assert.doesNotMatch(read("npcs/baker.lpml"), /goblin_archer/);
  });

  it("has a form for each kind of file, in which every control has a name", async () => {
    const { page, reads, status } = await open("world.lpml");
    const files = `world zones/forest/zone npcs/bandit races/troll classes/adventurer abilities/hex personalities/nurse
      items/apple tables/plunder dialogs/innkeeper factions/undead quests/sealed_orders`;
    for (const file of files.split(/\s+/)) {
      await page.goto(page.url().replace(/#.*/, `#file=${file}.lpml`));
      await reads(".file-name", file);
      await status("Saved");
      assert((await page.locator(".sheet :is(input, textarea)").count()) > 0, file);
      const unnamed = page.locator(".sheet :is(input, select, textarea, button:has(svg)):not([aria-label])");
      assert.equal(await unnamed.count(), 0, file);
    }
  });
});
