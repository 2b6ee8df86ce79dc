import assert from "node:assert/strict";
import { on } from "../support/scripted.js";
import { town, visit } from "../support/society.js";
import { FARMER, village } from "../support/village.js";

const items = { gem: { value: 300, damage: 1e5 } };
const player = { damage: 1e5, inventory: ["gem"] };
const goodsOnGround = (zone) => [...zone.bodies.byId.values()].map(({ goods }) => goods.describe()).join();

function giveAll(giver, name) {
  giver.bag.addCoins("gold", 2);
  for (const what of ["gem", "2 gold"]) assert.ok(giver.command(`give ${what} to ${name}`).ok);
}

describe("a gift", () => {
  const ordered = (...steps) => ({ actions: [on("speech", steps, { value: "now" })] });
  const sayNow = ({ ann }) => ann.command("say now");
  const ways = {
    "the giver kills for it": [{}, ({ ann }) => ann.command("murder host")],
    "an accomplice kills for it": [{}, ({ world }) => visit(world, "bob").command("murder host")],
    "a beast kills the NPC": [{}, ({ world }) => world.actor("bear#1").command("attack host")],
    "the NPC is taken away": [ordered({ despawn: true }), sayNow],
    "the NPC drops it": [ordered({ "interpret command": "drop all" }), sayNow],
    "the NPC hands it back": [
      ordered(...["gem", "2 gold"].map((what) => ({ "interpret command": `give ${what} to ann` }))),
      sayNow,
    ],
  };
  for (const [name, [host, recover]] of Object.entries(ways)) {
    it(`loses the opinion that it bought when ${name}`, () => {
      const spawns = [{ npc: "bear", at: [9, 10] }];
      const scene = town({ host, items, player, spawns, npcs: { bear: { damage: 1e5 } } });
      const { world, ann } = scene;
      giveAll(ann, "host");
      assert.equal(ann.opinion(), 2000);
      recover(scene);
      world.advance(40);
      ann.command("take");
      assert.deepEqual([ann.opinion(), ann.bag.describe()], [1500, "gem, 2 gold"]);
    });
  }

  it("keeps its opinion once a script has used it up, and costs no more than it bought", () => {
    const opinionAfterDeath = (plan) => {
      const { world, ann } = town({ items, player, ...plan });
      giveAll(ann, "host");
      ann.command("say now");
      visit(world, "bob").command("murder host");
      return ann.opinion();
    };
    assert.deepEqual(
      [{ host: ordered({ "destroy object": "gem" }) }, { opinion: 4900 }].map(opinionAfterDeath),
      [1800, 4900],
    );
  });

  it("is used up once a hundred later ones have come", () => {
    const { world, ann } = town({ items, player });
    giveAll(ann, "host");
    for (let count = 0; count < 100; count++) {
      const giver = world.join(`giver${count}`);
      giver.bag.addCoins("copper", 1);
      giver.command("give 1 copper to host");
      giver.leave();
    }
    visit(world, "bob").command("murder host");
    ann.command("take");
    assert.deepEqual([ann.opinion(), goodsOnGround(world.zone())], [2000, "1 gold"]);
  });

  it("goes with a person through doors and sleeping zones, and lies with their body once", () => {
    const hob = { ...FARMER, faction: "town" };
    const { world, until } = village({ hob }, { items, player, factions: { town: {} }, rules: { respawn: 30 } });
    const ann = visit(world, "ann", { at: [3, 5] });
    giveAll(ann, "hob");
    ann.zone.players.send(ann.creature, "road", { x: 10, y: 10 });
    until("3:00");
    assert.equal(ann.opinion(), 2000);
    const bob = world.join("bob", { zone: "farm", at: [9, 5] });
    for (let life = 0; life < 2; life++) {
      bob.command("murder hob");
      world.advance(40);
    }
    assert.deepEqual(
      [world.eventsOf("died").length, goodsOnGround(world.zone("farm")), ann.opinion()],
      [2, "gem, 2 gold,nothing", 1500],
    );
  });

  describe("whose record reaches a person's next zone after they do", () => {
    const KEY = "memoir:hob#1";

    /** The farm, like a zone of another process, hears of what `deed` did only when Hob has arrived. */
    function lootAfterLateNews(earlier, deed) {
      const hob = { ...FARMER, faction: "town", inventory: ["hoe"] };
      const { world, until } = village({ hob }, { items: { ...items, hoe: {} }, player, factions: { town: {} } });
      const ann = visit(world, "ann", { at: [3, 5] });
      const { memory } = ann.zone;
      earlier(ann);
      const stale = memory.read("world", KEY);
      deed(ann, world);
      ann.zone.players.send(ann.creature, "road", { x: 10, y: 10 });
      until("3:00");
      const latest = memory.read("world", KEY);
      memory.write("world", KEY, { to: stale });
      const bob = world.join("bob", { zone: "farm", at: [9, 5] });
      memory.write("world", KEY, { to: latest });
      world.advance(0.1);
      bob.command("murder hob");
      world.advance(1);
      return [goodsOnGround(world.zone("farm")), ann.opinion()];
    }

    it("is not lost", () => {
      const earlier = (ann) => ann.command("give gem to hob");
      const deed = (ann) => {
        ann.bag.addCoins("gold", 2);
        ann.command("give 2 gold to hob");
      };
      assert.deepEqual(lootAfterLateNews(earlier, deed), ["hoe, gem, 2 gold", 1500]);
    });

    it("is not doubled", () => {
      const deed = (_, world) => world.actor("hob#1").command("give gem to ann");
      assert.deepEqual(
        lootAfterLateNews((ann) => giveAll(ann, "hob"), deed),
        ["hoe, 2 gold", 1500],
      );
    });
  });
});
