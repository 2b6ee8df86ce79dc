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

  it("a wanderer that is put outside its area walks back to its own tile, and wanders again", () => {
    const world = makeWorld({
      rows: field(30),
      npcs: { alfred: { randomMovement: { ...RESTLESS, maxTiles: 2 } } },
      spawns: [{ npc: "alfred", at: [10, 10] }],
    });
    const ann = world.join("ann", { at: [10, 11], operator: true });
    for (const line of ["possess alfred", "goto 20 10"]) assert.ok(ann.command(line).ok);
    world.advanceUntil(() => world.npc("alfred#1").x === 20);
    const walksSoFar = world.eventsOf("walked", "alfred#1").length;
    assert.ok(ann.command("release").ok);
    world.advance(30);
    const [back, ...wanders] = world
      .eventsOf("walked", "alfred#1")
      .slice(walksSoFar)
      .map(({ path }) => path);
    assert.deepEqual(back.at(-1), [10, 10]);
    assert.equal(Math.max(...wanders.flat(2).map((coordinate) => Math.abs(coordinate - 10))), 2);
  });
});
