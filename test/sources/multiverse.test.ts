import assert from "node:assert/strict";
import { town } from "../support/society.js";
import { TIRELESS } from "../support/worlds.js";

describe("what Multiverse describes", () => {
  it("a captain attacks the undead, lets a neighbour pass, greets a stranger, and resents a favour to the undead", () => {
    const { world, ann, fights } = town({
      opinion: 3000,
      town: { opinions: { undead: -5000, othertown: 1200 } },
      host: TIRELESS,
      factions: { undead: {}, othertown: {} },
      npcs: {
        zombie: { faction: "undead", ...TIRELESS },
        neighbour: { faction: "othertown" },
        lich: { faction: "undead" },
      },
      spawns: [
        { npc: "zombie", at: [30, 10] },
        { npc: "neighbour", at: [30, 12] },
        { npc: "lich", at: [20, 18] },
      ],
      quests: {
        favour: { giver: "lich", steps: [{ talk: "lich" }], reward: { opinion: { undead: 400, town: -1000 } } },
      },
    });
    assert.equal(ann.opinion(), 3000);
    world.actor("neighbour#1").command("goto 10 11");
    world.actor("zombie#1").command("goto 12 10");
    ann.command("approach lich talk");
    world.advance(10);
    for (const words of ["favour", "I will", "One more"]) assert.ok(ann.pick(words).ok, words);
    // The undead's gain costs another 200 with their worst enemies.
    assert.deepEqual([fights(), ann.opinion()], [["host#1 > zombie#1"], 1800]);
  });

  it("a faction has 0 for one that it does not list, and 5,000 for itself", () => {
    const { factions } = town({ factions: { other: {} } }).world.zone().standings;
    assert.deepEqual(
      ["other", "town"].map((id) => factions.get("town").opinionOfFaction(factions.get(id))),
      [0, 5000],
    );
  });
});
