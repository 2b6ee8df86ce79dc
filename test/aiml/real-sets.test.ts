import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { loadBrain } from "../../server/loading/brains/load-brain.js";
import { BRAIN_FILE } from "../../server/loading/catalog.js";
import { describeWithData } from "../support/shared-data.js";
import { talkTo } from "./support.js";

describeWithData("real AIML sets @slow", "aiml", (dir) => {
  const loaded = {};
  function set(name) {
    const files = readdirSync(path.join(dir, name), { recursive: true }).filter((file) => BRAIN_FILE.test(file));
    loaded[name] ??= loadBrain(files.sort(), { bytes: (file) => readFileSync(path.join(dir, name, file)) });
    return loaded[name];
  }

  for (const name of ["made", "alice"]) {
    it(`give the reply of every case of ${name}`, () => {
      const cases = JSON.parse(readFileSync(path.join(dir, "cases.json"), "utf8")).filter(({ set }) => set === name);
      assert.ok(cases.length > 10);
      for (const { inputs, replies } of cases) {
        const expected = replies.map((reply) => reply.replace(/\s+/g, " ").trim());
        assert.deepEqual(inputs.map(talkTo(set(name)).say), expected, inputs.join(" / "));
      }
    });
  }

  it("let Rosie name Paris, remember a name and count", () => {
    const { say } = talkTo(set("rosie"));
    assert.match(say("What is the capital of France?"), /Paris/);
    say("My name is Ann");
    assert.match(say("What's my name?"), /Ann/);
    assert.equal(say("count to 5"), "1 2 3 4 5");
  });

  it("load with a short list of warnings", () => {
    for (const name of ["alice", "rosie"]) {
      const { problems } = set(name);
      assert.ok(problems.length < 25, `${name} has ${problems.length} warnings`);
      assert.ok(problems.some(({ message }) => message.includes('"peron"')));
    }
  });
});
