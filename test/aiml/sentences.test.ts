import assert from "node:assert/strict";
import { aiml, bot, category, load, talkTo } from "./support.js";

describe("AIML sentences", () => {
  for (const sentences of [
    ["Where is Mr. Smith?"],
    ["ask dr. who and MRS. Hu"],
    ["Is J. R. R. Tolkien in St. Ives?"],
    ["Is the U.S. the biggest, e.g. in land?"],
    ["Room no. 5 costs 3.5 gold on Dec. 25"],
    ["See https://example.com/a.b?c=1 or example.com/?d"],
    ['He said "Go!" and left'],
    ['He said "Go."', "Then he left"],
    ["So do I.", "Rats bite"],
    ["I can’t.", "Rats bite"],
    ["take plan b.", "what now"],
    ["I live on Mill St.", "Where do you?"],
    ["No.", "5 is enough"],
    ["I have 3.", "You have 4"],
    ["「行く。」", "どこ？", "はい"],
    ["کہاں۔", "ہاں"],
  ]) {
    it(`reads ${sentences.join(" | ")}`, () => {
      const expected = sentences.map((sentence) => `<${sentence}>`).join(" ");
      assert.equal(bot({ "*": "&lt;<input/>>" }, { "normal.substitution": "x:x" }).say(sentences.join(" ")), expected);
    });
  }

  it("matches an abbreviation in a line and in what was last said", () => {
    const file = aiml(
      category("WHERE IS MR SMITH", "Out. Do you know Mr. Smith?"),
      category("YES", "Good.", "<that>DO YOU KNOW MR SMITH</that>"),
    );
    const { say } = talkTo(load({ "a.aiml": file }));
    assert.deepEqual(["Where is Mr. Smith?", "yes"].map(say), ["Out. Do you know Mr. Smith?", "Good."]);
  });

  it("substitutes in an author's abbreviations as in a player's", () => {
    const files = { "normal.substitution": '" st. "," saint "', "town.set": "St. Ives" };
    const { say } = bot({ "TO <set>town</set>": "<star/>", "ST. ANN": "yes" }, files);
    assert.deepEqual(["to St. Ives", "st. ann"].map(say), ["saint Ives", "yes"]);
  });

  it("substitutes in any letter case and form", () => {
    const { say } = bot({ "*": "<star/>" }, { "normal.substitution": "straße:road\niyi:good\ncafé:inn\nl'eau:water" });
    assert.equal(say("STRASSE İYİ cafe\u0301 ｌ´eau"), "road good inn water");
  });

  it("gives a capital only to the start of a sentence", () => {
    assert.equal(bot({ A: "<sentence>fruit, e.g. figs. good</sentence>" }).say("a"), "Fruit, e.g. figs. Good");
  });
});
