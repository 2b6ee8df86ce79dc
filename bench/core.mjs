// The core beside grid-engine's headless mode, on the same maps and work.
// Each update is followed by a reading: of the NPCs that are moving, as a game that keeps its own state does, or of all.
import { createRequire } from "node:module";
import { createNpcs } from "../dist/server/core/index.js";
import { cpuMs, makeWorld, median, readFile, report } from "./harness.mjs";
import { seeded } from "./world.mjs";

const SIZE = 128;
const UPDATE_MS = 50;
const SPEED = 4;
const UPDATES_PER_TILE = 1000 / SPEED / UPDATE_MS;
const PAUSE_MS = 1000;
/** grid-engine's pause includes its step. Populace's follows a walk of a tile or two, and this makes both go as far. */
const POPULACE_PAUSE_MS = 1350;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 7;
/** Long enough that the garbage of one side is not mostly collected in the turn of the other. Chasers cost far more. */
const ROUND_SECONDS = { wanderers: 20, chasers: 2, views: 5 };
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

function openNpcs(field, isChase) {
  const wanders = { randomMovement: { maxTiles: 1, minDelay: POPULACE_PAUSE_MS, maxDelay: POPULACE_PAUSE_MS } };
  return createNpcs({
    seed: 1,
    health: () => 100,
    content: {
      grid: field.rows.map((row) => row.map((isTree) => (isTree ? "#" : ".")).join("")),
      npcs: { npc: { name: "npc", speed: SPEED, ...(isChase ? { leash: 1000, patience: 1000 } : wanders) } },
      spawns: field.homes.map((at) => ({ npc: "npc", at })),
    },
  });
}

function populace(field, { isChase, readsAll }) {
  const npcs = openNpcs(field, isChase);
  const players = walkers(field);
  const indexes = new Map(npcs.all().map(({ id }, index) => [id, index]));
  npcs.setSpectator("camera", { x: 0, y: 0 });
  for (const player of players.all) npcs.setPlayer(player.id, player);
  if (isChase) for (const [index, { id }] of npcs.all().entries()) npcs.hurt(id, 1, { by: `p${index >> 2}` });
  return (update, read) => {
    if (update % UPDATES_PER_TILE === 0) for (const player of players.step()) npcs.setPlayer(player.id, player);
    npcs.update(UPDATE_MS);
    if (readsAll) {
      const all = npcs.all();
      for (let index = 0; index < all.length; index++) read(index, all[index]);
    } else for (const npc of npcs.changes().changed) read(indexes.get(npc.id), npc);
  };
}

/** It is asked only for tiles, though Populace also gives how far a step has got, and all else about an NPC. */
function gridEngine(field, { isChase, readsAll }) {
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
  const indexes = new Map(ids.map((id, index) => [id, index]));
  const moved = [];
  if (!readsAll) engine.positionChangeFinished().subscribe((step) => indexes.has(step.charId) && moved.push(step));
  for (const [index, id] of ids.entries()) {
    if (isChase) engine.follow(id, `p${index >> 2}`, { distance: 0, closestPointIfBlocked: true, maxPathLength: 20 });
    else engine.moveRandomly(id, PAUSE_MS);
  }
  return (update, read) => {
    if (update % UPDATES_PER_TILE === 0) for (const { id, x, y } of players.step()) engine.setPosition(id, { x, y });
    engine.update(update * UPDATE_MS, UPDATE_MS);
    if (readsAll) for (let index = 0; index < ids.length; index++) read(index, engine.getPosition(ids[index]));
    else for (const { charId, enterTile } of moved.splice(0)) read(indexes.get(charId), enterTile);
  };
}

/** Gives a function that runs one round, and says what a second of it cost and how far NPCs went in that. */
function rounds(step, { homes }, seconds) {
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
    for (let count = 0; count < (seconds * 1000) / UPDATE_MS; count++) step(update++, read);
    return { ms: (cpuMs() - before) / seconds, tiles: tiles / seconds };
  };
}

/** Runs the sides in turns, so that all meet the same load on the machine. Gives a function for each one's median. */
function inTurns(sides) {
  const results = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () => sides.map((round) => round()));
  return (key) => sides.map((_, side) => median(results.slice(WARM_UP_ROUNDS).map((round) => round[side][key])));
}

function compare(title, field, work, atLeast) {
  const seconds = work.isChase ? ROUND_SECONDS.chasers : ROUND_SECONDS.wanderers;
  const both = inTurns([gridEngine, populace].map((side) => rounds(side(field, work), field, seconds)));
  console.log(`${title}, read by ${work.readsAll ? "all()" : "changes()"}`);
  report("grid-engine / Populace: CPU ms a second", ...both("ms"), { atLeast });
  report("grid-engine / Populace: tiles walked a second", ...both("tiles"), { atMost: work.isChase ? 1.25 : 1.05 });
}

export function wanderers() {
  const field = makeField(1000, 0);
  for (const readsAll of [false, true]) compare("1,000 wanderers", field, { readsAll }, 5);
}

export function chasers() {
  const field = makeField(0, 50);
  const chased = { ...field, homes: aroundWalkers(field) };
  for (const readsAll of [false, true]) compare("200 chasers of 50 walkers", chased, { isChase: true, readsAll }, 10);
}

/** Rounds that time only `changes(player)`, for 16 players among a wanderer on every fourth tile each way. */
function viewRounds(count) {
  const side = Math.round(Math.sqrt(count));
  const rows = Array.from({ length: 4 * side }, () => Array(4 * side).fill(0));
  const homes = Array.from({ length: side * side }, (_, index) => [4 * (index % side), 4 * Math.floor(index / side)]);
  const npcs = openNpcs({ rows, homes }, false);
  const players = Array.from({ length: 16 }, (_, index) => `p${index}`);
  for (const [index, id] of players.entries())
    npcs.setPlayer(id, { x: 34 + 20 * (index % 4), y: 34 + 20 * (index >> 2) });
  const updates = (ROUND_SECONDS.views * 1000) / UPDATE_MS;
  return () => {
    let [ms, changed] = [0, 0];
    for (let update = 0; update < updates; update++) {
      npcs.update(UPDATE_MS);
      const before = cpuMs();
      for (const id of players) changed += npcs.changes(id).changed.length;
      ms += cpuMs() - before;
    }
    const calls = updates * players.length;
    return { microseconds: (1000 * ms) / calls, changed: changed / calls };
  };
}

export function views() {
  const both = inTurns([10_000, 1000].map(viewRounds));
  console.log("changes(player), at one density");
  report("10,000 / 1,000 NPCs: CPU microseconds a call", ...both("microseconds"), { atMost: 1.5 });
  report("10,000 / 1,000 NPCs: changes a call", ...both("changed"), { atLeast: 0.9 });
}

export default function core() {
  console.log(`The core beside grid-engine, on ${SIZE} x ${SIZE} tiles at ${1000 / UPDATE_MS} updates a second`);
  wanderers();
  chasers();
  views();
}
