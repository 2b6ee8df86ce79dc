// The core beside grid-engine's headless mode, on the same maps and work. Each side reads every position at each update.
import { createRequire } from "node:module";
import { createNpcs } from "../dist/server/core/index.js";
import { cpuMs, makeWorld, median, readFile, report } from "./harness.mjs";
import { seeded } from "./world.mjs";

const SIZE = 128;
const UPDATE_MS = 50;
const SPEED = 4;
const UPDATES_PER_TILE = 1000 / SPEED / UPDATE_MS;
const PAUSE_MS = 1000;
const ROUNDS = 9;
const ROUND_SECONDS = 3;
const WAYS = Object.entries({ up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] });

/** It loads Phaser even when headless, and Phaser needs a browser. */
function loadGridEngine() {
  const require = createRequire(import.meta.url);
  require.cache[require.resolve("phaser")] = { loaded: true, exports: {} };
  return require("grid-engine");
}

function makeField(npcs, players) {
  const dir = makeWorld({ size: SIZE, npcs, players });
  const { spawns, start } = readFile(dir, "zones/field/zone.lpml");
  const trees = readFile(dir, "zones/field/map.tmj").layers[1].data;
  const rows = Array.from({ length: SIZE }, (_, y) =>
    trees
      .slice(y * SIZE, (y + 1) * SIZE)
      .map(Boolean)
      .map(Number),
  );
  return { rows, homes: spawns.map(({ at }) => at), starts: start };
}

/** Players who keep their heading for a while. Each call gives everyone's next tile, and the way to it. */
function walkers({ rows, starts }) {
  const below = seeded(2);
  const all = starts.map(([x, y], index) => ({ id: `p${index}`, x, y, way: WAYS[0] }));
  const isOpen = ({ x, y }, [, [dx, dy]]) => rows[y + dy]?.[x + dx] === 0;
  const step = (walker) => {
    const open = WAYS.filter((way) => isOpen(walker, way));
    if (!open.includes(walker.way) || below(6) === 0) walker.way = open[below(open.length)];
    const [dx, dy] = walker.way?.[1] ?? [0, 0];
    return Object.assign(walker, { x: walker.x + dx, y: walker.y + dy });
  };
  return { all, step: () => all.map(step) };
}

/** Four chasers start near each walker. */
function aroundWalkers({ rows, starts }) {
  const [below, taken] = [seeded(3), new Set(starts.map(String))];
  return starts.flatMap(([x, y]) =>
    Array.from({ length: 4 }, () => {
      for (;;) {
        const at = [x - 5 + below(11), y - 5 + below(11)];
        if (rows[at[1]]?.[at[0]] === 0 && !taken.has(`${at}`) && taken.add(`${at}`)) return at;
      }
    }),
  );
}

function populace(field, isChase) {
  const wanders = { randomMovement: { maxTiles: 1, minDelay: PAUSE_MS, maxDelay: PAUSE_MS } };
  const npcs = createNpcs({
    seed: 1,
    health: () => 100,
    content: {
      grid: field.rows.map((row) => row.map((isTree) => (isTree ? "#" : ".")).join("")),
      npcs: { npc: { name: "npc", speed: SPEED, ...(isChase ? { leash: 1000, patience: 1000 } : wanders) } },
      spawns: field.homes.map((at) => ({ npc: "npc", at })),
    },
  });
  const players = walkers(field);
  npcs.setSpectator("camera", { x: 0, y: 0 });
  for (const player of players.all) npcs.setPlayer(player.id, player);
  if (isChase) for (const [index, { id }] of npcs.all().entries()) npcs.hurt(id, 1, { by: `p${index >> 2}` });
  return (update, read) => {
    if (update % UPDATES_PER_TILE === 0) for (const player of players.step()) npcs.setPlayer(player.id, player);
    npcs.update(UPDATE_MS);
    const all = npcs.all();
    for (let index = 0; index < all.length; index++) read(index, all[index]);
  };
}

function gridEngine(field, isChase) {
  const { GridEngineHeadless, ArrayTilemap } = loadGridEngine();
  const engine = new GridEngineHeadless(false);
  const players = walkers(field);
  const ids = field.homes.map((_, index) => `npc${index}`);
  engine.create(new ArrayTilemap({ trees: { data: field.rows } }), {
    cacheTileCollisions: true,
    characters: [
      ...field.homes.map(([x, y], index) => ({ id: ids[index], startPosition: { x, y }, speed: SPEED })),
      ...players.all.map(({ id, x, y }) => ({ id, startPosition: { x, y }, speed: SPEED, collides: false })),
    ],
  });
  for (const [index, id] of ids.entries()) {
    if (isChase) engine.follow(id, `p${index >> 2}`, { distance: 0, closestPointIfBlocked: true, maxPathLength: 20 });
    else engine.moveRandomly(id, PAUSE_MS);
  }
  return (update, read) => {
    if (update % UPDATES_PER_TILE === 0) for (const { id, x, y } of players.step()) engine.setPosition(id, { x, y });
    engine.update(update * UPDATE_MS, UPDATE_MS);
    for (let index = 0; index < ids.length; index++) read(index, engine.getPosition(ids[index]));
  };
}

/** Gives a function that runs one round, and says what a second of it cost and how far NPCs went in that. */
function rounds(step, { homes }) {
  const last = Float64Array.from(homes.flat());
  let [update, tiles] = [0, 0];
  const read = (index, { x, y }) => {
    tiles += Math.abs(x - last[2 * index]) + Math.abs(y - last[2 * index + 1]);
    last[2 * index] = x;
    last[2 * index + 1] = y;
  };
  return () => {
    const before = cpuMs();
    tiles = 0;
    for (let count = 0; count < (ROUND_SECONDS * 1000) / UPDATE_MS; count++) step(update++, read);
    return { ms: (cpuMs() - before) / ROUND_SECONDS, tiles: tiles / ROUND_SECONDS };
  };
}

function compare(title, field, isChase, atLeast) {
  const sides = [gridEngine, populace].map((side) => rounds(side(field, isChase), field));
  // In turns, so that both meet the same load on the machine. The first round warms up.
  const results = Array.from({ length: ROUNDS + 1 }, () => sides.map((round) => round())).slice(1);
  const both = (key) => [0, 1].map((side) => median(results.map((round) => round[side][key])));
  console.log(`${title}, on ${SIZE} x ${SIZE} tiles at ${1000 / UPDATE_MS} updates a second`);
  report("grid-engine / Populace: CPU ms a second", ...both("ms"), { atLeast });
  report("grid-engine / Populace: tiles walked a second", ...both("tiles"), { atMost: 1.25 });
}

export default function core() {
  compare("1,000 wanderers", makeField(1000, 0), false, 5);
  const field = makeField(0, 50);
  compare("200 chasers of 50 walkers", { ...field, homes: aroundWalkers(field) }, true, 10);
}
