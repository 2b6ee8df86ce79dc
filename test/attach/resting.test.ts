import assert from "node:assert/strict";
import { field } from "../support/worlds.js";
import { hostRoom, plan, useRooms } from "./support.js";

const HOME = { x: 70, y: 10 };
const content = plan({ deer: { at: [HOME.x, HOME.y], randomMovement: {} } }, { grid: field(80, 20) });

describe("a wanderer that no client of attachNpcs sees", () => {
  const start = useRooms();
  const readers = {
    get: (npcs) => npcs.get("deer#1"),
    all: (npcs) => npcs.all()[0],
    near: (npcs) => npcs.near(HOME, 2)[0],
    changes: (npcs) => npcs.changes().changed[0],
    overlap: (npcs) => npcs.overlap(HOME, 2).npcs[0],
    actor: (npcs) => npcs.actor("deer#1").position,
  };

  async function placesSeenBy(read) {
    const game = await start(hostRoom(content));
    await game.enter();
    const places = new Set();
    for (let look = 0; look < 60; look++) {
      const npc = read(game.npcs);
      if (npc) places.add(`${Math.round(npc.x)} ${Math.round(npc.y)}`);
      await game.advance(2);
    }
    return places.size;
  }

  it("rests while the game does not ask for it", async () => {
    assert.equal(await placesSeenBy(({ zone }) => zone.population.get("deer#1")), 1);
  });

  for (const [name, read] of Object.entries(readers))
    it(`wanders for a game that calls ${name}`, async () => assert.ok((await placesSeenBy(read)) > 3));
});
