import assert from "node:assert/strict";
import { CAPS, fuzz } from "./harness.js";
import { count as EXTREMES } from "./targets/extremes.js";

const { RUNS, SEED = "1", CASE } = process.env;

/** How many cases each target tries, unless RUNS says. */
const TARGETS = { lpml: 600, tiled: 500, aiml: 300, content: 40, play: 200, commands: 30, room: 100 };

describe("fuzzing gives only results and clear refusals", function () {
  // The harness has its own caps for each case.
  this.timeout(RUNS ? 0 : 900_000);

  for (const [target, usual] of Object.entries(TARGETS)) {
    it(`fuzz ${target}`, async () => {
      const cases = CASE ? { first: Number(CASE), runs: 1, shows: true } : { runs: Number(RUNS ?? usual) };
      const { outcomes, faults, slowest } = await fuzz(target, { seed: SEED, ...cases });
      if (RUNS) console.log(target, outcomes, "slowest:", slowest);
      const replay = (index) => `SEED=${SEED} CASE=${index} npx mocha test/fuzz/fuzz.test.ts -g "fuzz ${target}"`;
      const told = faults.map(({ index, kind, detail }) => `${kind}: ${replay(index)}\n${detail}`);
      assert.ok(faults.length === 0, told.join("\n\n"));
      // Inputs that are all refused at the first byte, or none of them damaged, would show nothing.
      if (!RUNS && !CASE) assert.ok(Math.min(outcomes.result, outcomes.refusal) > usual / 20, JSON.stringify(outcomes));
    });
  }

  // These take minutes, so they belong to the long run.
  if (RUNS)
    it("fuzz extremes", async () => {
      const { faults, slowest } = await fuzz("extremes", { runs: EXTREMES, caps: { ...CAPS, megabytes: 1536 } });
      console.log("extremes, slowest:", slowest);
      assert.deepEqual(faults, []);
    });
});

describe("the fuzzing harness", () => {
  it("catches each kind of fault, names its case, and goes on", async () => {
    const caps = { ...CAPS, cpuSeconds: 2, megabytes: 250 };
    const { outcomes, faults } = await fuzz("faulty", { runs: 7, caps });
    assert.deepEqual(
      faults.map(({ index, kind }) => `${index} ${kind}`),
      ["0 exception", "1 exception", "2 hang", "3 memory", "4 memory", "5 crash"],
    );
    assert.deepEqual(outcomes, { result: 1 });
  });

  it("catches a wait that never ends", async () => {
    const { faults } = await fuzz("faulty", { first: 7, runs: 1, caps: { ...CAPS, idleSeconds: 0.3 } });
    assert.equal(faults[0].kind, "hang");
  });
});
