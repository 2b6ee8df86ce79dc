import assert from "node:assert/strict";
import { aiml, bot, category, hostWith, load, talkTo } from "./support.js";

const button = (text, postback) => `<button><text>${text}</text><postback>${postback}</postback></button>`;

describe("AIML rich media", () => {
  for (const [template, expected] of [
    [`Well?${button("Ale", "XORDER ALE")}<button>Wine<postback/></button>`, "Well? [Ale] [Wine]"],
    ["<reply><text>Ok</text><postback>X</postback></reply><reply><li>A</li><li>B</li></reply>", "[Ok] [A] [B]"],
    ["See <link><text>this</text><url>https://example.com</url></link>.", "See this (https://example.com)."],
    ["<button><text>Map</text><url>https://example.com</url></button>", "Map (https://example.com)"],
    [
      `<carousel><card><image>a.png</image><title>Ale</title><subtitle>Cold</subtitle>${button("Buy", "A")}</card>
      <card><title>Wine</title>${button("Buy", "B")}</card></carousel>`,
      "Ale – Cold [Buy] Wine [Buy 2]",
    ],
    ["One.<split/><delay>3</delay><video>a.mp4</video><oob><dial>1</dial></oob>Two.", "One. Two."],
    ["<list><item>a</item><item>b</item></list><olist><item>c</item><item>d</item></olist>", "• a • b 1) c 2) d"],
  ]) {
    it(`gives "${expected}"`, () => assert.equal(bot({ A: template }).say("a"), expected));
  }

  it("hears a button's postback when its label is the next line, also after a save", () => {
    const file = aiml(
      category("MENU", `What will it be?${button("Ale!", "XORDER ale")}<think>${button("Gin", "XORDER gin")}</think>`),
      category("XORDER *", "One <star/>.", "<that>WHAT WILL IT BE</that>"),
      category("*", "Eh?"),
    );
    const { say, brain, memory } = talkTo(load({ "a.aiml": file }));
    say("menu");
    assert.equal(brain.reply("ALE", JSON.parse(JSON.stringify(memory)), hostWith()).text, "One ale.");
    assert.deepEqual(["gin", "ale"].map(say), ["Eh?", "Eh?"]);
  });

  it("stops at too many buttons", () => {
    const buttons = Array.from({ length: 65 }, (_, index) => button("Buy", index));
    assert.match(bot({ A: buttons.join("") }).reply("a").warning, /more than 64 buttons/);
  });
});

describe("AIML that reaches outside a conversation", () => {
  it("gives the default of <sraix>, or the reply to SRAIXFAILED, and never the catch-all", () => {
    const templates = { A: '<sraix default="No idea.">q</sraix>', B: "<sraix>q</sraix>", "*": "Eh?" };
    assert.deepEqual(["a", "b"].map(bot(templates).say), ["No idea.", ""]);
    assert.equal(bot({ ...templates, SRAIXFAILED: "Ask later." }).say("b"), "Ask later.");
  });

  it("keeps what <learnf> teaches for that player alone", () => {
    const loaded = load({ "a.aiml": aiml(category("TEACH", `<learnf>${category("A", "b")}</learnf>`)) });
    assert.deepEqual([...["teach", "a"].map(talkTo(loaded).say), talkTo(loaded).say("a")], ["", "b", ""]);
  });
});
