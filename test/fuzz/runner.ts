// The process that `harness.ts` starts. It reports on descriptor 3, at once, because any case may be its last.
import { once } from "node:events";
import { writeSync } from "node:fs";
import { inspect } from "node:util";
import { Worker } from "node:worker_threads";
import { Random } from "../../server/sim/core/random.js";

const { target, first, end, seed, caps, shows, scratch } = JSON.parse(process.argv[2]);
const report = (news) => writeSync(3, `${JSON.stringify(news)}\n`);
process.env.TMPDIR = scratch;
const { make, attempt } = await import(`./targets/${target}.js`);

const begun = new Int32Array(new SharedArrayBuffer(4));
await once(
  new Worker(new URL("watchdog.mjs", import.meta.url), { workerData: { caps, begun }, execArgv: [] }),
  "message",
);

for (let index = first; index < end; index++) {
  report({ begun: index });
  Atomics.add(begun, 0, 1);
  const input = make(new Random(`${seed}/${target}/${index}`), index);
  if (shows) console.log(inspect(input, { depth: 5, maxStringLength: 20_000, maxArrayLength: 300 }));
  const before = process.cpuUsage();
  try {
    const outcome = await attempt(input);
    const { user, system } = process.cpuUsage(before);
    report({ outcome, seconds: (user + system) / 1e6 });
  } catch (thrown) {
    report({ thrown: (thrown?.stack ?? inspect(thrown)).slice(0, 1500) });
  }
}
process.exit();
