// What saving zones costs: the pauses of a snapshot, and the CPU of writing facts as they change.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { testServer } from "populace/testing";
import { cpuMs, makeWorld, median, report } from "./harness.mjs";
import { byClicks } from "./play.mjs";
import { runBots, usageOf, withServer } from "./rig.mjs";
import { measureSide, SIDES } from "./side-by-side.mjs";

const quiet = { debug() {}, info() {}, trace() {}, warn: console.warn, error: console.error };

/** The longest that the process went without a turn of its loop, and the whole time, while `work` ran. */
async function pausesOf(work) {
  const began = performance.now();
  let [longest, isDone] = [0, false];
  const working = work().finally(() => {
    isDone = true;
  });
  for (let last = began; !isDone; last = performance.now()) {
    await nextTurn();
    longest = Math.max(longest, performance.now() - last);
  }
  await working;
  return { longest, whole: performance.now() - began };
}

async function stopAndStart(npcs) {
  const dir = makeWorld({ size: Math.round(4 * Math.sqrt(npcs)), npcs, players: 1 });
  const server = await testServer(dir, { data: mkdtempSync(join(dir, "..", "save-")), logger: quiet });
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const [room, game] = [await server.room(), await server.join(`ann${round}`)];
    await server.advance(10);
    await game.leave();
    room.act(() => {
      room.zone.isWatched = true;
      room.zone.wake(server.clock.now());
    });
    await server.advance(10);
    const stop = await pausesOf(() => room.shut());
    const before = cpuMs();
    await server.room();
    rounds.push({ ...stop, opening: cpuMs() - before });
  }
  await server.close();
  const of = (key) => rounds.map((round) => round[key]);
  return { longest: Math.max(...of("longest")), whole: median(of("whole")), opening: median(of("opening")) };
}

const DEMO = fileURLToPath(new URL("../content", import.meta.url));
const [WARM_SECONDS, SECONDS] = [20, 40];

/** Runs `measure` twice at once, so that both meet the same load. The second server saves no facts. */
async function withAndWithout(measure) {
  const usual = process.env.NODE_OPTIONS ?? "";
  const first = measure();
  await delay(1000);
  process.env.NODE_OPTIONS = `${usual} --import ${new URL("no-facts.mjs", import.meta.url)}`;
  const second = measure();
  await delay(1000);
  process.env.NODE_OPTIONS = usual;
  return Promise.all([first, second]);
}

const townCpu = () =>
  withServer([DEMO], async ({ url, child }) => {
    const bots = runBots([url, "--count", 200, "--seconds", WARM_SECONDS + SECONDS, "--taken-unasked", "coins"]);
    await delay(WARM_SECONDS * 1000);
    const before = usageOf(child.pid).cpu;
    await delay(SECONDS * 1000);
    const used = usageOf(child.pid).cpu - before;
    await bots.report;
    return (used * 1000) / SECONDS;
  });

export default async function saving() {
  console.log("A running zone is stopped and saved whole, on SQLite, three times");
  const [usual, large] = [await stopAndStart(10_000), await stopAndStart(100_000)];
  report("10,000 NPCs: longest pause, ms / 20", usual.longest, 20, { atMost: 1 });
  report("ms to save: 100,000 NPCs / 10,000", large.whole, usual.whole, { atMost: 12 });
  report("CPU ms to open again: 100,000 NPCs / 10,000", large.opening, usual.opening, { atMost: 12 });

  console.log("CPU ms a second, with zones' facts saved / without");
  const crowd = { dir: makeWorld({ size: 400, npcs: 10_000, players: 100 }), play: byClicks };
  const window = { warmSeconds: WARM_SECONDS, seconds: SECONDS };
  const crowdCpu = async () => (await measureSide(SIDES.populace, crowd, window)).cpuMsPerSecond;
  report("10,000 NPCs and 100 players walking", ...(await withAndWithout(crowdCpu)), { atMost: 1.05 });
  report("The demo with 200 bots", ...(await withAndWithout(townCpu)), { atMost: 1.05 });
}
