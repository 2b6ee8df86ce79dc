import assert from "node:assert/strict";
import { assertRate, field, makeWorld, RESTLESS, SURE_HITS, where } from "../support/worlds.js";

const DEADLY = { rules: SURE_HITS, player: { damage: 1000 } };

describe("spawns", () => {
  it("fill an area with one NPC to an open tile, and number them", () => {
    const world = makeWorld({
      rows: ["....", ".#..", "...."],
      places: { pen: [1, 0, 2, 3] },
      npcs: { rat: {} },
      spawns: [{ npc: "rat", area: "pen", count: 5 }],
    }).watch();
    const spawned = world.eventsOf("spawned");
    assert.deepEqual(
      spawned.map(({ who }) => who),
      ["rat#1", "rat#2", "rat#3", "rat#4", "rat#5"],
    );
    assert.deepEqual(spawned.map(where).sort(), [
      [1, 0],
      [1, 2],
      [2, 0],
      [2, 1],
      [2, 2],
    ]);
  });

  it("roll levels with the top left out, and genders in three forms", () => {
    const roll = (rat) => {
      const spawns = [{ npc: "rat", area: [0, 0, 40, 40], count: 1000 }];
      return makeWorld({ rows: field(40), npcs: { rat }, spawns })
        .watch()
        .eventsOf("spawned");
    };
    const valuesOf = (rat, key) => [...new Set(roll(rat).map((event) => event[key]))].sort();
    assert.deepEqual(
      [{}, { level: [3, 3] }, { level: [4, 7] }].map((rat) => valuesOf(rat, "level")),
      [[1], [3], [4, 5, 6]],
    );
    assert.deepEqual(valuesOf({ gender: ["male", "female"] }, "gender"), ["female", "male"]);
    assertRate(roll({ gender: { male: 70, female: 30 } }).filter(({ gender }) => gender === "male").length, 1000, 0.7);
  });

  it("come back after `respawn`, after a minute by default, or never", () => {
    const returnsAt = (spawn, rat = {}) => {
      const world = makeWorld({ npcs: { rat }, spawns: [{ npc: "rat", at: [5, 5], ...spawn }], world: DEADLY });
      world.join("ann", { at: [6, 5] }).command("attack rat");
      world.advance(200);
      return world.eventsOf("spawned", "rat#2")[0]?.t;
    };
    assert.deepEqual(
      [
        returnsAt({ respawn: 30 }),
        returnsAt({}),
        returnsAt({ respawn: false }),
        returnsAt({}, { shouldRespawn: false }),
      ],
      [30, 60, undefined, undefined],
    );
  });

  it("come back beside a player who stands on their tile, and then go to it", () => {
    const world = makeWorld({ npcs: { rat: {} }, spawns: [{ npc: "rat", at: [5, 5], respawn: 5 }], world: DEADLY });
    const ann = world.join("ann", { at: [6, 5] });
    ann.command("attack rat");
    ann.command("west");
    world.advance(20);
    assert.deepEqual(
      [where(ann.creature), where(world.npc("rat#2"))],
      [
        [5, 5],
        [5, 4],
      ],
    );
    ann.command("south");
    world.advance(5);
    assert.deepEqual(where(world.npc("rat#2")), [5, 5]);
  });

  it("wait for room, and never stack", () => {
    const spawns = [{ npc: "rat", at: [0, 0], respawn: 1 }];
    const world = makeWorld({ rows: [".."], npcs: { rat: {} }, spawns, world: DEADLY });
    world.join("ann", { at: [1, 0] }).command("attack rat");
    const bob = world.join("bob", { at: [0, 0] });
    world.advance(20);
    assert.equal(world.eventsOf("spawned").length, 1);
    bob.leave();
    world.advance(5);
    assert.deepEqual(where(world.npc("rat#2")), [0, 0]);
  });

  it("new players take the start tiles in turn", () => {
    const world = makeWorld({
      start: [
        [1, 1],
        [2, 2],
      ],
    });
    assert.deepEqual(
      ["a", "b", "c"].map((name) => where(world.join(name).creature)),
      [
        [1, 1],
        [2, 2],
        [1, 1],
      ],
    );
  });
});

describe("doors", () => {
  const plan = {
    start: [[0, 0]],
    doors: { east: { at: [3, 0], to: "wood/west" }, trap: { at: [0, 5], to: "here/pit" } },
    places: { pit: [9, 9] },
    zones: { wood: { doors: { west: { at: [0, 7], to: "here/east" } } } },
  };

  it("carry a player and their bag there and back, when a walk ends on one", () => {
    const world = makeWorld(plan);
    const ann = world.join("ann");
    ann.bag.addCoins("gold", 2);
    ann.command("goto 6 0");
    world.advance(3);
    assert.equal(ann.zone.id, "here");
    ann.command("goto east");
    world.advance(3);
    assert.deepEqual([ann.zone.id, where(ann.creature), ann.bag.describe()], ["wood", [0, 7], "2 gold"]);
    assert.deepEqual([world.zone("here").isAwake, world.zone("here").population.players.size], [false, 0]);
    ann.command("enter");
    assert.deepEqual([ann.zone.id, where(ann.creature)], ["here", [3, 0]]);
  });

  it("are not missed by a player who holds a key down", () => {
    const world = makeWorld(plan);
    const ann = world.join("ann", { at: [2, 0] });
    ann.command("east");
    assert.equal(ann.command("east").reason, "busy");
    world.advance(0.2);
    assert.equal(ann.zone.id, "wood");
  });

  it("can lead to a place in the same zone", () => {
    const world = makeWorld(plan);
    const ann = world.join("ann");
    ann.command("goto trap");
    world.advance(3);
    assert.deepEqual(where(ann.creature), [9, 9]);
  });
});

describe("a zone with no player", () => {
  it("Never falling asleep: stops its NPCs despite their timers, and starts them again", () => {
    const deer = { randomMovement: RESTLESS, actions: [{ when: "every", value: 1, do: [{ emote: "grazes." }] }] };
    const world = makeWorld({ npcs: { deer }, spawns: [{ npc: "deer", at: [5, 5] }] });
    const ann = world.join("ann");
    world.advance(10);
    ann.leave();
    assert.deepEqual([world.eventsOf("emoted").length, world.zone().isAwake], [10, false]);
    const count = world.events.length;
    world.advance(3600);
    assert.equal(world.events.length, count);
    world.join("ann");
    world.advance(1.01);
    assert.ok(world.eventsOf("walked").at(-1).t > 3610);
    const since = world.eventsOf("emoted").length;
    world.advance(10);
    assert.ok(since <= 12 && world.eventsOf("emoted").length === since + 10);
  });

  it("is found a year later with the hurt healed, the strayed home, the dead back and the bodies gone", () => {
    const world = makeWorld({
      npcs: { rat: { toughness: 0.01 }, wolf: {} },
      spawns: [
        { npc: "rat", at: [5, 5] },
        { npc: "wolf", at: [7, 5] },
      ],
      world: { rules: SURE_HITS },
    });
    const ann = world.join("ann", { at: [6, 5] });
    ann.command("attack rat");
    ann.command("attack wolf");
    world.advance(4);
    ann.command("goto 6 15");
    world.advance(3);
    const wolf = world.npc("wolf#1");
    assert.ok(wolf.y > 10 && world.actor(wolf.id).vitals.hp < 100);
    ann.leave();
    world.advance(365 * 86_400);
    world.join("bob");
    assert.deepEqual([where(wolf), world.actor(wolf.id).vitals.hp], [[7, 5], 100]);
    assert.deepEqual([where(world.npc("rat#2")), world.zone().bodies.byId.size], [[5, 5], 0]);
  });

  it("brings nobody back early after a short sleep", () => {
    const world = makeWorld({ npcs: { rat: {} }, spawns: [{ npc: "rat", at: [5, 5], respawn: 30 }], world: DEADLY });
    const ann = world.join("ann", { at: [6, 5] });
    ann.command("attack rat");
    ann.leave();
    world.advance(12);
    world.join("ann");
    world.advance(60);
    assert.deepEqual(
      world.eventsOf("spawned").map(({ t }) => t),
      [0, 30],
    );
  });
});
