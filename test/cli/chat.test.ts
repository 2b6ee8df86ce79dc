import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { aiml, category } from "../aiml/support.js";
import { tempFolder } from "../support/temp-folder.js";

const CLI = path.resolve("dist/server/cli/main.js");
const chat = (cwd, input, ...args) =>
  spawnSync(process.execPath, [CLI, "chat", ...args], { cwd, input, encoding: "utf8" });

describe("populace chat", () => {
  const dir = tempFolder({
    "inn/a.aiml": aiml(
      category("POUR <set>drink</set>", "One\n<star/>."),
      category("ECHO *", "<star/>"),
      category("LOOP ^", "<srai>LOOP <star/></srai>"),
      category("ROLL", `<random>${[..."abcdefgh"].map((face) => `<li>${face}</li>`).join("")}</random>`),
    ),
    "inn/sets/drink.set": "ale",
    "inn/._a.aiml": "\0\u0005",
    "inn/notes.txt": "Not AIML.",
    "more.aiml": aiml(category("HI", "Hello.<system>ls</system>")),
    "broken.aiml": "<aiml><category></aiml>",
  });

  it("answers each line with one line, and keeps problems apart", () => {
    const { status, stdout, stderr } = chat(dir, "pour ale\r\n\nwhat\nloop\necho a\u001b[2Jb\nhi", "inn", "more.aiml");
    assert.deepEqual([status, stdout], [0, "One ale.\n\n\n\na [2Jb\nHello.\n"]);
    assert.match(stderr, /^more.aiml:2:48: warning: <system> .*\ninn.a.aiml:5:1: warning: The chat gave no reply.*\n$/);
  });

  it("repeats its choices for one seed", () => {
    const rolls = (seed) => chat(dir, "roll\n".repeat(20), "inn", "--seed", seed).stdout;
    const first = rolls("1");
    assert.equal(rolls("1"), first);
    assert.notEqual(rolls("2"), first);
  });

  for (const [given, message] of [
    ["nowhere", /^"nowhere" does not exist/],
    ["inn/notes.txt", /^There is no AIML at "inn\/notes.txt"/],
    ["broken.aiml", /^broken.aiml:1:23: This is not valid XML/],
  ]) {
    it(`refuses ${given}`, () => {
      const { status, stdout, stderr } = chat(dir, "hi\n", given);
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, message);
    });
  }

  it("holds the conversation that docs/aiml.md shows", () => {
    const page = readFileSync("docs/aiml.md", "utf8");
    const folder = tempFolder({ "innkeeper.aiml": /```xml\n(.*?)```/s.exec(page)[1] });
    const lines = /\$ populace chat innkeeper.aiml\n(.*?)```/s.exec(page)[1].match(/.*\n/g);
    const [typed, answered] = [0, 1].map((turn) => lines.filter((_, index) => index % 2 === turn).join(""));
    const { stdout, stderr } = chat(folder, typed, "innkeeper.aiml");
    assert.deepEqual([stdout, stderr], [answered, ""]);
  });
});
