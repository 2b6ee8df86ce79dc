import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { edit } from "../support/editing.js";
import { field, problemsOf, RESTLESS, where } from "../support/worlds.js";
import { assertBodiesFit, mapFolder, onMap } from "./maps.js";

const HUNTER = { isAggressive: true, aggroRange: 14, damage: 0.1, leash: 40 };
const OGRE = { ...HUNTER, size: 2 };
/** A gap of one tile at (7, 1), and one of two at (7, 6). */
const GAPS = [
  ".......#......",
  "..............",
  ".......#......",
  ".......#......",
  ".......#......",
  ".......#......",
  "..............",
  "..............",
];
const NARROW = GAPS.slice(0, 6);
const RIVER = Array(5).fill("....~~~~~....");

function fight(plan, at, seconds = 10) {
  const npcs = onMap(plan);
  const [blows, retreats] = [npcs.heard("attack"), npcs.heard("retreated")];
  const trail = new Set();
  npcs.setPlayer("ann", at);
  npcs.pass(seconds, () => trail.add(`${npcs.tileOf("foe#1")}`));
  return { npcs, blows, retreats, trail };
}

describe("a big body", () => {
  it("goes round by the gap that it fits, to a player in a corner", () => {
    const { blows, trail } = fight({ rows: GAPS, npcs: { foe: { ...OGRE, at: [1, 0] } } }, { x: 13, y: 1 });
    assert.ok(trail.has("7,6") && blows.length > 0);
  });

  it("gives up on someone who has gone through a narrow gap", () => {
    const { npcs, blows, retreats } = fight(
      { rows: NARROW, npcs: { foe: { ...OGRE, patience: 5, at: [1, 0] } } },
      { x: 7, y: 1 },
      4,
    );
    assert.ok(blows.length > 0, "it reaches into the gap");
    npcs.setPlayer("ann", { x: 9, y: 1 });
    npcs.pass(10);
    assert.deepEqual([retreats.length, npcs.tileOf("foe#1")], [1, [1, 0]]);
  });

  it("is near, and fights, at any of its tiles", () => {
    const world = testWorld(
      mapFolder({
        rows: field(12),
        start: [[7, 6]],
        npcs: {
          giant: { size: 3, at: [4, 4], toughness: 100, greeting: "Hm." },
          mage: { at: [8, 4] },
        },
      }),
    );
    const ann = world.join("ann");
    const zone = world.zone("here");
    const [giant, mage] = [world.npc("giant#1"), world.npc("mage#1")];
    assert.ok(zone.space.near(mage, 2).includes(giant));
    assert.ok(!zone.space.near(mage, 1.9).includes(giant));
    assert.ok(ann.command("murder giant").ok);
    world.advance(4);
    assert.deepEqual(
      [where(zone.population.get("ann")), where(giant)],
      [
        [7, 6],
        [4, 4],
      ],
    );
    assert.ok(giant.health.at(zone.kernel.now) < 100);
    assert.ok(zone.population.get("ann").health.at(zone.kernel.now) < 100);
  });

  it("is pushed from its middle, and only where all of it fits", () => {
    const world = testWorld(
      mapFolder({
        rows: ["........", "........", "......#.", "........"],
        start: [[2, 2]],
        npcs: { ogre: { size: 2, at: [3, 1], toughness: 100, speed: 0.1 } },
        abilities: { shove: { target: "enemy", range: 5, cooldown: 0, effects: [{ push: true }] } },
      }),
    );
    world.join("ann");
    const zone = world.zone("here");
    const [ann, ogre, shove] = [zone.population.get("ann"), world.npc("ogre#1"), zone.content.abilities.get("shove")];
    const [{ effect, args }] = shove.effects;
    for (let times = 0; times < 2; times++) {
      effect.apply(args, { zone, user: ann, target: ogre, ability: shove });
      assert.deepEqual(where(ogre), [4, 1]);
      ogre.readyAt = zone.kernel.now;
    }
  });

  it("is caught by an area that touches any of its tiles", () => {
    const world = testWorld(
      mapFolder({
        rows: field(14),
        start: [[12, 6]],
        npcs: { giant: { ...OGRE, size: 3, at: [4, 4] }, far: { ...OGRE, at: [4, 8] }, rat: { at: [8, 6] } },
        abilities: { blast: { target: "enemy", range: 6, area: 2, effects: [{ damage: 5 }] } },
      }),
    );
    world.join("ann");
    const { abilities, population, content, kernel } = world.zone("here");
    assert.ok(abilities.use(population.get("ann"), content.abilities.get("blast"), world.npc("rat#1")).ok);
    const hurt = [...population.npcs.values()].filter(({ health }) => health.at(kernel.now) < 100);
    assert.deepEqual(
      hurt.map(({ id }) => id),
      ["giant#1", "rat#1"],
    );
  });

  it("steps aside for a player whose way it fills", () => {
    const rows = ["###..###", "........", "###..###", "###..###"];
    const world = testWorld(mapFolder({ rows, start: [[0, 1]], npcs: { ox: { size: 2, at: [3, 1] } } }));
    world.join("ann").command("goto 7 1");
    world.advance(10);
    assert.deepEqual(where(world.zone("here").population.get("ann")), [7, 1]);
  });

  it("patrols to stops beside walls, on a long route", () => {
    const rows = field(70, 40).map((row, y) => (y === 20 ? `.${"#".repeat(66)}...` : row));
    const npcs = onMap({
      rows,
      npcs: {
        giant: {
          size: 3,
          speed: 20,
          at: [0, 0],
          patrol: [
            [0, 39],
            [0, 0],
          ],
        },
      },
    });
    npcs.setPlayer("ann", { x: 35, y: 0 });
    const trail = new Set();
    npcs.pass(14, () => trail.add(`${npcs.tileOf("giant#1")}`));
    assert.ok(trail.has("0,37"));
  });

  it("grows where there is room when its file is edited", () => {
    const dir = mapFolder({ rows: GAPS, npcs: { ox: { at: [2, 2] } } });
    const npcs = onMap(dir);
    npcs.setPlayer("ann", { x: 13, y: 7 });
    npcs.act(() => npcs.zone.population.teleport(npcs.body("ox#1"), 14 + 7));
    edit(dir, { "npcs/ox.lpml": { size: 3 } });
    assert.ok(npcs.reload());
    assert.equal(npcs.body("ox#1").size, 3);
    npcs.pass(5);
  });

  it("is named by check where it does not fit", () => {
    const problems = (ogre, spawns) =>
      problemsOf(mapFolder({ rows: NARROW, npcs: { ogre: { size: 2, ...ogre } }, spawns }));
    assert.match(problems({ at: [6, 2] })[0], /npcs\/ogre.lpml.*2 by 2 tiles.*"here".*not fit.*\[6, 2\]/);
    assert.match(problems({}, [{ npc: "ogre", area: [6, 0, 1, 5] }])[0], /fits nowhere in its area at \[6, 0\]/);
    assert.match(
      problems({
        at: [1, 1],
        patrol: [
          [10, 1],
          [1, 1],
        ],
      })[0],
      /no way from \[1, 1\] to its stop at \[10, 1\]/,
    );
    assert.match(problems({ at: [1, 1], unique: true })[0], /a person's day is planned for a body of one tile/);
    loadContent(mapFolder({ rows: NARROW, npcs: { ogre: { size: 2, moves: "phase", at: [6, 2] } } }));
  });
});

describe("a way of moving", () => {
  const LAKE = ["..~~~~~#..", "..~~~~~#..", "..~~~~~#.."];

  it("lets a spawn and its stops be where only that NPC can go, through a snapshot and a respawn", () => {
    const content = mapFolder({
      rows: LAKE,
      npcs: { bat: { moves: "fly" }, gull: { moves: "fly" }, ghost: { moves: "phase" } },
      spawns: [
        { npc: "bat", at: [4, 0], respawn: 1 },
        { npc: "gull", area: [3, 2, 3, 1], count: 3 },
        {
          npc: "ghost",
          at: [7, 1],
          patrol: [
            [9, 1],
            [7, 0],
          ],
        },
      ],
    });
    const first = onMap(content);
    assert.deepEqual(
      first
        .all()
        .map(({ x, y }) => `${x},${y}`)
        .sort(),
      ["3,2", "4,0", "4,2", "5,2", "7,1"],
    );
    first.kill("bat#1");
    const npcs = onMap(content, { snapshot: first.snapshot() });
    npcs.setPlayer("ann", { x: 0, y: 0 });
    npcs.pass(3);
    assert.deepEqual(
      [npcs.tileOf("bat#2"), npcs.tileOf("ghost#1")],
      [
        [4, 0],
        [9, 1],
      ],
    );
  });

  it("does not let a flier spawn in a wall, nor a walker or a person on water", () => {
    for (const bat of [{ moves: "fly", at: [7, 1] }, { at: [4, 1] }, { moves: "fly", unique: true, at: [4, 1] }])
      assert.match(problemsOf(mapFolder({ rows: LAKE, npcs: { bat } }))[0], /this spawn is on a blocked tile/);
  });

  it("takes a flier over water, and not through a wall", () => {
    const bat = { foe: { ...HUNTER, moves: "fly", at: [0, 2] } };
    assert.ok(fight({ rows: RIVER, npcs: bat }, { x: 12, y: 2 }).blows.length > 0);
    const { trail, blows } = fight({ rows: ["....#....", "....~....", "....#...."], npcs: bat }, { x: 8, y: 0 });
    assert.ok(trail.has("4,1") && blows.length > 0);
  });

  it("takes a ghost straight through a wall", () => {
    const { npcs, blows } = fight(
      { rows: GAPS, npcs: { foe: { ...HUNTER, moves: "phase", at: [4, 4] } } },
      { x: 5, y: 4 },
      1,
    );
    npcs.setPlayer("ann", { x: 10, y: 4 });
    const before = blows.length;
    npcs.pass(1.5);
    assert.deepEqual(npcs.tileOf("foe#1"), [9, 4]);
    npcs.pass(3);
    assert.ok(blows.length > before);
  });

  it("does not let a flier with a long reach hang over water where nobody can get at it", () => {
    const { npcs, blows } = fight(
      { rows: RIVER, npcs: { foe: { ...HUNTER, moves: "fly", range: 4, at: [0, 2] } } },
      { x: 9, y: 2 },
    );
    assert.deepEqual(npcs.tileOf("foe#1"), [8, 2]);
    assert.ok(blows.length > 0);
  });

  for (const [moves, rows] of [
    ["fly", RIVER],
    ["phase", RIVER.map((row) => row.replaceAll("~", "#"))],
  ]) {
    it(`lets a player walk up to one that can ${moves}, kill it over a wall, and take its loot`, () => {
      const npcs = { foe: { moves, at: [0, 2], toughness: 0.01, inventory: ["gem"] } };
      const world = testWorld(mapFolder({ rows, start: [[12, 0]], items: { gem: {} }, npcs }));
      const ann = world.join("ann");
      const zone = world.zone("here");
      const foe = world.npc("foe#1");
      foe.home = zone.space.terrain.spotAt(8, 3);
      zone.population.teleport(foe, foe.home.tile);
      assert.ok(ann.command("attack foe").ok);
      world.advance(5);
      assertBodiesFit(zone);
      assert.ok(foe.dead);
      assert.deepEqual([...zone.bodies.byId.values()].map(where), [[9, 3]]);
      assert.ok(ann.command("take").ok);
    });
  }

  it("does not let a ghost that is deep in a wall use an ability that needs no sight", () => {
    const npcs = onMap({
      rows: [".###."],
      npcs: { foe: { moves: "phase", at: [0, 0] } },
      abilities: { curse: { target: "enemy", range: 6, sight: false, effects: [{ damage: 5 }] } },
    });
    npcs.setPlayer("ann", { x: 4, y: 0 });
    const { abilities, population, content } = npcs.zone;
    const refusalAt = (tile) =>
      npcs.act(() => {
        population.teleport(npcs.body("foe#1"), tile);
        return abilities.obstacle(npcs.body("foe#1"), content.abilities.get("curse"), npcs.body("ann"))?.reason;
      });
    assert.deepEqual([0, 2, 3].map(refusalAt), [undefined, "no-sight", undefined]);
  });

  it("costs a world without it no terrain", () => {
    const npcs = onMap({ rows: GAPS, npcs: { deer: { at: [2, 2], randomMovement: RESTLESS } } });
    npcs.setPlayer("ann", { x: 13, y: 7 });
    npcs.pass(5);
    const { space, definition } = npcs.zone;
    assert.equal(space.of(npcs.body("deer#1")), space);
    assert.equal(space.terrain, definition.terrain);
  });
});
