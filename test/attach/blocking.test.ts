import assert from "node:assert/strict";
import { positionAt } from "../../server/protocol/index.js";
import { BITER, hostRoom, plan, useRooms } from "./support.js";

describe("setBlocked in a game's room", () => {
  const start = useRooms();

  it("tells clients of the way round, so that none draws an NPC in the new wall", async () => {
    const game = await start(hostRoom(plan({ wolf: { ...BITER, aggroRange: 12, at: [1, 5] } })));
    const ann = await game.enter({ x: 11, y: 5 });
    await game.advance(0.3);
    assert.ok(game.npcs.setBlocked({ x: 6, y: 3, height: 5 }, true).ok);
    await game.settle();
    const drawn = Array.from({ length: 50 }, (_, step) =>
      positionAt(ann.world.npcs.get("wolf#1"), game.npcs.now() + step * 100),
    );
    assert.ok(drawn.every((position) => game.npcs.isOpen(position)));
    assert.ok(drawn.at(-1).x > 6);
  });
});
