import assert from "node:assert/strict";
import fc from "fast-check";
import { CrashingZone } from "../support/crashes.js";
import { renamedPlan, rewrite } from "../support/renaming.js";
import { field, RESTLESS, SURE_HITS, TIRELESS, where, worldFolder } from "../support/worlds.js";

const FRAIL = { toughness: 0.01, damage: 0.1 };
const PLAN = {
  rows: field(12),
  start: [[5, 5]],
  world: {
    player: { inventory: ["gem", "gem", "cap"] },
    rules: { ...SURE_HITS, reach: 4, respawn: 20, bodyLasts: 15, lootRights: 10, litterLasts: 100 },
  },
  items: { gem: { value: 50 }, cap: { value: 9, slot: "head" }, tail: { value: 5 }, ring: { value: 20 } },
  npcs: {
    rat: { ...FRAIL, loot: { tail: 100 }, coins: { gold: 1 } },
    boss: { ...FRAIL, inventory: ["ring"] },
    imp: FRAIL,
    pedlar: { ...FRAIL, inventory: ["ring"], shop: { sells: [{ item: "tail", count: 2, restock: 30 }] } },
  },
  spawns: [
    { npc: "rat", area: [5, 6, 2, 1], count: 2 },
    { npc: "boss", at: [6, 5], respawn: false },
    { npc: "pedlar", at: [4, 5] },
  ],
};

function hosted(changes = {}, options = {}) {
  const plan = { ...PLAN, ...changes };
  const dir = worldFolder(plan);
  return Object.assign(new CrashingZone(dir, options), { plan, become: (next) => rewrite(dir, next) });
}

function kill(host, kind) {
  const [npc] = host.npcs(kind);
  host.play(`attack ${npc.id}`);
  for (let waited = 0; npc.present && waited < 100; waited++) host.advance(0.1);
  assert.ok(npc.dead);
}

const kindsIn = (items) => Array.from(items, ({ kind }) => kind).sort();
const onGround = ({ zone }) => [...zone.bodies.byId.values()].flatMap(({ goods }) => [...goods.items]);
const carried = ({ zone }, who) => kindsIn(zone.inventories.carriedBy(zone.population.get(who.id ?? who)));
const summon = (host, lasts) => host.zone.spawner.summon("imp", host.zone.space.terrain.spotAt(5, 4), lasts);
function wares(host) {
  host.play("shop pedlar");
  const conversation = host.zone.conversations.of(host.zone.population.get("ann"));
  return host.zone.shops.listings(conversation).map(({ kind, count }) => `${count} ${kind}`);
}

describe("after a crash", () => {
  it("the dead return when they were due to, and one that never respawns stays dead", () => {
    const host = hosted();
    kill(host, "boss");
    kill(host, "rat");
    host.crash(15);
    host.advance(4.5);
    assert.equal(host.npcs("rat").length, 1);
    host.advance(0.5);
    assert.equal(host.npcs("rat").length, 2);
    host.crash(1e6);
    assert.deepEqual([host.npcs("rat").length, host.npcs("boss")], [2, []]);
    assert.equal([...host.rows.keys()].filter((key) => key.startsWith("post")).length, 1);
  });

  it("a death counts against its own spawn, and not against another in the same place", () => {
    const spawns = [
      { npc: "rat", area: [5, 6, 2, 1], respawn: 5 },
      { npc: "rat", area: [5, 6, 2, 1], respawn: false },
    ];
    const host = hosted({ spawns });
    host.zone.spawner.dismiss(host.npcs("rat")[1]);
    host.advance(1);
    host.crash();
    host.advance(10);
    assert.equal(host.npcs("rat").length, 1);
  });

  it("one that was gone for good returns if its file now lets it", () => {
    const host = hosted({ npcs: { ...PLAN.npcs, rat: { ...FRAIL, shouldRespawn: false } } });
    kill(host, "rat");
    host.crash(100);
    host.advance(21);
    assert.equal(host.npcs("rat").length, 1);
    host.become(PLAN);
    host.crash();
    host.advance(21);
    assert.equal(host.npcs("rat").length, 2);
  });

  it("a body has its loot and its owners, and decays on time", () => {
    const host = hosted({}, { names: ["ann", "bob"] });
    kill(host, "rat");
    host.crash(5);
    assert.equal(host.command("bob", "take rat").reason, "not-yours");
    host.play("take rat gold");
    host.crash(9);
    const [body] = host.zone.bodies.byId.values();
    assert.deepEqual([body.decayed, body.goods.describe()], [false, "tail"]);
    host.advance(1);
    assert.equal(body.decayed, true);
    host.crash(1000);
    host.play("bob: take tail");
    host.crash();
    assert.equal(host.zone.bodies.byId.size, 0);
  });

  it("a shop has the stock and the second-hand goods that it had, even if its keeper died", () => {
    const host = hosted();
    host.play("shop pedlar", "sell gem", "buy tail 2");
    host.crash();
    assert.deepEqual(wares(host), ["0 tail", "1 gem"]);
    kill(host, "pedlar");
    host.crash(25);
    host.crash(5);
    assert.deepEqual(wares(host), ["1 tail", "1 gem"]);
  });

  it("an NPC has its gifts, its grudges and what code has set, and lacks what was stolen", () => {
    const host = hosted({ npcs: { ...PLAN.npcs, boss: { ...TIRELESS, inventory: ["ring"], pack: "red" } } });
    host.play("give gem to boss");
    host.crash();
    host.npcs("boss")[0].isAsleep = true;
    host.play("steal ring from boss");
    host.crash();
    host.zone.actor(host.npcs("boss")[0].id).set({ name: "Rex", pack: undefined });
    host.advance(4);
    host.crash();
    host.play("attack Rex");
    host.advance(5);
    host.crash();
    const [boss] = host.npcs("boss");
    assert.deepEqual([boss.name, boss.traits.pack, boss.remembered], ["Rex", undefined, ["ann"]]);
    assert.deepEqual([carried(host, boss), carried(host, "ann")], [["gem"], ["cap", "gem", "ring"]]);
  });

  it("loot that a listener adds at each spawn is there once", () => {
    const setUp = (zone) =>
      zone.on("spawned", ({ who }) => {
        zone.actor(who).addLoot("gem");
        zone.actor(who).addLoot(() => "cap");
      });
    const host = hosted({}, { setUp });
    host.crash();
    host.crash();
    kill(host, "rat");
    assert.deepEqual(kindsIn(onGround(host)), ["cap", "gem", "tail"]);
  });

  it("a created NPC lasts as long as it would have, and leaves its gifts if its time has passed", () => {
    const host = hosted();
    summon(host, 30);
    host.play("give gem to imp");
    host.crash(20);
    assert.deepEqual(carried(host, host.npcs("imp")[0]), ["gem"]);
    host.crash(20);
    host.crash();
    assert.deepEqual([host.npcs("imp"), kindsIn(onGround(host))], [[], ["gem"]]);
  });

  it("what was summoned for a fight has gone", () => {
    const host = hosted({ npcs: { ...PLAN.npcs, boss: TIRELESS } });
    host.play("attack boss");
    host.advance(1);
    const [boss] = host.npcs("boss");
    host.zone.spawner.summon("imp", boss, 600, boss);
    host.advance(1);
    host.crash();
    assert.deepEqual(host.npcs("imp"), []);
  });

  it("an NPC follows its spawn to another place, and leaves its gifts if the spawn or its kind has gone", () => {
    const host = hosted();
    host.play("give gem to boss", "give gem to pedlar", "give cap to rat");
    const { pedlar, ...npcs } = PLAN.npcs;
    host.become({ ...PLAN, npcs, spawns: [{ npc: "boss", at: [9, 9] }] });
    host.crash();
    host.crash();
    const [boss, ...others] = host.zone.population.npcs.values();
    assert.deepEqual([where(boss), carried(host, boss), others], [[9, 9], ["gem", "ring"], []]);
    assert.deepEqual(kindsIn(onGround(host)), ["cap", "gem"]);
  });

  it("deaths, goods and what code has set follow renames", () => {
    const host = hosted({ factions: { red: {} } });
    host.zone.actor("pedlar#1").set({ faction: "red" });
    host.play("give gem to pedlar", "shop pedlar", "sell gem", "buy tail");
    kill(host, "boss");
    const ids = { boss: "chief", pedlar: "hawker", gem: "jewel", tail: "tip", ring: "band", red: "pink" };
    host.become(renamedPlan(host.plan, ids));
    host.crash();
    host.crash();
    const [hawker] = host.npcs("hawker");
    assert.deepEqual([host.npcs("chief"), hawker.faction.id, kindsIn(onGround(host))], [[], "pink", ["band"]]);
    assert.deepEqual(carried(host, hawker), ["band", "jewel"]);
    assert.deepEqual(wares(host), ["1 tip", "1 jewel"]);
  });

  it("a heap whose tile has become a wall is beside it, once", () => {
    const host = hosted();
    host.play("drop cap");
    host.become({ ...PLAN, start: [[1, 1]], rows: PLAN.rows.with(5, ".....#......") });
    host.crash();
    host.crash();
    assert.deepEqual([kindsIn(onGround(host)), host.rows.has("tile 5 5")], [["cap"], false]);
  });
});

describe("facts", () => {
  it("are not changed by wandering, or by any blow but the first", () => {
    const host = hosted({ npcs: { ...PLAN.npcs, rat: { randomMovement: RESTLESS }, boss: TIRELESS } });
    host.play("attack boss");
    host.advance(1);
    host.zone.kernel.facts.changed.on(({ key }) => assert.fail(key));
    host.advance(20);
    assert.ok(host.events.filter(({ type, who }) => type === "walked" && who.startsWith("rat")).length > 5);
    assert.ok(host.zone.actor("boss#1").vitals.hp < 100);
  });

  it("open whole from a save that had no limits, and no later drop trims them", () => {
    const heap = (number) => ({
      items: Array.from({ length: 500 }, (_, at) => ({ key: `a:${number}/${at}`, kind: "tail", name: "t", value: 5 })),
      coins: [["gold", 1]],
    });
    const host = hosted({}, { rows: [["tile 5 5", JSON.stringify([0, 1, 2, 3, 4].map(heap))]] });
    assert.equal(onGround(host).length, 2500);
    host.play("drop cap");
    host.crash(90);
    host.play("drop gem");
    assert.equal(onGround(host).length, 2502);
    host.advance(11);
    assert.deepEqual(kindsIn(onGround(host)), ["cap", "gem"]);
  });

  /** What changes without being noted: where an NPC is, its vitals, and starting items that nobody has touched. */
  function lasting(data) {
    const entries = JSON.parse(data).map(({ npc, ...rest }) => {
      if (!npc) return rest;
      const { at, health, sheet, parts: { bag, ...parts } = {}, ...record } = npc;
      const isUntouched = bag?.coins.length === 0 && `${bag.items.map(({ key }) => key)}` === `${bag.issued}`;
      return { ...rest, npc: record, parts: [rest.parts, parts], bag: isUntouched ? undefined : bag };
    });
    return new Set(entries);
  }

  /** Every item that has ever been anybody's but its first NPC's, and every coin, by who or what holds it. */
  function goodsOf({ zone }) {
    const { population, inventories, bodies, shops } = zone;
    const holders = [
      ...population.everyone().map((who) => [who.isPlayer ? who.id : who.kind, inventories.findBag(who), who]),
      ...Array.from(bodies.byId.values(), (body) => [`${where(body)}`, body.goods]),
      ...shops.allStocks().map(({ secondHand }) => ["shop", secondHand]),
    ];
    return holders.flatMap(([holder, bag, who]) => [
      ...[...(bag?.items ?? [])].flatMap((item) => (inventories.wasIssuedTo(who, item) ? [] : `${item.key} ${holder}`)),
      ...Array.from(bag?.coins ?? [], (coins) => `${holder} has ${coins}`),
    ]);
  }

  it("written change by change are those written all at once, and a crash makes and loses no goods", () => {
    const [npc, item] = [Object.keys(PLAN.npcs), Object.keys(PLAN.items)].map((ids) => fc.constantFrom(...ids));
    const line = fc.tuple(fc.constantFrom("ann", "bob"), npc, item, fc.nat(8)).map(([name, npc, item, which]) => {
      const lines = [
        ...[[`attack ${npc}`], ["take"], [`drop ${item}`], [`give ${item} to ${npc}`], [`give 1 gold to ${npc}`]],
        ...[["shop pedlar", `sell ${item}`], ["shop pedlar", `buy ${item}`], [`steal from ${npc}`], [`drag ${npc}`]],
      ];
      return [name, ...lines[which]];
    });
    const step = fc.oneof({ arbitrary: line, weight: 6 }, fc.constantFrom(2, 2, 12, "summon", "alter", "crash"));
    const dir = worldFolder(PLAN);
    const seen = new Set();
    const property = fc.property(fc.array(step, { minLength: 40, maxLength: 60 }), fc.nat(), (steps, seed) => {
      const host = new CrashingZone(dir, { names: ["ann", "bob"], seed });
      for (const step of [...steps, "crash"]) {
        if (Array.isArray(step)) for (const text of step.slice(1)) host.command(step[0], text);
        else if (step === "summon") summon(host, 20);
        else if (step === "alter") for (const { id } of host.npcs("rat")) host.zone.actor(id).addLoot("ring", 50);
        else if (step === "crash") {
          const before = goodsOf(host).sort();
          const keys = before.filter((each) => each.includes(":")).map((each) => each.split(" ")[0]);
          assert.equal(new Set(keys).size, keys.length);
          host.crash();
          assert.deepEqual(goodsOf(host).sort(), before);
        }
        host.advance(typeof step === "number" ? step : 0.1);
        const { facts } = host.zone.kernel;
        assert.deepEqual([...host.rows.keys()].sort(), facts.keys().sort());
        for (const [key, data] of host.rows) assert.deepEqual(lasting(data), lasting(JSON.stringify(facts.save(key))));
      }
      for (const { type } of host.events) seen.add(type);
    });
    fc.assert(property, { numRuns: 15, seed: 18, endOnFailure: true });
    for (const type of ["died", "took", "gave", "dropped", "bought", "sold", "gained", "decayed", "despawned"])
      assert.ok(seen.has(type), type);
  });
});
