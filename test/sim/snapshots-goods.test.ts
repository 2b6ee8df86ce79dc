import assert from "node:assert/strict";
import { defineNpc, loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { renamedPlan, rewrite } from "../support/renaming.js";
import { townTwins, twinWorlds } from "../support/restarts.js";
import { field, SURE_HITS, where, worldFolder } from "../support/worlds.js";

const ITEMS = { gem: { value: 50 }, cap: { value: 9, slot: "head" }, tail: { properties: { autovalue: true } } };
const RAT = { toughness: 0.01, damage: 0.1, loot: { tail: 100 }, equipment: ["cap"], coins: { gold: 1 } };
const kindsIn = (items) => Array.from(items, ({ kind }) => kind).sort();
const onGround = (world) => [...world.zone().bodies.byId.values()].flatMap(({ goods }) => [...goods.items]);
const carried = (world, id) => [...world.zone().inventories.carriedBy(world.zone().population.get(id))];

describe("goods in a zone that is saved and restored", () => {
  it("lie on bodies and in heaps, for their owners, until they decay or are cleared", () => {
    const twins = townTwins({
      items: ITEMS,
      npcs: { rat: RAT },
      spawns: [{ npc: "rat", at: [12, 10] }],
      player: { inventory: ["gem", "gem"] },
      rules: { lootRights: 3, bodyLasts: 5, litterLasts: 8, respawn: 4 },
    });
    twins.join("bob");
    twins.play("give gem to rat", "drop gem", "attack rat");
    twins.run(2, 1);
    twins.play("bob: take rat", "take rat tail", "look rat", "attack rat");
    twins.run(4, 1);
    twins.play("bob: take cap", "bob: bag");
    twins.run(4, 1);
    const { restarted, steady } = twins;
    assert.deepEqual([restarted.eventsOf("decayed").length, restarted.eventsOf("spawned").length], [1, 3]);
    assert.deepEqual(
      [kindsIn(carried(restarted, "bob")), kindsIn(onGround(restarted))],
      [["cap", "gem", "gem"], ["gem"]],
    );
    const details = (world) => carried(world, "ann").map(({ key, value }) => [key, value]);
    assert.deepEqual(details(restarted), details(steady));
  });

  it("stay in shops, which restock on time", () => {
    const host = { shop: { sells: [{ item: "cap", count: 2, restock: 3 }] } };
    const twins = townTwins({ items: ITEMS, host, player: { inventory: ["gem", "gem"] } });
    twins.play("shop host", "sell gem", "sell gem", "buy cap 2", "buy cap", "shop");
    twins.run(3, 1);
    twins.play("buy cap", "buy cap", "shop");
    assert.equal(twins.restarted.eventsOf("bought").length, 3);
    assert.match(twins.restarted.eventsOf("told").at(-1).text, /cap .*\(0 left\); gem .*; gem /);
  });

  it("stay on offer until they are accepted or the offer lapses, even if they are destroyed", () => {
    const twins = townTwins({ items: { anvil: { mass: 300 } }, player: { inventory: ["anvil", "anvil"] } });
    twins.join("bob");
    twins.play("give anvil to bob", "bob: accept", "bob: drop anvil", "give anvil to bob");
    assert.equal(carried(twins.restarted, "bob").length, 2);
    twins.both((world) => world.ann.bag.items.clear());
    twins.run(61, 30.5);
    assert.match(twins.restarted.eventsOf("told").at(-1).text, /anvil from ann to bob has lapsed/);
  });

  it("keep the loot that code has added, and a function from an NPC's own table", () => {
    const folder = worldFolder({ items: ITEMS, world: { rules: SURE_HITS }, spawns: [{ npc: "imp", at: [1, 0] }] });
    const npcs = [defineNpc("imp", { name: "imp", toughness: 0.01, loot: [[() => "cap", 100]] })];
    const twins = twinWorlds(loadContent(folder, { npcs }));
    twins.both((world) => world.join("ann", { at: [0, 0] }));
    twins.both((world) => world.actor("imp#1").addLoot("gem"));
    twins.restart();
    twins.both((world) => world.zone().command("ann", "attack imp"));
    twins.run(3, 1);
    assert.deepEqual(kindsIn(onGround(twins.restarted)), ["cap", "gem"]);
  });

  it("keep a loot function from `setup`, and plain loot beside a function that was added later", () => {
    const folder = worldFolder({ items: ITEMS, world: { rules: SURE_HITS }, spawns: [{ npc: "imp", at: [1, 0] }] });
    const npcs = [defineNpc("imp", { name: "imp", toughness: 0.01, setup: (imp) => imp.addLoot(() => "cap") })];
    const world = testWorld(loadContent(folder, { npcs }));
    const ann = world.join("ann", { at: [0, 0] });
    for (const source of ["gem", () => undefined]) world.actor("imp#1").addLoot(source);
    world.restart();
    world.restart();
    ann.command("attack imp");
    world.advance(3);
    assert.deepEqual(kindsIn(onGround(world)).sort(), ["cap", "gem"]);
  });

  describe("after an edit", () => {
    const PLAN = {
      rows: field(8),
      start: [[3, 3]],
      world: { player: { inventory: ["gem", "gem", "gem"], equipment: ["cap"] } },
      items: ITEMS,
      races: { elf: {} },
      npcs: { pedlar: { inventory: ["cap"], shop: { sells: [{ item: "cap", count: 2 }] } } },
      spawns: [{ npc: "pedlar", at: [4, 3] }],
    };

    function restartedAs(plan) {
      const dir = worldFolder(PLAN);
      const world = testWorld(dir);
      const ann = world.join("ann");
      world.actor("pedlar#1").set({ race: "elf", name: "Pat" });
      for (const line of ["give gem to Pat", "drop gem", "shop Pat", "sell gem", "buy cap", "bye"])
        assert.ok(ann.command(line).ok, line);
      rewrite(dir, plan);
      world.restart();
      return { world, ann };
    }

    it("follow renames, wherever they are", () => {
      const { world, ann } = restartedAs(renamedPlan(PLAN, { gem: "jewel", cap: "hat", pedlar: "hawker", elf: "fay" }));
      const all = [...onGround(world), ...carried(world, "ann"), ...carried(world, "pedlar#1")];
      assert.deepEqual(kindsIn(all), ["hat", "hat", "hat", "jewel", "jewel"]);
      for (const { kind, definition } of all) assert.equal(definition, world.zone().content.items.get(kind));
      assert.deepEqual([ann.bag.equipped.get("head").kind, world.npc("pedlar#1").traits.race], ["hat", "fay"]);
      ann.command("shop Pat");
      assert.match(world.eventsOf("told").at(-1).text, /\(1 left\); \w+ for .* \(1 left\)/);
    });

    it("outlast their file, and an NPC has its new outfit, its gifts and what code has set", () => {
      const { gem, ...items } = ITEMS;
      const npcs = { pedlar: { inventory: ["tail"] } };
      const { world } = restartedAs({ ...PLAN, items, npcs, races: {}, world: {} });
      const { name, traits } = world.npc("pedlar#1");
      assert.deepEqual([kindsIn(carried(world, "pedlar#1")), name, traits.race], [["gem", "tail"], "Pat", "human"]);
      assert.deepEqual(kindsIn(onGround(world)), ["gem"]);
    });

    it("are left by an NPC whose kind has gone, and moved off a new wall", () => {
      const { world } = restartedAs({
        ...PLAN,
        npcs: {},
        spawns: [],
        start: [[0, 0]],
        rows: field(8).with(3, "...##..."),
      });
      const { bodies, space } = world.zone();
      assert.deepEqual(kindsIn(onGround(world)), ["gem", "gem"]);
      for (const heap of bodies.byId.values()) assert.ok(space.terrain.isOpen(...where(heap)));
    });
  });
});
