// A thread that ends its own process when a case passes a cap. It watches resident memory, which counts buffers too.
import { writeSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";

const { caps, begun } = workerData;

function clocks() {
  const { user, system } = process.cpuUsage();
  return { cases: Atomics.load(begun, 0), cpu: (user + system) / 1e6, wall: performance.now() / 1000 };
}

function end(breach) {
  writeSync(3, `${JSON.stringify({ breach })}\n`);
  process.kill(process.pid, "SIGKILL");
}

let start = clocks();
setInterval(() => {
  const now = clocks();
  if (now.cases === 0 || now.cases !== start.cases) start = now;
  if (process.memoryUsage.rss() > caps.megabytes * 2 ** 20) end("memory");
  if (now.cpu - start.cpu > caps.cpuSeconds || now.wall - start.wall > caps.idleSeconds) end("hang");
}, 20);
parentPort.postMessage("watching");
