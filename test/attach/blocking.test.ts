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

describe("a client of a room whose map changes", () => {
  const start = useRooms();

  it("draws each NPC where it is, as walls come and go across its walks", async () => {
    const npcs = { rat: { randomMovement: { minDelay: 2000, maxDelay: 3000 } }, cook: { at: [2, 2], speed: 1 } };
    const game = await start(
      hostRoom(
        plan(npcs, {
          spawns: [
            { npc: "cook", at: [2, 2] },
            { npc: "rat", area: [3, 3, 6, 6], count: 6 },
          ],
        }),
      ),
    );
    const ann = await game.enter({ x: 7, y: 1 });
    const rows = new Set();
    game.npcs.moveTo("cook#1", { x: 12, y: 2 });
    for (let step = 0; step < 100; step++) {
      const wall = { x: 4 + (Math.floor(step / 10) % 4), y: 2, width: 1, height: 6 };
      if (step % 10 === 1 || step % 10 === 9) assert.ok(game.npcs.setBlocked(wall, step % 10 === 1).ok);
      await game.advance(0.25);
      for (const { id, x, y } of game.npcs.all()) {
        const seen = positionAt(ann.world.npcs.get(id), ann.sdk.now());
        assert.ok(Math.hypot(seen.x - x, seen.y - y) < 0.2, `${id} is at ${x}, ${y} and drawn at ${seen.x}, ${seen.y}`);
      }
      rows.add(game.npcs.get("cook#1").y);
    }
    assert.ok(rows.size > 1, "the cook went round");
    assert.equal(game.npcs.get("cook#1").x, 12);
  });
});
