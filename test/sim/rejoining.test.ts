import assert from "node:assert/strict";
import { testWorld } from "../../server/testing/index.js";
import { demoContent as content } from "../support/demo.js";
import { on, scripted } from "../support/scripted.js";
import { visit } from "../support/society.js";
import { where } from "../support/worlds.js";

describe("a player who leaves and joins again", () => {
  const BY_THE_TROLL = { zone: "town", at: [35, 23] };

  it("has their place, bag, quests and role, and is remembered", () => {
    const world = testWorld(content);
    const ann = visit(world, "ann", { ...BY_THE_TROLL, operator: true });
    ann.bag.addCoins("gold", 7);
    for (const line of ["my name is Bertha", "why"]) ann.command(`ask grumble ${line}`);
    const state = ({ creature, carried, bag }) => {
      const { lastingId, isOperator, sheet } = creature;
      return [where(creature), carried(), [...bag.coins], lastingId, isOperator, [...sheet.story.underway.keys()]];
    };
    const before = state(ann);
    ann.leave();
    assert.throws(() => ann.command("look"), /has not joined/);
    world.advance(5);
    const again = visit(world, "ann");
    assert.deepEqual(state(again), before);
    again.command("ask grumble what is my name");
    assert.match(again.page().text, /^Bertha/);
  });

  it("is in the zone that they left, unless a place is given", () => {
    const world = testWorld(content);
    const zone = [...content.zones.keys()].find((id) => id !== content.world.startZone);
    world.join("ann", { zone }).leave();
    const ann = world.join("ann");
    assert.equal(ann.zone.id, zone);
    ann.leave();
    world.join("ann", { at: BY_THE_TROLL.at });
    assert.deepEqual([ann.zone.id, where(ann.creature)], ["town", BY_THE_TROLL.at]);
  });

  it("has regained nothing while away", () => {
    const world = testWorld(content);
    const ann = world.join("ann");
    ann.creature.sheet.mp.set(10, 0);
    ann.leave();
    world.advance(600);
    world.join("ann");
    assert.equal(world.actor("ann").vitals.mp, 10);
  });
});

describe("a player who reconnects", () => {
  it("dodges no turn of an item's timer", () => {
    const items = { thorn: { actions: [on("every", { echo: "Ouch." }, { value: 10 })] } };
    const { world, ann, heard } = scripted([], { items, world: { player: { inventory: ["thorn"] } } });
    for (let visits = 0; visits < 5; visits++) {
      world.advance(6.5);
      ann.leave();
      world.join("ann");
    }
    assert.equal(heard().length, 3);
  });

  it("keeps what a game's code has set", () => {
    const { world, ann } = scripted([]);
    world.actor("ann").set({ toughness: 3, skills: { melee: 40 } });
    ann.leave();
    world.join("ann");
    assert.deepEqual([world.actor("ann").traits.toughness, world.actor("ann").skill("melee")], [3, 40]);
  });
});
