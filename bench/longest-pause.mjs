// Loaded before a server with --import. At each SIGUSR2 it writes to file descriptor 3 the longest gap between turns of
// the event loop since the last, in ms. That is the longest pause, and up to EVERY_MS more.
// `monitorEventLoopDelay` leaves out its first and last gaps, so it reads 0 on a server that is stuck throughout.
import { writeSync } from "node:fs";

const EVERY_MS = 5;
let [last, longest] = [undefined, 0];

function turn() {
  const now = performance.now();
  longest = Math.max(longest, now - (last ?? now));
  last = now;
}

process.on("SIGUSR2", () => {
  if (last === undefined) setInterval(turn, EVERY_MS).unref();
  turn();
  writeSync(3, `${longest}`);
  longest = 0;
});
