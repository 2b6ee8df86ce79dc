import assert from "node:assert/strict";
import { on } from "../support/scripted.js";
import { town, visit } from "../support/society.js";

const items = { gem: {}, pebble: {}, key: {} };
const plan = { items, player: { damage: 1e5, inventory: ["gem"] } };
const heapsIn = (world) => [...world.zone().bodies.byId.values()];
const lyingIn = (world) => heapsIn(world).flatMap(({ goods }) => [...goods.items].map(({ kind }) => kind));

function dump(player, count) {
  for (let made = 0; made < count; made++) player.bag.items.add(player.zone.inventories.make("pebble", 1));
  assert.ok(player.command("drop all").ok);
}

describe("litter", () => {
  it("costs only whoever drops too much, who is told", () => {
    const { world, ann } = town({ ...plan, host: { faction: undefined, loot: { gem: 100 } } });
    for (const line of ["drop gem", "attack host"]) ann.command(line);
    world.advance(70);
    const bob = visit(world, "bob");
    for (let bag = 0; bag < 20; bag++) dump(bob, 500);
    assert.equal(lyingIn(world).length, 1002);
    assert.match(world.eventsOf("told", "bob")[0].text, /cleared away/);
    for (const line of ["take", "take"]) ann.command(line);
    assert.deepEqual([ann.carried(), bob.command("take gem").ok], [["gem", "gem"], true]);
  });

  it("is bounded in heaps for one player and for a crowd, and no drop is refused", () => {
    const { world, ann } = town(plan);
    ann.command("drop gem");
    const players = Array.from({ length: 12 }, (_, index) => world.join(`p${index}`));
    const dropAt = (player, tile) => {
      world.zone().population.teleport(player.creature, tile);
      dump(player, 3);
    };
    for (let tile = 0; tile < 150; tile++) dropAt(players[0], tile);
    assert.equal(heapsIn(world).length, 101);
    for (let tile = 0; tile < 1200; tile++) dropAt(players[tile % 12], tile);
    assert.ok(heapsIn(world).length <= 1000 && lyingIn(world).length <= 2000);
    assert.ok(heapsIn(world).some(({ dropper, goods }) => dropper === ann.creature.identity && !goods.isEmpty));
  });

  it("is bounded when it is given to monsters that are then killed", () => {
    const { world, ann } = town({ ...plan, npcs: { rat: {} }, spawns: [{ npc: "rat", at: [12, 10], respawn: 0 }] });
    for (let kill = 0; kill < 30; kill++) {
      for (let given = 0; given < 100; given++) {
        ann.bag.items.add(ann.zone.inventories.make("pebble", 1));
        ann.command("give pebble to rat");
      }
      ann.command("attack rat");
      world.advanceUntil(() => world.eventsOf("died").length > kill);
      world.advance(1.5);
    }
    assert.ok(lyingIn(world).length > 1900 && lyingIn(world).length <= 2300, `${lyingIn(world).length}`);
  });

  it("cannot be dropped and taken by the bagful without pause", () => {
    const { world, ann } = town({ items });
    dump(ann, 500);
    const cycle = () => [ann.command("take").reason, ann.command("drop all")][0];
    assert.deepEqual(Array.from({ length: 4 }, cycle), [undefined, undefined, undefined, "cooldown"]);
    world.advance(10);
    assert.equal(cycle(), undefined);
  });

  for (const isAsleep of [false, true]) {
    it(`clears in a zone that ${isAsleep ? "slept" : "is awake"}, all but loot and what a script placed`, () => {
      const actions = [on("spawned", [{ "create object": "pebble" }])];
      const { world, ann } = town({
        ...plan,
        rules: { "litter lasts": 200 },
        host: { actions },
        npcs: { rat: { loot: { key: 100 } } },
        spawns: [{ npc: "rat", at: [12, 10] }],
      });
      for (const line of ["drop gem", "attack rat"]) ann.command(line);
      world.advance(199);
      assert.deepEqual(lyingIn(world).sort(), ["gem", "key", "pebble"]);
      if (isAsleep) ann.leave();
      world.advance(100);
      world.join("bob");
      assert.deepEqual(lyingIn(world).sort(), ["key", "pebble"]);
    });
  }
});
