// What saving zones costs: the pauses of a snapshot, and the CPU of writing facts as they change.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { testServer } from "populace/testing";
import { cpuMs, makeWorld, median, report } from "./harness.mjs";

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
  const dir = makeWorld({ size: 4 * Math.sqrt(npcs), npcs, players: 1 });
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

export default async function saving() {
  console.log("A running zone is stopped and saved whole, on SQLite, three times");
  const [usual, large] = [await stopAndStart(10_000), await stopAndStart(90_000)];
  report("10,000 NPCs: longest pause, ms / 20", usual.longest, 20, { atMost: 1 });
  report("ms to save: 90,000 NPCs / 10,000", large.whole, usual.whole, { atMost: 11 });
  report("CPU ms to open again: 90,000 NPCs / 10,000", large.opening, usual.opening, { atMost: 11 });
}
