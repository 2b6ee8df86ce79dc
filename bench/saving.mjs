// What saving zones costs: the pauses of a snapshot, and the CPU of writing facts as they change.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { testServer } from "populace/testing";
import { thisBuild } from "./builds.mjs";
import { cpuMs, makeWorld, median, report } from "./harness.mjs";
import { byClicks } from "./play.mjs";
import { measureSide, SIDES } from "./side-by-side.mjs";
import { measureTown } from "./town.mjs";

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

const WINDOW = { warmSeconds: 20, seconds: 40 };

/** Runs `measure` twice at once, so that both meet the same load. The second server saves no facts. */
async function withAndWithout(measure) {
  const noFacts = ["--import", new URL("no-facts.mjs", import.meta.url).href];
  const results = await Promise.all([[], noFacts].map((flags) => measure({ ...WINDOW, flags })));
  return results.map(({ cpuMsPerSecond }) => cpuMsPerSecond);
}

export default async function saving() {
  console.log("A running zone is stopped and saved whole, on SQLite, three times");
  const [usual, large] = [await stopAndStart(10_000), await stopAndStart(100_000)];
  report("10,000 NPCs: longest pause, ms / 20", usual.longest, 20, { atMost: 1 });
  report("ms to save: 100,000 NPCs / 10,000", large.whole, usual.whole, { atMost: 12 });
  report("CPU ms to open again: 100,000 NPCs / 10,000", large.opening, usual.opening, { atMost: 12 });

  console.log("CPU ms a second, with zones' facts saved / without");
  const crowd = { dir: makeWorld({ size: 400, npcs: 10_000, players: 100 }), play: byClicks };
  const crowdCpu = (options) => measureSide(SIDES.populace, crowd, options);
  const townCpu = (options) => measureTown(thisBuild, options);
  report("10,000 NPCs and 100 players walking", ...(await withAndWithout(crowdCpu)), { atMost: 1.05 });
  report("The demo with 200 bots", ...(await withAndWithout(townCpu)), { atMost: 1.05 });
}
