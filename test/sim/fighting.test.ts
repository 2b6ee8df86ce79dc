import assert from "node:assert/strict";
import { Alarm } from "../../server/sim/core/scheduler.js";
import { assertRate, field, makeWorld, RESTLESS, SURE_HITS, TIRELESS, where } from "../support/worlds.js";

const arena = (wolf, { player, rules = SURE_HITS, ...zone } = {}) =>
  makeWorld({
    rows: field(60, 21),
    npcs: { wolf },
    spawns: [{ npc: "wolf", at: [10, 10], respawn: 30 }],
    start: [[50, 10]],
    world: { rules, player },
    ...zone,
  });
const blowsOf = (world, who) => world.events.filter((event) => event.who === who && /^(hit|missed)$/.test(event.type));

describe("aggression", () => {
  it("notices within aggro range, which is 5 tiles or interactionRadio in pixels", () => {
    const noticesAt = (keys, distance) => {
      const world = arena({ isAggressive: true, ...keys });
      world.join("ann", { at: [10 + distance, 10] });
      return world.eventsOf("engaged").length === 1;
    };
    assert.deepEqual([noticesAt({}, 5), noticesAt({}, 6)], [true, false]);
    assert.deepEqual([noticesAt({ "aggro range": 2 }, 2), noticesAt({ "aggro range": 2 }, 3)], [true, false]);
    assert.deepEqual([noticesAt({ interactionRadio: 230 }, 7), noticesAt({ interactionRadio: 230 }, 8)], [true, false]);
    assert.equal(noticesAt({ isAggressive: false }, 1), false);
  });

  it("notices a player who stands still when it wanders near", () => {
    const world = arena({ isAggressive: true, randomMovement: RESTLESS });
    world.join("ann", { at: [17, 10] });
    world.advanceUntil(() => world.eventsOf("hit").length > 0, 120);
    assert.equal(world.eventsOf("engaged")[0].who, "wolf#1");
  });

  it("Seeing through walls: reacts only once the line is clear, and sees over what is see-through", () => {
    const plan = { rows: [".....", "####.", "....."], spawns: [{ npc: "wolf", at: [1, 0] }], start: [[0, 2]] };
    const world = arena({ isAggressive: true }, plan);
    const ann = world.join("ann");
    ann.command("goto 4 2");
    world.advance(10);
    assert.deepEqual(world.eventsOf("engaged"), []);
    ann.command("goto 4 0");
    world.advance(1);
    assert.equal(world.eventsOf("engaged").length, 1);

    const pond = arena({ isAggressive: true }, { ...plan, collisions: { "see through": [[0, 1, 4, 1]] } });
    pond.join("ann");
    assert.equal(pond.eventsOf("engaged").length, 1);
  });

  it("Stranded outside the area: gives up past its leash, walks home, heals and wanders again", () => {
    const world = arena({ isAggressive: true, randomMovement: { ...RESTLESS, maxTiles: 1 } });
    const ann = world.join("ann", { at: [11, 10] });
    const wolf = world.npc("wolf#1");
    world.advanceUntil(() => world.eventsOf("hit", "ann").length > 0);
    ann.command("goto 59 10");
    world.advanceUntil(() => wolf.retreating);
    assert.deepEqual([where(wolf), wolf.holds, ann.creature.holds], [[23, 10], [], []]);
    assert.ok(world.actor(wolf.id).vitals.hp < 100);
    world.advanceUntil(() => !wolf.retreating);
    assert.deepEqual([where(wolf), world.actor(wolf.id).vitals.hp], [[10, 10], 100]);
    const { path } = world.eventsOf("walked", "wolf#1").at(-1);
    assert.deepEqual([path.length, path.at(-1)], [13, [10, 10]]);
    world.advance(1.1);
    assert.equal(world.actor(wolf.id).why().decision, "wander");
    assert.notDeepEqual(where(wolf), [10, 10]);
  });

  it("walks home when its enemy leaves mid-chase and does not come back", () => {
    const world = arena({ isAggressive: true }).watch();
    const ann = world.join("ann", { at: [15, 10] });
    world.advance(2);
    ann.leave();
    world.advance(4.9);
    assert.equal(world.npc("wolf#1").x, 14);
    world.advance(3);
    assert.deepEqual(where(world.npc("wolf#1")), [10, 10]);
  });

  it("Hit while giving up: a blow lands on the tick of the turn, and it still gets home and can be fought", () => {
    const chase = () => {
      const abilities = { dart: { range: 30, effects: [{ damage: 5 }] } };
      const wolf = { isAggressive: true, "aggro range": 2, leash: 3, ...TIRELESS };
      const world = arena(wolf, { abilities, player: { abilities: ["dart"] } });
      const ann = world.join("ann", { at: [12, 10] });
      ann.command("goto 25 10");
      return { world, ann, wolf: world.npc("wolf#1") };
    };
    const rehearsal = chase();
    rehearsal.world.advanceUntil(() => rehearsal.wolf.retreating);
    const turn = rehearsal.world.now;

    const { world, ann, wolf } = chase();
    world.zone().kernel.scheduler.schedule(new Alarm(() => ann.command("dart wolf")), Math.round(turn * 1000));
    world.advanceUntil(() => wolf.retreating);
    const lastTimeOf = (type, who) => world.eventsOf(type, who).at(-1).t;
    assert.deepEqual([lastTimeOf("hit", "ann"), lastTimeOf("retreated")], [turn, turn]);
    for (let x = wolf.x; wolf.retreating; x = wolf.x) {
      world.advance(0.01);
      assert.ok(wolf.x <= x && wolf.holds.length === 0 && world.now < turn + 10, "it did not make for home");
    }
    assert.deepEqual(where(wolf), [10, 10]);
    ann.command("goto 11 10");
    world.advanceUntil(() => lastTimeOf("hit", "ann") > turn && world.eventsOf("hit", "wolf#1").at(-1)?.t > turn, 20);
  });

  it("Hit while giving up: it gets home untouched, never chases meanwhile, and can be fought again", () => {
    const world = arena({ isAggressive: true, "aggro range": 2, leash: 3, ...TIRELESS }).watch();
    const wolf = world.npc("wolf#1");
    world.join("ann", { at: [12, 10] }).command("goto 40 10");
    const bob = world.join("bob", { at: [15, 11] });
    // Bob sets on it as the wolf steps past its leash, between that step and its decision to turn.
    world
      .zone()
      .space.moved.on((mover) => mover === wolf && wolf.x === 14 && world.zone().fights.engage(bob.creature, wolf));
    world.advanceUntil(() => wolf.retreating);
    assert.deepEqual([wolf.holds, bob.creature.holds, bob.command("attack wolf").reason], [[], [], "evading"]);
    const since = world.events.length;
    world.advanceUntil(() => !wolf.retreating);
    assert.deepEqual([where(wolf), world.events.slice(since).filter(({ type }) => type !== "walked")], [[10, 10], []]);
    assert.ok(bob.command("attack wolf").ok);
    world.advanceUntil(() => world.eventsOf("hit", "bob").some(({ t }) => t === world.now), 5);
  });

  it("does not run out again and again at a player who stands beyond its leash", () => {
    const world = arena({ isAggressive: true, leash: 2 });
    const ann = world.join("ann", { at: [15, 10] });
    world.advance(60);
    assert.equal(world.eventsOf("engaged").length, 1);
    ann.command("west");
    assert.equal(world.eventsOf("engaged").length, 2);
  });

  it("gives up on a player it cannot get to in time", () => {
    const world = arena({ isAggressive: true, speed: 0.1, patience: 20 });
    world.join("ann", { at: [15, 10] });
    world.advance(21);
    assert.deepEqual([world.eventsOf("retreated").map(({ t }) => t), world.eventsOf("hit")], [[20], []]);
  });
});

describe("a fight", () => {
  it("pauses a wanderer until the last of its enemies has gone", () => {
    const world = arena({ ...TIRELESS, randomMovement: RESTLESS }).watch();
    const players = [world.join("ann", { at: [11, 10] }), world.join("bob", { at: [9, 10] })];
    for (const player of players) player.command("attack wolf");
    world.advance(20);
    players[0].leave();
    world.advance(20);
    assert.deepEqual(world.eventsOf("walked"), []);
    players[1].leave();
    world.advance(1.01);
    assert.equal(world.eventsOf("walked").length, 1);
  });

  it("has rounds of 2 to 3.5 seconds, however often the player attacks", () => {
    const world = arena(TIRELESS);
    const ann = world.join("ann", { at: [11, 10] });
    for (let turn = 0; turn < 2000; turn++) {
      for (const line of ["stop", "attack wolf"]) ann.command(line);
      world.advance(0.25);
    }
    for (const who of ["ann", "wolf#1"]) {
      const gaps = blowsOf(world, who)
        .map(({ t }, index, all) => t - all[index - 1]?.t)
        .slice(1);
      assert.ok(
        Math.min(...gaps) > 1.999 && Math.min(...gaps) < 2.1 && Math.max(...gaps) > 3.4 && Math.max(...gaps) < 3.511,
      );
    }
  });

  it("hits more often with more skill, between 5% and 95%", () => {
    for (const [level, annHits, wolfHits] of [
      [1, 0.708, 0.708],
      [5, 0.5, 0.843],
      [100, 0.05, 0.95],
    ]) {
      const world = arena(
        { ...TIRELESS, level },
        { rules: { "training per use": 0 }, player: { toughness: 1000, damage: 0.1 } },
      );
      world.join("ann", { at: [11, 10] }).command("attack wolf");
      world.advance(2500);
      assertRate(world.eventsOf("hit", "ann").length, blowsOf(world, "ann").length, annHits);
      assertRate(world.eventsOf("hit", "wolf#1").length, blowsOf(world, "wolf#1").length, wolfHits);
    }
  });

  it("rolls up to `damage`, or from the level to twice that, and multiplies by vitalness", () => {
    for (const [keys, low, high] of [
      [{ damage: 8 }, 4, 8],
      [{ level: 3 }, 3, 6],
    ]) {
      const world = arena(
        { toughness: 1000, isAggressive: true, ...keys },
        { start: [[11, 10]], player: { damage: 0.1 }, rules: { ...SURE_HITS, "revive after": 0 } },
      );
      world.join("ann");
      world.advance(2500);
      const hits = world.eventsOf("hit", "wolf#1");
      const rolls = hits.map(({ damage, part }) => damage / ({ head: 1.5, neck: 1.25 }[part] ?? 1));
      assert.deepEqual([Math.round(Math.min(...rolls) * 5) / 5, Math.round(Math.max(...rolls) * 5) / 5], [low, high]);
      assertRate(hits.filter(({ part }) => part === "torso").length, hits.length, 30 / 59);
    }
  });

  it("turns the NPC on whoever has hurt it most", () => {
    const world = arena({ ...TIRELESS, toughness: 10, isAggressive: true });
    const ann = world.join("ann", { at: [11, 10] });
    ann.command("stop");
    world.join("bob", { at: [9, 10] }).command("attack wolf");
    assert.equal(world.actor("wolf#1").target.id, "bob");
  });

  it("an attack that is called off neither goes off later nor stops the player from striking back", () => {
    const world = arena(
      {},
      {
        npcs: { wolf: {}, ogre: { isAggressive: true } },
        spawns: [
          { npc: "wolf", at: [10, 10] },
          { npc: "ogre", at: [40, 10] },
        ],
      },
    );
    const ann = world.join("ann", { at: [20, 10] });
    for (const line of ["attack wolf", "goto 11 10", "goto 38 10"]) {
      ann.command(line);
      world.advance(line === "attack wolf" ? 0.2 : 10);
    }
    assert.deepEqual(new Set(world.eventsOf("hit", "ann").map(({ target }) => target)), new Set(["ogre#1"]));
  });

  it("a player who has run from one enemy strikes back at the next", () => {
    const npcs = { wolf: { ...TIRELESS, speed: 0.1 }, ogre: { isAggressive: true } };
    const world = arena(
      {},
      {
        npcs,
        spawns: [
          { npc: "wolf", at: [10, 10] },
          { npc: "ogre", at: [25, 10] },
        ],
      },
    );
    const ann = world.join("ann", { at: [11, 10] });
    for (const line of ["attack wolf", "goto 22 10"]) ann.command(line);
    world.advance(8);
    assert.equal(world.eventsOf("hit", "ann").at(-1).target, "ogre#1");
  });

  it("never lands a blow from a distance: the player walks up first", () => {
    const world = arena({});
    const ann = world.join("ann", { at: [20, 10] });
    ann.command("attack wolf");
    world.advanceUntil(() => world.eventsOf("hit").length > 0);
    assert.deepEqual([where(ann.creature), world.now], [[11, 10], 1.8]);
    assert.equal(world.join("bob").command("attack wolf").reason, "not-found");
  });

  it("Dying twice: two lethal blows on one tick and a third on the next make one death, script, loot roll and respawn", () => {
    const actions = [{ when: "death", do: [{ echo: "It howls." }] }];
    const world = arena({ coins: { gold: 1 }, actions }, { player: { damage: 1000 } });
    const players = [
      [11, 10],
      [9, 10],
      [10, 9],
    ].map((at, index) => world.join(`p${index}`, { at }));
    players.forEach((player, index) => {
      player.creature.nextBlowAt = index < 2 ? 1000 : 1010;
      player.command("attack wolf");
    });
    world.advance(100);
    const times = (type) => world.eventsOf(type).map(({ t }) => t);
    assert.deepEqual(
      [times("hit"), times("died"), times("echoed"), times("dropped"), times("spawned")],
      [[1], [1], [1], [1], [0, 31]],
    );
  });

  it("leaves a dead player as a ghost, who revives at the start with their bag", () => {
    const world = makeWorld({
      start: [[1, 1]],
      zones: { den: { spawns: [{ npc: "ogre", at: [5, 5] }] } },
      npcs: { ogre: { isAggressive: true, damage: 1000 } },
      world: { rules: SURE_HITS },
    });
    const ann = world.join("ann", { zone: "den", at: [6, 5] });
    ann.bag.addCoins("gold", 3);
    world.advance(9);
    assert.deepEqual(
      world.eventsOf("died").map(({ who, by }) => [who, by]),
      [["ann", "ogre#1"]],
    );
    assert.deepEqual([ann.command("attack ogre").reason, ann.command("say boo").ok], ["ghost", true]);
    assert.deepEqual([world.eventsOf("engaged").length, world.npc("ogre#1", "den").holds], [1, []]);
    world.advance(1);
    assert.deepEqual([ann.zone.id, where(ann.creature), ann.creature.dead], ["here", [1, 1], false]);
    assert.deepEqual([world.actor("ann").vitals.hp, ann.bag.coins.get("gold")], [100, 3]);
  });
});

describe("a player who leaves and comes back", () => {
  it("strikes no sooner for it", () => {
    const world = makeWorld({
      npcs: { rat: { toughness: 1000 } },
      spawns: [{ npc: "rat", at: [5, 5] }],
      doors: { loop: { at: [6, 5], to: "here" } },
      start: [[6, 5]],
      world: { rules: { ...SURE_HITS, round: 10, "round spread": 0 } },
    });
    const ann = world.join("ann");
    for (const line of ["attack rat", "enter", "attack rat"]) {
      assert.ok(ann.command(line).ok);
      world.advance(4);
    }
    assert.equal(world.eventsOf("joined").length, 2);
    assert.deepEqual(
      world.eventsOf("hit", "ann").map(({ t }) => t),
      [0, 10],
    );
  });
});
