import assert from "node:assert/strict";
import { defineNpc, loadContent, oddsOf } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { assertRate, duel, SURE_HITS, TIRELESS, worldFolder } from "../support/worlds.js";

const items = {
  tusk: { value: 10 },
  hide: { value: 4 },
  gem: { properties: { autovalue: true } },
  cap: { slot: "head", value: 3 },
};
const DEADLY = { items, player: { damage: 1000 } };
const dropsOf = (world) => world.eventsOf("dropped").map(({ item, coin, count }) => item ?? `${count} ${coin}`);

describe("defineNpc", () => {
  it("gives what the same keys give in a file", () => {
    const keys = {
      name: "boar",
      id: ["pig"],
      level: [2, 5],
      weaponName: "tusks",
      randomMovement: { maxTiles: 2 },
      loot: [["/obj/tusk.loot", 25]],
      coins: { copper: [3, 50] },
    };
    const { npcs } = loadContent(worldFolder({ items, npcs: { a: keys } }), { npcs: [defineNpc("b", keys)] });
    assert.deepEqual(npcs.get("b"), npcs.get("a"));
  });

  it("is checked like a file", () => {
    const load =
      (...npcs) =>
      () =>
        loadContent(worldFolder({ npcs: { rat: {} } }), { npcs });
    assert.throws(
      load(defineNpc("orc", { name: "orc", race: "humen" })),
      /defineNpc\("orc"\):1:1: there is no race "humen"/,
    );
    assert.throws(load(defineNpc("Rat", { name: "rat" })), /is also defined in/);
    assert.throws(() => loadContent(worldFolder({ npcs: { rat: { setup: "evil()" } } })), /can be given only in code/);
  });

  it("drops a plain entry always, and calls a loot function with the killer and the source", () => {
    const calls = [];
    const computed = (killer, source) => calls.push([killer.name, source.id, source.level]) && "gem";
    const inCode = [defineNpc("beast", { level: 3, loot: ["tusk", computed, [computed, 0], () => null] })];
    const { world, ann } = duel({ type: "beast" }, { ...DEADLY, inCode });
    ann.command("attack foe");
    assert.deepEqual([dropsOf(world), calls], [["tusk", "gem"], [["ann", "foe#1", 3]]]);
  });

  it("runs the setup hooks of a custom type, ancestors first, after all the keys", () => {
    const inCode = [
      defineNpc("undead", {
        data: { bones: 1, rank: "none" },
        setup: (npc) => npc.set({ race: "ghost", skills: { melee: npc.traits.data.bones } }),
      }),
      defineNpc("lich", {
        type: "undead",
        setup(npc) {
          npc.set({ level: npc.level * 2, name: `${npc.traits.race} ${npc.traits.data.rank}` });
          npc.addLoot("hide");
          npc.addCoin("gold", 2);
        },
      }),
    ];
    const { world, ann } = duel({ type: "lich", level: 4, data: { rank: "king" } }, { ...DEADLY, inCode });
    const foe = world.actor("foe#1");
    assert.deepEqual(
      [foe.name, world.eventsOf("spawned")[0].level, foe.skill("melee"), foe.skill("defense")],
      ["ghost king", 8, 1, 24],
    );
    ann.command("attack foe");
    assert.deepEqual(dropsOf(world), ["hide", "2 gold"]);
  });

  it("turns a throwing hook, loot function or decision into an event, and the zone carries on", () => {
    const fail = () => assert.fail("oops");
    const decisions = [{ name: "think", scores: 50, do: fail, cooldown: 99 }];
    const inCode = [
      defineNpc("buggy", { setup: (npc) => npc.set({ race: "elf" }), loot: [() => "nothing", "tusk"], decisions }),
    ];
    const { world, ann } = duel({ type: "buggy" }, { ...DEADLY, inCode });
    ann.command("attack foe");
    assert.deepEqual(
      world.eventsOf("failed").map(({ what, message }) => `${what}: ${message}`),
      [
        'a setup hook: there is no race "elf"',
        'the decision "think": oops',
        'a loot function: there is no item or table "nothing"',
      ],
    );
    assert.deepEqual(dropsOf(world), ["tusk"]);
  });

  it("types inherit through thousands of files", () => {
    const npcs = Array.from({ length: 5000 }, (_, n) =>
      defineNpc(`t${n}`, n < 4999 ? { type: `t${n + 1}` } : { name: "root", speed: 9 }),
    );
    assert.equal(loadContent(worldFolder(), { npcs }).npcs.get("t0").speed, 9);
  });
});

describe("an actor", () => {
  it("has decisions that can be added, changed and removed while it lives, for it alone", () => {
    const { world, ann } = duel(TIRELESS, { spawns: [{ npc: "foe", at: [20, 20] }] });
    const foe = world.actor("foe#1");
    const doing = () => {
      world.advance(4);
      return foe.why().decision;
    };
    foe.addDecision({
      name: "taunt",
      when: (npc) => npc.enemies.length > 0,
      scores: { base: 50, luck: (npc) => npc.random(10) },
      do: (npc) => npc.command(`say ha, ${npc.target.name}`),
    });
    assert.equal(doing(), undefined);
    ann.command("attack foe");
    assert.deepEqual([doing(), world.eventsOf("said")[0].text], ["taunt", "ha, ann"]);
    foe.setScore("fight", "rage", () => 100);
    assert.deepEqual(
      [doing(), foe.why().options.find(({ name }) => name === "fight").scores],
      ["fight", { base: 40, rage: 100 }],
    );
    foe.setCondition("fight", () => false);
    assert.equal(doing(), "taunt");
    foe.removeDecision("taunt");
    assert.equal(doing(), undefined);
    assert.throws(() => foe.setScore("Taunt", "base", 1), /there is no decision "Taunt"/);
    assert.ok(
      !world
        .actor("foe#2")
        .why()
        .options.some(({ name }) => name === "taunt"),
    );
  });

  it("has loot tables that are read as copies, and cooldowns of its own", () => {
    const { world } = duel({ loot: ["tusk"] }, { items });
    const foe = world.actor("foe#1");
    foe.lootTable.length = 0;
    foe.addLoot({ hide: 1, gem: 2 }, 250);
    assert.deepEqual(foe.lootTable, [
      ["tusk", 50],
      [{ hide: 1, gem: 2 }, 100],
    ]);
    assert.throws(() => foe.addLoot("crown"), /no item or table "crown"/);
    assert.throws(() => foe.set({ speed: 9 }), /"speed" cannot be set/);
    foe.startCooldown("roar", 5);
    const early = foe.isReady("roar");
    world.advance(5);
    assert.deepEqual([early, foe.isReady("roar")], [false, true]);
  });
});

describe("the odds of nested tables", () => {
  const tables = {
    gems: {
      loot: [
        ["gem", 50],
        [["tusk", "hide"], 100],
      ],
      coins: { silver: [2, 50] },
    },
    hoard: {
      loot: [
        [{ gems: 3, tusk: 1 }, 100],
        ["gems", 10],
      ],
    },
  };
  const boar = {
    level: [2, 5],
    loot: [
      ["hoard", 80],
      ["tusk", 25],
    ],
    coins: { silver: [1, 20] },
    equipment: ["cap"],
  };
  const load = () =>
    loadContent(
      worldFolder({
        items,
        tables,
        npcs: { boar },
        spawns: [{ npc: "boar", at: [5, 5], respawn: 0 }],
        world: { rules: { ...SURE_HITS, round: 0.1, "round spread": 0 }, player: { damage: 1e6 } },
      }),
    );
  const oddsIn = (content) => oddsOf(content.npcs.get("boar"), content, content.world.rules);

  it("are exact", () => {
    const { drops, expectedValue } = oddsIn(load());
    const gem = drops.find(({ id }) => id === "gem");
    // Either roll of `gems` gives one half the time, and they are made with chances of 75% and 10%.
    assert.deepEqual(
      [gem.chance, gem.count, gem.value].map((value) => value.toFixed(6)),
      ["32.500000", "0.340000", "15.300000"],
    );
    assert.equal(
      expectedValue.toFixed(6),
      (15.3 + (0.34 + 0.2 + 0.25) * 10 + 0.34 * 4 + (0.68 + 0.2) * 10 + 3).toFixed(6),
    );
  });

  it("agree with thousands of deaths @slow", () => {
    const content = load();
    const world = testWorld(content);
    const ann = world.join("ann", { at: [6, 5] });
    const bags = [];
    world.zone().bodies.changed.on(({ goods, decayed }) => decayed || bags.push(goods));
    while (bags.length < 8000) {
      ann.command("attack boar");
      world.advance(0.1);
    }
    const unique = [...new Set(bags)];
    const { drops, expectedValue } = oddsIn(content);
    for (const { id, chance } of drops) {
      assertRate(
        unique.filter((bag) => bag.coins.has(id) || bag.named(id).length > 0).length,
        unique.length,
        chance / 100,
        id,
      );
    }
    const worth = ({ items, coins }) =>
      [...items].reduce((sum, { value }) => sum + value, (coins.get("silver") ?? 0) * 10);
    assert.ok(Math.abs(unique.reduce((sum, bag) => sum + worth(bag), 0) / unique.length / expectedValue - 1) < 0.05);
  });
});

describe("a game's code that misbehaves", () => {
  it("a condition that changes its own NPC is reported once, and the NPC carries on", () => {
    const { world } = duel({});
    const when = (npc) => {
      npc.set({ fleeAt: 10 });
      return true;
    };
    world.actor("foe#1").addDecision({ name: "fidget", when, scores: 90, do: "say hm" });
    world.advance(5);
    assert.deepEqual([world.eventsOf("failed").length, world.eventsOf("said").length], [1, 3]);
  });

  it("a listener that throws leaves the death whole, even if the listener for failures throws too", () => {
    const { world, ann } = duel({ loot: [["tusk", 100]] }, DEADLY);
    for (const type of ["died", "failed"]) world.zone().on(type, () => assert.fail("oops"));
    ann.command("attack foe");
    assert.deepEqual(
      [dropsOf(world), world.zone().actor("foe#1"), world.actor("ann").enemies],
      [["tusk"], undefined, []],
    );
    assert.deepEqual(
      world.eventsOf("failed").map(({ what }) => what),
      ['a listener for "died"', 'a listener for "failed"'],
    );
  });

  it("a listener that kills an NPC as it engages leaves nobody in a fight", () => {
    const abilities = { smite: { range: 6, effects: [{ damage: 500 }] } };
    const { world, ann } = duel({ isAggressive: true }, { at: [20, 10], abilities, player: { abilities: ["smite"] } });
    world.zone().on("engaged", ({ who }, zone) => zone.actor("ann").command(`smite ${who}`));
    ann.command("goto 14 10");
    world.advance(5);
    assert.deepEqual([world.eventsOf("died").length, ann.creature.holds], [1, []]);
  });

  it("a listener that sets itself off is cut short", () => {
    const { world, ann } = duel({});
    world.zone().on("said", (_, zone) => zone.actor("foe#1").command("say what?"));
    ann.command("say hello");
    assert.deepEqual([world.eventsOf("said").length, world.eventsOf("failed").length], [17, 1]);
  });
});
