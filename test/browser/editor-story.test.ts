import assert from "node:assert/strict";
import { builderAt } from "./builder.js";
import { useEditor } from "./editor.js";

const TILE = 48;
const PLACES = { camp: [12, 13], den: [11, 16] };
const [THREAT, TAUNT] = ["Tough luck, buddy, I brought my posse with me.", "Now you're gonna get it!"];

async function makePlaces({ quickOpen, click, fill, save }) {
  await quickOpen("farm");
  for (const [name, [x, y]] of Object.entries(PLACES)) {
    await click("Add to Places");
    await fill("Places name", name);
    await fill(`${name}, x`, `${x}`);
    await fill(`${name}, y`, `${y}`);
  }
  await save();
}

async function makeDialog({ create, click, fill, pick, group, save }) {
  await create("Dialog", "boss");
  for (const [node, line] of [
    ["hello", "You have come to the wrong farm."],
    ["friends", "Three friends, and all within earshot."],
  ]) {
    await click("Add to Nodes");
    await fill("Nodes name", node);
    await fill("Say", line, group(`Nodes: ${node}`));
  }
  await click("Add choices to hello");
  await fill("Say", "You and what army?", group("Choices 1"));
  await click("Add next to Choices 1");
  await pick("Find: Next", "friends");
  await save();
}

async function makeBoss({ create, click, fill, field, pick, save }) {
  await create("NPC", "boss");
  await fill("Name", "Big Jim");
  await click("Add Sprite");
  await pick("Find: Sprite", "farmer");
  await click("Add Damage");
  await fill("Damage", "1");

  await click("Add Random movement");
  for (const [key, value] of Object.entries({ "Max tiles": "1", "Min delay": "200", "Max delay": "400" })) {
    await click(`Add ${key.toLowerCase()} to Random movement`);
    await fill(key, value);
  }
  await click("Add Loot");
  await pick("Find: Loot", "cheese");
  await field("Form of Loot").selectOption("table");
  await fill("cheese", "100");
  await click("Add Dialog");
  await pick("Find: Dialog", "boss");

  for (const [index, [from, place]] of [
    ["6:00", "farm/camp"],
    ["22:00", "farm/den"],
  ].entries()) {
    await click(index === 0 ? "Add Routine" : "Add to Routine");
    await fill("From", from);
    await pick(`Add a setting to Routine ${index + 1}`, "At");
    await pick("Find: At", place);
  }
  await save();
}

async function addPosse({ tab, pick, fill, save }) {
  const add = (action) => pick("Add an action to Script 1", action);
  await tab("Scripts");
  await pick("Add a script", "attacked");
  await add("say");
  await fill("Say", THREAT);
  await add("wait");
  await fill("Delay", "2");
  for (let count = 0; count < 3; count++) {
    await add("create the npc");
    await pick("Find: Create mobile", "thug");
  }
  await add("wait");
  await add("say");
  await fill("Say", TAUNT);
  await save();
}

/** Waits for the boss to reach a place, and to stand on three tiles. None may be more than one from it. */
async function seeHimWander(player, [x, y]) {
  const [ownX, ownY] = await player.position();
  const seen = await player.page.evaluateHandle(() => new Map());
  const watch = ([tiles, size, east, south]) => {
    const [npc, me] = ['.tag[data-id^="boss"]', ".tag.me"].map((tag) =>
      document.querySelector(tag).getBoundingClientRect(),
    );
    const offset = [(npc.x - me.x) / size - east, (npc.y - me.y) / size - south].map(Math.round);
    const distance = Math.max(...offset.map(Math.abs));
    if (tiles.size > 0 || distance <= 1) tiles.set(`${offset}`, distance);
    return tiles.size >= 3;
  };
  await player.page.waitForFunction(watch, [seen, TILE, x - ownX, y - ownY]);
  assert.equal(await seen.evaluate((tiles) => Math.max(...tiles.values())), 1);
}

describe("making an NPC with only the editor, in Chromium", function () {
  const { edit, join } = useEditor(this, { world: "starter" });

  it("gives a player who never reconnects its wander, routine, dialog, posse and loot", async () => {
    const ann = await join("ann");
    const interruptions: string[] = [];
    ann.page.on("websocket", () => interruptions.push("a new socket"));
    ann.page.on("load", () => interruptions.push("a page load"));

    const builder = builderAt(await edit());
    await builder.reads("h1", "Your world");
    await makePlaces(builder);
    await makeDialog(builder);
    await builder.create("NPC", "thug");
    await builder.save();
    await makeBoss(builder);
    await builder.screenshot("story-form");
    await addPosse(builder);
    await builder.screenshot("story-script");

    // No spawn names him, so it is the routine that brings him to the camp.
    await ann.reads(".tag", "Big Jim");
    await seeHimWander(ann, PLACES.camp);
    await builder.page.getByRole("link", { name: "Live" }).click();
    await builder.page.locator("form", { hasText: "Set the clock" }).locator("input").fill("22:00");
    await builder.click("Set the clock");
    await builder.click("Skip forward");
    await seeHimWander(ann, PLACES.den);
    await builder.page.close();

    await ann.talkTo("boss");
    await ann.reads("[role=dialog]", "You have come to the wrong farm.");
    await ann.button("You and what army?").click();
    await ann.reads("[role=dialog]", "Three friends, and all within earshot.");
    await ann.press("Escape");
    await ann.page.getByRole("dialog").waitFor({ state: "detached" });

    assert.equal(await ann.tag("thug").count(), 0);
    await ann.type("attack boss#1");
    await ann.reads(".log", THREAT);
    await ann.reads(".log", TAUNT);
    await ann.tag("thug").nth(2).waitFor();
    await ann.screenshot("editor-story-posse");

    await ann.repeatUntil(() => ann.type("take"), ann.page.locator(".log p", { hasText: /You take.*cheese/ }));
    assert.equal(await ann.tag("thug").count(), 3);
    assert.deepEqual(interruptions, []);
  }).timeout(1_200_000);
});
