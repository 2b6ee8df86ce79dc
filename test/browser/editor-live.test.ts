import assert from "node:assert/strict";
import { useEditor } from "./editor.js";

const MARKUP = "<img src=x onerror=alert(1)>";

describe("the live inspector and trials in a browser", function () {
  const editor = useEditor(this);
  const region = ({ page }, name) => page.getByRole("region", { name, exact: true });
  const shows = (builder, name, text) => region(builder, name).getByText(text).first().waitFor();

  async function choose(builder, button, text) {
    await builder.button(button).click();
    await builder.page.getByRole("dialog").getByRole("combobox").fill(text);
    await builder.press("Enter");
  }

  async function inspect(builder, id) {
    await builder.fill("Find in the zone", id);
    await builder.page.locator(".live-roster [role=option]:only-child", { hasText: id }).waitFor();
    await builder.press("ArrowDown");
    await builder.reads(".live-panel header", id);
    await builder.fill("Find in the zone", "");
  }

  it("explains an NPC that is picked by keyboard, fires its trigger, and lets the zone sleep again", async () => {
    const builder = await editor.edit({ screen: "Live" });
    const { zone } = await editor.server().room();
    await inspect(builder, "doorkeeper#1");
    await builder.button("Fire bribe").click();
    await shows(builder, "Scripts that ran or were skipped", "npcs/doorkeeper.lpml:21");
    await shows(builder, "Events", "here you are on the list");

    await inspect(builder, "grocer#1");
    await shows(builder, "Decisions", "It follows its routine.");
    await builder.screenshot("editor-routine-reason");

    await inspect(builder, "patrol_guard#1");
    await shows(builder, "Decisions", "patrol (chosen)");
    await builder.page.locator(".live-markers .path").waitFor({ state: "attached" });
    await builder.page.locator('.figure[data-id="doorkeeper#1"] circle').click();
    await builder.reads(".live-panel h2", "Gorse");

    assert.ok(zone.isAwake);
    const left = builder.page.waitForResponse((response) => response.request().postData()?.includes('"leave"'));
    await builder.button("Edit").last().click();
    await left;
    assert.equal(zone.isAwake, false);
  });

  it("spawns, possesses and sets the clock in front of a player", async () => {
    const [builder, ann] = [await editor.edit({ screen: "Live" }), await editor.join("ann")];
    await choose(builder, "Choose an NPC to spawn", "rabbit");
    await builder.button(/^Spawn$/).click();
    await ann.tag("rabbit#1").waitFor({ state: "attached" });
    await builder.reads(".live-panel header", "rabbit#1");
    await builder.button("Possess").click();
    await builder.fill("Command", `say ${MARKUP}`);
    await builder.press("Enter");
    await ann.page.getByText(MARKUP).first().waitFor();
    await shows(builder, "Events", MARKUP);
    assert.equal(await builder.page.locator(".live img").count(), 0);
    await shows(builder, "Decisions", "possessed (chosen)");
    await builder.button("Release").click();
    await builder.button("Possess").waitFor();

    await builder.fill("Skip to", "9 pm");
    await builder.press("Enter");
    await builder.button("Skip forward").click();
    await builder.reads(".live-clock", "21:");
    // Its ten minutes have passed in the jump.
    await ann.tag("rabbit#1").waitFor({ state: "detached" });
  });

  it("says a trial's limits at the field, and keeps its settings", async () => {
    const builder = await editor.edit({ screen: "Try it" });
    const fights = region(builder, "Fights");
    const level = fights.getByLabel("Level").last();
    await choose(builder, "Choose the second fighter", "rat");
    await level.fill("5000");
    await shows(builder, "Fights", "Type a whole number from 1 to 1000.");
    assert.ok(await builder.button("Run the fights").isDisabled());
    await builder.screenshot("editor-level");
    await level.fill("7");
    await builder.fill("Tiles apart", "4");
    await fights.getByLabel("Seed").fill("x");
    await builder.page.getByRole("link", { name: "History" }).click();
    await builder.page.reload();
    await builder.page.getByRole("link", { name: "Try it" }).click();
    await builder.reads(".side1 .live-pick", "rat");
    const values = await fights.getByRole("textbox").evaluateAll((inputs) => inputs.map(({ value }) => value));
    assert.deepEqual(values, ["", "7", "4", "x"]);
  });

  it("shows the pattern that answered, and plots a thousand fights", async () => {
    const builder = await editor.edit({ screen: "Try it" });
    for (const line of ["What is wrong?", MARKUP]) {
      await builder.fill("Your line", line);
      await builder.press("Enter");
      await builder.reads(".bubble.mine", line);
    }
    assert.deepEqual(await builder.page.locator(".chat-turn:first-child li").allTextContents(), [
      "Matched^ WRONG ^personalities/grumble/grumble.aiml:20",
      "then^ WHY ^personalities/grumble/grumble.aiml:5",
    ]);

    await choose(builder, "Choose the second fighter", "rat");
    await builder.button("Run the fights").click();
    await region(builder, "Fights").getByText("1000 of 1000 fights").waitFor({ timeout: 450_000 });
    const wins = (await builder.page.locator(".fight-table td:nth-child(2)").allTextContents()).map(Number);
    assert.equal(
      wins.reduce((sum, count) => sum + count),
      1000,
    );
    assert.ok(wins[0] > 900, `${wins}`);
    assert.ok(await builder.page.getByRole("img", { name: "Fights by their length" }).isVisible());
  });
});
