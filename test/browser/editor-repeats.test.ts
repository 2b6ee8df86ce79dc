import assert from "node:assert/strict";
import { builderAt } from "./builder.js";
import { useEditor } from "./editor.js";

const GUARD = "npcs/gate_guard.lpml";

describe("a repeated click, tap or key in the editor", function () {
  const { edit, read, server } = useEditor(this);

  /** The bodies of what the page posts to a route, from now on. */
  function posted(page, route) {
    const bodies = [];
    page.on("request", (request) => request.url().endsWith(route) && bodies.push(request.postDataJSON()));
    return bodies;
  }

  /** Two separate presses, 150 ms apart by their own times however slow the machine is. */
  async function pressTwice(control, between = async () => {}) {
    await control.hover();
    const { x, y, width, height } = await control.boundingBox();
    const session = await control.page().context().newCDPSession(control.page());
    const [at, start] = [{ x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1 }, Date.now() / 1000];
    for (const timestamp of [start, start + 0.15]) {
      for (const type of ["mousePressed", "mouseReleased"])
        await session.send("Input.dispatchMouseEvent", { type, timestamp, ...at });
      await between();
    }
  }

  it("removes one row, and undoes one step", async () => {
    const { page, button, field } = builderAt(await edit({ file: "zones/town/zone.lpml" }, { hasTouch: true }));
    const spawns = page.getByRole("group", { name: /^Spawns \d+$/ });
    await spawns.first().waitFor();
    const count = await spawns.count();
    await pressTwice(button("Remove: Spawns 1"));
    assert.equal(await spawns.count(), count - 1);
    await button("Remove: Spawns 2").dblclick();
    assert.equal(await spawns.count(), count - 2);

    await button("Remove: Spawns 3").scrollIntoViewIfNeeded();
    const { x, y } = await button("Remove: Spawns 3").boundingBox();
    const session = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    for (const timestamp of [start, start + 0.15]) {
      const touchPoints = [{ x: x + 12, y: y + 12 }];
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", timestamp, touchPoints });
      await session.send("Input.dispatchTouchEvent", {
        type: "touchEnd",
        timestamp: timestamp + 0.03,
        touchPoints: [],
      });
    }
    await field("Title").click();
    assert.equal(await spawns.count(), count - 3);

    await button("Undo").focus();
    for (let held = 0; held < 3; held++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    assert.equal(await spawns.count(), count - 2);
  });

  it("undoes a save once, though another row has come under the pointer", async () => {
    const before = read(GUARD);
    const { page, fill, save } = builderAt(await edit({ file: GUARD }));
    await fill("Damage", "30");
    await save();
    await page.getByRole("link", { name: "History" }).click();
    const [undos, buttons] = [posted(page, "/undo"), page.getByRole("button", { name: /^Undo: / })];
    await pressTwice(buttons.first(), () => page.getByText("Undone", { exact: true }).waitFor());
    assert.deepEqual([undos.length, read(GUARD)], [1, before]);
  });

  it("spawns once, and asks before it sets the clock", async () => {
    const { page, pick, button, click, reads, screenshot } = builderAt(await edit({ screen: "Live" }));
    const [orders, skips] = [posted(page, "/live/order"), posted(page, "/live/clock")];
    await pick("Choose an NPC to spawn", "rabbit");
    await pressTwice(button("Spawn"), () => reads(".live-panel header", "rabbit#1"));
    assert.equal(orders.length, 1);
    assert.equal((await server().room()).zone.population.npcs.has("rabbit#2"), false);

    await button("Set the clock").dblclick();
    await reads("dialog", "It cannot be put back");
    await screenshot("clock");
    await click("Cancel");
    assert.equal(skips.length, 0);
    await click("Set the clock");
    await button("Skip forward").dblclick();
    await reads(".live-clock", /Monday\s*18:/);
    assert.equal(skips.length, 1);
  });
});
