import assert from "node:assert/strict";
import { createNpcs } from "../../server/core/index.js";
import { plan } from "../attach/support.js";

describe("steering with no player there", () => {
  for (const [name, args, x] of [
    ["moveTo", [{ x: 18, y: 10 }], 18],
    ["setHome", [{ x: 18, y: 10 }], 18],
    ["push", [{ direction: "east", distance: 3 }], 10],
    ["stun", [2], 10],
    ["setSpeed", [1, 2], 10],
  ])
    it(`${name} runs its course, and then the zone sleeps again`, () => {
      const npcs = createNpcs({ content: plan({ orc: { at: [10, 10] } }) });
      const arrivals = [];
      npcs.on("arrived", ({ order }) => arrivals.push(order));
      npcs[name]("orc#1", ...args);
      const awake = Array.from({ length: 100 }, () => npcs.update(50) && npcs.zone.isAwake);
      const orc = npcs.get("orc#1");
      assert.deepEqual([awake[20], awake.at(-1), orc.x, orc.state], [true, false, x, "idle"]);
      assert.deepEqual(arrivals, name === "moveTo" ? [1] : []);
    });
});
