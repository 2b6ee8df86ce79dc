import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { CrashingZone } from "../support/crashes.js";
import { save } from "../support/editing.js";
import { twinWorlds } from "../support/restarts.js";
import { village } from "../support/village.js";
import { field, RESTLESS, tiledMap, where } from "../support/worlds.js";
import { assertBodiesFit, mapFolder, onMap } from "./maps.js";

/** Two rooms, with gaps at (6, 1) and (6, 5). */
const GUARD = {
  at: [2, 1],
  patrol: [
    [10, 1],
    [2, 1],
  ],
};
const ROOMS = [
  "......#......",
  ".............",
  "......#......",
  "......#......",
  "......#......",
  ".............",
  "......#......",
];
const [NORTH_GAP, SOUTH_GAP] = [
  { x: 6, y: 1 },
  { x: 6, y: 5 },
];
const WOLF = { isAggressive: true, aggroRange: 12, damage: 0.1, leash: 30 };
const boxOf = (left, top, right = left, bottom = top) => ({ left, top, right, bottom });

function watched(plan, at = { x: 12, y: 6 }) {
  const npcs = onMap({ rows: ROOMS, ...plan });
  npcs.setPlayer("ann", at);
  return npcs;
}

describe("setBlocked", () => {
  it("blocks and opens a tile or a rectangle, in the game's units", () => {
    const npcs = onMap({ rows: ROOMS }, { tileSize: 10, origin: { x: -50, y: 0 } });
    const row = (y) => Array.from({ length: 13 }, (_, x) => (npcs.isOpen({ x: x * 10 - 45, y }) ? "." : "#")).join("");
    assert.ok(npcs.setBlocked({ x: -40, y: 20, width: 30, height: 20 }, true).ok);
    assert.ok(npcs.setBlocked({ x: 15, y: 25 }, false).ok);
    assert.ok(npcs.setBlocked({ x: 60, y: 30, width: 900 }, true).ok);
    assert.deepEqual([15, 25, 35, 45].map(row), [".............", ".###.........", ".###..#....##", "......#......"]);
  });

  it("refuses what makes no sense, and changes nothing", () => {
    const npcs = onMap({ rows: ROOMS });
    for (const [args, message] of [
      [[undefined, true], /Tiles are/],
      [[{ x: 1, y: Number.NaN }, true], /Tiles are/],
      [[{ x: 1, y: 1, width: 0 }, true], /above 0/],
      [[{ x: 1, y: 1, height: "2" }, true], /above 0/],
      [[{ x: 1, y: 1 }], /true to block/],
      [[{ x: 1, y: 1 }, true, { seeTrough: true }], /no option "seeTrough".*seeThrough/],
      [[{ x: 1, y: 1 }, true, { seeThrough: 1 }], /true or false/],
      [[{ x: 1e300, y: 1 }, true], /not on the map/],
      [[{ x: -5, y: -5, width: 1e9, height: 1e9 }, true], /no open tile/],
    ])
      assert.match(npcs.setBlocked(...args).message, message);
    assert.ok(npcs.isOpen({ x: 1, y: 1 }));
  });

  it("is not seen by another zone with the same map", () => {
    const dir = mapFolder({ rows: ROOMS, npcs: { wolf: { ...WOLF, at: [2, 1] } } });
    const [shut, open] = [onMap(dir), onMap(dir)];
    assert.equal(shut.zone.space.map, open.zone.space.map);
    shut.setBlocked({ x: 6, y: 0, height: 7 }, true);
    for (const npcs of [shut, open]) {
      npcs.setPlayer("ann", { x: 10, y: 1 });
      npcs.pass(3);
    }
    assert.deepEqual([shut.tileOf("wolf#1"), open.tileOf("wolf#1"), open.isOpen(NORTH_GAP)], [[2, 1], [9, 1], true]);
  });

  it("sends a chaser round at once", () => {
    const npcs = watched({ npcs: { wolf: { ...WOLF, at: [0, 1] } } }, { x: 10, y: 1 });
    npcs.pass(0.5);
    npcs.setBlocked(NORTH_GAP, true);
    assert.ok(npcs.body("wolf#1").walk.path.includes(5 * 13 + 6));
    const blows = npcs.heard("attack");
    npcs.pass(8);
    assert.ok(blows.length > 0);
  });

  it("has a chaser that is cut off wait, go on if the way opens, and give up if it does not", () => {
    const npcs = watched({ npcs: { wolf: { ...WOLF, patience: 6, at: [0, 1] } } }, { x: 10, y: 1 });
    const retreats = npcs.heard("retreated");
    npcs.pass(0.5);
    npcs.setBlocked({ x: 6, y: 0, height: 7 }, true);
    npcs.pass(2);
    npcs.setBlocked(NORTH_GAP, false);
    npcs.pass(3);
    assert.deepEqual([npcs.tileOf("wolf#1"), retreats.length], [[9, 1], 0]);

    // Its way home is shut too, so it is whole again where it stands, and goes home when it can.
    npcs.setBlocked({ x: 6, y: 0, height: 7 }, true);
    npcs.setPlayer("ann", { x: 2, y: 5 });
    npcs.pass(10);
    assert.deepEqual([npcs.tileOf("wolf#1"), retreats.length, npcs.body("wolf#1").retreating], [[9, 1], 1, false]);
    npcs.setPlayer("ann", { x: 5, y: 6 });
    npcs.act(() => npcs.zone.population.alter(npcs.body("wolf#1"), { aggroRange: 0 }));
    npcs.setBlocked(NORTH_GAP, false);
    npcs.pass(5);
    assert.deepEqual(npcs.tileOf("wolf#1"), [0, 1]);
  });

  it("lets a hunter see a player who stands still, through a wall that opens or turns to bars", () => {
    const npcs = watched({ npcs: { wolf: { ...WOLF, at: [4, 3] } } }, { x: 8, y: 3 });
    npcs.pass(1);
    assert.equal(npcs.get("wolf#1").target, undefined);
    npcs.setBlocked({ x: 6, y: 3 }, true, { seeThrough: true });
    assert.deepEqual([npcs.get("wolf#1").target, npcs.isOpen({ x: 6, y: 3 })], ["ann", false]);
  });

  it("hides a player behind a new wall, and turns a bridge back into water", () => {
    const npcs = onMap({ rows: ["..~..", "....."], npcs: { wolf: { ...WOLF, at: [0, 0] } } });
    npcs.setBlocked({ x: 2, y: 0 }, false);
    npcs.setBlocked({ x: 2, y: 0 }, true);
    npcs.setBlocked({ x: 3, y: 0 }, true);
    npcs.setPlayer("ann", { x: 4, y: 0 });
    assert.equal(npcs.get("wolf#1").target, undefined);
    npcs.setBlocked({ x: 3, y: 0 }, false);
    assert.equal(npcs.get("wolf#1").target, "ann");
  });

  it("takes back a wander that was announced and has not begun", () => {
    const npcs = watched({ npcs: { deer: { at: [2, 3], randomMovement: { maxTiles: 2 } } } });
    const deer = npcs.body("deer#1");
    while (!deer.walk) npcs.update(100);
    const told = [];
    npcs.zone.walks.changed.on(({ id }) => told.push(id));
    assert.deepEqual([deer.walk.claims, deer.walk.taken], [true, 0]);
    npcs.setBlocked(npcs.zone.space.terrain.spot(deer.walk.path.at(-1)), true);
    assert.deepEqual([deer.walk, told], [undefined, ["deer#1"]]);
    const walks = npcs.heard("walked");
    npcs.pass(20);
    assert.ok(walks.length > 0);
  });

  it("moves an NPC off a new wall, not through an old one, and asks the game to move its player", () => {
    const npcs = watched({ npcs: { guard: { at: [5, 3] } } }, { x: 11, y: 3 });
    const moves = npcs.heard("move");
    npcs.setBlocked({ x: 4, y: 0, width: 2, height: 7 }, true);
    assert.deepEqual(npcs.tileOf("guard#1"), [3, 3]);
    npcs.setBlocked({ x: 11, y: 3 }, true);
    assert.deepEqual(moves.map(where), [[11, 2]]);
    npcs.setPlayer("ann", moves[0]);
    npcs.setBlocked({ x: 4, y: 0, width: 2, height: 7 }, false);
    npcs.pass(3);
    assert.deepEqual(npcs.tileOf("guard#1"), [5, 3]);
  });

  it("puts someone who is in a closing gap on the side of their home", () => {
    const npcs = watched({
      npcs: {
        guard: GUARD,
      },
    });
    npcs.setBlocked(SOUTH_GAP, true);
    while (npcs.tileOf("guard#1")[0] !== 6) npcs.update(50);
    npcs.setBlocked(NORTH_GAP, true);
    assert.deepEqual(npcs.tileOf("guard#1"), [5, 1]);
    npcs.pass(10);
    npcs.setBlocked(SOUTH_GAP, false);
    let furthest = 0;
    npcs.pass(15, () => (furthest = Math.max(furthest, npcs.tileOf("guard#1")[0])));
    assert.equal(furthest, 10);
  });

  it("keeps loot and respawns out of a new wall", () => {
    const npcs = watched({
      items: { tail: {} },
      npcs: { rat: { inventory: ["tail"] } },
      spawns: [{ npc: "rat", at: [10, 3], respawn: 2 }],
    });
    npcs.act(() => npcs.zone.damage.slay(npcs.body("ann"), npcs.body("rat#1")));
    npcs.setBlocked({ x: 9, y: 2, width: 3, height: 3 }, true);
    npcs.pass(3);
    const [body] = npcs.zone.bodies.byId.values();
    assert.ok(npcs.isOpen(body) && npcs.isOpen(npcs.get("rat#2")));
  });
});

describe("a changed map", () => {
  const PLAN = {
    rows: ROOMS,
    start: [[12, 3]],
    npcs: {
      guard: { ...GUARD, patrolPause: 0.2 },
      deer: { at: [3, 4], randomMovement: RESTLESS },
      wolf: { ...WOLF, at: [0, 3] },
    },
  };
  const block = (world, box, isBlocked) => {
    const zone = world.zone("here");
    zone.walls.set(box, isBlocked);
    zone.settle();
  };

  it("carries on from a snapshot as if it had never stopped", () => {
    const twins = twinWorlds(loadContent(mapFolder(PLAN)));
    twins.both((world) => world.join("ann"));
    for (const [box, isBlocked] of [
      [boxOf(6, 1), true],
      [boxOf(6, 3), false],
      [boxOf(3, 2, 4, 4), true],
      [boxOf(6, 0, 6, 6), true],
      [boxOf(6, 2, 6, 4), false],
    ]) {
      twins.both((world) => block(world, box, isBlocked));
      for (let step = 0; step < 6; step++) {
        twins.restart({ readsFolder: false });
        twins.both((world) => world.advance(0.3));
      }
    }
    assert.equal(twins.restarted.zone("here").space.terrain.isOpen(3, 3), false);
  });

  it("outlasts a crash", () => {
    const host = new CrashingZone(mapFolder(PLAN));
    host.zone.walls.set(boxOf(6, 1), true);
    host.zone.walls.set(boxOf(6, 2, 6, 3), false);
    host.zone.walls.set(boxOf(6, 3), true);
    host.advance(1);
    host.crash();
    const { terrain } = host.zone.space;
    assert.deepEqual(
      [1, 2, 3].map((y) => terrain.isOpen(6, y)),
      [false, true, false],
    );
  });

  it("keeps its changes when the map is edited, as far as they are on the new one", () => {
    const dir = mapFolder({ rows: ROOMS, npcs: { guard: { at: [2, 2] } } });
    const npcs = onMap(dir);
    npcs.setPlayer("ann", { x: 0, y: 0 });
    npcs.setBlocked({ x: 2, y: 2, width: 11 }, true);
    npcs.setBlocked({ x: 0, y: 6 }, true);
    save(dir, { "zones/here/map.tmj": tiledMap(field(5)) });
    assert.ok(npcs.reload());
    npcs.pass(2);
    assert.deepEqual(
      [1, 2, 4].map((x) => npcs.isOpen({ x, y: 2 })),
      [true, false, false],
    );
  });

  it("keeps its changes in a snapshot that is opened on an edited map", () => {
    const dir = mapFolder({ rows: ROOMS, start: [[0, 0]], npcs: { guard: { at: [2, 2] } } });
    const world = testWorld(dir);
    world.join("ann");
    block(world, boxOf(1, 1, 3, 3), true);
    block(world, boxOf(6, 3), false);
    save(dir, { "zones/here/map.tmj": tiledMap([...ROOMS, ROOMS[0]]) });
    world.restart();
    world.advance(3);
    const zone = world.zone("here");
    assertBodiesFit(zone);
    const { terrain } = zone.space;
    assert.deepEqual([terrain.height, terrain.isOpen(2, 2), terrain.isOpen(6, 3)], [8, false, true]);
  });

  /** Ann is searching for her way down a zigzag. */
  function searching() {
    const [posts, wall] = [".#".repeat(100), "#".repeat(199)];
    const rows = field(200, 360).map((row, y) => [posts, row, y % 8 === 2 ? `${wall}.` : `.${wall}`, row][y % 4]);
    const world = testWorld(mapFolder({ rows: [...rows, "#".repeat(200), "#".repeat(200)], start: [[0, 0]] }));
    world.join("ann").command("goto 199 359");
    const ann = world.zone("here").population.get("ann");
    assert.equal(ann.walk, undefined, "the search takes several ticks");
    return { world, ann };
  }

  it("has a search give up on a goal that is cut off meanwhile", () => {
    const { world, ann } = searching();
    block(world, boxOf(0, 357, 199, 357), true);
    world.advance(5);
    assert.deepEqual([where(ann), ann.walk], [[0, 0], undefined]);
  });

  it("has a search begin again if a wall is put on what it has found", () => {
    const { world, ann } = searching();
    block(world, boxOf(0, 1), true);
    world.advance(5);
    assert.deepEqual([where(ann), ann.walk], [[0, 0], undefined]);
  });

  it("lets a long search finish though it changes at every tick", () => {
    const { world, ann } = searching();
    for (let tick = 0; tick < 30; tick++) {
      block(world, boxOf(5, 361), tick % 2 === 1);
      world.advance(0.01);
    }
    assert.ok(ann.x > 0);
  });

  it("stops a player whose goal is cut off", () => {
    const world = testWorld(mapFolder({ rows: ROOMS, start: [[0, 1]] }));
    world.join("ann").command("goto 12 1");
    world.advance(0.5);
    block(world, boxOf(6, 0, 6, 6), true);
    world.advance(5);
    assert.deepEqual(where(world.zone("here").population.get("ann")), [3, 1]);
  });

  describe("and a person's timetable", () => {
    function onTheRoad(wall) {
      const scene = village();
      scene.watchAll();
      while (scene.place()?.[0] !== "road") scene.world.advance(0.5);
      const road = scene.world.zone("road");
      road.walls.set(wall, true);
      return { ...scene, road };
    }

    it("has them go round a new wall, and no faster than they can hurry", () => {
      const { world, place, road } = onTheRoad(boxOf(10, 1, 10, 10));
      const seen = [];
      while (place()?.[0] === "road") {
        const hob = road.population.get("hob#1");
        assert.ok(hob.speed <= 6 && road.space.terrain.isOpen(hob.x, hob.y));
        seen.push(`${where(hob)}`);
        world.advance(0.1);
      }
      assert.ok(seen.includes("10,0"));
      world.advance(0.1);
      assert.equal(place()[0], "farm");
    });

    it("has them wait beside a post that is walled up, and take it when it is open", () => {
      const { world, until, place, watchAll } = village();
      watchAll();
      world.zone("farm").walls.set(boxOf(7, 4, 9, 6), true);
      until("3:00");
      assert.deepEqual(place(), ["farm", 6, 5]);
      world.zone("farm").walls.set(boxOf(7, 4, 9, 6), false);
      until("3:20");
      assert.deepEqual([place(), world.npc("hob#1", "farm").activity], [["farm", 8, 5], "milk cows"]);
    });

    it("has them wait where there is no way, and go on when there is", () => {
      const { until, place, road } = onTheRoad(boxOf(10, 0, 10, 10));
      until("3:00");
      assert.ok(place()[0] === "road" && place()[1] < 10, `${place()}`);
      road.walls.set(boxOf(10, 5), false);
      until("3:40");
      assert.deepEqual(place(), ["farm", 8, 5]);
    });
  });
});
