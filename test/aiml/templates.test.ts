import assert from "node:assert/strict";
import { newChatMemory } from "../../server/sim/features/chat/aiml/memory.js";
import { aiml, bot, category, hostWith, load, talkTo } from "./support.js";

const FILES = {
  "price.map": [["red wine", "5"]],
  "bot.properties": [["name", "Berta"]],
  "bot.pdefaults": [["mood", "calm"]],
  "denormal.substitution": [[" dot com ", ".com"]],
};
const withX = (value, template) => `<think><set name="x">${value}</set></think>${template}`;
const interval = (style, from, to) => `<interval><style>${style}</style><from>${from}</from><to>${to}</to></interval>`;

describe("AIML templates", () => {
  for (const [template, expected] of [
    ["<uppercase>é a</uppercase> <lowercase>É B</lowercase>", "É A é b"],
    ["<formal>élan o-MATIC</formal>; <sentence> one. two Ann</sentence>", "Élan O-Matic; One. Two Ann"],
    ["<explode>ab, c</explode>|<first>a b c</first>|<rest>a b c</rest>|<rest>a</rest>", "a b c|a|b c|NIL"],
    ["<person>I am with you, and you have my hat.</person>", "you are with me, and I have your hat."],
    ["<person/>|<person2>I am in my inn</person2>", "your word|he or she is in his or her inn"],
    ["<gender>he gave her his hat there</gender>", "she gave him her hat there"],
    ["<normalize>I can't</normalize> <denormalize>inn dot com now</denormalize>", "I can not inn.com now"],
    ['<map name="price">Red Wine</map> <map><name>price</name>tea</map>', "5 unknown"],
    ['<map name="successor">9</map> <map name="predecessor">0</map> <map name="successor">x</map>', "10 -1 unknown"],
    [
      '<map name="plural">grey wolf</map> <map name="plural">ruby</map> <map name="singular">boxes</map>',
      "grey wolves rubies box",
    ],
    ['<bot name="name"/>|<bot name="age"/>|<get name="mood"/>|<get name="none"/>|<id/>|<size/>', "Berta||calm||ann|1"],
    ["<date/>", "Thu Feb 29 15:04:05 2024"],
    ['<date format="%A %j %I %p %%" timezone="9"/>', "Friday 061 12 AM %"],
    ["<date jformat=\"MMMM d, yyyy 'at' h:mm a\"/>", "February 29, 2024 at 3:04 PM"],
    [`${interval("days", '<date format="%F"/>', "March 2")} ${interval("years", "1 Mar 2000", "2024-02-29")}`, "2 23"],
    ['<set><name>x</name>1</set> <set var="x">2</set> <get name="x"/> <get><var>x</var></get>', "1 2 1 2"],
    [
      withX(
        "Red wine",
        '<condition name="x" value="red WINE">a</condition><condition name="x" value="red">b</condition>',
      ),
      "a",
    ],
    [
      withX(
        "a red hat",
        '<condition><li name="y" value="*">y</li><li name="x" value="* RED *">x</li><li>no</li></condition>',
      ),
      "x",
    ],
    [
      withX("-5", '<condition name="x"><li>other</li><li value="5">5</li><li><value>-5</value>minus</li></condition>'),
      "minus",
    ],
    ['<condition name="x"><li value="unknown">unset</li><li>set</li></condition>', "unset"],
    [
      withX(
        3,
        '<condition name="x"><li value="0">go</li><li><set name="x"><map name="predecessor"><get name="x"/></map></set> <loop/></li></condition>',
      ),
      "2 1 0 go",
    ],
    ["a<br/>b <em>c</em> &amp; <![CDATA[<d>]]><!-- e -->", "a b c & <d>"],
    ["a<system>ls</system><sraix>q</sraix><javascript>1</javascript><gossip>g</gossip><learn>x.aiml</learn>.", "a."],
  ]) {
    it(`${template} gives "${expected}"`, () =>
      assert.equal(bot({ "SAY *": template }, FILES).say("say my word"), expected));
  }

  it("picks each item of <random>, the same way for one seed", () => {
    const rolls = () =>
      Array(30)
        .fill("roll")
        .map(bot({ ROLL: "<random><li>a</li> <li>b</li> <li>c</li></random>" }).say);
    assert.deepEqual([...new Set(rolls())].sort(), ["a", "b", "c"]);
    assert.deepEqual(rolls(), rolls());
  });

  it("keeps a var inside its category", () => {
    assert.equal(bot({ "A *": '<set var="v">1</set><sr/><get var="v"/>', B: '[<get var="v"/>]' }).say("a b"), "1[]1");
  });

  it("recalls what was said", () => {
    const recall =
      '<input/>|<input index="2"/>|<input index="2,2"/>|<request/>|<response index="2"/>|<that/>|<that index="1,2"/>';
    const { say } = bot({ "*": "Got <star/>.", RECALL: recall });
    for (const line of ["zero", "One. Two"]) say(line);
    assert.equal(say("recall"), "recall|Two|One.|One. Two|Got zero.|Got Two.|Got One.");
  });

  it("uses a personality's own substitutions, before splitting sentences", () => {
    const { say } = bot({ "*": "[<star/>]" }, { "normal.substitution": '" mr. "," mister "\n"u","you"' });
    assert.equal(say("Mr. Hu saw u"), "[mister Hu saw you]");
  });

  it("keeps each player's variables and lessons apart, under any name, and through JSON", () => {
    const lesson = category("WHO IS <eval><star/></eval>", '<eval><star index="2"/></eval>, <get name="__proto__"/>');
    const ann = bot({
      "I AM *": '<set name="__proto__"><star/></set>',
      "* MEANS *": `<learn>${lesson}</learn>Noted.`,
      "WHO IS *": 'No idea<get name="constructor"/><get name="__proto__"/>.',
    });
    for (const line of ["I am Ann", "Bo means a smith"]) ann.say(line);
    const ask = (memory) => ann.brain.reply("who is bo", memory, hostWith()).text;
    assert.equal(ask(JSON.parse(JSON.stringify(ann.memory))), "a smith, Ann");
    assert.equal(ask(newChatMemory()), "No idea.");
  });
});

describe("AIML in a game", () => {
  const JOB = '<condition><li if="strong">Go.<do>start quest: "rats"</do></li><li>Too weak.</li></condition>';

  it("tests and performs clauses", () => {
    const done = [];
    const ask = (isStrong) =>
      bot({ JOB }, {}, { allows: ({ key }) => isStrong && key === "strong", perform: ({ key }) => done.push(key) }).say(
        "job",
      );
    assert.deepEqual([ask(false), [...done], ask(true), done], ["Too weak.", [], "Go.", ['start quest: "rats"']]);
  });

  it("takes every if as false when nothing reads clauses", () => {
    const files = { "a.aiml": aiml(category("JOB", `<condition if="x">Psst. </condition>${JOB}<do>y</do>`)) };
    const host = { allows: () => true, perform: assert.fail };
    assert.equal(talkTo(load(files, { clause: undefined }), host).say("job"), "Too weak.");
  });

  it("hands each clause over once, with its place", () => {
    const seen = [];
    load({ "a.aiml": aiml(category("A", '\n <do>say: "&lt;3"</do>')) }, { clause: (...args) => void seen.push(args) });
    assert.deepEqual(seen, [["do", 'say: "<3"', { file: "a.aiml", line: 3, column: 2 }]]);
  });

  it("reads the game's state and properties before its own", () => {
    const template =
      '<think><set name="game.band">hero</set></think><get name="game.band"/> <condition name="game.band" value="wary">hm</condition> <bot name="name"/> <get name="plain"/>';
    assert.equal(
      bot({ HI: template }, FILES, { read: () => "wary", property: () => "Rick" }).say("hi"),
      "wary hm Rick",
    );
  });
});
