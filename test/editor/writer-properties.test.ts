import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { rewriteLpml } from "../../server/formats/lpml/editing/rewrite.js";
import { readLpml } from "../../server/formats/lpml/index.js";
import { Folder } from "../../server/loading/folder.js";
import { describeWithData } from "../support/shared-data.js";

const RUNS = { seed: 8, numRuns: Number(process.env.RUNS ?? 500) };

const word = fc.oneof(
  fc.constantFrom("a", "b", "weapon name", "7", "#./x", "it's", '"', "// no", "a: b, c", "\\", "\n", "__proto__"),
  fc.string({ unit: "binary", maxLength: 4 }),
);
const plain = fc.oneof(word, fc.integer({ min: -2, max: 2 }), fc.constantFrom(true, null, 0.5, "long ".repeat(15)));
const { value, container } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, plain, tie("container")),
  container: fc.oneof(
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(word, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  ),
}));
const dice = fc.infiniteStream(fc.noBias(fc.nat())).map((rolls) => (sides) => rolls.next().value % sides);

/** Writes a value with numbered comments, and any space, wherever they may stand. */
function scrawl(root, roll) {
  let count = 0;
  const note = () => `<${count++}>`;
  const gaps = [
    ...["", "", " ", "\n  ", "\r\n\t", "\n\n"].map((space) => () => space),
    () => ` // ${note()}, ] /*\n`,
    () => `/* ${note()}, // */`,
    () => `\n  /* ${note()}\n */\n\n`,
  ];
  const gap = () => gaps[roll(gaps.length)]() + gaps[roll(gaps.length)]();
  const quoted = (each) => JSON.stringify(each).replace(/^"#/, '"\\#');
  const write = (each) => {
    if (typeof each !== "object" || each === null) return quoted(each);
    const isList = Array.isArray(each);
    const parts = Object.entries(each).map(
      ([key, item]) => gap() + (isList ? "" : `${quoted(key)}:${gap()}`) + write(item) + gap(),
    );
    const inner = parts.join(",") + (parts.length > 0 && roll(2) ? "," : "") + gap();
    return isList ? `[${inner}]` : `{${inner}}`;
  };
  return gap() + write(root) + gap();
}

function read(text) {
  const { document, problems } = readLpml("file", { resolve: assert.fail, text: () => text });
  assert.ok(document, `${problems[0]?.message}\n${text}`);
  return document.value;
}

const containersIn = (each) =>
  typeof each === "object" && each !== null ? [each, ...Object.values(each).flatMap(containersIn)] : [];

const EDITS = {
  add: (target, roll, item) =>
    Array.isArray(target)
      ? target.splice(roll(target.length + 1), 0, item)
      : Object.assign(target, { [`new ${roll(1e6)}`]: item }),
  move: (target, roll) =>
    Array.isArray(target) && target.splice(roll(target.length + 1), 0, ...target.splice(roll(target.length + 1), 1)),
  remove(target, roll) {
    const keys = Object.keys(target);
    return Array.isArray(target) ? target.splice(roll(keys.length + 1), 1) : delete target[keys[roll(keys.length + 1)]];
  },
};

function changed(present, roll, names, items) {
  const wanted = structuredClone(present);
  for (const item of items) {
    const targets = containersIn(wanted);
    EDITS[names[roll(names.length)]](targets[roll(targets.length)], roll, structuredClone(item));
  }
  return wanted;
}

const someValues = fc.array(value, { minLength: 1, maxLength: 3 });
const notesIn = (text) => (text.match(/(?<=\/[/*] )<\d+>/g) ?? []).sort();

describe("rewriting any LPML", () => {
  const holds = (...parts) => fc.assert(fc.property(...parts), RUNS);

  it("leaves the text alone if the value is the same", () =>
    holds(container, dice, (present, roll) => {
      const text = scrawl(present, roll);
      assert.equal(rewriteLpml(text, { present: read(text), wanted: present }), text);
    }));

  it("reads back as any other value", () =>
    holds(container, value, dice, (present, wanted, roll) => {
      assert.deepEqual(read(rewriteLpml(scrawl(present, roll), { present, wanted })), wanted);
    }));

  it("reads back as the value after several edits", () =>
    holds(container, someValues, dice, (present, items, roll) => {
      const wanted = changed(present, roll, Object.keys(EDITS), items);
      assert.deepEqual(read(rewriteLpml(scrawl(present, roll), { present, wanted })), wanted);
    }));

  it("keeps every comment when an entry is added or moved", () =>
    holds(container, value, dice, (present, item, roll) => {
      const text = scrawl(present, roll);
      const wanted = changed(present, roll, ["add", "move"], [item]);
      assert.deepEqual(notesIn(rewriteLpml(text, { present, wanted })), notesIn(text));
    }));

  it("keeps JSON strict", () =>
    holds(container, someValues, dice, (present, items, roll) => {
      const text = JSON.stringify(present, null, roll(3)).replaceAll('"#', '"\\u0023');
      const wanted = changed(present, roll, Object.keys(EDITS), items);
      const result = rewriteLpml(text, { present, wanted, dialect: "json" });
      assert.deepEqual([JSON.parse(result), read(result)], [wanted, wanted]);
    }));
});

describeWithData("rewriting real LPML files", "lpml", (dir) => {
  it("changes one line for each number or word that is changed", () => {
    const folder = new Folder(dir);
    let count = 0;
    for (const name of readdirSync(dir, { recursive: true }).filter((name) =>
      /^(mobs|items|config).*\.lpml$/.test(name),
    )) {
      const file = path.join(dir, name);
      const readAs = (text) =>
        readLpml(file, {
          resolve: (from, reference) => folder.resolve(from, reference),
          text: (each, limit) => (each === file ? text : folder.text(each, limit)),
        }).document?.value;
      const text = readFileSync(file, "utf8");
      const present = readAs(text);
      if (!present) continue;
      assert.equal(rewriteLpml(text, { present, wanted: JSON.parse(JSON.stringify(present)) }), text);
      for (const [index, container] of containersIn(present).entries()) {
        for (const key of Object.keys(container).filter(
          (key) => /^[\w.]+$/.test(container[key]) && typeof container[key] !== "object",
        )) {
          const wanted = structuredClone(present);
          containersIn(wanted)[index][key] = "changed";
          const result = rewriteLpml(text, { present, wanted });
          const lines = text.split("\n");
          assert.deepEqual(readAs(result), wanted);
          assert.equal(result.split("\n").filter((line, number) => line !== lines[number]).length, 1, `${name} ${key}`);
          count++;
        }
      }
    }
    assert.ok(count > 100, `only ${count} values were changed`);
  });
});
