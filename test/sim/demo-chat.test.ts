import assert from "node:assert/strict";
import { testWorld } from "../../server/testing/index.js";
import { demoContent as content } from "../support/demo.js";
import { visit } from "../support/society.js";

describe("what the demo's troll takes for an answer", () => {
  function lastReply(...lines) {
    const ann = visit(testWorld(content), "ann", { zone: "town", at: [35, 23] });
    for (const line of lines) assert.ok(ann.command(`ask grumble ${line}`).ok);
    return ann.page().text;
  }

  it("is not any sentence, when he has asked for a name", () => {
    for (const lines of [
      ["hello", "Can you tell me about last evening?"],
      ["hello", "can you tell me anything"],
      ["hello", "nice hat"],
      ["hello", "What?"],
      ["Hello. Lovely!"],
      ["call me when you are ready"],
      ["my name is not important"],
      ["my name is a long sad story"],
    ]) {
      assert.match(lastReply(...lines, "who am I"), /^Label says ann/, lines.join(" / "));
    }
  });

  it("is a name", () => {
    assert.match(lastReply("hello", "bertha!", "who am I"), /^Bertha\./);
    assert.match(lastReply("hello", "エリザベス", "who am I"), /^エリザベス\./);
    assert.match(lastReply("hello", "My name is Mary Ann and I sell figs", "who am I"), /^Mary Ann\./);
  });

  it("is not a long question, when he has set a riddle", () => {
    assert.doesNotMatch(lastReply("riddle", "Can you tell me about last evening?"), /always a bridge/);
  });
});
