// What `setBlocked` costs on a map of 512 by 512, with the first question about regions after it.
import { createNpcs } from "../dist/server/core/index.js";
import { Random } from "../dist/server/sim/core/random.js";
import { fixedRoute } from "../dist/server/sim/core/space/routes.js";
import { complete } from "../dist/server/sim/core/steps.js";
import { cpuMs, median, report } from "./harness.mjs";

const SIDE = 512;
const GATE = { x: 255, y: 255 };
const CHANGES = 400;

/** Each has a wall down the middle, whose one gap is the gate. */
const MAPS = {
  "open halves": () => false,
  "rooms of 16": (x, y) => (x % 16 === 8 || y % 16 === 8) && x % 16 !== 0 && y % 16 !== 0,
  "one winding corridor": (x, y) => y % 2 === 0 && x !== (y % 4 === 0 ? 0 : 254) && x !== (y % 4 === 0 ? 256 : 511),
  "30% scattered walls": (x, y, random) => random.below(100) < 30 && Math.hypot(x - GATE.x, y - GATE.y) > 8,
};

function open(isWall, count, size = 1) {
  const random = new Random("walls");
  const rowOf = (y) => Array.from({ length: SIDE }, (_, x) => +(x === GATE.x ? y !== GATE.y : isWall(x, y, random)));
  const npcs = createNpcs({
    content: {
      grid: Array.from({ length: SIDE }, (_, y) => rowOf(y)),
      npcs: { deer: { name: "deer", size, randomMovement: {} } },
      spawns: [{ npc: "deer", area: [0, 0, SIDE, SIDE], count }],
    },
    seed: 1,
  });
  npcs.setPlayer("ann", { x: GATE.x + 1, y: GATE.y });
  npcs.update(5000);
  return npcs;
}

function timeOf(work) {
  const start = cpuMs();
  work();
  return cpuMs() - start;
}

function measure(name, npcs, tiles = GATE) {
  const { space } = npcs.zone;
  const [west, east] = [-1, 1].map((dx) => space.terrain.spotAt(GATE.x + dx, GATE.y));
  const change = (isBlocked) => {
    npcs.setBlocked(tiles, isBlocked);
    if (space.terrain.areJoined(west.tile, east.tile) === isBlocked) throw new Error(`${name}: the gate did nothing`);
  };
  space.terrain.areJoined(west.tile, east.tile);
  const first = timeOf(() => change(true));
  const all = timeOf(() => {
    for (let count = 0; count < CHANGES; count++) change(count % 2 === 1);
  });
  report(`${name}: ms to split or join / 1`, all / CHANGES, 1, { atMost: 1 });
  report(`${name}: ms for the zone's first change / 1`, first, 1);
  npcs.close();
}

/** A route across the map after a change, against one with nothing kept. */
function measureRoute() {
  const npcs = open(MAPS["rooms of 16"], 1);
  npcs.setBlocked({ x: 100, y: 100 }, true);
  const route = (terrain) =>
    timeOf(() => complete(fixedRoute(terrain, terrain.spotAt(1, 1), terrain.spotAt(500, 500))));
  const { terrain } = npcs.zone.space;
  const times = Array.from({ length: 21 }, (_, count) => {
    npcs.setBlocked({ x: 100, y: 100 }, count % 2 === 1);
    return [route(terrain), route(terrain.copy())];
  });
  report("ms for a long route after a change / afresh", ...[0, 1].map((at) => median(times.map((pair) => pair[at]))));
  npcs.close();
}

export default function walls() {
  console.log("Changing the map: CPU time");
  for (const [name, isWall] of Object.entries(MAPS)) measure(name, open(isWall, 1));
  measure("10,000 wanderers", open(MAPS["open halves"], 10_000));
  measure("1,000 of size 3", open(MAPS["open halves"], 1000, 3));
  measure("a wall of 512 tiles", open(MAPS["open halves"], 1), { x: GATE.x, y: 0, height: SIDE });
  measureRoute();
}
