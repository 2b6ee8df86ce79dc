import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { tryFight, withField } from "../../server/sim/trials/fight.js";
import { twinWorlds } from "../support/restarts.js";
import { duel, SURE_HITS, TIRELESS, worldFolder } from "../support/worlds.js";

describe("an NPC's own round, wind-up and range", () => {
  it("carry on over a restart at any moment", () => {
    const ogre = { ...TIRELESS, isAggressive: true, round: 1, roundSpread: 0.5, windup: 0.6, range: 2 };
    const folder = worldFolder({ start: [[5, 5]], npcs: { ogre }, spawns: [{ npc: "ogre", at: [8, 5] }] });
    const twins = twinWorlds(loadContent(folder));
    const players = twins.both((world) => world.join("ann"));
    twins.run(3);
    twins.both((world) => players[world === twins.steady ? 0 : 1].command("goto 1 9"));
    twins.run(4);
    assert.ok(twins.steady.eventsOf("windup").length >= 4);
  });

  it("do not stop it from fleeing", () => {
    const { world } = duel({ isAggressive: true, damage: 0.1, round: 0.5, windup: 0.5, fleeAt: 99, toughness: 5 });
    world.advanceUntil(() => world.actor("foe#1").why().decision === "flee");
    world.advance(3);
    assert.ok(world.actor("foe#1").position.x < 7);
  });

  it("count in a trial fight", () => {
    const npcs = { plain: { damage: 10 }, quick: { damage: 10, round: 0.5 }, slow: { damage: 10, windup: 8 } };
    const content = withField(loadContent(worldFolder({ npcs, world: { rules: SURE_HITS } })));
    const winners = (npc) =>
      [0, 1, 2, 3].map((number) => {
        const trial = tryFight(content, { sides: [{ npc: "plain" }, { npc }], apart: 4, seed: "1" }, number);
        for (let step = trial.next(); ; step = trial.next()) if (step.done) return step.value.winner;
      });
    assert.deepEqual([...winners("quick"), ...winners("slow")], [1, 1, 1, 1, 0, 0, 0, 0]);
  });
});
