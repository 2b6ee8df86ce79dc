import assert from "node:assert/strict";
import fc from "fast-check";
import { Report } from "../../server/formats/report.js";
import { Source } from "../../server/formats/source.js";
import { finish, StepQueue } from "../../server/formats/steps.js";
import { parseJson } from "../../server/formats/tiled/json.js";
import { mapBudget } from "../../server/formats/tiled/limits.js";

function* job(log, name, during = () => {}) {
  log.push(`${name} began`);
  yield;
  during();
  log.push(`${name} ended`);
  return name;
}

describe("a queue of steps", () => {
  it("runs jobs one after another, and goes on after one that throws", async () => {
    const [queue, log] = [new StepQueue(), []];
    const jobs = [job(log, "a"), job(log, "b", () => assert.fail("broken")), job(log, "c")];
    const results = await Promise.allSettled(jobs.map((each) => queue.add(each)));
    assert.deepEqual(
      results.map(({ value, reason }) => value ?? reason.message),
      ["a", "broken", "c"],
    );
    assert.deepEqual(log, ["a began", "a ended", "b began", "c began", "c ended"]);
  });

  it("lets the event loop turn during a job, and finishes that before one that cannot wait", async () => {
    const [queue, log] = [new StepQueue(), []];
    let hasTurned = false;
    function* long() {
      setImmediate(() => {
        hasTurned = true;
        log.push(queue.finish(job(log, "urgent")));
      });
      while (!hasTurned) yield;
      log.push("long ended");
    }
    await queue.add(long());
    assert.deepEqual(log, ["long ended", "urgent began", "urgent ended", "urgent"]);
  });

  it("lets a job run another at once", async () => {
    const [queue, log] = [new StepQueue(), []];
    void queue.add(job(log, "outer", () => queue.finish(job(log, "inner"))));
    await queue.idle();
    assert.deepEqual(log, ["outer began", "inner began", "inner ended", "outer ended"]);
  });
});

describe("long JSON, which is parsed in parts", () => {
  const parse = (text) =>
    finish(Report.collect((report) => report.withinFile(parseJson(new Source("", text), report, mapBudget(report)))));

  it("gives and refuses what JSON.parse does", () => {
    const gap = " ".repeat(140_000);
    const tokensOf = (value) => JSON.stringify(value).match(/"(?:[^"\\]|\\.)*"|[[\]{},:]|[^"[\]{},:]+/g);
    const change = fc.tuple(fc.nat(), fc.constantFrom(gap, gap, gap, gap, gap, gap, ",", "1", "]", `[${gap}]`));
    const key = fc.constantFrom("a", "b", "1", "__proto__", '],"');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 3 }, fc.nat(), key, fc.array(tie("value"), { maxLength: 4 }), tie("object")),
      object: fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
    }));
    const property = fc.property(
      fc.array(value, { maxLength: 4 }),
      fc.array(change, { maxLength: 5 }),
      (list, changes) => {
        const tokens = tokensOf(list);
        for (const [at, text] of changes) tokens.splice(at % (tokens.length + 1), 0, text);
        const text = tokens.join("");
        let expected;
        try {
          expected = JSON.parse(text);
        } catch {
          expected = undefined;
        }
        assert.equal(JSON.stringify(parse(text).result?.value), JSON.stringify(expected));
      },
    );
    fc.assert(property, { seed: 20, numRuns: Number(process.env.RUNS ?? 150) });
  });
});
