import assert from "node:assert/strict";
import { assertRate, duel, field, makeWorld, RESTLESS, TIRELESS, where } from "../support/worlds.js";

const saidBy = (world) => world.eventsOf("said", "foe#1").map(({ text }) => text);
const decisionsOf = (world) => world.eventsOf("decided").map(({ t, decision }) => `${t} ${decision}`);
const apart = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
const saying = (name, scores, rest) => ({ name, scores, do: `say ${name}`, ...rest });

describe("decisions in data", () => {
  it("the highest sum wins, and the first listed wins a tie", () => {
    const decisions = [
      saying("low", 50),
      saying("first", { a: 30, b: 30 }),
      saying("second", 60),
      saying("never", 99, { when: { enemies: { above: 0 } } }),
    ];
    const { world } = duel({ decisions });
    world.advance(4);
    assert.deepEqual(saidBy(world), ["first", "first", "first"]);
  });

  it("outscore the built-in behaviour, and can say why", () => {
    const panic = {
      name: "panic",
      when: { health: { below: 60 }, enemies: 1 },
      scores: { fear: { measure: "missing health", times: 2 } },
      activity: "flee",
    };
    const { world, ann, foe } = duel({ decisions: [panic], speed: 8 }, { operator: true });
    ann.command("attack foe");
    foe.health.set(55, 0);
    ann.command("stop");
    world.advance(3);
    assert.ok(apart(foe, ann.creature) >= 5);
    ann.command("why foe");
    assert.equal(
      world.eventsOf("told")[0].text,
      "foe#1 chose panic 90 (fear 90) over fight 40 (base 40), go home 20 (base 20).",
    );
  });

  it("replace a built-in one of the same name", () => {
    const { world } = duel({
      randomMovement: RESTLESS,
      decisions: [{ name: "wander", when: { players: 0 }, scores: 10, activity: "wander" }],
    });
    world.advance(20);
    assert.deepEqual(
      world.eventsOf("walked").filter(({ t }) => t > 1),
      [],
    );
  });

  it("with a cooldown act once, finish their walk, and rest", () => {
    const { world, foe } = duel({
      decisions: [{ name: "fetch", scores: 90, do: ["say off", "goto 10 14"], cooldown: 30 }],
    });
    world.advance(1);
    assert.deepEqual(where(foe), [10, 14]);
    world.advance(40);
    assert.deepEqual(
      [world.eventsOf("said").map(({ t }) => t), where(foe)],
      [
        [0, 30],
        [10, 10],
      ],
    );
  });

  it("do not move an NPC out of a dialog", () => {
    const { world, ann, foe } = duel(
      { greeting: "Hi.", decisions: [{ name: "pace", scores: 100, do: "step west" }] },
      { at: [10, 11] },
    );
    ann.command("talk foe");
    const at = where(foe);
    world.advance(30);
    assert.deepEqual(where(foe), at);
  });

  it("do not dither between two close scores, yet a steady small lead wins", () => {
    const noisy = (name) => ({ name, scores: { base: 50, luck: { random: 9 } }, activity: "stand" });
    const { world } = duel({ decisions: [noisy("left"), noisy("right")] });
    world.advance(3000);
    // The other leads at half of the weighings, and must lead at four in a row.
    assertRate(world.eventsOf("decided").length, 3000, 1 / 30);

    const keen = duel(
      {
        randomMovement: {},
        decisions: [{ name: "stare", when: { "player distance": { below: 3 } }, scores: 11, activity: "stand" }],
      },
      { at: [30, 10] },
    );
    keen.world.actor("foe#1").setCondition("stare", () => keen.world.now >= 10);
    keen.world.advance(20);
    assert.deepEqual(decisionsOf(keen.world), ["0 wander", "13 stare"]);
  });

  it("do not run while the zone sleeps", () => {
    const { world, ann } = duel({ decisions: [saying("hm", 50)] });
    ann.leave();
    world.advance(100);
    assert.equal(saidBy(world).length, 1);
  });
});

describe("packs", () => {
  const pack = (mate, foe = {}, plan = {}) =>
    duel(
      { pack: "Wolves", ...TIRELESS, ...foe },
      {
        npcs: { mate: { pack: "wolves", ...TIRELESS, ...mate }, stray: {} },
        spawns: [
          { npc: "mate", at: [5, 10] },
          { npc: "stray", at: [10, 12] },
        ],
        player: { toughness: 1000 },
        ...plan,
      },
    );
  const attackersOf = (world) => [
    ...new Set(
      world
        .eventsOf("hit")
        .filter(({ target }) => target === "ann")
        .map(({ who }) => who),
    ),
  ];

  it("allies in sight come to help, and others do not", () => {
    const helped = (rows) => {
      const { world, ann } = pack({}, {}, { rows });
      ann.command("attack foe");
      world.advance(10);
      return attackersOf(world);
    };
    assert.deepEqual(
      [helped(field(20)), helped(field(20).with(10, ".......#............"))],
      [["foe#1", "mate#1"], ["foe#1"]],
    );
  });

  it("a healer heals whichever ally is worst hurt", () => {
    const abilities = { mend: { target: "ally", range: 6, likelihood: 100, effects: [{ heal: 15 }] } };
    const { world, ann, foe } = pack({ abilities: ["mend"], "keep range": 5 }, {}, { abilities });
    ann.command("attack foe");
    foe.health.set(30, 0);
    world.npc("mate#1").health.set(50, 0);
    world.advance(30);
    assert.deepEqual(
      world.eventsOf("healed").map(({ target }) => target),
      ["foe#1", "foe#1", "mate#1", "foe#1", "mate#1"],
    );
  });

  it("followers keep near their leader, go home without it, and find the next", () => {
    const { world, ann, foe } = pack(
      { follows: "foe", pack: undefined },
      { randomMovement: { maxTiles: 8 }, toughness: 0.01 },
      { spawn: { respawn: 20 }, at: [12, 12] },
    );
    const mate = world.npc("mate#1");
    for (let look = 0; look < 20; look++) {
      world.advanceUntil(() => foe.walk);
      world.advanceUntil(() => !foe.walk);
      world.advance(0.9);
      assert.ok(apart(mate, foe) <= 3);
    }
    ann.command("attack foe#1");
    world.advanceUntil(() => foe.dead);
    assert.ok(mate.isHeldBy("battle"));
    ann.leave();
    world.watch().advance(15);
    assert.deepEqual(where(mate), [5, 10]);
    world.advance(6);
    assert.equal(world.actor(mate.id).why().decision, "follow");
  });
});

describe("in a fight", () => {
  it("an archer stays at its range, backs away when closed on, and can still be caught", () => {
    const { world, ann, foe } = duel(
      { isAggressive: true, "aggro range": 8, equipment: ["bow"], "keep range": 5, toughness: 1000 },
      { items: { bow: { damage: 1, range: 6 } }, at: [18, 10] },
    );
    world.advance(10);
    assert.deepEqual([apart(foe, ann.creature), world.eventsOf("hit").length > 2], [5, true]);
    ann.command("goto 14 10");
    world.advance(4);
    assert.ok(apart(foe, ann.creature) >= 3);
    ann.command("attack foe");
    world.advanceUntil(() => world.eventsOf("hit", "ann").length >= 3, 30);
  });

  it("a caster that runs out of spell points closes in", () => {
    const abilities = { bolt: { range: 6, cost: { sp: 60 }, likelihood: 100, effects: [{ damage: 1 }] } };
    const { world, ann, foe } = duel(
      { isAggressive: true, abilities: ["bolt"], "keep range": 5, ...TIRELESS },
      { abilities, at: [15, 10] },
    );
    world.advance(3);
    assert.deepEqual([world.eventsOf("used").length, apart(foe, ann.creature)], [1, 1]);
  });

  it("a coward runs once it is hurt, within its leash, and fights when cornered", () => {
    const { world, ann, foe } = duel({ "flee at": 95, toughness: 3 });
    for (const line of ["attack foe", "stop"]) ann.command(line);
    foe.health.set(50, 0);
    world.actor("foe#1").set({});
    world.advance(5);
    assert.deepEqual(
      [world.actor(foe.id).why().decision, apart(foe, ann.creature) >= 5, foe.retreating],
      ["flee", true, false],
    );

    const cornered = duel(
      { "flee at": 100, toughness: 3 },
      { rows: field(20).map((row, y) => (y === 10 ? "##########.........." : "#".repeat(row.length))) },
    );
    cornered.ann.command("attack foe");
    cornered.world.advance(10);
    assert.ok(cornered.world.eventsOf("hit", "foe#1").length >= 3);
  });
});

describe("a patrol", () => {
  const plan = { spawn: { patrol: [[40, 10], "tower", [10, 10]] }, places: { tower: [40, 15] }, at: [35, 12] };
  const stopsOf = (world) => world.eventsOf("walked", "foe#1").map(({ path }) => `${path.at(-1)}`);

  it("goes round its stops, with a pause at each", () => {
    const { world } = duel({}, plan);
    world.advance(30);
    assert.deepEqual(stopsOf(world), ["40,10", "40,15", "10,10", "40,10"]);
    assert.deepEqual(
      world
        .eventsOf("walked")
        .map(({ t }) => t)
        .slice(0, 2),
      [2, 11.5],
    );
  });

  it("Walking off mid-sentence: waits out a dialog, and then makes for the same stop", () => {
    const { world, ann, foe } = duel({ greeting: "Halt." }, plan);
    world.advanceUntil(() => foe.x === 34);
    ann.command("talk foe");
    world.advance(60);
    assert.equal(foe.x, 34);
    ann.command("bye");
    world.advance(7);
    assert.deepEqual(stopsOf(world), ["40,10", "40,10", "40,15"]);
  });

  it("measures its leash from where the fight began, and returns there", () => {
    const { world, ann, foe } = duel({ isAggressive: true, "aggro range": 2 }, plan);
    world.advanceUntil(() => foe.holds.length > 0);
    ann.command("goto 59 12");
    world.advanceUntil(() => foe.retreating);
    assert.ok(foe.x > 45);
    world.advanceUntil(() => !foe.retreating);
    assert.deepEqual(where(foe), [35, 10]);
  });
});

describe("memory", () => {
  const freeStrikes = (world) => world.events.filter(({ free }) => free).map(({ t, target }) => [t, target]);

  function afterAFight() {
    const fight = duel({ toughness: 1000, damage: 1 });
    for (const line of ["attack foe", "goto 40 10"]) fight.ann.command(line);
    fight.world.advance(20);
    assert.deepEqual([fight.foe.holds, freeStrikes(fight.world)], [[], []]);
    return fight;
  }

  it("an NPC attacks on sight whoever fought it, with two strikes before the first round, and nobody else", () => {
    const { world, ann } = afterAFight();
    world.join("bob", { at: [11, 11] });
    const since = world.events.length;
    ann.command("goto 15 10");
    world.advance(10);
    const blows = world.events.slice(since).filter(({ type }) => type === "hit");
    assert.deepEqual(
      blows.slice(0, 3).map(({ who, free }) => [who, free]),
      [
        ["foe#1", true],
        ["foe#1", true],
        ["ann", undefined],
      ],
    );
    assert.deepEqual(freeStrikes(world), [
      [25.55, "ann"],
      [25.55, "ann"],
    ]);
  });

  it("stepping out of sight and back during one fight earns no more", () => {
    const { world, ann } = afterAFight();
    for (const x of [12, 20, 11, 20, 11]) {
      ann.command(`goto ${x} 10`);
      world.advance(8);
    }
    assert.equal(freeStrikes(world).length, 2);
  });

  it("leaves a ghost alone, and knows them again once they revive", () => {
    const { world, ann } = afterAFight();
    world.zone().population.markDead(ann.creature);
    ann.command("goto 11 10");
    world.advance(9.9);
    assert.deepEqual([ann.creature.x, freeStrikes(world)], [11, []]);
    world.advance(2);
    assert.equal(freeStrikes(world).length, 2);
  });

  it("dies with the NPC", () => {
    const { world, ann } = duel({}, { player: { damage: 1000 }, spawn: { respawn: 1 } });
    ann.command("attack foe");
    world.advance(10);
    assert.deepEqual([world.eventsOf("engaged").length, world.npc("foe#2").holds], [1, []]);
  });
});

describe("an NPC that is made to run a command", () => {
  const bossed = (foe = {}, plan = {}) => duel(foe, { operator: true, ...plan });

  it("is checked like a player, and only an operator can make it", () => {
    const { world, ann } = bossed();
    assert.deepEqual(
      ["force foe say hi", "force foe goto 99 99", "force foe possess foe", "force foe enter"].map(
        (line) => ann.command(line).reason,
      ),
      [undefined, "blocked", "not-allowed", "not-allowed"],
    );
    assert.deepEqual(
      ["force foe say no", "possess foe", "why foe"].map((line) => world.join(line[0]).command(line).reason),
      Array(3).fill("not-allowed"),
    );
    assert.deepEqual(saidBy(world), ["hi"]);
  });

  it("walks where it is sent, pausing for a dialog, and then goes home", () => {
    const { world, ann, foe } = bossed({ greeting: "Hm?", randomMovement: RESTLESS });
    for (const line of ["force foe goto 10 20", "talk foe"]) ann.command(line);
    world.advance(10);
    assert.equal(foe.y, 11);
    ann.command("bye");
    world.advance(3);
    assert.deepEqual(where(foe), [10, 20]);
    world.advanceUntil(() => world.actor(foe.id).why().decision === "wander", 10);
  });

  it("fights another NPC, and a bystander gets nothing from that", () => {
    const plan = {
      npcs: { rat: { toughness: 0.01, loot: { tail: 100 }, inventory: ["tail"] } },
      items: { tail: {} },
      spawns: [{ npc: "rat", at: [14, 12] }],
    };
    const { world, ann } = bossed({}, plan);
    ann.command("force foe attack rat");
    world.advance(10);
    assert.deepEqual(
      [world.eventsOf("died").map(({ by }) => by), world.eventsOf("dropped"), world.eventsOf("earned")],
      [["foe#1"], [], []],
    );
  });

  it("follows a player beyond its leash and fights for them", () => {
    const { world, ann, foe } = bossed(
      {},
      { npcs: { ogre: { isAggressive: true, ...TIRELESS } }, spawns: [{ npc: "ogre", at: [50, 10] }] },
    );
    for (const line of ["force foe follow ann", "goto 40 10"]) ann.command(line);
    world.advance(10);
    assert.equal(apart(foe, ann.creature), 2);
    ann.command("goto 46 10");
    world.advanceUntil(() => world.eventsOf("hit", "foe#1").some(({ target }) => target === "ogre#1"), 10);
  });

  it("escorts a player to a place, and waits whenever they fall behind", () => {
    const { world, ann, foe } = bossed({}, { places: { camp: [40, 10] } });
    ann.command("force foe escort ann to camp");
    world.advance(30);
    assert.deepEqual([foe.x > 16, foe.x < 20, world.eventsOf("escorted")], [true, true, []]);
    ann.command("follow foe");
    world.advanceUntil(() => world.eventsOf("escorted").length > 0, 10);
    assert.deepEqual(where(foe), [40, 10]);
  });

  it("when possessed does only what its operator says, and has its mind back on release or death", () => {
    const world = makeWorld({
      rows: field(60),
      npcs: { foe: { isAggressive: true, randomMovement: RESTLESS } },
      spawns: [{ npc: "foe", at: [10, 10] }],
    });
    const op = world.join("op", { at: [40, 40], operator: true });
    const foe = world.npc("foe#1");
    assert.ok(op.command("possess foe#1").ok);
    const bob = world.join("bob", { at: [11, 10] });
    world.advance(20);
    assert.deepEqual(
      [world.eventsOf("walked"), world.eventsOf("engaged"), bob.command("look op").reason],
      [[], [], "not-found"],
    );
    for (const line of ["say boo", "goto 30 10"]) op.command(line);
    world.advance(10);
    assert.deepEqual([saidBy(world), where(foe), where(op.creature)], [["boo"], [30, 10], [30, 10]]);
    op.command("release");
    world.advance(1);
    assert.deepEqual([apart(op.creature, foe), world.eventsOf("engaged")[0].target], [1, "op"]);

    op.command("possess foe");
    world.zone().population.markDead(foe);
    assert.deepEqual([op.creature.isHidden, world.eventsOf("released").length], [false, 2]);
  });
});

describe("an NPC that is interrupted", () => {
  const zap = { abilities: { zap: { range: 8, effects: [{ damage: 500 }] } }, player: { abilities: ["zap"] } };

  it("leaves no walk behind when it dies, whichever decision cut in", () => {
    const when = { players: { above: 0 } };
    const decisions = [
      { name: "hunt", when, scores: { luck: { random: 60 } }, do: ["attack player", "follow player"], cooldown: 2 },
      { name: "stalk", when, scores: { luck: { random: 60 } }, do: "follow player", cooldown: 2 },
      saying("grr", { luck: { random: 60 } }, { when: { "target distance": { above: 0 } } }),
    ];
    for (let seed = 1; seed <= 20; seed++) {
      const { world, ann } = duel(
        { decisions, damage: 0.1 },
        { ...zap, at: [14, 10], seed, spawn: { respawn: false } },
      );
      world.advance(12);
      assert.ok(ann.command("zap foe").ok);
      const walks = world.eventsOf("walked", "foe#1").length;
      ann.command("goto 30 15");
      world.advance(10);
      assert.deepEqual([world.eventsOf("died").length, world.eventsOf("walked", "foe#1").length], [1, walks]);
    }
  });

  it("says all of a decision's lines, even if the first undoes its condition", () => {
    const decisions = [{ name: "rest", when: { health: { below: 50 } }, scores: 90, do: ["cast mend", "say better"] }];
    const abilities = { mend: { target: "self", effects: [{ heal: 90 }] } };
    const { world, foe } = duel({ decisions, abilities: ["mend"] }, { abilities });
    foe.health.set(10, 0);
    world.advance(5);
    assert.deepEqual(saidBy(world), ["better"]);
  });

  it("turns on its enemies again when its operator lets go", () => {
    const { world, ann } = duel(TIRELESS, { player: TIRELESS });
    const op = world.join("op", { operator: true, at: [10, 14] });
    for (const line of ["attack foe", "stop"]) ann.command(line);
    for (const line of ["possess foe", "stop", "release"]) op.command(line);
    assert.equal(world.actor("foe#1").target?.id, "ann");
  });

  it("by the zone's sleep is found healed and at peace", () => {
    const { world, ann } = duel(
      { damage: 10 },
      { npcs: { rat: { damage: 10 } }, spawns: [{ npc: "rat", at: [9, 10] }] },
    );
    world.actor("foe#1").command("attack rat");
    world.advance(10);
    ann.leave();
    world.advance(86_400);
    world.join("bob");
    world.advance(5);
    for (const id of ["foe#1", "rat#1"])
      assert.deepEqual([world.actor(id).vitals.hp, world.actor(id).enemies], [100, []]);
  });
});

describe("giving up", () => {
  for (const [how, decision] of Object.entries({
    outscores: { name: "hold post", scores: 2000, activity: "stand" },
    replaces: { name: "retreat", when: { health: { below: 1 } }, scores: 80, activity: "flee" },
  })) {
    it(`does not make an NPC immune if a decision ${how} its retreat`, () => {
      const { world, ann } = duel({ ...TIRELESS, patience: 5, leash: 3, decisions: [decision] });
      for (const line of ["attack foe", "stop", "goto 17 10"]) ann.command(line);
      world.advance(30);
      assert.ok(world.eventsOf("retreated").length > 0);
      assert.deepEqual(ann.command("attack foe"), { ok: true });
    });
  }

  const acrossMoat = (foe) => {
    const fight = duel(
      { toughness: 1000, ...foe },
      {
        rows: Array.from({ length: 21 }, () => `${".".repeat(12)}#${".".repeat(12)}`),
        collisions: { seeThrough: [[12, 0, 1, 21]] },
        at: [14, 10],
        items: { bow: { damage: 1, range: 6 } },
        abilities: { spit: { range: 6, effects: [{ damage: 1 }] } },
        player: { equipment: ["bow"] },
      },
    );
    assert.ok(fight.ann.command("attack foe").ok);
    fight.world.advance(20);
    return fight.world.eventsOf("retreated").map(({ t }) => t);
  };

  it("comes within seconds for one that is shot from where it cannot get", () => assert.deepEqual(acrossMoat({}), [4]));

  it("does not come for one that can shoot back", () => {
    assert.deepEqual([acrossMoat({ equipment: ["bow"] }), acrossMoat({ abilities: ["spit"] })], [[], []]);
  });
});

describe("a healer that keeps its range", () => {
  const healer = { ...TIRELESS, isAggressive: true, keepRange: 5, abilities: ["mend"], pack: "cult" };
  const plan = { at: [14, 10], abilities: { mend: { target: "ally", range: 5, effects: [{ heal: 5 }] } } };

  it("closes in when it is alone, or has only another healer", () => {
    for (const spawns of [[], [{ npc: "foe", at: [10, 11] }]]) {
      const { world } = duel(healer, { ...plan, spawns });
      world.advanceUntil(() => world.eventsOf("hit", "foe#1").length > 0, 10);
    }
  });

  it("hangs back until its ally falls", () => {
    const { world, ann, foe } = duel(healer, {
      ...plan,
      npcs: { brute: { ...TIRELESS, isAggressive: true, pack: "cult" } },
      spawns: [{ npc: "brute", at: [15, 10], respawn: false }],
    });
    world.advance(10);
    assert.ok(apart(foe, ann.creature) > 2);
    world.actor("ann").set({ damage: 10_000 });
    world.actor("brute#1").set({ toughness: 1 });
    ann.command("attack brute");
    world.advanceUntil(() => world.eventsOf("died").length > 0, 10);
    ann.command("stop");
    world.advanceUntil(() => apart(foe, ann.creature) === 1, 3);
  });
});

describe("following", () => {
  it("makes an ally only until the order ends, even in a fight", () => {
    const { world, ann, foe } = duel(TIRELESS, {
      operator: true,
      npcs: { rat: TIRELESS },
      spawns: [{ npc: "rat", at: [11, 11] }],
    });
    for (const line of ["force foe follow ann", "attack rat"]) ann.command(line);
    world.advance(3);
    assert.deepEqual([world.actor("foe#1").why().decision, foe.isAllyOf(ann.creature)], ["fight", true]);
    ann.command("force foe stop");
    assert.equal(foe.isAllyOf(ann.creature), false);
  });

  it("does not tame an aggressive NPC", () => {
    const decisions = [{ name: "stalk", when: { players: { above: 0 } }, scores: 30, do: "follow player" }];
    const { world } = duel({ isAggressive: true, aggroRange: 2, decisions }, { at: [16, 10] });
    world.advanceUntil(() => world.eventsOf("engaged", "foe#1").length > 0, 10);
  });
});
