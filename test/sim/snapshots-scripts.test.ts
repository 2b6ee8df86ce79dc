import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { twinWorlds } from "../support/restarts.js";
import { field, where, worldFolder } from "../support/worlds.js";

const twinsOf = (plan) => twinWorlds(loadContent(worldFolder({ rows: field(12), start: [[0, 0]], ...plan })));
const type = (twins, line, name = "ann") => twins.both(({ world }) => world.command(name, line));
const playerIn = (world, zone) => world.zone(zone).population.players.get("ann");

describe("walks in a zone that is saved and restored", () => {
  it("go on to a tile, up to an NPC and through a door", () => {
    const twins = twinsOf({
      npcs: { cow: {} },
      spawns: [{ npc: "cow", at: [9, 9] }],
      doors: { gate: { at: [11, 0], to: "there" } },
      zones: { there: {} },
    });
    twins.both((world) => world.join("ann"));
    type(twins, "goto 0 6");
    twins.run(2, 0.13);
    assert.deepEqual(where(playerIn(twins.restarted)), [0, 6]);
    type(twins, "approach cow");
    twins.run(3, 0.13);
    assert.ok(playerIn(twins.restarted).x >= 7);
    type(twins, "goto 11 0");
    twins.run(3, 0.07);
    assert.ok(playerIn(twins.restarted, "there"));
  });
});
