import assert from "node:assert/strict";
import { useDemo } from "./demo.js";

describe("the demo in Chromium", function () {
  const { open, join } = useDemo(this);

  it("asks for a name, explains a bad one, and walks by key", async () => {
    const ann = await open("/");
    const name = ann.page.getByLabel("What is your name?");
    await name.fill("9 lives");
    await ann.press("Enter");
    await ann.reads("[role=alert]", "letter");
    await ann.screenshot("title");
    assert.match(ann.problems.shift(), /400/);

    await name.fill("ann");
    await ann.press("Enter");
    await ann.reads(".tag.me", "ann");
    const [x] = await ann.position();
    await ann.page.keyboard.down("ArrowRight");
    await ann.waitForPosition(([now]) => now >= x + 3);
    await ann.page.keyboard.up("ArrowRight");
  });

  it("tells the server of a key's press and release, and takes one step for a tap", async () => {
    const ann = await join("ann");
    await ann.page.evaluate(() => {
      const { send } = WebSocket.prototype;
      window.steps = [];
      WebSocket.prototype.send = function (frame) {
        window.steps.push(...(/step .*/.exec(new TextDecoder().decode(frame)) ?? []));
        send.call(this, frame);
      };
    });
    const [x, y] = await ann.position();
    await ann.page.evaluate(() => {
      for (const type of ["keydown", "keyup"]) window.dispatchEvent(new KeyboardEvent(type, { code: "ArrowRight" }));
    });
    await ann.waitForPosition(([now]) => now > x);
    await ann.pause();
    assert.deepEqual(await ann.position(), [x + 1, y]);
    assert.deepEqual(await ann.page.evaluate(() => window.steps), ["step east 16", "step 0"]);
  });

  it("talks through a dialog tree", async () => {
    const ann = await join("ann");
    await ann.clickUntil(ann.tag("alfred"), ann.page.getByRole("dialog", { name: "Alfred" }));
    await ann.reads(".dialog", "Welcome to Millbrook");
    await ann.screenshot("talk");
    await ann.choose("The Goodnight Bell");
    await ann.choose("I will do it.");
    await ann.reads(".tracker", "Madame Vesper");
    await ann.choose("How do I get stronger?");
    await ann.reads(".dialog", "Fat as puddings");
    await ann.press("1");
    await ann.reads(".dialog", "Thornwood");
    await ann.choose("Thank you");
    await ann.page.getByRole("dialog").waitFor({ state: "detached" });
  });

  it("kills and loots, carries the bag through a door, resumes after a reload and walks back", async () => {
    const ann = await join("ann");
    const { page } = ann;
    await ann.type("goto lane");
    await ann.waitForPosition(([, y]) => y >= 26);
    await ann.clickUntil(ann.tag("rat"), page.locator(".log p", { hasText: /You (hit|miss) the rat/ }));
    await ann.reads(".log", "You kill the rat.");
    await ann.screenshot("kill");
    await ann.clickUntil(page.locator(".sparkle"), page.locator(".log p", { hasText: "You take rat tail." }));

    await ann.type("goto 23 2");
    await ann.reads(".whereabouts", "Thornwood");
    await ann.press("b");
    await ann.reads(".bag", /rat tail.*copper/);
    await ann.tag("ranger").waitFor();
    await ann.screenshot("forest");

    await page.reload();
    await ann.reads(".whereabouts", "Thornwood");
    await page.getByRole("button", { name: "Bag" }).click();
    await ann.reads(".bag", /rat tail.*copper/);
    assert.equal(await page.locator(".tag.me").textContent(), "ann");

    await ann.clickGround(0, 4);
    await ann.reads(".whereabouts", "Millbrook");
  });

  it("shows two players each other's moves and speech, with markup as text", async () => {
    const ann = await join("ann");
    const bob = await join("bob", { viewport: { width: 390, height: 780 }, hasTouch: true });
    await ann.reads(".tag.player", "bob");
    await bob.reads(".tag.player", "ann");

    const markup = '<img src="x" onerror="alert(1)"><i>hello</i>';
    await bob.glimpses(".bubble", markup, () => ann.chat(markup));
    await bob.reads(".log", `ann: ${markup}`);
    assert.equal(await bob.page.locator(":is(.log, .overlay) :is(img, i)").count(), 0);
    await bob.type("say Good morning");
    await ann.reads(".log", "bob: Good morning");
    await bob.screenshot("phone");

    await ann.type("goto 38 22");
    await bob.tag("ann").waitFor({ state: "detached" });
  });
});
