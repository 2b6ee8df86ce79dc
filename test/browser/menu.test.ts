import assert from "node:assert/strict";
import { useDemo } from "./demo.js";
import { PHONE } from "./pages.js";

const menuOf = ({ page }, name) => page.getByRole("menu", { name });
const itemsOf = ({ page }) => page.getByRole("menuitem").allTextContents();

describe("the menu of an NPC in Chromium", function () {
  const { join, restartWith } = useDemo(this);

  async function pointAt(player, id, name) {
    await player.repeatUntil(
      async () => {
        await player.page.mouse.move(0, 400);
        await player.page.mouse.move(...(await player.pointOn(id)));
      },
      menuOf(player, name),
    );
  }

  const tapOn = (player, id, name) =>
    player.repeatUntil(
      async () => {
        await player.press("Escape");
        await player.page.touchscreen.tap(...(await player.pointOn(id)));
      },
      menuOf(player, name),
    );

  it("opens for a resting pointer, closes when it leaves, and lets a plain click through", async () => {
    const ann = await join("ann");
    // Nell may walk out from under the pointer, which closes her menu before a busy machine has used it.
    let items = [];
    while (items.length === 0) items = await pointAt(ann, "grocer", "Nell").then(() => itemsOf(ann));
    assert.deepEqual(items, ["Talk", "Trade", "Look", "Follow", "Give…", "Steal…", "Knock out…", "Murder…"]);
    await ann.screenshot("menu");
    await ann.page.mouse.move(0, 400);
    await menuOf(ann).waitFor({ state: "detached" });

    const trade = () =>
      ann
        .menuItem("Trade")
        .click({ timeout: 15_000 })
        .then(
          () => true,
          () => false,
        );
    do await pointAt(ann, "grocer", "Nell");
    while (!(await trade()));
    await ann.reads(".shop", "lantern");
    await ann.press("Escape");

    await pointAt(ann, "baker", "Odo");
    await ann.clickUntil(ann.tag("baker"), ann.page.getByRole("dialog", { name: "Odo" }));
    assert.equal(await menuOf(ann).count(), 0);
  });

  it("opens on a tap, fits a phone, and asks before a murder", async () => {
    const ann = await join("ann", PHONE);
    await tapOn(ann, "grocer", "Nell");
    const { x, y, width, height } = await menuOf(ann).boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height);
    await ann.menuItem("Murder").tap();
    await ann.reads(".question", "Murder Nell?");
    await ann.choose("Cancel");

    await tapOn(ann, "grocer", "Nell");
    await ann.menuItem("Look").tap();
    await ann.reads(".log", "She turns each apple");
    assert.equal(await ann.page.locator(".log p", { hasText: "crime" }).count(), 0);

    await tapOn(ann, "grocer", "Nell");
    await ann.menuItem("Murder").tap();
    await ann.confirm("Murder Nell?");
    await ann.reads(".log", "You set upon Nell. That is a crime.");
  });

  it("robs a sleeper, knocks him out, drags him and lets go", async () => {
    await restartWith('start time: "23:00"');
    const ann = await join("ann");
    const choose = async (label) => {
      await pointAt(ann, "farmer", "Hob");
      await ann.menuItem(label).click();
    };
    await ann.type("goto 8 34");
    await ann.waitForPosition(([x, y]) => x === 8 && y === 34);
    await ann.reads('.tag[data-id^="farmer"] .sign', "asleep");
    await choose("Steal");
    await ann.confirm("Steal from Hob?");
    await ann.reads(".log", "You try to rob Hob. That is a crime.");
    await ann.reads(".log", "You receive 4 copper.");

    // One misdeed must wait for the last.
    await ann.repeatUntil(
      () => choose("Knock out").then(() => ann.confirm("Knock out Hob?")),
      ann.tag("farmer").locator(".sign.unconscious"),
    );
    await choose("Drag");
    await ann.reads(".dragging", "You are dragging Hob.");
    await ann.reads(".log", "You take hold of Hob.");
    await ann.screenshot("drag");
    await ann.button("Let go").click();
    await ann.reads(".log", "You let go of Hob.");
    await ann.page.locator(".dragging").waitFor({ state: "detached" });
  });
});
