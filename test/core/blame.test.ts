import assert from "node:assert/strict";
import { createNpcs } from "../../server/core/index.js";
import { plan } from "../attach/support.js";
import { afterTest } from "../support/cleanup.js";

describe("blame for a pet or a trap", () => {
  function town(annAt) {
    const kinds = {
      baker: { at: [30, 5], faction: "town" },
      smith: { at: [32, 5], faction: "town" },
      wolf: { at: [29, 5], damage: 0.1 },
    };
    const content = plan(kinds, { factions: { town: { name: "town" } } });
    const npcs = createNpcs({ content, seed: 1, health: () => 100 });
    afterTest(() => npcs.close());
    const [offences, sightings] = [[], []];
    npcs.on("offended", ({ who, target }) => offences.push(`${who} ${target}`));
    npcs.on("witnessed", ({ culprit }) => sightings.push(culprit));
    npcs.setPlayer("ann", annAt);
    return { npcs, offences, sightings };
  }

  for (const [what, blow] of Object.entries({ pet: { by: "wolf#1", owner: "ann" }, trap: { owner: "ann" } }))
    it(`makes a ${what}'s blows one crime of its owner's`, () => {
      const { npcs, offences, sightings } = town({ x: 28, y: 5 });
      for (let blows = 0; blows < 4; blows++) {
        npcs.hurt("baker#1", 30, blow);
        npcs.update(100);
      }
      assert.equal(npcs.get("baker#1"), undefined);
      assert.deepEqual([offences.filter((line) => line === "ann baker#1").length, sightings[0]], [1, "ann"]);
    });

  it("lets no witness name an owner who has gone", () => {
    const { npcs, offences, sightings } = town({ x: 28, y: 5 });
    npcs.setPlayer("bob", { x: 1, y: 1 });
    npcs.removePlayer("ann");
    npcs.kill("baker#1", { owner: "ann" });
    assert.deepEqual([offences, [...new Set(sightings)]], [["ann baker#1"], [undefined]]);
  });
});
