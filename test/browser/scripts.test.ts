import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { useDemo } from "./demo.js";

describe("scripts and live reload in Chromium", function () {
  const { join, file } = useDemo(this);
  const edit = (name, change) => writeFileSync(file(name), change(readFileSync(file(name), "utf8")));

  it("shows a saved name and a saved map on the same page and socket", async () => {
    const ann = await join("ann");
    const { page } = ann;
    const interruptions: string[] = [];
    page.on("websocket", () => interruptions.push("a new socket"));
    page.on("load", () => interruptions.push("a page load"));
    await ann.reads(".tag", "Alfred");
    edit("npcs/alfred.lpml", (text) => text.replace('name: "Alfred"', 'name: "Wilfred"'));
    await ann.reads(".tag", "Wilfred");

    // A strip of the square, where nothing else is green.
    const greenShare = () =>
      page.locator(".world canvas").evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(canvas.width / 2 - 150, canvas.height / 2, 300, 80);
        let green = 0;
        for (let at = 0; at < data.length; at += 4) if (data[at + 1] > data[at] + 25) green++;
        return green / (data.length / 4);
      });
    assert.ok((await greenShare()) < 0.2);
    edit("zones/town/town.tmj", (text) => {
      const map = JSON.parse(text);
      for (const layer of map.layers) if (["roads", "cobbles"].includes(layer.name)) layer.visible = false;
      return JSON.stringify(map);
    });
    for (let tries = 0; (await greenShare()) < 0.5; tries++) {
      assert.ok(tries < 300, "The square never turned to grass.");
      await page.waitForTimeout(100);
    }
    await ann.type("wave");
    await ann.reads(".log", "ann waves.");
    await ann.screenshot("reloaded");
    assert.equal(await ann.tag("alfred").count(), 1);
    assert.equal(await page.locator(".log p", { hasText: "You are in" }).count(), 1);
    assert.deepEqual(interruptions, []);
  });

  it("shows a saved script turn, teleport and despawn its NPC", async () => {
    const ann = await join("ann");
    const actions = `actions: [
      { when: "speech", value: "hop", do: [{ teleport: [20, 21] }, { face: "north" }, { emote: "<i>reappears</i>" }] },
      { when: "speech", value: "vanish", do: [{ despawn: true }] },
    ], name: "Wilfred"`;
    edit("npcs/alfred.lpml", (text) => text.replace('name: "Alfred"', actions));
    await ann.reads(".tag", "Wilfred");
    await ann.chat("hop");
    await ann.reads(".log", "Wilfred <i>reappears</i>");
    await ann.page.waitForFunction(
      () => document.querySelector('.tag[data-id^="alfred"]').getBoundingClientRect().x < innerWidth / 2,
    );
    await ann.screenshot("teleported");
    await ann.chat("vanish");
    await ann.tag("alfred").waitFor({ state: "detached" });
  });

  it("is stopped by the doorkeeper, eats an apple, and gets in with a gift of cheese", async () => {
    const witness = await join("bob");
    edit("world.lpml", (text) => text.replace("speed: 5,", 'speed: 5, inventory: ["cheese", "apple"],'));
    // Only a player who joins after the reload starts with the food.
    edit("zones/town/zone.lpml", (text) => text.replace("Millbrook", "Cheesebrook"));
    await witness.reads(".whereabouts", "Cheesebrook");
    await witness.page.close();

    const ann = await join("ann");
    const click = (name) => ann.choose(name);
    await ann.type("goto party");
    await ann.reads(".log", "Gorse: Private party, ann, and you're not on my list.");
    await ann.type("talk gorse");
    await ann.reads(".dialog", "Guests only");
    await ann.press("b");
    await ann.reads(".bag", "cheese");
    await ann.screenshot("doorkeeper");
    await click("Use apple");
    await ann.reads(".log", "ann crunches an apple");
    await ann.reads(".log", "Your apple is gone.");
    await click("Give cheese to Gorse");
    await ann.reads(".log", "You give cheese to Gorse.");
    await ann.reads(".log", "In you go.");
    await ann.type("goto party");
    await ann.reads(".log", "The reveller cheers.");
  });
});
