// From a command to its effect in the client's state, while a crowd plays. Batching must not make play feel slower.
import { setTimeout as wait } from "node:timers/promises";
import { makeWorld, median, percentile, readFile, report } from "./harness.mjs";
import { measureSide } from "./side-by-side.mjs";

const STEPS = 60;

/** Steps to and fro between two tiles, and times each step until the player's own entry in the state changes. */
async function timeSteps(player, tiles) {
  const delays = [];
  for (let step = 1; step <= STEPS; step++) {
    // Long enough to finish the step, and out of time with both servers' ticks.
    await wait(263);
    const start = performance.now();
    const changed = player.nextChange();
    player.goto(...tiles[step % 2]);
    await Promise.race([changed, wait(1000)]);
    delays.push(performance.now() - start);
  }
  return delays;
}

export default async function delay() {
  console.log("From a step command to its effect, among 10,000 NPCs and 100 walking players: Populace / baseline");
  const dir = makeWorld({ size: 400, npcs: 10_000, players: 100, seed: 4 });
  const [x, y] = readFile(dir, "zones/field/zone.lpml").start.at(-1);
  const { width, layers } = readFile(dir, "zones/field/map.tmj");
  const beside = [
    [x + 1, y],
    [x - 1, y],
    [x, y + 1],
    [x, y - 1],
  ].find(([x, y]) => layers[1].data[y * width + x] === 0);
  const delaysOn = async (side) => {
    let delays;
    const lastPlayer = async (player) => {
      await wait(5000);
      delays = await timeSteps(player, [[x, y], beside]);
    };
    await measureSide(side, { dir, walking: true, lastPlayer }, { warmSeconds: 0, seconds: 0.1 });
    return delays;
  };
  const [theirs, ours] = [await delaysOn("baseline"), await delaysOn("populace")];
  // The baseline shows nothing of a step until it ends, 200 ms on.
  report("median, ms", median(ours), median(theirs), { atMost: 1 });
  report("longest, ms / 50", percentile(ours, 1), 50, { atMost: 1 });
}
