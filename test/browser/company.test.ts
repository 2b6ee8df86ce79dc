import assert from "node:assert/strict";
import { PHONE } from "./pages.js";
import { useSmallWorld } from "./small-world.js";

const GREEN = {
  world: { player: { inventory: ["gem", "anvil"] } },
  items: { gem: { value: 5 }, anvil: { mass: 400 } },
  // He must not get what is meant for the player of that name.
  npcs: { namesake: { name: "bob", greeting: "Hello." } },
  spawns: [{ npc: "namesake", at: [14, 17] }],
  actions: [{ when: "speech", value: "alms", do: [{ "give coins": { copper: 25 } }] }],
};

describe("other players in Chromium", function () {
  const { serve, join } = useSmallWorld(this);

  it("gives items and coins, accepts an offer, looks and follows, by mouse and by touch", async () => {
    await serve(GREEN);
    const [ann, bob] = [await join("ann"), await join("bob", PHONE)];
    await ann.chat("alms");
    await bob.type("goto 17 15");
    await bob.waitForPosition(([x]) => x === 17);
    const menu = (player, name) => player.page.getByRole("menu", { name });
    await ann.repeatUntil(async () => ann.page.mouse.click(...(await ann.pointOn("bob"))), menu(ann, "bob"));
    assert.deepEqual(await ann.page.getByRole("menuitem").allTextContents(), ["Give…", "Follow", "Look"]);
    await ann.screenshot("player-menu");
    await ann.menuItem("Give").click();
    await ann.reads(".bag h2", "giving to bob");
    await ann.choose("Give gem to bob");
    await bob.reads(".log", "ann gives you gem.");
    await ann.fill("How many coins", "12");
    await ann.choose("Give copper to bob");
    await bob.reads(".log", "ann gives you 12 copper.");
    await ann.reads(".wealth", /13 copper\s*In all: 1 silver, 3 copper/);

    await ann.choose("Give anvil to bob");
    await bob.reads(".gift", "ann offers you: anvil");
    await Promise.all([ann.screenshot("giving"), bob.screenshot("offer")]);
    await bob.button("Accept").tap();
    await bob.reads(".log", "ann gives you anvil.");
    await bob.page.locator(".gift").waitFor({ state: "detached" });

    const choose = async (label) => {
      await bob.repeatUntil(async () => bob.page.touchscreen.tap(...(await bob.pointOn("ann"))), menu(bob, "ann"));
      await bob.menuItem(label).tap();
    };
    await choose("Look");
    await bob.reads(".log", "(level 1 human)");
    await choose("Give");
    await bob.screenshot("phone-giving");
    await bob.choose("Close the panel");
    await choose("Follow");
    await ann.type("goto 15 6");
    await bob.waitForPosition(([, y]) => y < 10);
  });
});
