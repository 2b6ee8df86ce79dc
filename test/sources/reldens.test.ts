import assert from "node:assert/strict";
import { field, makeWorld, RESTLESS, SURE_HITS } from "../support/worlds.js";

describe("what Reldens describes", () => {
  it("every enemy of a respawn area wanders round its own tile, and so does one that has come back", () => {
    const world = makeWorld({
      rows: field(30),
      npcs: { tree: { shouldRespawn: true, hasState: true, randomMovement: { ...RESTLESS, maxTiles: 2 } } },
      spawns: [{ npc: "tree", area: [5, 5, 20, 20], count: 4, respawn: 5 }],
      world: { rules: SURE_HITS, player: { damage: 1e5 } },
    });
    const ann = world.join("ann");
    ann.command("attack tree");
    world.advanceUntil(() => world.eventsOf("died").length > 0);
    ann.command("goto 0 0");
    world.advance(300);
    const [{ who: felled }] = world.eventsOf("died");
    const reachOf = ({ who, x, y }) =>
      Math.max(
        ...world
          .eventsOf("walked", who)
          .flatMap(({ path }) => path.flatMap(([px, py]) => [px - x, py - y].map(Math.abs))),
      );
    assert.deepEqual(
      world
        .eventsOf("spawned")
        .filter(({ who }) => who !== felled)
        .map(reachOf),
      [2, 2, 2, 2],
    );
  });
});
