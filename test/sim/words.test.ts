import assert from "node:assert/strict";
import { bot } from "../aiml/support.js";
import { on, scripted } from "../support/scripted.js";

/** Each has a phrase, lines that hold it, and lines that do not. */
const CASES = {
  Chinese: ["渡船", ["我要坐渡船过河", "ok渡船ok"], ["渡过船"]],
  Japanese: ["パン", ["パンをください", "ﾊﾟﾝをください"], ["ハンをください", "ﾊﾝ"]],
  Thai: ["รือ", ["ผมรือนะ"], ["ผมจะนั่งเรือ"]],
  "Thai with a vowel on each side": ["เกาะ", ["ไปเกาะกัน"], ["เกาหลี"]],
  Turkish: ["İzmir kapı", ["izmir KAPI", "İZMİR kapı", "IZMIR KAPI"], ["izmir kapıcı"]],
  German: ["Straße", ["die STRASSE", "die STRAẞE"], ["Straßenbahn"]],
  Greek: ["οδός", ["Η ΟΔΟΣ.ΝΑΙ", "οδόσ"], ["οδό"]],
  "full-width letters": ["help 2", ["ＨＥＬＰ　２！"], ["ｈｅｌｐｅｒ ２"]],
  "combining marks": ["año", ["un AN\u0303O"], ["un ano"]],
  Hindi: ["नाव", ["नाव कहाँ है"], ["नाविक"]],
  Arabic: ["قارب", ["أين قَارِب", "قـــارب"], ["عقارب"]],
  apostrophes: ["п'ять", ["П’ЯТЬ", "пʼять"], ["пять"]],
  "a possessive or a soft hyphen": ["ferry", ["the ferry’s rope", "fer\u00adry"], ["ferryman"]],
};

describe("words, in scripts and AIML alike", () => {
  for (const [name, [phrase, holding, lacking]] of Object.entries(CASES)) {
    it(`are found in ${name}`, () => {
      const { play, heard } = scripted([on("speech", { say: "yes" }, { value: phrase })]);
      const { say } = bot({ [`^ ${phrase} ^`]: "yes" });
      for (const line of [...holding, ...lacking]) {
        const before = heard().length;
        play(`say ${line}`);
        const isHeld = holding.includes(line);
        assert.deepEqual([heard().length > before, say(line) === "yes"], [isHeld, isHeld], line);
      }
    });
  }
});
