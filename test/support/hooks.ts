// Mocha's root hooks. They clean up after every test, and see to it that the run ends.
import { beginScope, tellReaper } from "./cleanup.js";
import { TEMP_ROOT } from "./temp-folder.js";

/** In mocha's timeouts, so that `--timeout 0` turns both off. */
const LIMITS = { blocked: 4, lingering: 1 / 3 };
const PULSE_MS = 1000;

const endRun = beginScope();
let endTest;
let timeout = 0;
let test = "none";
let leakTimer;

/** Mocha cannot time out a test that never yields. */
const pulse = () => tellReaper({ within: timeout * LIMITS.blocked, test });
setInterval(pulse, PULSE_MS).unref();

/** Mocha's `--exit` would end such a run too, but as a success. */
function failForLeak() {
  console.error(`The tests are over, but these keep the process running: ${process.getActiveResourcesInfo()}`);
  // Mocha sets the code in a listener of its own.
  process.on("exit", () => (process.exitCode ||= 1));
  process.exit();
}

export const mochaHooks = {
  beforeAll() {
    // With `--parallel`, this and `afterAll` run for each file.
    clearTimeout(leakTimer);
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
    if (timeout) leakTimer = setTimeout(failForLeak, timeout * LIMITS.lingering).unref();
    if (error) throw error;
  },
};
