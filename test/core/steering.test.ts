import assert from "node:assert/strict";
import fc from "fast-check";
import { createNpcs } from "../../server/core/index.js";
import { steering } from "../../server/core/steering.js";
import { Units } from "../../server/core/units.js";
import { loadContent } from "../../server/index.js";
import { positionAt } from "../../server/protocol/walk.js";
import { ALWAYS_HIT, hostRoom, plan, useRooms } from "../attach/support.js";
import { afterTest } from "../support/cleanup.js";
import { twinWorlds } from "../support/restarts.js";
import { field, worldFolder } from "../support/worlds.js";

const ORC = "orc#1";
const OK = { ok: true };
const RESTLESS = { maxTiles: 3, minDelay: 0, maxDelay: 300 };
/** A wall at x = 20 with a gap in the top row, and a closed cell at (30, 10). */
const WALLED = field(40, 20).map((row, y) =>
  [...row]
    .map((cell, x) => ((x === 20 && y > 0) || Math.max(Math.abs(x - 30), Math.abs(y - 10)) === 1 ? "#" : cell))
    .join(""),
);

/** An orc at (10, 10), and ann far off. Anything in the log fails the test. */
function game(orc = {}, { others, content, alone, ...options } = {}) {
  const [logged, { error }] = [[], console];
  console.error = (line) => logged.push(line);
  const npcs = createNpcs({
    content: plan({ orc: { at: [10, 10], ...orc }, ...others }, { grid: WALLED, world: ALWAYS_HIT, ...content }),
    seed: 1,
    ...options,
  });
  afterTest(() => {
    console.error = error;
    npcs.close();
    assert.deepEqual(logged, []);
  });
  const words = [];
  npcs.on("arrived", ({ order }) => words.push([order, "arrived"]));
  npcs.on("moveFailed", ({ order, reason }) => words.push([order, reason]));
  if (!alone) npcs.setPlayer("ann", options.tileSize ? (options.origin ?? { x: 0, y: 0 }) : { x: 0, y: 19 });
  function run(seconds) {
    for (let passed = 0; passed < seconds * 1000; passed += 50) npcs.update(50);
  }
  const at = (id = ORC) => [npcs.get(id).x, npcs.get(id).y];
  /** Where it is seen over some seconds. */
  function places(seconds) {
    const seen = Array.from({ length: seconds * 4 }, () => run(0.25) ?? `${at()}`);
    return [...new Set(seen)];
  }
  return { npcs, words, run, at, places };
}

describe("moveTo", () => {
  it("walks round walls, says so once on arrival, and stays until it is released", () => {
    const { npcs, words, run, at, places } = game({ randomMovement: RESTLESS });
    const seen = [];
    npcs.on("arrived", ({ who }) => seen.push(at(who)));
    assert.deepEqual(npcs.moveTo(ORC, { x: 25, y: 10 }), { ok: true, order: 1 });
    run(15);
    assert.deepEqual([places(30), seen, words], [["25,10"], [[25, 10]], [[1, "arrived"]]]);
    npcs.release(ORC);
    run(15);
    assert.ok(at()[0] <= 13 && places(10).length > 3);
  });

  it("is in the game's units, from its origin", () => {
    const { npcs, run, at } = game({}, { tileSize: 32, origin: { x: -640, y: 100 } });
    npcs.moveTo(ORC, { x: -620, y: 200 }, { within: 0 });
    run(6);
    assert.deepEqual(at(), [-624, 212]);
    npcs.push(ORC, { direction: "east", distance: 96 });
    run(0.3);
    assert.deepEqual(at(), [-528, 212]);
    npcs.teleport(ORC, { x: -300, y: 212 });
    npcs.setSpeed(ORC, 64);
    npcs.moveTo(ORC, { x: -100, y: 212 }, { within: 64 });
    run(1);
    assert.deepEqual(at(), [-240, 212]);
    run(5);
    assert.deepEqual(at(), [-176, 212]);
  });

  it("is refused where there is no way, and the earlier order goes on", () => {
    const { npcs, words, run } = game();
    npcs.moveTo(ORC, { x: 12, y: 10 });
    assert.equal(npcs.moveTo(ORC, { x: 30, y: 10 }).reason, "unreachable");
    run(2);
    assert.deepEqual(words, [[1, "arrived"]]);
  });

  for (const [reason, cause, end] of [
    ["replaced", "it is teleported", (npcs) => npcs.teleport(ORC, { x: 2, y: 2 })],
    ["unreachable", "the only gap is shut", (npcs) => npcs.setBlocked({ x: 20, y: 0 }, true)],
    ["cancelled", "it is released", (npcs) => npcs.release(ORC)],
    ["died", "it is killed", (npcs) => npcs.kill(ORC)],
    ["gone", "it is despawned", (npcs) => npcs.despawn(ORC)],
    ["blocked", "a player stands on its goal", (npcs) => npcs.setPlayer("bob", { x: 25, y: 10 })],
    ["blocked", "a player fills the only gap", (npcs) => npcs.setPlayer("bob", { x: 20, y: 0 })],
  ])
    it(`fails once as ${reason} when ${cause}`, () => {
      const { npcs, words, run } = game();
      npcs.moveTo(ORC, { x: 25, y: 10 });
      run(1);
      end(npcs);
      run(40);
      assert.deepEqual(words, [[1, reason]]);
    });

  it("gives its word after a snapshot, to those who listen then", () => {
    const before = game();
    before.npcs.moveTo(ORC, { x: 2, y: 2 });
    before.run(1);
    before.npcs.moveTo(ORC, { x: 25, y: 10 });
    const { words, run, at } = game({}, { snapshot: before.npcs.snapshot() });
    run(20);
    assert.deepEqual([before.words, at()], [[], [25, 10]]);
    assert.deepEqual(words.map(String), ["1,replaced", "2,arrived"]);
  });

  it("keeps its pace when it is given again at every update", () => {
    const { npcs, words, run, at } = game();
    for (let updates = 0; updates < 40; updates++) npcs.moveTo(ORC, { x: 18, y: 10 }) && run(0.05);
    assert.deepEqual(at(), [18, 10]);
    run(1);
    assert.equal(new Set(words.map(([order]) => order)).size, 40);
    assert.deepEqual([words.length, words[0], words.at(-1)], [40, [1, "replaced"], [40, "arrived"]]);
  });

  it("lets a listener give the next order, even to where the NPC stands", () => {
    const { npcs, words, run } = game();
    npcs.on("arrived", () => npcs.moveTo(ORC, { x: 10, y: 10 }));
    npcs.moveTo(ORC, { x: 10, y: 10 });
    run(1);
    assert.equal(words.length, 100);
  });

  it("comes before a fight, which goes on from there, and the NPC is there again afterwards", () => {
    const { npcs, words, run, at } = game({ leash: 8, patience: 3 }, { health: () => 100 });
    npcs.setPlayer("ann", { x: 9, y: 10 });
    npcs.hurt(ORC, 1, { by: "ann" });
    npcs.moveTo(ORC, { x: 25, y: 2 });
    run(6);
    assert.deepEqual(words, []);
    npcs.setPlayer("ann", { x: 28, y: 2 });
    run(4);
    assert.deepEqual([words, at(), npcs.get(ORC).target], [[[1, "arrived"]], [27, 2], "ann"]);
    npcs.setPlayer("ann", { x: 0, y: 19 });
    run(60);
    assert.deepEqual([at(), npcs.get(ORC).health], [[25, 2], 100]);
  });

  it("walks out of a dialog, or if it is interruptible waits for dialogs and fights", () => {
    const { npcs, words, run, at } = game({ greeting: "Hm.", patience: 100 }, { health: () => 100 });
    const dialogs = [];
    npcs.on("dialog", ({ dialog }) => dialogs.push(dialog?.text));
    npcs.setPlayer("ann", { x: 9, y: 10 });
    npcs.talk("ann", ORC);
    npcs.moveTo(ORC, { x: 15, y: 10 }, { interruptible: true });
    run(20);
    assert.deepEqual([at(), words], [[10, 10], []]);
    npcs.hurt(ORC, 1, { by: "ann" });
    run(20);
    assert.deepEqual([at(), words], [[10, 10], []]);
    npcs.removePlayer("ann");
    npcs.setPlayer("bob", { x: 15, y: 11 });
    run(10);
    assert.deepEqual([at(), words], [[15, 10], [[1, "arrived"]]]);
    dialogs.length = 0;
    npcs.talk("bob", ORC);
    npcs.moveTo(ORC, { x: 5, y: 10 });
    run(4);
    assert.deepEqual(
      [at(), dialogs],
      [
        [5, 10],
        ["Hm.", undefined],
      ],
    );
  });

  it("makes a script's walk wait", () => {
    const actions = [{ when: "spawned", do: [{ walkTo: [10, 2] }, { say: "Here." }] }];
    const { npcs, words, run, at } = game({ actions });
    npcs.on("said", () => words.push(at()));
    run(0.5);
    npcs.moveTo(ORC, { x: 15, y: 15 });
    run(20);
    assert.deepEqual(
      [words, at()],
      [
        [
          [1, "arrived"],
          [10, 2],
        ],
        [15, 15],
      ],
    );
  });

  it("takes a patroller off its round, and a person off their routine", () => {
    const { npcs, run, at } = game(
      { at: undefined },
      {
        others: { cook: { routine: [{ at: "inn", from: "0:00", do: "cook" }] } },
        content: {
          places: { inn: [3, 3, 1, 1] },
          spawns: [
            {
              npc: "orc",
              at: [10, 10],
              patrol: [
                [10, 5],
                [10, 10],
              ],
            },
          ],
        },
      },
    );
    npcs.moveTo(ORC, { x: 15, y: 15 });
    npcs.moveTo("cook#1", { x: 8, y: 15 });
    run(60);
    assert.deepEqual(
      [at(), at("cook#1")],
      [
        [15, 15],
        [8, 15],
      ],
    );
    assert.equal(npcs.setHome("cook#1", { x: 5, y: 5 }).reason, "not-allowed");
    for (const id of [ORC, "cook#1"]) npcs.release(id);
    run(30);
    assert.deepEqual([at()[0], at("cook#1")], [10, [3, 3]]);
  });
});

describe("teleport, setHome and face", () => {
  it("a teleport out of a fight is not undone when the NPC resets", () => {
    const { npcs, run, at } = game({ patience: 2 }, { health: () => 100 });
    npcs.setPlayer("ann", { x: 9, y: 10 });
    npcs.hurt(ORC, 5, { by: "ann" });
    assert.deepEqual([npcs.teleport(ORC, { x: 30, y: 10 }), at()], [OK, [30, 10]]);
    run(20);
    assert.deepEqual([at(), npcs.get(ORC).health], [[30, 10], 100]);
  });

  it("an NPC walks to a new home and wanders there, after any order", () => {
    const { npcs, words, run, at, places } = game({ randomMovement: RESTLESS });
    assert.equal(npcs.setHome(ORC, { x: 30, y: 10 }).reason, "unreachable");
    npcs.moveTo(ORC, { x: 2, y: 2 });
    npcs.setHome(ORC, { x: 35, y: 15 });
    run(10);
    assert.deepEqual([at(), words], [[2, 2], [[1, "arrived"]]]);
    npcs.setHome(ORC, { x: 35, y: 4 });
    run(15);
    const seen = places(10);
    assert.ok(seen.length > 3 && seen.every((place) => Number.parseFloat(place) >= 32), `${seen}`);
  });

  it("turns to a direction or a position", () => {
    const { npcs } = game();
    const ways = ["west", { x: 11, y: 3 }, { x: 900, y: 3 }, "south"];
    assert.deepEqual(
      ways.map((way) => npcs.face(ORC, way).ok && npcs.get(ORC).facing),
      ["west", "north", "east", "south"],
    );
  });
});

describe("push, stun and setSpeed", () => {
  for (const [push, end] of [
    [{ from: { x: 9, y: 10 } }, [11, 10]],
    [{ direction: "north", distance: 3 }, [10, 7]],
    [{ direction: { x: -4, y: 3 }, distance: 5 }, [6, 13]],
    [{ direction: "west", distance: 0.1 }, [9, 10]],
    [{ from: { x: 10, y: 10 } }, [10, 9]],
    [{ direction: "east", distance: 1e300 }, [19, 10]],
    [{ direction: "south", distance: 8 }, [10, 13]],
  ])
    it(`pushes ${JSON.stringify(push)} to ${end}, stunned or not`, () => {
      const { npcs, run, at } = game({}, { others: { rock: { at: [10, 14] } } });
      assert.deepEqual(npcs.push(ORC, push), OK);
      npcs.stun(ORC, 5);
      run(0.5);
      assert.deepEqual(at(), end);
    });

  it("refuses a push against a wall", () => {
    assert.equal(game({ at: [19, 10] }).npcs.push(ORC, { direction: "east" }).reason, "blocked");
  });

  it("turns a walker back in mid-step with no jump, and its order then goes on", () => {
    const { npcs, words, run, at } = game();
    npcs.moveTo(ORC, { x: 18, y: 10 });
    run(0.55);
    const xs = [at()[0]];
    npcs.push(ORC, { direction: "west", distance: 3 });
    npcs.moveTo(ORC, { x: 17, y: 10 });
    for (let tick = 0; tick < 16; tick++) xs.push(npcs.update(10) && at()[0]);
    for (const [tick, x] of xs.entries()) assert.ok(Math.abs(x - (12.2 - 0.2 * tick)) < 1e-6, `${xs}`);
    run(1);
    assert.ok(Math.abs(at()[0] - 13) < 0.1, `${at()}`);
    run(2);
    assert.deepEqual(words, [
      [1, "replaced"],
      [2, "arrived"],
    ]);
  });

  it("a stun holds up an order and blows, for longer than would count as blocked", () => {
    const { npcs, words, run, at } = game({ isAggressive: true }, { health: () => 100 });
    npcs.on("attack", () => words.push("attack"));
    npcs.stun(ORC, 20);
    npcs.stun(ORC, 1);
    npcs.setPlayer("ann", { x: 9, y: 10 });
    npcs.moveTo(ORC, { x: 10, y: 5 });
    run(19.9);
    assert.deepEqual([at(), words, npcs.get(ORC).state], [[10, 10], [], "stunned"]);
    run(1.5);
    assert.deepEqual(words.at(-1), [1, "arrived"]);
  });

  it("changes speed in mid-step, and a temporary speed gives way to the lasting one", () => {
    const { npcs, run, at } = game({ at: [0, 0], speed: 2 });
    const covers = (seconds, tiles) => {
      const [from] = at();
      run(seconds);
      assert.ok(Math.abs(at()[0] - from - tiles) < 0.1, `${from} to ${at()}`);
    };
    npcs.moveTo(ORC, { x: 39, y: 0 });
    covers(1.2, 2.4);
    npcs.setSpeed(ORC, 0.5, 2);
    covers(2, 1);
    covers(1, 2);
    npcs.setSpeed(ORC, 8, 5);
    npcs.setSpeed(ORC, 6, 1);
    npcs.setSpeed(ORC, 1);
    covers(1, 6);
    covers(6, 6);
  });
});

describe("spawn", () => {
  it("gives one NPC a level, a name and data, from its first moment", () => {
    const { npcs } = game({ level: [1, 3], data: { team: "red", gold: 1 } });
    const [levels, data] = [[], { gold: 7, tags: ["boss"] }];
    npcs.on("spawned", ({ level }) => levels.push(level));
    const { id } = npcs.spawn("orc", { x: 3, y: 3 }, { level: 9, name: "Grub", data });
    data.tags.push("later");
    const { level, name, data: own } = npcs.get(id);
    assert.deepEqual([levels, level, name, own], [[9], 9, "Grub", { team: "red", gold: 7, tags: ["boss"] }]);
    assert.deepEqual([npcs.get(ORC).name, npcs.get(ORC).data], ["orc", { team: "red", gold: 1 }]);
  });

  it("has the game's limit, apart from that of scripts", () => {
    const actions = [{ when: "speech", do: Array(10).fill({ createMobile: { npc: "imp", count: 20 } }) }];
    const { npcs, run } = game({ actions }, { others: { imp: {} }, maxSpawned: 300 });
    const spawn = (count) => Array.from({ length: count }, () => npcs.spawn("imp", { x: 35, y: 3 }));
    spawn(250);
    npcs.setPlayer("ann", { x: 9, y: 10 });
    npcs.command("ann", "say come");
    run(1);
    assert.equal(npcs.all().length, 1 + 250 + 200);
    assert.match(spawn(51).findLast(({ ok }) => !ok).message, /maxSpawned is 300/);
    assert.equal(npcs.all().length, 1 + 300 + 200);
    npcs.kill("imp#1");
    assert.deepEqual(
      spawn(2).map(({ ok }) => ok),
      [true, false],
    );
  });
});

describe("steering", () => {
  it("refuses what is malformed, and names the cause", () => {
    const { npcs, words, places } = game();
    const here = { x: 3, y: 3 };
    for (const [{ ok, message }, pattern] of [
      [npcs.moveTo("orc#9", here), /no NPC "orc#9"/],
      [npcs.moveTo(ORC, { x: "3", y: 3 }), /position is wrong/],
      [npcs.moveTo(ORC, { x: 400, y: 3 }), /not on the map/],
      [npcs.moveTo(ORC, here, { witin: 2 }), /no option "witin".*within/],
      [npcs.moveTo(ORC, here, 2), /options/],
      [npcs.teleport(ORC), /position/],
      [npcs.setHome(ORC, { x: Number.NaN, y: 0 }), /position/],
      [npcs.face(ORC, "up"), /north, east/],
      [npcs.push(ORC, here), /no option "x"/],
      [npcs.push(ORC, { distance: 2 }), /either "from" or "direction"/],
      [npcs.push(ORC, { direction: { x: 0, y: 0 } }), /nowhere/],
      [npcs.push(ORC, { from: here, distance: -1 }), /"distance"/],
      [npcs.stun(ORC, Number.POSITIVE_INFINITY), /seconds/],
      [npcs.setSpeed(ORC, 0), /speed.*0\.1/],
      [npcs.setSpeed(ORC, 2, -1), /seconds/],
      [npcs.spawn("orc", here, { level: 1.5 }), /"level"/],
      [npcs.spawn("orc", here, { lvl: 2 }), /no option "lvl"/],
      [npcs.spawn("orc", here, { data: { onHit() {} } }), /data/],
    ]) {
      assert.equal(ok, false);
      assert.match(message, pattern);
    }
    assert.deepEqual([places(3), words, npcs.all().length], [["10,10"], [], 1]);
  });

  it("takes a big body round what it cannot pass, and a phasing one through walls", () => {
    const { npcs, words, run, at } = game({ size: 3 }, { others: { ghost: { at: [18, 15], moves: "phase" } } });
    const tile = () => Object.values(npcs.actor(ORC).position);
    assert.equal(npcs.moveTo(ORC, { x: 25, y: 5 }).reason, "unreachable");
    npcs.moveTo(ORC, { x: 5, y: 5 });
    npcs.moveTo("ghost#1", { x: 29, y: 10 });
    run(10);
    assert.deepEqual(
      [tile(), at("ghost#1"), words.map(([, word]) => word)],
      [
        [4, 4],
        [29, 10],
        ["arrived", "arrived"],
      ],
    );
    npcs.push(ORC, { direction: "east", distance: 30 });
    run(1);
    assert.deepEqual(tile(), [17, 4]);
    npcs.teleport(ORC, { x: 39, y: 19 });
    run(3);
    assert.deepEqual(tile(), [37, 17]);
  });

  it("ends each order once in random steering, whether or not the zone is restarted", () => {
    const content = loadContent(
      worldFolder({
        rows: WALLED,
        start: [[12, 12]],
        npcs: { orc: { randomMovement: RESTLESS, toughness: 50 }, wolf: { isAggressive: true, leash: 4, damage: 0.1 } },
        spawns: [
          { npc: "orc", at: [10, 10], count: 2 },
          { npc: "wolf", at: [15, 15] },
        ],
      }),
    );
    /** The same methods, on a zone of a test world. */
    const steer = (zone) => {
      const change = (_, run) => [run(), zone.settle()][0];
      const changeNpc = (cause, id, run) =>
        change(cause, () => zone.population.npcs.has(id) && run(zone.population.npcs.get(id)));
      return steering({
        zone,
        source: { content },
        units: new Units(zone, {}),
        options: { maxSpawned: 2 },
        wake() {},
        change,
        changeNpc,
      });
    };
    const id = fc.constantFrom(ORC, "orc#2", "orc#3", "wolf#1");
    const place = fc.record({ x: fc.integer({ min: 8, max: 22 }), y: fc.integer({ min: 8, max: 16 }) });
    const small = fc.integer({ min: 1, max: 5 });
    const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);
    const moveTo = call("moveTo", id, place, fc.record({ interruptible: fc.boolean() }));
    const calls = fc.oneof(
      { weight: 4, arbitrary: moveTo },
      { weight: 3, arbitrary: call("push", id, fc.record({ from: place, distance: small })) },
      ...["teleport", "setHome", "face"].map((name) => call(name, id, place)),
      ...["release", "despawn"].map((name) => call(name, id)),
      call("stun", id, small),
      call("setSpeed", id, small, fc.option(small, { nil: undefined })),
      call("spawn", fc.constant("orc"), place, fc.record({ level: small })),
    );
    const steps = fc.array(fc.tuple(calls, fc.constantFrom(0, 0.03, 0.1, 0.7, 3)), { minLength: 25, maxLength: 30 });
    const property = fc.property(steps, (steps) => {
      const twins = twinWorlds(content);
      twins.both((world) => world.join("ann"));
      const given = [];
      for (const [[name, ...args], seconds] of steps) {
        const [outcome, other] = twins.both((world) => steer(world.zone())[name](...args));
        assert.deepEqual(other, outcome);
        if (outcome.order) given.push(outcome.order);
        twins.restart({ readsFolder: false });
        twins.both((world) => world.advance(seconds));
        twins.restart({ readsFolder: false });
      }
      twins.both((world) => world.zone().leave("ann") ?? world.watch().advance(90));
      const { steady } = twins;
      const ended = ["arrived", "moveFailed"].flatMap((type) => steady.eventsOf(type).map(({ order }) => order));
      assert.deepEqual([ended.sort((a, b) => a - b), steady.eventsOf("failed")], [given, []]);
      for (const npc of steady.zone().population.npcs.values()) assert.equal(npc.speed, npc.traits.speed);
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 4) });
  });
});

describe("steering in a game's own room", () => {
  const start = useRooms();

  it("shows a client a push as a quick walk, and then a turn", async () => {
    const room = await start(hostRoom(plan({ orc: { at: [8, 5] } })));
    const { world } = await room.enter();
    const seen = (ahead = 0) => positionAt(world.npcs.get(ORC), room.npcs.now() + ahead);
    room.npcs.push(ORC, { from: { x: 5, y: 5 }, distance: 4 });
    await room.settle();
    assert.deepEqual(
      [0, 100, 200, 300].map((ahead) => Math.round(seen(ahead).x)),
      [8, 10, 12, 12],
    );
    await room.advance(0.3);
    room.npcs.face(ORC, "north");
    await room.settle();
    assert.deepEqual(seen(), { x: 12, y: 5, facing: "north", moving: false });
  });
});
