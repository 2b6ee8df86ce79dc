import assert from "node:assert/strict";
import { CHAT_LIMITS } from "../../server/sim/features/chat/aiml/limits.js";
import { newChatMemory } from "../../server/sim/features/chat/aiml/memory.js";
import { bot, category } from "./support.js";

describe("the limits of a chat", () => {
  it("Chat that loops: gives no reply, names the categories, changes nothing and goes on", () => {
    const templates = {
      START: '<set name="x">1</set><do>pay</do><srai>PING</srai>',
      PING: "<srai>PONG</srai>",
      PONG: "<srai>PING</srai>",
      HI: "Hello.",
    };
    const { reply, say, memory } = bot(templates, {}, { perform: assert.fail });
    const { text, warning } = reply("start");
    assert.equal(text, "");
    assert.match(warning, /more than 64 deep\. Break the loop through "PING" \(a.aiml:3\), "PONG" \(a.aiml:4\)\.$/);
    assert.deepEqual(memory, newChatMemory());
    assert.equal(say("hi"), "Hello.");
  });

  const forks = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`F${n}`, `<srai>F${n + 1}</srai>`.repeat(2)]));
  for (const [name, templates, cause] of [
    ["an endless loop", { GO: '<condition name="x"><li><loop/></li></condition>' }, /more than 1000 times/],
    ["redirects that double", { GO: "<srai>F0</srai>", ...forks }, /more than 200000 steps/],
    ["text that doubles", { "GO ^": "<srai>GO a <star/> <star/></srai>" }, /past 8000 characters/],
    ["a long reply", { GO: "a".repeat(4001) }, /past 4000 characters/],
    ["deep tags", { GO: `${"<think>".repeat(55)}<srai>GO</srai>${"</think>".repeat(55)}` }, /more than 400 deep/],
    ["many actions", { GO: "<do>pay</do>".repeat(33) }, /<do> more than 32 times/],
  ]) {
    it(`stops ${name}`, () => {
      const { text, warning } = bot(templates, {}, { perform: assert.fail }).reply("go");
      assert.equal(text, "");
      assert.match(warning, cause);
      assert.match(warning, /"GO.*" \(a.aiml:2\)/);
    });
  }

  it("matches patterns of many wildcards and sets within its budget", () => {
    const templates = { [`${"# A _ ^ * ".repeat(12)}Z`]: "no", [`${"<set>s</set> ".repeat(60)}Z`]: "no", "*": "yes" };
    assert.equal(bot(templates, { "s.set": ["a", "a a"] }).say("a ".repeat(500)), "yes");
  });

  it("ignores the end of a long line, and gives one clean line", () => {
    const { say } = bot({ "*": "<star/>" });
    assert.equal(say("a".repeat(1_000_000)), "a".repeat(CHAT_LIMITS.input));
    assert.equal(say("a\u001b[2J\r\nb\u202ec"), "a [2J b c");
  });

  it("forgets the oldest of what a player said, set and taught", () => {
    const lesson = category("RECALL <eval><star/></eval>", "yes");
    const { say, memory } = bot({ "KEEP *": `<set><name><star/></name>1</set><learn>${lesson}</learn>` });
    for (let count = 0; count < 300; count++) say(`keep ${count}`);
    assert.deepEqual([memory.variables.length, memory.lessons.length, memory.history.length], [128, 64, 16]);
    assert.deepEqual([memory.variables[0], say("recall 235"), say("recall 236")], [["172", "1"], "", "yes"]);
  });
});
