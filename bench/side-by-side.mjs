// One world on `populace serve` and on the baseline's `tile` mode, with the same real clients doing the same things.
import { Client } from "@colyseus/sdk";
import { connect, positionAt } from "populace/client";
import { measureAttached, measurePopulace, median, readFile, report } from "./harness.mjs";
import { baseline } from "./measure.mjs";
import { seeded } from "./world.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** After 6 seconds V8 is still compiling, and has yet to tidy up after the start. After 60 it has done both. */
const WARM_SECONDS = Number(process.env.WARM_SECONDS ?? 6);
const FIRST_LOOK_MS = 1000;
const STEP_MS = 200;
/** A walking player clicks on a tile this many steps away, and on the next as they get there. */
const [SHORTEST, LONGEST] = [8, 20];
const WALKS = WARM_SECONDS + 60;

/** The same goals for both servers: `[x, y, steps]`, each reachable from the last. */
function itinerary({ width, layers }, [x, y], seed) {
  const walls = layers.find(({ name }) => name === "collisions").data;
  const below = seeded(Math.imul(seed + 1, 0x9e3779b1));
  let at = y * width + x;
  return Array.from({ length: WALKS }, () => {
    const steps = new Map([[at, 0]]);
    for (const [tile, taken] of steps) {
      const sides = [tile - width, tile + width, tile % width > 0 ? tile - 1 : -1, (tile + 1) % width ? tile + 1 : -1];
      for (const next of sides)
        if (taken < LONGEST && walls[next] === 0 && !steps.has(next)) steps.set(next, taken + 1);
    }
    const far = [...steps.keys()].filter((tile) => steps.get(tile) >= SHORTEST);
    at = far[below(far.length)] ?? at;
    return [at % width, Math.floor(at / width), steps.get(at) || LONGEST];
  });
}

/** Adds to `tally` whether each walk got where it was going. Returns a function that stops it. */
function walk(goals, { goto, position }, tally) {
  let timer;
  const setOut = (index) => {
    const [x, y, steps] = goals[index];
    goto(x, y);
    timer = setTimeout(() => {
      const here = position();
      tally.walks++;
      if (Math.abs(here.x - x) + Math.abs(here.y - y) <= 3) tally.arrivals++;
      setOut(index + 1);
    }, steps * STEP_MS);
  };
  setOut(0);
  return () => clearTimeout(timer);
}

function changeOf(room, read) {
  const before = read();
  return new Promise((resolve) => {
    const listener = () => read() !== before && resolve(room.onStateChange.remove(listener));
    room.onStateChange(listener);
  });
}

async function joinPopulace(url, index) {
  const game = await connect(url, { name: `p${index}` });
  return {
    npcs: () => game.room.state.npcs,
    goto: (x, y) => game.command(`goto ${x} ${y}`).catch(() => {}),
    position: () => positionAt(game.me, game.now()),
    nextChange: () => changeOf(game.room, () => game.me.walk),
    leave: () => game.leave(),
  };
}

async function joinPlainRoom(url) {
  const room = await new Client(url).join("field");
  room.reconnection.enabled = false;
  return {
    npcs: () => room.state.npcs,
    goto: (x, y) => room.send("goto", [x, y]),
    position: () => room.state.players.get(room.sessionId),
    nextChange: () => changeOf(room, () => JSON.stringify(room.state.players.get(room.sessionId))),
    leave: () => room.leave(),
  };
}

const SIDES = {
  baseline: [joinPlainRoom, (dir, options) => baseline(dir, "tile", options)],
  populace: [joinPopulace, measurePopulace],
  attached: [joinPlainRoom, measureAttached],
};

/** A server that did less would look cheap, so clients count their arrivals, and the NPCs in view that set off. */
export async function measureSide(side, { dir, ownDir = dir, walking, lastPlayer }, options = {}) {
  const { start } = readFile(dir, "zones/field/zone.lpml");
  const map = readFile(dir, "zones/field/map.tmj");
  const [joinAs, measure] = SIDES[side];
  const tally = { seen: 0, walked: 0, walks: 0, arrivals: 0 };
  async function join(url, index) {
    const player = await joinAs(url, index);
    if (lastPlayer && index === start.length - 1) return lastPlayer(player).then(() => player);
    const stop = walking && walk(itinerary(map, start[index], index), player, tally);
    let first = [];
    setTimeout(() => {
      first = [...player.npcs()].map(([id, npc]) => [id, npc.walk]);
    }, FIRST_LOOK_MS).unref();
    return {
      leave() {
        if (stop) stop();
        for (const [id, walk] of first) {
          tally.seen++;
          if (player.npcs().get(id)?.walk !== walk) tally.walked++;
        }
        return player.leave();
      },
    };
  }
  const given = { players: start.length, connect: join, warmSeconds: WARM_SECONDS, ...options };
  return { ...(await measure(side === "baseline" ? dir : ownDir, given)), ...tally };
}

/** `world.ownDir` is for Populace, if it is to read other files than the baseline can. */
export async function compare(title, world, targets = {}) {
  console.log(`${title}: Populace / baseline, medians of ${ROUNDS} rounds`);
  const [ours, theirs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(await measureSide("baseline", world));
    ours.push(await measureSide(world.side ?? "populace", world));
  }
  const [ourCpu, theirCpu] = [ours, theirs].map((rounds) => rounds.map((round) => round.cpuMsPerSecond).join(", "));
  console.log(`  CPU in each round: ${ourCpu} / ${theirCpu}`);
  for (const figure of ["cpuMsPerSecond", "bytesPerClientPerSecond", "rssMB"]) {
    const of = (rounds) => median(rounds.map((round) => round[figure]));
    report(figure, of(ours), of(theirs), targets[figure]);
  }
  if (!world.walking)
    return report("NPCs in view that walked / NPCs in view", ours[0].walked, ours[0].seen, targets.walked);
  report("walks that arrived in time / walks", ours[0].arrivals, ours[0].walks, { atLeast: 0.9 });
  report("the same for the baseline", theirs[0].arrivals, theirs[0].walks, { atLeast: 0.9 });
}
