import assert from "node:assert/strict";
import { createNpcs } from "../../server/core/index.js";
import { Random } from "../../server/sim/core/random.js";
import { plan } from "../attach/support.js";
import { afterTest } from "../support/cleanup.js";
import { field, RESTLESS } from "../support/worlds.js";

function open(kinds, rest = {}, options = {}) {
  const npcs = createNpcs({ content: plan(kinds, rest), seed: 1, tileSize: 10, ...options });
  afterTest(() => npcs.close());
  return npcs;
}

const ids = ({ npcs }) => npcs.map(({ id }) => id);
const hitsOf = ({ hits }) => hits.map(({ npc, x, y, distance }) => [npc.id, ...[x, y, distance].map(Math.round)]);

describe("which NPCs a point or a segment touches", () => {
  const kinds = { rat: { at: [5, 5] }, ogre: { at: [10, 4], size: 2 } };

  it("goes by each body's edge, nearest first, from the game's origin", () => {
    const npcs = open(kinds, {}, { origin: { x: -1000, y: 0 } });
    const touched = (x, y, radius) => ids(npcs.overlap({ x: x - 1000, y }, radius));
    assert.deepEqual([touched(59, 59), touched(61, 59), touched(119, 59)], [["rat#1"], [], ["ogre#1"]]);
    assert.deepEqual([touched(63, 64, 5.1), touched(63, 64, 4.9)], [["rat#1"], []]);
    assert.deepEqual(touched(85, 55, 30), ["ogre#1", "rat#1"]);
    assert.deepEqual(touched(-1e6, 55, 1e6 + 60), ["rat#1"]);
  });

  it("orders hits along a segment, however far off the map it begins", () => {
    const npcs = open(kinds);
    const [west, east] = [
      { x: 0, y: 55 },
      { x: 1e9, y: 55 },
    ];
    assert.deepEqual(hitsOf(npcs.raycast(west, east)).flat(), ["rat#1", 50, 55, 50, "ogre#1", 100, 55, 100]);
    assert.deepEqual(hitsOf(npcs.raycast(east, west))[0], ["ogre#1", 120, 55, 1e9 - 120]);
    assert.deepEqual(hitsOf(npcs.raycast({ x: 0, y: 63 }, { x: 80, y: 63 }, { radius: 5 })), [["rat#1", 46, 63, 46]]);
    assert.deepEqual(hitsOf(npcs.raycast({ x: 55, y: 55 }, { x: 55, y: 55 })), [["rat#1", 55, 55, 0]]);
  });

  it("stops at a wall if asked to", () => {
    const npcs = open(kinds, { grid: field(40, 20).with(5, `${".".repeat(8)}#${".".repeat(31)}`) });
    const shoot = (from, to, stopAtWalls) => {
      const shot = npcs.raycast({ x: from, y: 55 }, { x: to, y: 55 }, { stopAtWalls });
      return [shot.end.x, ...shot.hits.map(({ npc }) => npc.kind)];
    };
    assert.deepEqual(shoot(-50, 300, true), [80, "rat"]);
    assert.deepEqual(shoot(300, 0, true), [90, "ogre"]);
    assert.deepEqual(shoot(80, -20, true), [-20, "rat"]);
    assert.deepEqual(shoot(0, 300, false), [300, "rat", "ogre"]);
    npcs.setBlocked({ x: 85, y: 55 }, false);
    assert.deepEqual(shoot(0, 300, true), [300, "rat", "ogre"]);
  });

  it("refuses a moment from before the first question about the past, and what is malformed", () => {
    const npcs = open(kinds);
    const here = { x: 55, y: 55 };
    npcs.update(5000);
    assert.match(npcs.overlap(here, 0, { ago: 0.1 }).message, /Only the last 0 s.*ago: 0/);
    npcs.update(100);
    assert.deepEqual(ids(npcs.overlap(here, 0, { ago: 0.1 })), ["rat#1"]);
    for (const [outcome, message] of [
      [npcs.overlap(here, 0, { ago: 100 }), /seconds from 0 to 1/],
      [npcs.overlap(here, "1"), /radius/],
      [npcs.overlap(null), /position/],
      [npcs.overlap(here, 1, { radius: 1 }), /no option "radius"/],
      [npcs.raycast(here, { x: 1 }), /position/],
      [npcs.raycast(here, here, { stopAtWall: true }), /stopAtWalls/],
      [npcs.raycast(here, here, { stopAtWalls: "no" }), /true or false/],
    ])
      assert.match(outcome.message, message);
  });

  it("answers for a moment ago as it did then, whoever has since run, jumped or arrived", () => {
    const wanderer = (speed, size) => ({ speed, size, randomMovement: { ...RESTLESS, maxTiles: 20 } });
    const kinds = { slow: wanderer(2, 1), big: wanderer(7, 2), fast: wanderer(45, 1) };
    const spawns = Object.keys(kinds).map((npc) => ({ npc, area: [0, 0, 80, 80], count: 25 }));
    const npcs = open(kinds, { grid: field(80), spawns });
    const random = new Random("shots");
    const anywhere = () => ({ x: random.between(-50, 850), y: random.between(-50, 850) });
    const asked = [];
    let found = 0;
    npcs.setPlayer("ann", { x: 400, y: 400 });
    npcs.raycast(anywhere(), anywhere(), { ago: 0 });
    for (let step = 0; step < 200; step++) {
      npcs.update(50);
      const { id } = random.pick(npcs.all());
      if (step % 3 === 0) npcs.teleport(id, anywhere());
      if (step % 7 === 0) npcs.setSpeed(id, random.between(10, 200), 0.5);
      if (step % 4 === 1) npcs.push(id, { from: anywhere(), distance: 150 });
      if (step % 20 === 0) npcs.spawn("slow", { x: 300, y: 300 });
      const shot = [anywhere(), anywhere()];
      const radius = random.below(30);
      const hits = hitsOf(npcs.raycast(...shot, { radius })).sort();
      asked.push({ shot, radius, hits });
      found += hits.length;
      for (const steps of [1, 7, 20].filter((steps) => steps <= step)) {
        const { shot, radius, hits } = asked[step - steps];
        assert.deepEqual(hitsOf(npcs.raycast(...shot, { radius, ago: steps * 0.05 })).sort(), hits);
      }
    }
    assert.ok(found > 300);
  });

  it("finds those that a look at every NPC, at each point of the segment, would", () => {
    const spawns = [{ npc: "rat", area: [0, 0, 80, 80], count: 150 }];
    const npcs = open({ rat: { randomMovement: RESTLESS } }, { grid: field(80), spawns });
    const random = new Random("samples");
    npcs.setPlayer("ann", { x: 400, y: 400 });
    for (let shot = 0; shot < 30; shot++) {
      npcs.update(130);
      const [from, to] = [0, 1].map(() => ({ x: random.between(-100, 900), y: random.between(-100, 900) }));
      const radius = random.below(40);
      const { hits } = npcs.raycast(from, to, { radius });
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      for (const { id, x, y } of npcs.all()) {
        const outside = (axis, middle, along) =>
          Math.max(0, Math.abs(from[axis] + ((to[axis] - from[axis]) * along) / length - middle) - 5);
        const gapAt = (along) => Math.hypot(outside("x", x, along), outside("y", y, along));
        const hit = hits.find(({ npc }) => npc.id === id);
        if (hit) assert.ok(gapAt(hit.distance) <= radius + 1e-6);
        for (let along = 0; along < (hit?.distance ?? length); along += 2) assert.ok(gapAt(along) > radius - 1e-6);
      }
    }
  });
});
