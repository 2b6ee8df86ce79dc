import assert from "node:assert/strict";
import fc from "fast-check";
import { aiml, category, load, talkTo } from "../aiml/support.js";
import { assertProblems } from "./support.js";

const declared = (encoding, text) => `<?xml version="1.0" encoding="${encoding}"?>\n${aiml(category("HI", text))}`;
const one = (template) => ({ "a.aiml": aiml(category("HI", template)) });

describe("reading AIML files", () => {
  for (const [name, bytes, expected] of [
    [
      "UTF-8 with a mark and CRLF",
      Buffer.from(`\ufeff${declared("UTF-8", "Grüß\n😀")}`.replaceAll("\n", "\r\n")),
      "Grüß 😀",
    ],
    ["Latin-1", Buffer.from(declared("ISO-8859-1", "Grüß"), "latin1"), "Grüß"],
    ["Windows-1252", Buffer.from(declared("windows-1252", "\x80\x92"), "latin1"), "€’"],
    ["Windows-1251", Buffer.from(declared("windows-1251", "\xc4\xe0"), "latin1"), "Да"],
    ["Shift_JIS", Buffer.from(declared("Shift_JIS", "\x82\xa0"), "latin1"), "あ"],
    ["UTF-16LE whose declaration is stale", Buffer.from(`\ufeff${declared("UTF-8", "Да")}`, "utf16le"), "Да"],
    ["UTF-16BE with no mark", Buffer.from(declared("UTF-16", "Да"), "utf16le").swap16(), "Да"],
    ["characters across the pieces of a long file", declared("UTF-8", `<!--${"€".repeat(9000)}-->é`), "é"],
    [
      "tags in any case",
      '<AIML><Category><PATTERN>hi</PATTERN><Template><Set Name="a">b</Set></Template></Category></AIML>',
      "b",
    ],
  ]) {
    it(`reads ${name}`, () => {
      const loaded = load({ "a.AIML": bytes });
      assertProblems(loaded);
      assert.equal(talkTo(loaded).say("hi"), expected);
    });
  }

  it("reads sets, maps and properties as JSON or as lines", () => {
    const pour = aiml(category("<set>drink</set>", '<map name="price"><star/></map> <bot name="site"/>'));
    for (const files of [
      { "drink.set": '[["red", "wine"], "ale",]', "price.map": [["Red wine", 5]], "a.properties": [["site", "a:b"]] },
      {
        "drink.set": "\ufeffale\r\n\r\n Red  Wine \r\n",
        "price.map": "# prices\nred wine : 5\n",
        "a.properties": "Site=a:b",
      },
    ]) {
      assert.equal(talkTo(load({ "a.aiml": pour, ...files })).say("red wine"), "5 a:b");
    }
  });

  const BOMB = '<!DOCTYPE aiml [<!ENTITY a "ha"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "secret.txt">]>';
  for (const [name, files, problem] of [
    ["a missing file", { "a.aiml": undefined }, /^a.aiml:1:1: "a.aiml" does not exist/],
    ["an empty file", { "a.aiml": "" }, /^a.aiml:1:1: .* Put everything inside one outermost tag/],
    ["another kind of XML", { "a.aiml": "<map/>" }, /^a.aiml:1:1: The outermost tag is "map"/],
    ["an unclosed tag", one("\n<think>\n"), /^a.aiml:4:11: .* Close the <think> of line 3/],
    ["a bare ampersand", one("\nbed & board\n\n;"), /^a.aiml:3:5: .* Write it as &amp;/],
    ["a defined entity", { "a.aiml": BOMB + one("&b;")["a.aiml"] }, /^a.aiml:2:.* undefined entity/],
    ["an external entity", { "a.aiml": BOMB + one("&c;")["a.aiml"] }, /^a.aiml:2:.* undefined entity/],
    ["deep nesting", one("<think>".repeat(100_000)), /nested more than 64 deep/],
    ["a huge category", one("<sr/>".repeat(20_000)), /more than 20,000 tags/],
    [
      "undeclared Latin-1",
      { "a.aiml": Buffer.from(one("\né")["a.aiml"], "latin1") },
      /^a.aiml:3:1: This is not UTF-8 text/,
    ],
    ["an unknown encoding", { "a.aiml": Buffer.from(declared("runes", "é"), "latin1") }, /:3:42: This is not UTF-8/],
    ["a forbidden encoding", { "a.aiml": declared("iso-2022-kr", "") }, /:1:1: This is not UTF-8/],
    [
      "a category with no template",
      { "a.aiml": aiml("<category><pattern>A</pattern></category>") },
      /:2:1: .* no <template>/,
    ],
    ["a player's words in <do>", one("<do>say: <star/></do>"), /<do> holds only script actions/],
    ["an if that nothing would test", one('<do if="rich">pay</do>'), /Only a <condition>/],
    ["<do> in a lesson", one(`<learn>${category("A", "<do>pay</do>")}</learn>`), /A learned category cannot hold/],
    ["too many tags", { "a.aiml": aiml("<topic/>".repeat(750_000)) }, /750,000 tags/],
    ["too many phrases", { "a.set": "a".repeat(6_000_001) }, /6,000,000 characters in its patterns, sets/],
    [
      "a long topic, counted for each category",
      { "a.aiml": aiml(`<topic name="${"a".repeat(2e6)}">${category("A", "").repeat(3)}</topic>`) },
      /6,000,000 characters/,
    ],
    ["too many substitutions", { "normal.substitution": "a:b\n".repeat(50_001) }, /200,000 characters of subst/],
    ["a line that is not a pair", { "a.map": "a:b\n\nc" }, /^a.map:3:1: This entry is not a key and a value/],
    ["an entry that is not text", { "a.set": '[\n["a"],\n{}]' }, /^a.set:3:1: This entry is not a list of text/],
  ]) {
    it(`refuses ${name}`, () => {
      const loaded = load(files);
      assertProblems(loaded, problem);
      assert.equal(loaded.brain, undefined);
    });
  }

  it("warns once for each kind of mistake, and still loads", () => {
    const loaded = load({
      "a.aiml": aiml(
        category("A", "<system>ls</system><system>ls</system>"),
        category("B", "<learn>more.aiml</learn>"),
        category("C", "<peron/>"),
        category("<set>drinks</set>", "d"),
        category("E", '<map name="price">e</map>'),
        category("???", "f"),
        category("a", "Again."),
        category("PING", "<srai>pong</srai>"),
        category("PONG", "Well, <srai>ping</srai>"),
      ),
      "drink.set": "ale",
      "food.set": "\n",
    });
    assertProblems(
      loaded,
      /^food.set:1:1: warning: This file is empty/,
      /:2:41: warning: <system> would run a program, so it does nothing.* first of 2 such places/,
      /:3:41: warning: <learn> would read a file/,
      /:4:41: warning: The tag "peron" .* Did you mean "person"/,
      /:5:20: warning: There is no set "drinks". Did you mean "drink"/,
      /:6:41: warning: There is no map "price"/,
      /:7:1: warning: This category can never match/,
      /:8:1: warning: .*"a" \(a.aiml:8\) hides "A" \(a.aiml:2\)/,
      /:9:1: warning: <srai> goes round for ever.*"PING" \(a.aiml:9\), "PONG" \(a.aiml:10\)/,
    );
    assert.equal(talkTo(loaded).say("a"), "Again.");
  });

  const runs = { seed: 1, numRuns: Number(process.env.RUNS ?? 300) };

  it("gives a brain or an error for damaged files, and never throws", () => {
    const samples = {
      "a.aiml": declared(
        "UTF-8",
        '<condition name="a"><li value="*"><sr/></li><li><map name="a">é</map></li></condition>',
      ),
      "a.map": '[["é", "b"], ["c", "d"]]',
      "normal.substitution": '" hi "," ho "\na:b',
    };
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 });
    const survives = (name, changes) => {
      const bytes = Buffer.from(samples[name]);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const loaded = load({ ...samples, [name]: bytes });
      assert.equal(
        !loaded.brain,
        loaded.problems.some(({ severity }) => severity === "error"),
      );
      if (loaded.brain) talkTo(loaded).say("hi");
    };
    fc.assert(fc.property(fc.constantFrom(...Object.keys(samples)), edits, survives), runs);
  });

  it("answers with one bounded line from any tree of tags, and keeps its memory plain", () => {
    const names = `bot condition date eval explode first formal get input interval learn category pattern template li loop
      map name value index format person random request response rest set srai sr star that thatstar think var from to`;
    const attribute = fc.constantFrom(
      "",
      ' name="topic"',
      ' var="v"',
      ' value="*"',
      ' index="2,x"',
      ' name="__proto__"',
    );
    const { nodes } = fc.letrec((tie) => ({
      nodes: fc.array(fc.oneof({ maxDepth: 4 }, fc.constantFrom("a ", "*", "1", "%"), tie("tag")), { maxLength: 4 }),
      tag: fc
        .tuple(fc.constantFrom(...names.split(/\s+/)), attribute, tie("nodes"))
        .map(([name, attribute, children]) => `<${name}${attribute}>${children.join("")}</${name}>`),
    }));
    const answers = (template, inputs) => {
      const { say, memory } = talkTo(load({ "a.aiml": aiml(category("*", template.join(""))) }));
      for (const input of [...inputs, "a"]) assert.match(say(input), /^[^\p{Cc}]{0,4000}$/u);
      assert.deepEqual(JSON.parse(JSON.stringify(memory)), memory);
    };
    fc.assert(fc.property(nodes, fc.array(fc.string({ unit: "binary" }), { maxLength: 2 }), answers), runs);
  });
});
