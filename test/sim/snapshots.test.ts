import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { twinWorlds } from "../support/restarts.js";
import { field, RESTLESS, worldFolder } from "../support/worlds.js";

describe("a zone that is saved and restored", () => {
  it("has its wanderers and patrols walk on as they would have", () => {
    const folder = worldFolder({
      rows: field(12),
      npcs: { rat: { randomMovement: RESTLESS }, cow: { randomMovement: {} }, guard: {} },
      spawns: [
        { npc: "rat", area: [0, 0, 12, 12], count: 20 },
        { npc: "cow", area: [0, 0, 12, 12], count: 10 },
        {
          npc: "guard",
          at: [0, 0],
          patrol: [
            [11, 11],
            [0, 11],
          ],
        },
      ],
    });
    const twins = twinWorlds(loadContent(folder));
    twins.both((world) => world.watch());
    twins.run(25, 0.33);
    for (const kind of ["rat", "cow", "guard"]) assert.ok(twins.restarted.eventsOf("walked", `${kind}#1`).length > 1);
  });
});
