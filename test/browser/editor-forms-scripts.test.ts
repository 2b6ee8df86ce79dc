import assert from "node:assert/strict";
import { z } from "zod";
import { defineAction, defineCondition, defineTrigger, reference } from "../../server/index.js";
import { builderAt } from "./builder.js";
import { useEditor } from "./editor.js";

const words = [
  defineTrigger({ name: "fullMoon", args: z.never().optional(), sentence: "When the moon is full." }),
  defineCondition({
    name: "weather",
    args: z.enum(["dry", "wet"]),
    sentence: "The weather is {value}.",
    test: () => true,
  }),
  defineAction({ name: "juggle", args: reference("items"), sentence: "Juggle with {value} for a while.", run() {} }),
];

describe("the editor's scripts in Chromium", function () {
  const { edit, read } = useEditor(this, { world: "starter", words });
  const open = async (file, tab) => builderAt(await edit({ file, tab }));
  /** Whatever its quotes, case and layout. */
  const says = (file, part) => {
    const bare = (text) =>
      text
        .toLowerCase()
        .replace(/["\s]/g, "")
        .replace(/,([\]}])/g, "$1");
    assert(bare(read(file)).includes(bare(part)), read(file));
  };

  it("offers a game's own words, with their sentences and find buttons", async () => {
    const { pick, field, group, save } = await open("npcs/rat.lpml", "Scripts");
    await pick("Add a script", "moon is full");
    await pick("Options of Script 1", "If");
    await pick("Add a condition to If", "weather");
    await field("Weather").selectOption("wet");
    await pick("Add an action to Script 1", "say");
    await field("Action").selectOption("Juggle with … for a while");
    await pick("Find: Juggle", "cheese");
    await group("Script 1, action 1").locator(".after", { hasText: "for a while" }).waitFor();
    await save();
    says("npcs/rat.lpml", "when: full moon");
    says("npcs/rat.lpml", "if: { weather: wet }");
    says("npcs/rat.lpml", "do: [{ juggle: cheese }]");
  });

  it("nests and reorders actions and conditions", async () => {
    const { page, pick, field, fill, click, press, save, screenshot } = await open("npcs/rat.lpml", "Scripts");
    await pick("Add a script", "speech");
    await fill("Speech", "cheese");
    await pick("Add an action to Script 1", "say");
    await fill("Say", "Squeak!");
    await field("Action").selectOption("If …");
    await pick("Add a condition to If", "any");
    await pick("Add a condition to Any 1", "has item");
    await pick("Find: Has item", "cheese");
    await click("Add a case to Any");
    await pick("Add a condition to Any 2", "level");
    await field("Condition").selectOption("It is not so that");
    await pick("Add an action to else", "one of");
    await pick("Add an action to Outcome 1", "attack");
    await pick("Options of Outcome 1, action 1", "chance");
    await fill("Chance", "4");
    await pick("Add an action to Script 1", "wait");
    await click("Move up: Script 1, action 2");
    await page.getByRole("button", { name: "Move up: Script 1, action 1" }).and(page.locator(":focus")).waitFor();
    await press("Enter");
    await save();
    await screenshot("nested");
    says(
      "npcs/rat.lpml",
      `when: speech, value: cheese, do: [{ delay: 1 }, {
        if: { any: [{ has item: cheese }, { not: { level: 1 } }] },
        then: [{ say: Squeak! }],
        else: [{ one of: [{ do: [{ attack: true, chance: 4 }] }] }]
      }]`,
    );
  });

  it("finds the trigger of a fight by the word attacked", async () => {
    const { page, click } = await open("npcs/rat.lpml", "Scripts");
    await click("Add a script");
    await page.getByRole("dialog").getByRole("combobox").fill("attacked");
    await page.getByRole("option", { name: /^When it is attacked Unlike/, selected: true }).waitFor();
    await page.getByRole("option", { name: "When it is attacked or attacks" }).waitFor();
  });

  it("finds the signals, variables, stages and activities in use, and takes new ones", async () => {
    const { page, pick, click, field, press, save, screenshot } = await open("npcs/rat.lpml", "Scripts");
    await pick("Add a script", "signal");
    await pick("Find: Signal", "cat about");
    await pick("Add an action to Script 1", "set variable");
    await pick("Find: Name", "world.cats");
    await pick("Add an action to Script 1", "set world plot");
    await pick("Add to Set world plot", "self");
    await field("self").and(page.locator(":focus")).waitFor();
    await page.keyboard.type("hiding");
    await click("Add add to Set variable");
    await save();

    await pick("Add a script", "activity");
    await pick("Find: Activity", "slee");
    await pick("Add an action to Script 2", "signal");
    await click("Find: Signal");
    await page.getByRole("dialog").getByRole("option", { name: "cat about" }).waitFor();
    await page.keyboard.type("cat");
    await screenshot("coined");
    await press("Enter");
    await pick("Options of Script 2", "If");
    await pick("Add a condition to If", "variable");
    await pick("Find: Variable", "cats");
    await pick("Add a condition to If", "world plot");
    await pick("Add to World plot", "rat");
    await pick("Find: rat", "hid");
    await save();
    says("npcs/rat.lpml", "value: sleep, if: { variable: world.cats, world plot: { rat: hiding } }");
    says("npcs/rat.lpml", "do: [{ signal: cat about }]");
  });

  it("finds a day, a damage type and a zone's map", async () => {
    const { page, pick, click, field, save, tab, quickOpen } = await open("npcs/rat.lpml", "Scripts");
    await pick("Add a script", "attacked");
    await pick("Options of Script 1", "If");
    await pick("Add a condition to If", "day");
    await pick("Find: Day", "sat");
    await tab("Form");
    await click("Add Weapon type");
    await pick("Find: Weapon type", "pier");
    await click("Add Weaknesses");
    await pick("Add to Weaknesses", "slas");
    await save();
    says("npcs/rat.lpml", "when: attacked, if: { day: saturday }");
    says("npcs/rat.lpml", "weapon type: piercing, weaknesses: { slashing: 1 }");

    await quickOpen("farm");
    await field("Map").fill("");
    await click("Find: Map");
    assert.deepEqual(await page.getByRole("dialog").getByRole("option").allTextContents(), ["farm.tmj"]);
    await page.keyboard.press("Enter");
    assert.equal(await field("Map").inputValue(), "farm.tmj");
  });

  it("keeps the routine of a stage that is added twice", async () => {
    const { page, pick, field, tab } = await open("npcs/rat.lpml", "Text");
    await page.locator(".file-body textarea").fill('{ routines: { hiding: [{ at: "cellar", from: "9:00" }] } }');
    await tab("Form");
    await field("At").waitFor();
    await page.locator(".file-body:not([inert])").waitFor();
    await pick("Add to Routines", "hiding");
    assert.equal(await field("At").inputValue(), "cellar");
  });

  it("makes a personality that chats from a new AIML file", async () => {
    const { page, create, save, fill, press } = await open("npcs/rat.lpml", "Form");
    await create("AIML", "squeaky");
    await save();
    says("personalities/squeaky.aiml", "<pattern>HELLO</pattern>");
    await page.getByRole("link", { name: "Try it" }).click();
    await page.getByLabel("Personality").selectOption("squeaky");
    await fill("Your line", "hello");
    await press("Enter");
    await page.getByRole("log").getByText("Well met.").waitFor();
  });

  it("builds the if and do of a dialog's choice in the same way", async () => {
    const { pick, click, group, save } = await open("dialogs/farmer.lpml", "Form");
    await click("Add if to Choices 1", group("Nodes: hello"));
    await pick("Add a condition to If", "weather");
    await click("Add do to Choices 1", group("Nodes: hello"));
    await pick("Add an action to Do", "give object");
    await pick("Find: Give object", "sword");
    await save();
    says("dialogs/farmer.lpml", "if: { weather: dry }, do: [{ give object: sword }]");
  });
});
