import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { useDemo } from "./demo.js";

/** The median red and blue of the world, and how far its darkest pixel is from its brightest. */
const lightOf = ({ page }) =>
  page.locator(".world canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height / 4);
    const [reds, greens, blues] = [0, 1, 2].map((channel) => data.filter((_, at) => at % 4 === channel).sort());
    const middle = reds.length >> 1;
    return { red: reds[middle], blue: blues[middle], contrast: greens.at(-1) - greens[0] };
  });

/** Waits out the fade from black. */
async function lightOnceShown(player, isShown) {
  for (let tries = 0; ; tries++) {
    const light = await lightOf(player);
    if (isShown(light)) return light;
    assert.ok(tries < 40, JSON.stringify(light));
  }
}

describe("the living town in Chromium", function () {
  const { join, restartWith, file } = useDemo(this);
  const edit = (name, from, to) => writeFileSync(file(name), readFileSync(file(name), "utf8").replace(from, to));

  it("shows the clock, and a night that is dark and blue but can be seen through", async () => {
    const ann = await join("ann");
    await ann.reads(".clock.sun", /^Monday 0[89]:\d\d$/);
    const day = await lightOnceShown(ann, ({ red, blue }) => red > 100 && red > blue);
    await ann.page.close();

    await restartWith('start time: "23:30", start day: "sunday"');
    const bob = await join("bob");
    await bob.reads(".clock.moon", /^Monday 0[01]:\d\d$/);
    const night = await lightOnceShown(bob, ({ red, blue, contrast }) => blue > red && contrast > 80);
    assert.ok(night.red > day.red / 4 && night.red < day.red * 0.6, `${night.red} against ${day.red}`);
    await bob.screenshot("night");
  });

  it("shows what people are doing, with markup as text, and their small talk in bubbles", async () => {
    edit("npcs/smith.lpml", "at the anvil", "<i>forging</i>");
    edit("world.lpml", "small talk every: 75", "small talk every: 8");
    await restartWith('start day: "tuesday"');
    const ann = await join("ann");
    await ann.reads('.tag[data-id^="smith"] .sign', "<i>forging</i>");
    assert.equal(await ann.page.locator(".overlay i").count(), 0);
    await ann.reads('.tag[data-id^="grocer"] .sign', "minding the stall");
    await ann.reads(".tag:has(.bubble) .sign", "chatting");
  });

  it("follows someone through a door from the menu, by keyboard", async () => {
    // Tamsin leaves the square at 8:40, and a slow machine must have joined by then.
    edit("npcs/woodcutter.lpml", 'until: "8:40"', 'until: "8:50"');
    await restartWith('start time: "8:05"');
    const ann = await join("ann");
    const target = ann.page.locator(".opponent", { hasText: "Tamsin" });
    await ann.tag("woodcutter").waitFor();
    for (let tries = 0; !(await target.isVisible()); tries++) {
      assert.ok(tries < 60, "Tab never came to Tamsin.");
      await ann.press("Tab");
    }
    await ann.press("m");
    await ann.page.getByRole("menu", { name: "Tamsin" }).waitFor();
    for (const key of ["ArrowDown", "ArrowDown"]) await ann.press(key);
    assert.equal(await ann.page.locator(":focus").textContent(), "Follow");
    await ann.press("Enter");
    await ann.reads(".whereabouts", "Thornwood");
    await ann.reads('.tag[data-id^="woodcutter"] .sign', "chopping wood");
    await ann.waitForPosition(([, y]) => y <= 27);
  });
});
