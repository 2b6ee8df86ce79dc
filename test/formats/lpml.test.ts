import assert from "node:assert/strict";
import path from "node:path";
import { LPML_LIMITS, readLpml } from "../../server/formats/lpml/index.js";
import { Folder } from "../../server/loading/folder.js";
import { tempFolder } from "../support/temp-folder.js";
import { assertProblems, lpml } from "./support.js";

describe("LPML values", () => {
  const cases = [
    ["named numbers", "[MAX_INT, -MAX_FLOAT, +Infinity, NaN]", [2 ** 53 - 1, -Number.MAX_VALUE, Infinity, Number.NaN]],
    ["numbers in any letter case", "[0XfF, -0O17, 0B11, 1E2, -0]", [255, -15, 3, 100, -0]],
    ["JSON5 escapes", String.raw`'\x41\0\v\%\/'`, "A\0\v%/"],
    ["JSON5 keys", "{ a /* b: */ : 1, c\n: 2, \\u0064: 3, $_: 4 }", { a: 1, c: 2, d: 3, $_: 4 }],
    ["keys with punctuation", `{ hit/miss (%): 1, 08.00: 2, "it's": 3 }`, { "hit/miss (%)": 1, "08.00": 2, "it's": 3 }],
    ["keys that differ in case", "{ Name: 1, name: 2 }", { Name: 1, name: 2 }],
    ["a value on the line after its key", `{ a:\n "b\\": c", d:\n 1 // e: f\n}`, { a: 'b": c', d: 1 }],
    ["a title and empty lines", "// Title: rats\n\n\n{\n\n a: 1\n\n}\n\n// end", { a: 1 }],
    ["unusual spaces", "\u00a0{\u2028a\t:\u30001\v}", { a: 1 }],
    ["joins without a doubled space", `"a" " b" "" "c"`, "a b c"],
    ["a string that starts on its next line", '"\n  a\n\n\n  b\n"', "a\n\nb"],
    ["CRLF in a string", '"a\r\n\r\n b\\\r\nc"', "a\nbc"],
    ["an escaped include", String.raw`["\#./a", "#a/b"]`, ["#./a", "#a/b"]],
  ];
  for (const [title, text, value] of cases) {
    it(`reads ${title}`, () => {
      const result = lpml(text);
      assertProblems(result);
      assert.deepEqual(result.document.value, value);
    });
  }

  it("keeps __proto__ as an ordinary key", () => {
    const { value } = lpml("{ __proto__: { polluted: true } }").document;
    assert.deepEqual(Object.keys(value), ["__proto__"]);
    assert.equal(value.polluted, undefined);
  });

  it("warns of a key that has swallowed the next", () => {
    assertProblems(lpml("{ level 3, name: 1 }"), /^main:1:3: warning: "level 3, name" is read as one key/);
  });

  it("warns of strings joined in a list, and still gives the document", () => {
    const result = lpml('{ a: ["b"\n "c"], d: "e" "f" }');
    assertProblems(result, /^main:2:2: warning: .*comma/);
    assert.deepEqual(result.document.value, { a: ["b c"], d: "e f" });
  });
});

describe("LPML problems", () => {
  const cases = [
    ["", /1:1: The file holds no value/],
    ["name: 'rat'", /1:1: Keys must stand between braces/],
    ["{ a: 1 } }", /1:10: .*after the end/],
    ["{ a: [1, 2 }", /1:12: This } does not match the \[/],
    ["{ a: { b: 1 }", /1:1: This { is never closed/],
    ["{ a: [1,\n b: 2 }", /2:2: A list cannot hold a key/],
    ['["a": 1]', /1:2: A list cannot hold a key/],
    ["{ /* a: 1 }", /1:3: This comment is never closed/],
    ['{ a: "b,\n c: "d" }', /1:6: This string runs on to line 2/],
    ["{ a: 'it's' }", /1:9: This quote ends a string/],
    ['{ "a": "b"\n "c": 1 }', /2:2: A comma is missing/],
    ["[1 2]", /1:4: A comma is missing/],
    ["[1,,2]", /1:4: This comma follows no value/],
    ["{ a = 1,\n b: 2 }", /1:3: A colon is missing after the key "a"/],
    ["{ weapon\n name: 1 }", /1:3: A colon is missing.*one line/],
    ["{ rat's tail: 1 }", /1:3: The key .* holds a quote/],
    ["{ a:\n b: 1 }", /1:3: The key "a" has no value/],
    ["{ a: big, ugly rat, b: 1 }", /1:6: Text needs quotes. Write "big, ugly rat"/],
    ["{ from: 18:00 }", /1:9: Text needs quotes. Write "18:00"/],
    ["{ a: True }", /1:6: .*Write true/],
    ["{ a: 007 }", /1:6: "007" is not a number/],
    ["{ a: “b” }", /1:6: Curly quotes/],
    [String.raw`"c:\users"`, /1:4: This backslash/],
  ];
  for (const [text, pattern] of cases) {
    it(`gives one error for ${JSON.stringify(text)}`, () => {
      const result = lpml(text);
      assertProblems(result, pattern);
      assert.equal(result.document, undefined);
    });
  }

  it("reports all that it can at once, across files", () => {
    const text = '{\r\n a: rat,\r\n b: 1\r\n b: "#./gone",\r\n c "d",\r\n e: "#./other",\r\n f: "#./other",\r\n}';
    assertProblems(
      lpml(text, { other: "[" }),
      /^main:2:5: Text needs quotes/,
      /^main:4:2: A comma is missing/,
      /^main:4:2: .*given twice, first on line 3/,
      /^main:4:5: .*does not exist/,
      /^main:5:2: A colon is missing/,
      /^other:1:1: .*never closed/,
    );
  });
});

describe("LPML includes and positions", () => {
  const others = { "parts/a": '\n{ b: "#/parts/b" }', "parts/b": "\n\n [1, 2]" };
  const read = () => lpml('{\n  My Key: "#./parts/a",\n  again: "#/parts/b",\n}', others).document;

  it("gives each include a value of its own", () => {
    const { value } = read();
    assert.deepEqual(value, { "My Key": { b: [1, 2] }, again: [1, 2] });
    assert.notEqual(value["My Key"].b, value.again);
  });

  const cases = [
    [[], "value", "main:1:1"],
    [["My Key"], "key", "main:2:3"],
    [["My Key"], undefined, "parts/a:2:1"],
    [["My Key", "b", 1], "value", "parts/b:3:6"],
    [["My Key", "absent", 0], "value", "parts/a:2:1"],
    [["again", "length"], "value", "parts/b:3:2"],
  ];
  for (const [steps, part, expected] of cases) {
    it(`finds the ${part ?? "default part"} of ${JSON.stringify(steps)}`, () => {
      assert.equal(Object.values(read().positionOf(steps, part)).join(":"), expected);
    });
  }

  it("refuses a cycle through several files", () => {
    assertProblems(lpml('"#./a"', { a: '["#./main"]' }), /^a:1:2: .*cycle/);
  });

  it("reads past a byte-order mark, and never leaves the folder", () => {
    const dir = tempFolder({ "secret.lpml": "1", "in/a.lpml": '\ufeff["#../secret.lpml", "#/../secret.lpml"]' });
    const result = readLpml(path.join(dir, "in/a.lpml"), new Folder(path.join(dir, "in")));
    assertProblems(result, /:1:2: .*outside the content folder/, /:1:21: .*outside the content folder/);
  });
});

describe("LPML limits", () => {
  const nested = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);
  const chain = (length, textOf) =>
    Object.fromEntries(Array.from({ length }, (_, n) => [`f${n}`, n === length - 1 ? "1" : textOf(`"#./f${n + 1}"`)]));

  it("limits nesting, also through includes", () => {
    assertProblems(lpml(nested(LPML_LIMITS.nesting)));
    assertProblems(lpml(nested(100_000)), /1:101: .*nested more than 100/);
    assertProblems(lpml(nested(60, '"#./a"'), { a: nested(60) }), /main:1:61: .*nested more than 100/);
  });

  it("limits the depth of includes", () => {
    assertProblems(lpml('"#./f0"', chain(LPML_LIMITS.includeDepth, String)));
    assertProblems(lpml('"#./f0"', chain(LPML_LIMITS.includeDepth + 1, String)), /more than 16 files deep/);
  });

  it("refuses an include bomb", () => {
    const bomb = chain(15, (next) => `[${Array(50).fill(next)}]`);
    assertProblems(lpml('"#./f0"', bomb), /more than 750,000 values/);
    assertProblems(lpml(`[${Array(40).fill('"#./a"')}]`, { a: `"${"a".repeat(2 ** 20)}"` }), /characters/);
  });

  it("refuses a file that is too large", () => {
    const dir = tempFolder({ big: " ".repeat(LPML_LIMITS.fileBytes + 1) });
    assertProblems(readLpml(path.join(dir, "big"), new Folder(dir)), /:1:1: .*limit of 8 MB/);
  });

  it("keeps a message short, with its advice, however much it quotes", () => {
    assertProblems(
      lpml(`"#./${"a".repeat(100_000)}"`),
      /^main:1:1: "a{249}…a{200,250}" does not exist. Check its name.$/,
    );
  });

  it("stops after 100 errors, but never because of warnings", () => {
    const { problems } = lpml(`[${"a,".repeat(500)}]`);
    assert.equal(problems.length, 101);
    assert.match(problems.at(-1).message, /more than 100 errors/);
    assert.equal(lpml(`[${'"a" "b",'.repeat(500)}]`).document.value.length, 500);
  });
});
