// Loaded before a server with --import. The first SIGUSR2 starts timing its event loop, and the second writes the longest
// gap between turns, in ms, to file descriptor 3. That is the longest pause, and up to `resolution` more.
import { writeSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";

const gaps = monitorEventLoopDelay({ resolution: 5 });
process.on("SIGUSR2", () => gaps.enable() || writeSync(3, `${gaps.max / 1e6}`));
