// Mocha's root hooks. They clean up after every test, and see to it that the run ends.
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { beginScope, tellReaper } from "./cleanup.js";
import { TEMP_ROOT } from "./temp-folder.js";

/** In mocha's timeouts, so that `--timeout 0` turns both off. */
const LIMITS = { blocked: 4, lingering: 1 / 3 };
const PULSE_MS = 1000;

const endRun = beginScope();
let endTest;
let timeout = 0;
let test = "none";
let hasLeaked = false;

/** Mocha cannot time out a test that never yields. */
const pulse = () => tellReaper({ within: timeout * LIMITS.blocked, test });
setInterval(pulse, PULSE_MS).unref();

const describeLeak = () =>
  `The tests are over, but these keep the process running: ${process.getActiveResourcesInfo()}`;

/** Mocha's `--exit` would end such a run too, but as a success. */
function failForLeak() {
  console.error(describeLeak());
  // Mocha sets the code in a listener of its own.
  process.on("exit", () => (process.exitCode ||= 1));
  process.exit();
}

/** Mocha ends a worker of `--parallel` by force, which would hide a leak. So after each file it must be able to end. */
async function checkWorkerIsIdle(limit) {
  // The files that follow are not to blame.
  if (hasLeaked) return;
  process.channel.unref();
  hasLeaked = await Promise.race([once(process, "beforeExit").then(() => false), delay(limit, true, { ref: false })]);
  process.channel.ref();
  if (hasLeaked) throw new Error(describeLeak());
}

export const mochaHooks = {
  beforeAll() {
    // With `--parallel`, this and `afterAll` run for each file.
    timeout = this.timeout();
    tellReaper({ folder: TEMP_ROOT });
  },

  beforeEach() {
    test = this.currentTest.fullTitle();
    pulse();
    endTest = beginScope();
  },

  async afterEach() {
    // Each step has its own limit, and a root hook that failed would end the run.
    this.timeout(0);
    const [error] = await endTest();
    if (error) this.test.error(error);
  },

  async afterAll() {
    this.timeout(0);
    const [error] = await endRun();
    // Mocha keeps a timer even for a hook that has no limit.
    this.test.clearTimeout();
    const limit = timeout * LIMITS.lingering;
    if (limit && process.channel) await checkWorkerIsIdle(limit);
    else if (limit) setTimeout(failForLeak, limit).unref();
    if (error) throw error;
  },
};
