// The longest time for which the event loop cannot turn, and so every zone waits.
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as wait } from "node:timers/promises";
import { cpuMs, median, report } from "./harness.mjs";

const MAX_PAUSE_MS = 50;
const THREAD_TIME = "/proc/thread-self/schedstat";

/** Processor time leaves out other programs' turns. Linux gives that of this thread, without the collector's threads. */
const threadMs = existsSync(THREAD_TIME) ? () => Number.parseInt(readFileSync(THREAD_TIME, "latin1"), 10) / 1e6 : cpuMs;

/** In ms: the longest block while `work` runs, and all the time that it took from this thread. */
export async function blocksOf(work) {
  const began = threadMs();
  let [last, longest] = [began, 0];
  const note = () => {
    const now = threadMs();
    longest = Math.max(longest, now - last);
    last = now;
  };
  const timer = setInterval(note, 1);
  try {
    await work();
    await wait(2);
  } finally {
    clearInterval(timer);
  }
  note();
  return { longest, total: last - began };
}

/** Holds the median of several rounds' longest blocks to the target. */
export function reportPause(name, rounds) {
  report(`${name} / the limit`, median(rounds.map(({ longest }) => longest)), MAX_PAUSE_MS, { atMost: 1 });
  const [worst, total] = [Math.max(...rounds.map(({ longest }) => longest)), median(rounds.map(({ total }) => total))];
  console.log(`      ${Math.round(worst)} at worst, of ${Math.round(total)} in all`);
}
