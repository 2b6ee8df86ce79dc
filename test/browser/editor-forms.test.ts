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

  it("saves a number as it was meant, and never one that its field does not show", async () => {
    const before = read(GUARD);
    const builder = await open(GUARD);
    const { page, field, fill, group, press, reads, save, tab } = builder;
    // A plain number, and one that has other forms too.
    for (const [label, meant] of [
      ["Toughness", "3,5"],
      ["Loot 1, chance", " 12,5"],
    ]) {
      await fill(label, "");
      await page.keyboard.type("1,000");
      await tab("Text");
      await tab("Form");
      await reads(".input-problem", "1,000 could mean 1000 or 1");
      assert.equal(await field(label).inputValue(), "1,000");
      await press("Control+s");
      await reads("[role=alert]", /nothing was saved/i);
      assert.match(await page.locator(".file-problems button").textContent(), /["“]1,000["”]/);
      await builder.screenshot(`number-${label[0]}`);
      assert.equal(read(GUARD), before);
      await fill(label, meant);
    }
    builder.excuse(/422/);
    await save();
    assert.match(read(GUARD), /toughness: 3\.5,/);
    assert.match(read(GUARD), /"sword", 12\.5/);
    assert.equal(await field("Toughness").inputValue(), "3.5");
    await fill("Toughness", "-1");
    await group("Toughness setting")
      .getByText(/must be (at least|more than) [\d.]+, not -1/)
      .waitFor();
  });

  it("offers only pictures that fit", async () => {
    const { page, click, press, quickOpen, screenshot } = await open("npcs/baker.lpml");
    async function offered(label) {
      await click(`Find: ${label}`);
      await page.getByRole("dialog").getByRole("combobox").fill("ba");
      const names = page.getByRole("dialog").getByRole("option").locator("b");
      await names.nth(2).waitFor({ state: "detached" });
      await screenshot(`find-${label}`);
      const found = await names.allTextContents();
      await press("Escape");
      return found;
    }
    assert.deepEqual(await offered("Sprite"), ["baker", "bandit"]);
    assert.deepEqual(await offered("Portrait"), ["baker_face"]);
    await quickOpen("items/apple");
    assert.deepEqual(await offered("Icon"), []);
  });

  it("renames a dialog's node with all that leads to it", async () => {
    const [file, before] = ["dialogs/innkeeper.lpml", read("dialogs/innkeeper.lpml")];
    const { page, field, group, reads, save } = await open(file);
    await field("Nodes name", group("Nodes: hello")).fill("Gossip");
    await reads(".input-problem", "Another has that name. It is still “hello”.");
    await page.keyboard.type(" first");
    await save();
    const after = read(file);
    assert.doesNotMatch(after, /hello/);
    assert.match(after, /start: "Gossip first"/);
    assert.equal(
      after
        .replace(/gossip first"?:/i, "hello:")
        .replace('"hello:', "hello:")
        .replaceAll("Gossip first", "hello"),
      before,
    );
  });

  it("renames a place and a door with what names them, in other files too", async () => {
    const zone = "zones/town/zone.lpml";
    const { page, field, group, reads, press, screenshot } = await open(zone);
    await field("Places name", group("Places: cherry tree")).focus();
    await press("End");
    await page.keyboard.type("tops");
    await group("Places: cherry treetops").getByText("Also renamed in").waitFor();
    await screenshot("renamed");
    await field("Places name", group("Places: lane")).fill("alley");
    await field("Doors name", group("Doors: inn")).fill("tavern");
    await group("Doors: tavern").getByText("Also renamed in").waitFor();
    await group("Places: alley").getByText("Also renamed in").waitFor();
    await press("Control+Shift+s");
    await reads(".file-header [role=status]", /^Saved$/);
    assert.match(read(zone), /area: "alley"/);
    assert.match(read(zone), /The plot: a player prepares this place.*\n\s*cherry treetops: /);
    assert.match(read(zone), /"town\/cherry treetops": "lit"/);
    assert.match(read(zone), /to: "inn\/out"/);
    assert.match(read("zones/inn/zone.lpml"), /"town\/tavern"/);
    assert.match(read("npcs/fiddler.lpml"), /cherry treetops/);
  });

  it("lets saved games follow a place or a script that is renamed", async () => {
    const [zone, before] = ["zones/town/zone.lpml", read("zones/town/zone.lpml")];
    const { page, field, group, press, reads } = await open(zone);
    const place = (name) => field("Places name", group(`Places: ${name}`));
    const script = (name) => field("Name", group("Script 1", group(name)));
    const followed = (name) => group(`Places: ${name}`).getByText("Also renamed in").waitFor();
    async function retype(input, text) {
      await input.selectText();
      await press("Backspace");
      await page.keyboard.type(text);
    }
    async function saveAll() {
      await press("Control+Shift+s");
      await reads(".file-header [role=status]", /^Saved$/);
    }

    await retype(place("stile"), "gap");
    await retype(place("gap"), "stile");
    await reads(".file-header [role=status]", /^Saved$/);
    assert.equal(read(zone), before);

    await retype(place("orchard"), "grove");
    await place("cherry tree").fill("cherry");
    await followed("cherry");
    await retype(script("Places: cherry"), "hang it");
    await place("lane").fill("alley");
    await followed("alley");
    await saveAll();
    assert.match(read(zone), /alley: {\s*at: \[18, 26, 8, 3\],\s*formerly: "lane",?\s*}/);
    const formerNames = () => [...read(zone).matchAll(/formerly: ("[^"]*"|\[.*?\])/g)].map(([, names]) => names);
    assert.deepEqual(formerNames(), ['"lane"', '"orchard"', '"hang the lantern"', '"cherry tree"']);

    // The first passes through its former name, and the second goes back to it.
    await retype(place("grove"), "orchards");
    await retype(script("Places: cherry"), "hang the lantern");
    await saveAll();
    assert.deepEqual(formerNames(), ['"lane"', '["orchard", "grove"]', '"hang it"', '"cherry tree"']);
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
