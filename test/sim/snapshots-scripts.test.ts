import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { defineAction, defineBehaviour, defineFeature, loadContent, pause, z } from "../../server/index.js";
import { Zone } from "../../server/sim/zone.js";
import { testWorld } from "../../server/testing/index.js";
import { twinWorlds } from "../support/restarts.js";
import { field, SURE_HITS, TIRELESS, where, worldFolder } from "../support/worlds.js";

const folderOf = (plan) => worldFolder({ rows: field(12), start: [[0, 0]], ...plan });
const twinsOf = (plan, seed = 1) => twinWorlds(loadContent(folderOf(plan)), seed);
/** A plan with one NPC, `host#1`, beside the start. */
const hosting = (host, plan = {}) => ({
  ...plan,
  npcs: { host, ...plan.npcs },
  spawns: [{ npc: "host", at: [1, 0] }, ...(plan.spawns ?? [])],
});
const on = (word, steps, keys = {}) => ({ when: "speech", value: word, do: steps, ...keys });
const saidBy = (world, who = "host#1") => world.eventsOf("said", who).map(({ text }) => text);
const bagOf = (world) => world.world.character("ann").bag;
const kindsIn = (bag) => [...bag.items].map(({ kind }) => kind);
const edit = (folder, file, keys) => writeFileSync(`${folder}/${file}.lpml`, JSON.stringify(keys));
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
    twins.run(2, 0.33);
    assert.deepEqual(where(playerIn(twins.restarted)), [0, 6]);
    type(twins, "approach cow");
    twins.run(3, 0.33);
    assert.ok(playerIn(twins.restarted).x >= 7);
    type(twins, "goto 11 0");
    twins.both((world) => world.advance(1.5));
    twins.run(1.5, 0.11);
    assert.ok(playerIn(twins.restarted, "there"));
  });
});

describe("scripts in a zone that is saved and restored", () => {
  it("carry on through waits, with their prices, rolls, `once` and cooldowns", () => {
    const prizes = { oneOf: [{ do: [{ giveObject: "gem" }] }, { do: [{ giveCoins: { gold: 1 } }] }] };
    const steps = [
      { takeItem: "token" },
      { delay: 1 },
      { say: "Luck!", chance: 50 },
      { setVariable: { name: "self.plays", add: 1 } },
      { delay: 1 },
      { ...prizes, chance: 90 },
      { say: "Play {self.plays}." },
    ];
    const actions = [
      on("play", steps, { cooldown: 3 }),
      on("gift", [{ delay: 1 }, { giveObject: "gem" }], { once: true }),
    ];
    const world = { player: { inventory: ["token", "token", "token"] } };
    const twins = twinsOf(hosting({ actions }, { items: { gem: {}, token: {} }, world }));
    twins.both((world) => world.join("ann"));
    for (let turn = 0; turn < 4; turn++) {
      for (const word of ["play", "gift"]) type(twins, `say ${word}`);
      twins.run(2.5, 0.7);
    }
    assert.deepEqual(
      saidBy(twins.restarted).filter((line) => line !== "Luck!"),
      ["Play 1.", "Play 2."],
    );
    assert.deepEqual(kindsIn(bagOf(twins.restarted)), kindsIn(bagOf(twins.steady)));
  });

  it("pay a player who left and came back once, when it is due", () => {
    const actions = [on("buy", [{ takeItem: "token" }, { delay: 3 }, { giveObject: "gem" }])];
    const twins = twinsOf(
      hosting({ actions }, { items: { gem: {}, token: {} }, world: { player: { inventory: ["token"] } } }),
    );
    twins.both((world) => world.watch().join("ann"));
    type(twins, "say buy");
    twins.both(({ world }) => world.leave("ann"));
    twins.run(1, 0.5);
    twins.both((world) => world.join("ann"));
    twins.run(4, 0.8);
    assert.deepEqual(kindsIn(bagOf(twins.restarted)), ["gem"]);
  });

  it("send NPCs walking, each in turn and one script after another", () => {
    const march = [{ walkTo: [6, 6], as: { everyone: "guard" } }, { say: "There." }];
    const stroll = (to) => [{ walkTo: to }, { delay: 0.5 }, { move: "south" }, { say: "Done." }];
    const actions = [
      on("go", march),
      on("go", stroll([4, 0])),
      on("go", stroll([1, 2])),
      on("off", [{ interpretCommand: "goto 5 2" }]),
    ];
    const spawns = [{ npc: "guard", at: [4, 5], count: 2 }];
    const twins = twinsOf(hosting({ actions, speed: 4 }, { npcs: { guard: { speed: 4 } }, spawns }));
    twins.both((world) => world.join("ann"));
    type(twins, "say go");
    twins.run(6, 0.37);
    assert.deepEqual(saidBy(twins.restarted).sort(), ["Done.", "Done.", "There."]);
    type(twins, "say off");
    twins.run(2, 0.37);
    assert.deepEqual(where(twins.restarted.npc("host#1")), [5, 2]);
  });

  it("keep the clocks of NPCs, places and items, and use up an item that is half used", () => {
    const tick = (when, value, line) => ({ when, value, do: [{ delay: 0.4 }, { zoneEcho: line }] });
    const potion = {
      actions: [{ when: "itemUsed", do: [{ giveCoins: { gold: 1 } }, { delay: 2 }, { destroy: true }] }],
    };
    const twins = twinsOf(
      hosting(
        { actions: [tick("random", undefined, "npc"), { when: "spawned", do: [{ createObject: "clock" }] }] },
        {
          actions: [tick("every", 1.5, "zone")],
          places: { well: { at: [5, 5], actions: [tick("every", 2, "place")] } },
          items: { potion, clock: { actions: [tick("every", 1, "item")] } },
          world: { player: { inventory: ["potion", "clock"] }, rules: { randomEvery: 2 } },
        },
      ),
    );
    twins.both((world) => world.join("ann"));
    type(twins, "use potion");
    twins.run(6, 0.55);
    const heard = new Set(twins.restarted.eventsOf("echoed").map(({ text }) => text));
    assert.deepEqual([...heard].sort(), ["item", "npc", "place", "zone"]);
    assert.deepEqual(kindsIn(bagOf(twins.restarted)), ["clock"]);
  });

  it("run on at the body of their owner", () => {
    const actions = [{ when: "death", do: [{ delay: 1 }, { createMobile: "ghost" }, { echo: "{cause} did it." }] }];
    const twins = twinsOf(hosting({ actions, toughness: 0.01 }, { npcs: { ghost: {} }, world: { rules: SURE_HITS } }));
    twins.both((world) => world.join("ann"));
    type(twins, "attack host");
    twins.both((world) => world.advanceUntil(() => world.eventsOf("died").length > 0));
    twins.run(1.5, 0.4);
    assert.equal(twins.restarted.eventsOf("echoed")[0].text, "ann did it.");
  });

  it("are undone when their fight is reset", () => {
    const twins = twinsOf(arena);
    twins.both((world) => world.watch().join("ann"));
    type(twins, "attack host");
    twins.run(3, 1);
    assert.equal(twins.restarted.zone().getVariable("zone", "gate"), 1);
    twins.both(({ world }) => world.leave("ann"));
    twins.run(90, 15);
    assert.equal(twins.restarted.zone().getVariable("zone", "gate"), 0);
  });

  it("notice what lies in their room as often as before", () => {
    const actions = [{ when: "objectInRoom", value: "gem", do: [{ say: "Shiny." }] }];
    const twins = twinsOf(hosting({ actions }, { items: { gem: {} }, world: { player: { inventory: ["gem"] } } }));
    twins.both((world) => world.join("ann"));
    type(twins, "drop gem");
    twins.run(6, 2);
    assert.deepEqual(saidBy(twins.restarted), ["Shiny.", "Shiny."]);
  });

  it("take back at a reset what an NPC gave itself in the fight", () => {
    const actions = [{ when: "engage", do: [{ giveObject: "axe", target: "self" }] }];
    const twins = twinsOf(hosting({ ...TIRELESS, actions }, { items: { axe: {} } }));
    twins.both((world) => world.watch().join("ann"));
    type(twins, "attack host");
    twins.run(3, 1.5);
    twins.both(({ world }) => world.leave("ann"));
    twins.run(90, 30);
    assert.equal(twins.restarted.eventsOf("lost", "host#1").length, 1);
  });

  describe("after an edit", () => {
    const sale = (...goods) => ({
      actions: [on("buy", [{ takeItem: "token" }, { delay: 5 }, ...goods], { once: true })],
    });
    const [gem, summon] = [{ giveObject: "gem" }, { createMobile: "pet" }];
    const shop = { items: { gem: {}, token: {} }, npcs: { pet: {} }, world: { player: { inventory: ["token"] } } };
    const rewrite = (folder) => edit(folder, "npcs/host", { name: "host", ...sale({ say: "Sold out." }) });
    const remove = (folder) => {
      rmSync(`${folder}/npcs/host.lpml`);
      edit(folder, "zones/here/zone", { map: "map.tmj" });
    };
    const rename = (folder) => {
      rmSync(`${folder}/items/gem.lpml`);
      edit(folder, "items/jewel", { name: "jewel", formerly: ["gem"] });
      edit(folder, "npcs/host", { name: "host", ...sale({ giveObject: "jewel" }) });
    };
    const withdraw = (folder) => {
      rmSync(`${folder}/items/gem.lpml`);
      rewrite(folder);
    };
    const cases = [
      ["serve their player", gem, rewrite, "gem"],
      ["refund what cannot be handed over", summon, rewrite, "token"],
      ["serve the player of an NPC that has gone", gem, remove, "gem"],
      ["serve an item under its new id", gem, rename, "jewel"],
      ["refund the price of an item that has gone", gem, withdraw, "token"],
    ];
    for (const [title, goods, change, kept] of cases) {
      it(`${title}, as at a reload`, () => {
        for (const how of ["reload", "restart"]) {
          const folder = folderOf(hosting(sale(goods), shop));
          const world = testWorld(folder);
          world.join("ann").command("say buy");
          world.advance(1);
          change(folder);
          world[how]();
          assert.deepEqual(kindsIn(bagOf(world)), [kept], how);
          world.advance(10);
          assert.deepEqual(kindsIn(bagOf(world)), [kept], how);
          assert.ok(world.eventsOf("failed")[0].interrupted);
        }
      });
    }

    it("are cut short with their place, and new ones get their clocks", () => {
      const well = { at: [0, 0], actions: [{ when: "playerEntry", do: [{ delay: 5 }, gem] }] };
      const folder = folderOf({ ...shop, world: {}, places: { well } });
      const world = testWorld(folder);
      world.join("ann");
      edit(folder, "zones/here/zone", {
        map: "map.tmj",
        actions: [{ when: "every", value: 4, do: [{ echo: "Tick." }] }],
      });
      world.restart();
      world.advance(9);
      assert.equal(world.eventsOf("failed", "place:well").length, 1);
      assert.equal(world.eventsOf("echoed").length, 2);
    });
  });
});

const arena = hosting(
  {
    ...TIRELESS,
    actions: [
      {
        when: "engage",
        once: true,
        do: [{ setVariable: { name: "zone.gate", add: 1 } }, { createMobile: "imp" }, { say: "Trapped!" }],
      },
    ],
  },
  { npcs: { imp: {} } },
);

describe("decisions and possession in a zone that is saved and restored", () => {
  it("carry on with their commands, walks, activities and cooldowns", () => {
    const decisions = [
      { name: "errand", scores: 28, do: ["say Off.", "goto 5 3"], cooldown: 3 },
      { name: "hum", scores: 26, when: { homeDistance: { above: 2 } }, do: "say Hm.", every: 0.7 },
    ];
    const cat = {
      randomMovement: { minDelay: 200, maxDelay: 400 },
      decisions: [{ name: "prowl", scores: 25, activity: "wander" }],
    };
    const twins = twinsOf(hosting({ decisions, speed: 4 }, { npcs: { cat }, spawns: [{ npc: "cat", at: [8, 8] }] }));
    twins.both((world) => world.watch());
    twins.run(8, 0.45);
    assert.ok(saidBy(twins.restarted).includes("Off."));
    assert.ok(twins.restarted.eventsOf("walked", "cat#1").length > 1);
  });

  it("leave an NPC with its operator, and free one that was possessed from the editor", () => {
    const twins = twinsOf(hosting({}));
    twins.both((world) => world.join("ann", { operator: true }));
    type(twins, "possess host");
    type(twins, "goto 3 0");
    twins.run(2, 0.45);
    assert.deepEqual(where(twins.restarted.npc("host#1")), [3, 0]);
    type(twins, "release");
    const { restarted: world } = twins;
    world.zone().possessions.seize(world.npc("host#1"), { id: "bo (editor)" });
    world.restart();
    assert.equal(world.npc("host#1").possessor, undefined);
  });
});

describe("scripts after a crash", () => {
  /** A new zone from the facts that had been noted as changed, each as it was when its step had settled. */
  function crashable(plan) {
    const content = loadContent(folderOf(plan));
    const rows = new Map();
    const boot = (time) => {
      const zone = new Zone(content, { id: "here", seed: 1, worldVariables: new Map() });
      for (const [key, data] of rows) if (data !== "[]") zone.kernel.facts.restore(key, JSON.parse(data));
      const commit = track(zone);
      zone.isWatched = true;
      zone.wake(time);
      zone.settle();
      commit();
      return zone;
    };
    const track = ({ kernel: { facts } }) => {
      const changed = new Set();
      facts.changed.on(({ key }) => changed.add(key));
      return () => {
        for (const key of changed) rows.set(key, JSON.stringify(facts.save(key)));
        changed.clear();
      };
    };
    const world = testWorld(content);
    const commit = track(world.zone());
    return { world, commit, crash: () => boot(world.now * 1000) };
  }
  const idsIn = (zone) => [...zone.population.npcs.keys()];

  it("keep the variables of places, NPCs and items", () => {
    const count = (name) => [on("count", [{ setVariable: { name, add: 1 } }])];
    const { world, commit, crash } = crashable(
      hosting(
        { actions: [...count("self.n"), ...count("zone.n")] },
        { items: { ear: { actions: count("self.n") } }, world: { player: { inventory: ["ear"] } } },
      ),
    );
    const ann = world.join("ann");
    ann.command("drop ear");
    commit();
    ann.command("say count");
    commit();
    const zone = crash();
    const [[ear]] = [...zone.bodies.byId.values()].map(({ goods }) => goods.items);
    const values = [zone.getVariable("zone", "n"), zone.getVariable(zone.population.get("host#1"), "n")];
    assert.deepEqual([...values, ear.variables.get("n")], [1, 1, 1]);
  });

  it("do not run a `spawned` script again", () => {
    const steps = [
      { createMobile: "imp" },
      { giveObject: "gem", target: "self" },
      { setVariable: { name: "zone.n", add: 1 } },
    ];
    const { world, commit, crash } = crashable(
      hosting({ actions: [{ when: "spawned", do: steps }] }, { npcs: { imp: {} }, items: { gem: {} } }),
    );
    world.watch().advance(1);
    commit();
    for (const zone of [crash(), crash()]) {
      assert.deepEqual(idsIn(zone), ["host#1", "imp#1"]);
      assert.deepEqual(kindsIn(zone.inventories.bagOf(zone.population.get("host#1"))), ["gem"]);
      assert.equal(zone.getVariable("zone", "n"), 1);
    }
  });

  it("take back what a fight had done, as a reset would", () => {
    const { world, commit, crash } = crashable(arena);
    world.join("ann").command("attack host");
    world.advance(3);
    assert.deepEqual(idsIn(world.zone()), ["host#1", "imp#1"]);
    commit();
    for (const zone of [crash(), crash()]) {
      assert.deepEqual(idsIn(zone), ["host#1"]);
      assert.equal(zone.getVariable("zone", "gate"), 0);
      assert.ok(!JSON.stringify(zone.population.recordOf(zone.population.get("host#1"))).includes("once:"));
    }
  });
});

describe("a game's own feature in a zone that is saved and restored", () => {
  const worldWith = (features, plan = hosting({})) => {
    const folder = folderOf(plan);
    const world = testWorld(loadContent(folder, { features })).watch();
    return { world, restartWith: (features) => world.world.restart(loadContent(folder, { features })) };
  };
  const counter = (counts = new WeakMap()) => ({
    countIn: (world) => counts.get(world.zone()),
    feature: defineFeature({
      name: "counter",
      install(zone) {
        counts.set(zone, 0);
        zone.every(1, () => counts.set(zone, counts.get(zone) + 1));
      },
      save: (zone) => ({ count: counts.get(zone) }),
      restore: (zone, { count }) => counts.set(zone, count),
    }),
  });

  it("is installed again and given what it saved, and may be added or removed", () => {
    const { feature, countIn } = counter();
    const { world, restartWith } = worldWith([]);
    restartWith([feature]);
    world.advance(3);
    restartWith([feature]);
    world.advance(2);
    assert.equal(countIn(world), 5);
    restartWith([]);
    world.advance(2);
    assert.deepEqual(world.eventsOf("failed"), []);
  });

  it("hears `spawned` again for an NPC that it gave functions, and adds nothing twice", () => {
    const install = (zone) =>
      zone.on("spawned", ({ who }) => {
        zone.actor(who).addDecision({ name: "brood", scores: { base: 50 }, do: () => {} });
        zone.actor(who).addCoin("gold", 1);
      });
    const { world } = worldWith([defineFeature({ name: "moods", install })]);
    for (let restarts = 0; restarts < 2; restarts++) {
      world.advance(1);
      world.restart();
    }
    world.advance(1);
    const host = world.actor("host#1");
    assert.deepEqual([host.why().decision, host.coinTable], ["brood", [["gold", 1, 100]]]);
  });

  it("has its failures reported, and the zone carries on", () => {
    const broken = () => assert.fail("no good");
    const { world } = worldWith([
      defineFeature({ name: "a", save: (zone) => ({ npc: zone.population.get("host#1") }), restore: broken }),
      defineFeature({ name: "b", save: () => 0, restore: broken }),
    ]);
    world.restart();
    const [first, second, ...others] = world.eventsOf("failed").map(({ what, message }) => `${what}: ${message}`);
    assert.match(first, /^the feature "a": `save` must give plain JSON/);
    assert.deepEqual([second, others], ['the feature "b": no good', []]);
    assert.ok(world.npc("host#1"));
  });

  it("begins its behaviour again, and has its waiting action cut short", () => {
    let starts = 0;
    const brood = defineBehaviour({ name: "brood", score: 30, start: () => ++starts && pause(60) });
    const hang = defineAction({
      name: "hang",
      args: z.literal(true),
      sentence: "",
      waits: true,
      changes: "nothing",
      run: () => () => () => {},
    });
    const actions = [on("buy", [{ takeItem: "token" }, { hang: true }, { createMobile: "host" }])];
    const plan = hosting({ actions }, { items: { token: {} }, world: { player: { inventory: ["token"] } } });
    const { world } = worldWith([defineFeature({ name: "moods", behaviours: [brood], words: [hang] })], plan);
    world.join("ann").command("say buy");
    world.advance(1);
    assert.deepEqual([starts, kindsIn(bagOf(world))], [1, []]);
    world.restart();
    world.advance(1);
    assert.deepEqual([starts, kindsIn(bagOf(world))], [2, ["token"]]);
  });
});
