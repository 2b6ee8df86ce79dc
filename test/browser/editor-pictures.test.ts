import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { useEditor } from "./editor.js";

const TOWN = "zones/town/zone.lpml";

const WALKER = `{
  name: "<b>Pia</b>", speed: 4,
  routine: [
    { at: "town/square", from: "9 am", until: "noon", do: "sweep" }, // mornings
    { at: "forest/meadow", from: "15:00", until: "18:00", days: "weekdays" },
  ],
}
`;

const MAZE = `{
  nodes: {
    hello: { say: "<img src=x>", choices: [{ say: "In.", next: "pit" }, { say: "Out." }] },
    pit: { say: "No way out.", choices: [{ say: "Again.", next: "pit" }] },
    attic: { say: "Nobody comes here." },
  },
}
`;

async function dragBy(page, target, x, y) {
  const box = await target.boundingBox();
  const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + x, from.y + y, { steps: 3 });
  await page.mouse.up();
}

async function saveAll({ page }) {
  const button = page.getByRole("button", { name: "Save all" });
  await button.click();
  await button.waitFor({ state: "detached" });
}

describe("the editor's pictures", function () {
  const editor = useEditor(this, {
    prepare(folder) {
      writeFileSync(`${folder}/npcs/walker.lpml`, WALKER);
      writeFileSync(`${folder}/dialogs/maze.lpml`, MAZE);
    },
  });

  async function openTown() {
    const builder = await editor.edit({ file: TOWN, tab: "Map" });
    const { page } = builder;
    const mark = (name) => page.locator(`.mark[aria-label^="${name}"]`);
    await mark("Place pasture").waitFor();
    const screenOf = (x, y) =>
      page.getByRole("application").evaluate(
        (map, [x, y]) => {
          const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM());
          return [point.x, point.y];
        },
        [x, y],
      );
    const tile = (await screenOf(1, 0))[0] - (await screenOf(0, 0))[0];
    return {
      builder,
      page,
      mark,
      drag: (target, x, y) => dragBy(page, target, x * tile, y * tile),
      click: async (x, y) => page.mouse.click(...(await screenOf(x, y))),
    };
  }

  it("drags a spawn, a patrol's stop and a place's corner, and changes nothing else in the file", async () => {
    const before = editor.read(TOWN);
    const { builder, mark, drag } = await openTown();
    await drag(mark("Spawn alfred").locator(".token"), 1, 2);
    await drag(mark("Patrol stop 2, at 29, 16").locator(".token"), -1, 1);
    await mark("Place lane").focus();
    await drag(builder.page.locator(".handles .handle").last(), -2, 1);
    await builder.page.locator('.mark[aria-label^="Place lane"]:focus').waitFor();
    await saveAll(builder);
    const expected = before
      .replace("[26, 21]", "[27, 23]")
      .replace("[29, 16]", "[28, 17]")
      .replace("[18, 26, 8, 3]", "[18, 26, 6, 4]");
    assert.equal(editor.read(TOWN), expected);
  });

  it("drags a wander area into the NPC's own file, keeping what it inherited", async () => {
    const before = editor.read(TOWN);
    const { builder, page, mark, drag } = await openTown();
    await mark("Spawn sage").focus();
    await builder.reads("aside", "The wander area belongs to npcs/sage.lpml");
    await drag(page.getByRole("slider", { name: "Wander area of sage" }), 3, 0);
    await saveAll(builder);
    assert.match(
      editor.read("npcs/sage.lpml"),
      /random ?movement: \{ max ?tiles: 4, min ?delay: 5000, max ?delay: 12000 \}/i,
    );
    assert.equal(editor.read(TOWN), before);
  });

  it("adds, moves, resizes and removes by keyboard, and leaves what is Tiled's alone", async () => {
    const before = editor.read(TOWN);
    const { builder, page, mark, click } = await openTown();
    await mark("Place pasture").focus();
    await builder.reads("aside", "This is drawn in Tiled");
    await builder.press("Delete");
    await mark("Spawn cat").focus();
    await builder.press("Delete");

    await builder.button("Add a door").click();
    await builder.fill("Name", "square");
    await builder.reads("aside", "has that name already");
    await builder.fill("Name", "hatch");
    await builder.fill("Leads to", "forest/meadow");
    await click(20, 18);
    await page.locator('.mark[aria-label^="Door hatch"]:focus').waitFor();
    await builder.press("ArrowUp");
    await builder.press("Shift+ArrowLeft");
    await builder.press("Shift+ArrowDown");

    await builder.button("Add a spawn").click();
    await page.getByLabel("NPC", { exact: true }).fill("boar");
    await click(26, 17);
    await builder.button("Add patrol stops").click();
    await click(26, 19);
    await builder.button("Done").click();
    await page.locator(".mark-list").getByRole("button", { name: "boar" }).click();
    await page.locator('.mark[aria-label^="Spawn boar"]:focus').waitFor();
    await builder.press("Shift+Tab");
    await builder.press("ArrowLeft");
    await saveAll(builder);

    const after = editor.read(TOWN);
    assert.match(
      after,
      /inn: \{ at: \[17, 14\], to: "inn\/out" \}, hatch: \{ at: \[20, 17, 1, 2\], to: "forest\/meadow" \}/,
    );
    assert.match(after, /\{ npc: "boar", at: \[26, 17\], patrol: \[\[26, 17\], \[25, 19\]\] \}/);
    assert.deepEqual(
      before.split("\n").filter((line) => !after.includes(line)),
      ['  doors: { inn: { at: [17, 14], to: "inn/out" } },', '    { npc: "cat", at: [14, 15] },'],
    );
  });

  it("drags a routine's entries, and shows where the unsaved routine has someone", async () => {
    const builder = await editor.edit({ file: "npcs/walker.lpml", tab: "Routine" });
    const { page } = builder;
    const morning = builder.button("town/square, 09:00–12:00");
    await morning.waitFor();
    const hour = (await page.locator(".track").first().boundingBox()).width / 24;
    await page.getByLabel("Time of day").fill(`${16 * 60}`);
    await builder.reads(".whereabouts", /<b>Pia<\/b> in forest.*at forest\/meadow from 15:00 until 18:00/);
    await builder.reads(".walks", "–15:00 Walks to forest/meadow");
    await builder.button("Saturday").click();
    await builder.reads(".whereabouts", /Pia<\/b> in town/);

    await dragBy(page, morning, hour, 0);
    await dragBy(page, builder.button("town/square, 10:00–13:00").locator(".grip.end"), -hour / 2, 0);
    await builder.button("forest/meadow, 15:00").focus();
    await builder.press("ArrowRight");
    await builder.press("Shift+ArrowRight");
    await builder.button("Friday").click();
    await builder.reads(".whereabouts", "at forest/meadow from 15:15 until 18:30");
    assert.equal(editor.read("npcs/walker.lpml"), WALKER);

    await saveAll(builder);
    const times = { "9 am": "10:00", noon: "12:30", "15:00": "15:15", "18:00": "18:30" };
    assert.equal(
      editor.read("npcs/walker.lpml"),
      WALKER.replace(/9 am|noon|15:00|18:00/g, (time) => times[time]),
    );
  });

  it("marks an entry that overlaps another, and keeps the timeline while the draft is wrong", async () => {
    const builder = await editor.edit({ file: "npcs/walker.lpml", tab: "Routine" });
    await builder.reads(".walks", "Walks to forest/meadow");
    const hour = (await builder.page.locator(".track").first().boundingBox()).width / 24;
    await dragBy(builder.page, builder.button("forest/meadow, 15:00"), -4 * hour, 0);
    await builder.reads(".entry.faulty", "11:00–14:00");
    await builder.reads(".picture .notice", "npcs/walker.lpml has an error");
  });

  it("gives an NPC its first routine entry, and takes the routine away with the last", async () => {
    const before = editor.read("npcs/alfred.lpml");
    const builder = await editor.edit({ file: "npcs/alfred.lpml", tab: "Routine" });
    await builder.button("Add an entry").click();
    await builder.fill("Place 1", "town/lane");
    await builder.fill("Activity 1", "knead");
    await builder.reads(".whereabouts", 'at town/lane from 12:00 until 13:00, doing "knead');
    await saveAll(builder);
    assert.match(editor.read("npcs/alfred.lpml"), /at: "town\/lane", from: "12:00", until: "13:00", do: "knead"/);
    await builder.button("Remove entry 1").click();
    await saveAll(builder);
    assert.equal(editor.read("npcs/alfred.lpml"), before);
  });

  it("edits opinions in the grid of factions", async () => {
    const before = editor.read("factions/hometown.lpml");
    const builder = await editor.edit({ screen: "Factions" });
    const cell = (label) => builder.page.getByLabel(`What ${label}`, { exact: true });
    await cell("Millbrook thinks of Othertown").fill("-3200");
    assert.equal(
      await cell("Millbrook thinks of Othertown, as a band").locator(":checked").textContent(),
      "kill on sight",
    );
    await cell("the Outlaws thinks of the Undead, as a band").selectOption("friendly");
    await saveAll(builder);
    assert.equal(editor.read("factions/hometown.lpml"), before.replace("1200", "-3200"));
    assert.match(editor.read("factions/outlaws.lpml"), /opinions: \{ undead: 3000 \}/);
  });

  it("marks a dialog's dead ends and unreachable nodes, and leads to a node's fields", async () => {
    const builder = await editor.edit({ file: "dialogs/maze.lpml", tab: "Graph" });
    const { page } = builder;
    await builder.reads(".dialog-node", "dead end");
    assert.deepEqual(await page.locator(".dialog-line").allTextContents(), [
      "hellostart<img src=x>",
      "pitdead endNo way out.",
      "atticendunreachableNobody comes here.",
    ]);
    await page.locator(".dialog-line").first().focus();
    await builder.press("ArrowDown");
    await builder.press("Enter");
    await page.waitForFunction(
      () => document.activeElement?.value === "No way out." || document.activeElement?.value === "pit",
    );
  });

  it("shows the exact odds of loot, through nested tables", async () => {
    const builder = await editor.edit({ file: "npcs/goblin.lpml", tab: "Odds" });
    const cells = async (name) => {
      await builder.reads(".loot tr", name);
      return (await builder.page.locator(".loot tr", { hasText: name }).locator("td").allTextContents()).slice(2);
    };
    assert.deepEqual((await cells("boots")).slice(0, 3), ["17.5%", "1 in 5.7", "0.175"]);
    assert.deepEqual(await cells("copper coins"), ["100%", "always", "14", "14"]);
  });
});
