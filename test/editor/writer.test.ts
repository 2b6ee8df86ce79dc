import assert from "node:assert/strict";
import { rewriteLpml } from "../../server/formats/lpml/editing/rewrite.js";
import { readLpml } from "../../server/formats/lpml/index.js";

const INCLUDED = { "./loot.lpml": '[["tusk", 25]]' };

function edited(text, change, dialect = "lpml") {
  const read = (source) =>
    readLpml("file", { resolve: (_from, name) => name, text: (name) => INCLUDED[name] ?? source }).document.value;
  const wanted = read(text);
  change(wanted);
  const result = rewriteLpml(text, { present: read(text), wanted, dialect });
  assert.deepEqual(read(result), wanted);
  return result;
}

const GUARD = `// The guard.
{
  name: 'guard', short: 'a guard', race: 'human',
  level: 0x10, // tough

  // What he does.
  actions: [
    // First he shouts.
    { when: 'engage', do: [{ say: 'To me!' }] },
    { when: 'death', do: [] }, // then he falls
  ],
}
`;

describe("rewriting LPML", () => {
  const changes = {
    "a value, in its own quotes": [(npc) => (npc.short = "the King's guard"), "'a guard'", "'the King\\'s guard'"],
    "the first key of a line": [(npc) => delete npc.name, "name: 'guard', ", ""],
    "the last key of a line": [(npc) => delete npc.race, " race: 'human',", ""],
    "a key with its comment": [(npc) => delete npc.level, "  level: 0x10, // tough\n", ""],
    "a new key": [(npc) => (npc["weapon name"] = "pike"), "  ],\n", "  ],\n  weapon name: 'pike',\n"],
    "a nested list": [(npc) => npc.actions[0].do.push({ delay: 2 }), "me!' }]", "me!' }, { delay: 2 }]"],
    "an empty list": [(npc) => npc.actions[1].do.push({ say: "#/oh" }), "[]", "[{ say: '\\#/oh' }]"],
    "the last entry": [(npc) => npc.actions.pop(), "    { when: 'death', do: [] }, // then he falls\n", ""],
  };
  for (const [what, [change, before, after]] of Object.entries(changes)) {
    it(`changes only ${what}`, () => assert.equal(edited(GUARD, change), GUARD.replace(before, after)));
  }

  it("moves comments with entries that are reordered and changed at once", () => {
    const text = edited(GUARD, ({ actions }) => (actions.reverse()[1].when = "combat"));
    const moved = `[
    { when: 'death', do: [] }, // then he falls
    // First he shouts.
    { when: 'combat', do: [{ say: 'To me!' }] },
  ]`;
    assert.equal(text, GUARD.replace(/\[\n[\s\S]*\n {2}\]/, moved));
  });

  it("renames a key where it stands", () => {
    const rename = (zone) => Object.assign(zone, { "north gate": zone.gate }) && delete zone.gate;
    assert.equal(edited("{ gate: [1,2], /* x */ inn: [3,4] }", rename), "{ north gate: [1,2], /* x */ inn: [3,4] }");
  });

  it("keeps the comments of an entry that is renamed and changed at once", () => {
    const text = "{\n  gate: [1,2], // north\n  // The inn.\n  inn: { at: [3,4] /* door */ },\n}";
    function rename(places) {
      places.arch = { at: places.gate, formerly: "gate" };
      places.pub = { ...places.inn, formerly: "inn" };
      delete places.gate;
      delete places.inn;
    }
    assert.match(edited(text, rename), /arch: {.*}, \/\/ north\n {2}\/\/ The inn.\n {2}pub: { at: \[3,4\].*door/);
  });

  it("keeps a heading whose first entry goes", () => {
    const text = "{\n  a: 1,\n\n  // Combat\n\n  // About b.\n  b: 2,\n  c: 3,\n}";
    assert.equal(
      edited(text, (keys) => delete keys.b),
      "{\n  a: 1,\n\n  // Combat\n\n  c: 3,\n}",
    );
  });

  it("writes strict JSON with the file's tabs, CRLF and byte-order mark", () => {
    const text = edited('\uFEFF{\r\n\t"name": "rat"\r\n}\r\n', (npc) => (npc.data = { odd: "#/x" }), "json");
    assert.equal(text, '\uFEFF{\r\n\t"name": "rat",\r\n\t"data": { "odd": "\\u0023/x" }\r\n}\r\n');
  });

  it("spreads a line that grows too long", () => {
    const long = "word ".repeat(20);
    assert.equal(
      edited('{ name: "rat" }', (npc) => (npc.long = long)),
      `{\n  name: "rat",\n  long: "${long}",\n}`,
    );
  });

  it("keeps an include, even one that moves, and refuses to change what is in it", () => {
    const text = '{ name: "boar", loot: "#./loot.lpml" }';
    assert.equal(
      edited(text, (npc) => (npc.name = "hog")),
      text.replace("boar", "hog"),
    );
    const nest = (npc) => Object.assign(npc, { data: { loot: npc.loot } }) && delete npc.loot;
    assert.equal(edited(text, nest), '{ name: "boar", data: { loot: "#./loot.lpml" } }');
    assert.throws(() => edited(text, (npc) => (npc.loot[0][1] = 50)), /included file "\.\/loot\.lpml"/);
  });
});
