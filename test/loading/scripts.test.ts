import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { on, scriptedFolder } from "../support/scripted.js";
import { problemsOf } from "../support/worlds.js";

const hi = { say: "Hi." };
const prevent = { "prevent action": true };

describe("a script is refused, with its file and line, for", () => {
  const cases = {
    "an unknown trigger": [on("speach", hi), /speach.*"speech"/],
    "an unknown action": [on("speech", { sya: "Hi." }), /sya.*"say"/],
    "an unknown condition": [on("speech", hi, { if: { levle: 2 } }), /levle.*"level"/],
    "two actions in one": [on("speech", { ...hi, echo: "Ho." }), /exactly one action/],
    "a missing value": [on("every", hi), /value/],
    "a chance over 100": [on("speech", hi, { chance: 101 }), /100/],
    "an unknown NPC": [on("speech", { "create mobile": "wolff" }), /wolff.*"wolf"/],
    "an unknown item": [on("speech", { "give object": { item: "kee" } }), /kee.*"key"/],
    "an unknown ability": [on("speech", { "cast spell": "zap" }), /zap/],
    "an unknown place": [on("speech", { "walk to": "yardd" }), /yardd.*"yard"/],
    "an unknown zone": [on("speech", { "teleport player": "moon/base" }), /moon/],
    "a tile off the map": [on("speech", { teleport: [99, 99] }), /no open place/],
    "an unknown exit": [on("player exit", hi, { value: "nort" }), /nort.*"north"/],
    "an unknown command": [on("speech", { "interpret command": "frobnicate" }), /no command "frobnicate"/],
    "an unknown name in text": [on("speech", { say: "Hi, {palyer}." }), /\{player\}/],
    "preventing what cannot be prevented": [on("speech", prevent), /works only for/],
    "preventing after a delay": [on("player exit", [{ delay: 1 }, prevent]), /too late/],
    "bounds that nothing fits": [on("speech", hi, { if: { level: { above: 10, below: 5 } } }), /never hold/],
    "no coins": [on("speech", { "give coins": {} }), /needs a coin/],
    "casting an unknown spell by command": [on("speech", { "interpret command": "cast zap" }), /no ability "zap"/],
    "walking when dead": [on("death", { "walk to": "yard" }), /the dead cannot/],
    "despawning a player": [on("speech", { despawn: true, target: "player" }), /is for NPCs/],
    "a target in text and none in the action": [on("speech", { say: "{target}!" }), /\{target\} is nobody/],
    "an NPC that leaves its zone": [on("speech", { teleport: "cave/pit" }), /cannot leave its zone/],
    "giving to nobody": [on("random", { "give object": "key" }), /nobody sets off "random"/],
  };
  for (const [name, [script, message]] of Object.entries(cases)) {
    it(name, () => {
      const problem = problemsOf(scriptedFolder([script], { zones: { cave: { places: { pit: [4, 4] } } } })).find(
        (line) => message.test(line),
      );
      assert.match(problem, /^npcs\/host.lpml:\d+:\d+: /);
    });
  }

  it("a place that fights or walks, all at once", () => {
    const problems = problemsOf(scriptedFolder([], { hall: [on("combat", hi), on("speech", { move: "north" })] }));
    assert.match(
      problems.join("\n"),
      /zone.lpml:\d+:\d+: .*"combat" cannot be used on a place.*\n.*a place is not a creature/,
    );
  });
});

describe("a script is warned about, for", () => {
  it("a signal that nothing hears, and a variable that nothing sets", () => {
    const { warnings } = loadContent(scriptedFolder([on("speech", [{ signal: "alarm" }, { say: "{self.mood}" }])]));
    assert.match(
      warnings.map(({ message }) => message).join("\n"),
      /no script waits for "alarm".*\nno script sets "self.mood"/,
    );
  });
});
