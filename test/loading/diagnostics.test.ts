import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import fc from "fast-check";
import { ContentError, loadContent } from "../../server/index.js";
import { BUSY_WORLD, SEEDED } from "../support/random-play.js";
import { tempFolder } from "../support/temp-folder.js";
import { problemsOf, tiledMap, worldFolder } from "../support/worlds.js";

const npcProblems = (text, rest = {}) => problemsOf(worldFolder({ ...rest, files: { "npcs/rat.lpml": text } }));
const zoneProblems = (keys, rest = {}) =>
  problemsOf(
    worldFolder({
      rows: ["..#", "..#"],
      npcs: { rat: {} },
      ...rest,
      files: { "zones/here/zone.lpml": `{ map: "map.tmj",\n${keys}\n}` },
    }),
  );

describe("problems in content", () => {
  it("are all given at once, each with its place, cause and a suggestion", () => {
    const files = {
      "npcs/rat.lpml":
        '{\n  name: "rat",\n  levle: 3,\n  Random_Movement: { maxTiles: "3" },\n  loot: ["tale"],\n  race: "humen",\n}',
      "items/tail.lpml": "{\n  value: -1\n}",
      "dialogs/chat.lpml": '{ nodes: { hello: { say: "Hi", choices: [{ say: "Yo", next: "helo" }] } } }',
      "zones/here/zone.lpml":
        '{ map: "map.tmj", view: 0,\n  spawns: [{ npc: "rta", at: [1, 1] }, { npc: "rat", at: [50, 1] }] }',
    };
    assert.deepEqual(problemsOf(worldFolder({ files })), [
      'dialogs/chat.lpml:1:61: there is no node "helo". Did you mean "hello"?',
      'items/tail.lpml:1:1: "name" is missing. Add it.',
      'items/tail.lpml:2:10: "value" must be at least 0, not -1.',
      'npcs/rat.lpml:3:3: unknown key "levle". Did you mean "level"?',
      'npcs/rat.lpml:4:32: "max tiles" must be a number, not "3". Remove the quotes.',
      'npcs/rat.lpml:5:10: there is no item "tale". Did you mean "tail"?',
      'npcs/rat.lpml:6:9: there is no race "humen". Did you mean "human"?',
      'zones/here/zone.lpml:1:25: "view" must be at least 1, not 0.',
      'zones/here/zone.lpml:2:19: there is no NPC "rta". Did you mean "rat"?',
      "zones/here/zone.lpml:2:58: [50, 1] goes outside the map. Keep x from 0 to 19 and y from 0 to 19.",
    ]);
  });

  const npcCases = {
    '{ name: "r", hp: 50 }': /unknown key "hp". Everyone has 100. Set "toughness"/,
    '{ name: "r", maxTiles: 2 }': /It belongs inside "random movement"/,
    '{ name: "r", loot: [["r", "25"]] }': /If this is a chance, remove the quotes/,
    '{ name: "r", loot: [{ r: 25 }] }': /warning: in a list this number is a weight/,
    "{ name: 1, randomMovement: { maxDelay: 8 } }": /warning: delays are in milliseconds. For 8 seconds, write 8000/,
    "{}": /1:1: "name" is missing/,
    "[]": /1:1: the file must be keys and values in \{ \}, not a list of 0/,
    '{ name: "" }': /1:9: "name" is empty/,
    '{ name: "r", weapon name: "a", weaponName: "b" }': /1:32: "weaponName" is the same key as "weapon name"/,
    '{ name: "r", level: [7, 4] }': /1:21: "level" must have the lower level first/,
    '{ name: "r", level: "high" }': /1:21: "level" must be a number or a list in \[ \], not "high"/,
    '{ name: "r", level: 1.5 }': /1:21: "level" must be a whole number/,
    '{ name: "r", speed: Infinity }': /1:21: "speed" must be a number, not Infinity/,
    '{ name: "r", coins: { coper: [1, 5] } }': /1:23: unknown key "coper". Did you mean "copper"\?/,
    '{ name: "r", randomMovement: { minDelay: 9, maxDelay: 1 } }': /1:55: "max delay" must be at least minDelay/,
    '{ name: "r", type: "rat" }': /1:20: the types form a circle: rat → rat/,
    '{ name: "r", type: "beast" }': /1:20: there is no NPC "beast".*add npcs\/beast.lpml/,
    '{ name: "r", "a\\nb\\u001b": 1 }': /^[^\n]*unknown key "a\\u000ab\\u001b"/,
  };
  for (const [text, expected] of Object.entries(npcCases)) {
    it(`in an NPC: ${text}`, () => assert.match(npcProblems(text).join("|"), expected));
  }

  const zoneCases = {
    'spawns: [{ npc: "rat", area: [0, 0, 2, 2], count: 3 }, { npc: "rat", area: [0, 0, 2, 2], count: 3 }]':
      /more NPCs here than open tiles/,
    'doors: { a: { at: [0, 0], to: "here" }, b: { at: [0, 0], to: "here" } }': /this door lies on the door "a"/,
    "start: [[2, 0]]": /2:9: this start tile is on a blocked tile, \[2, 0\]. \[1, 0\] is open/,
    'spawns: [{ npc: "rat" }]': /2:10: this entry of "spawns" needs either "at" or "area"/,
    'spawns: [{ npc: "monster", at: [0, 0] }]': /"monster" is only a type/,
    'spawns: [{ npc: "rat", area: [0, 0, 3, 2], count: 5 }]': /2:30: this area has 4 open tiles, too few for 5 NPCs/,
    'spawns: [{ npc: "rat", at: [0, 0], count: 5 }]': /more NPCs here than open tiles/,
    'places: { pen: [0, 0] }, spawns: [{ npc: "rat", area: "pne" }]': /there is no place "pne". Did you mean "pen"\?/,
    "places: { pen: [0, 0, 1] }": /must be \[x, y\] or \[x, y, width, height\]/,
    'doors: { out: { at: [0, 0], to: "there/in" } }': /2:33: there is no zone "there". Did you mean "here"\?/,
    'doors: { out: { at: [0, 0], to: "here/in" } }': /in here, there is no place "in"/,
    'doors: { out: { at: [2, 0], to: "here" } }': /this door is on a blocked tile/,
    'collisions: { layers: ["colisions"] }': /the map has no layer "colisions". Did you mean "collisions"\?/,
  };
  for (const [keys, expected] of Object.entries(zoneCases)) {
    it(`in a zone: ${keys}`, () => assert.match(zoneProblems(keys).join("|"), expected));
  }

  const creatureCases = [
    [
      { npcs: { rat: { abilities: ["firebal"] } }, abilities: { fireball: { effects: [{ damage: 1 }] } } },
      /no ability "firebal". Did you mean "fireball"/,
    ],
    [{ abilities: { zap: { effects: [{ damge: 1 }] } } }, /unknown key "damge". Did you mean "damage"/],
    [{ abilities: { zap: { target: "foe", effects: [{ stun: 1 }] } } }, /"target" cannot be "foe".*enemy, ally, self/],
    [{ abilities: { zap: { effects: [{ stun: 1 }], messages: { use: "{caster} zaps" } } } }, /can name only \{user\}/],
    [{ npcs: { rat: { decisions: [{ name: "a", scores: 1, do: "Hello there" }] } } }, /an NPC has no command "Hello"/],
    [{ npcs: { rat: { decisions: [{ name: "a", scores: 1, do: "cast zap" }] } } }, /this NPC has no ability "zap"/],
    [
      { npcs: { rat: { decisions: [{ name: "a", scores: 1, activity: "flee", when: { helth: 1 } }] } } },
      /Did you mean "health"/,
    ],
    ...[
      [{ "has item": "swrod" }, /no item "swrod"/],
      [{ of: "player", health: 5 }, /nobody sets off "decision". Say who with "of"/],
      [{ near: { who: "player", in: "attic" } }, /no open place "attic"/],
    ].map(([when, problem]) => [
      { npcs: { rat: { decisions: [{ name: "a", scores: { b: { when } }, do: "say hm" }] } } },
      problem,
    ]),
    [{ npcs: { rat: { decisions: [{ name: "a", scores: 1 }] } } }, /needs either "do" or "activity"/],
    [
      { npcs: { rat: { race: "ghost", equipment: ["cap"] } }, items: { cap: { slot: "head" } } },
      /the race "ghost" has no slot "head"/,
    ],
    [{ items: { cap: { armour: 5 } } }, /"armour" needs a "slot"/],
    [{ races: { orc: { slots: { jaw: ["tusks"] } } } }, /this race has no "tusks"/],
    [{ races: { a: { type: "b" }, b: { type: "a" } } }, /the types form a circle: a → b → a/],
    [
      { races: { orc: { type: "elf", weaknesses: ["slashng"] } } },
      /warning: nothing deals "slashng" damage. Did you mean "slashing"/,
    ],
    [{ tables: { a: { loot: ["b"] }, b: { loot: ["a"] } } }, /this table holds itself/],
    [
      { tables: { a: { loot: Array(40).fill("b") }, b: { loot: Array(40).fill("c") }, c: {} } },
      /could roll over 1000 entries/,
    ],
    [{ tables: { gem: {} }, items: { gem: {} } }, /"gem" is an item too/],
    [
      {
        rows: [".#."],
        npcs: { rat: {} },
        spawns: [
          {
            npc: "rat",
            at: [0, 0],
            patrol: [
              [0, 0],
              [2, 0],
            ],
          },
        ],
      },
      /no way from the spawn to this stop/,
    ],
  ];
  for (const [plan, expected] of creatureCases) {
    it(`in creatures: ${expected.source}`, () => assert.match(problemsOf(worldFolder(plan)).join("|"), expected));
  }

  it("in an included file are placed in that file, once", () => {
    const files = { "npcs/_habit.lpml": "{\n maxTiles: -1 }" };
    const npcs = { rat: { randomMovement: "#./_habit.lpml" }, cat: { randomMovement: "#/npcs/_habit.lpml" } };
    assert.deepEqual(problemsOf(worldFolder({ npcs, files })), [
      'npcs/_habit.lpml:2:12: "max tiles" must be at least 0, not -1.',
    ]);
  });

  it("include two files with one id, a missing world file and a missing folder", () => {
    const twins = worldFolder({ npcs: { big_rat: {} }, files: { "zones/here/npcs/Big Rat.json": { name: "rat" } } });
    assert.match(problemsOf(twins)[0], /Big Rat.json:1:1: the NPC "Big Rat" is also defined in npcs\/big_rat.lpml/);
    assert.match(problemsOf(tempFolder())[0], /^world.lpml:1:1: this file is missing.*populace init/);
    assert.match(problemsOf(`${tempFolder()}/nowhere`)[0], /this folder cannot be read \(ENOENT\)/);
  });

  it("include warnings for files that look as if they were meant to load", () => {
    const { warnings } = loadContent(worldFolder({ files: { "npc/rat.lpml": {}, "npcs/cat.lpml.txt": {} } }));
    assert.match(warnings.map(({ message }) => message).join(), /Did you mean "npcs".*Take ".txt" off/);
  });

  it("include any path or link that leaves the folder", () => {
    const outside = tempFolder({ "map.tmj": tiledMap(["."]), "rat.lpml": { name: "rat" } });
    const dir = worldFolder({
      map: `../../../${outside.split("/").at(-1)}/map.tmj`,
      npcs: { cat: { name: "#../../x" } },
    });
    symlinkSync(`${outside}/rat.lpml`, `${dir}/npcs/rat.lpml`);
    assert.deepEqual(
      problemsOf(dir).map((line) => /outside the content folder/.test(line)),
      [true, true, true],
    );
  });

  it("never become a crash, whatever value a key is given", () => {
    const paths = (value) =>
      typeof value === "object"
        ? Object.entries(value).flatMap(([key, inner]) => [[key], ...paths(inner).map((path) => [key, ...path])])
        : [];
    const { rows, zones, ...editable } = BUSY_WORLD;
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom("", "__proto__", "constructor", "/", 0, -1, 1e9, [], {}, [[]]),
    );
    const property = fc.property(fc.constantFrom(...paths(editable)), odd, (path, value) => {
      const plan = structuredClone(editable);
      path.slice(0, -1).reduce((inner, key) => inner[key], plan)[path.at(-1)] = value ?? {};
      try {
        assert.ok(loadContent(worldFolder({ ...plan, rows, zones })).zones.has("here"));
      } catch (error) {
        assert.ok(error instanceof ContentError, error);
        assert.match(error.message, /^(.+:\d+:\d+: .+\n?)+$/);
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: Number(process.env.RUNS ?? 200) });
  });
});

describe("slips in creatures", () => {
  it("are warned about where they are a skill, a tag or a slot that nothing else names", () => {
    const files = {
      "npcs/rat.lpml": '{ name: "rat", tags: ["undead"],\n  skills: { meele: 4, archery: 2 } }',
      "items/hat.lpml": '{ name: "hat",\n  slot: "haed" }',
      "abilities/smite.lpml": '{ name: "smite", effects: [{ damage: 1 }],\n  against: ["undaed"],\n  skill: "magik" }',
      "abilities/shoot.lpml": { name: "shoot", skill: "archery", effects: [{ damage: 1 }] },
    };
    assert.deepEqual(
      loadContent(worldFolder({ files })).warnings.map(({ line, message }) => `${line}: ${message}`),
      [
        '2: no race or NPC has the tag "undaed". Did you mean "undead"?',
        '3: nothing gives the skill "magik". Did you mean "magic"?',
        '2: no race has the slot "haed". Did you mean "head"?',
        '2: nothing tests the skill "meele". Did you mean "melee"?',
      ],
    );
  });

  it("are refused where they are a decision's name or destination", () => {
    const decisions = [
      '{ name: "drink", scores: 1, do: ["goto Well", "goto 3 4"] }',
      '{ name: "drink", scores: 1, do: "goto wel" }',
      '{ name: "goHome", scores: 1, do: "escort player to wall" }',
    ];
    assert.deepEqual(
      npcProblems(`{ name: "rat", decisions: [\n${decisions.join(",\n")}] }`, { places: { well: [2, 2] } }),
      [
        'npcs/rat.lpml:3:9: there is a decision "drink" already. Rename one.',
        'npcs/rat.lpml:3:33: no zone has a place "wel". Did you mean "well"?',
        'npcs/rat.lpml:4:9: to replace the built-in decision, write "go home". Or choose another name.',
        'npcs/rat.lpml:4:34: no zone has a place "wall". Did you mean "well"?',
      ],
    );
  });

  it("are refused where an ability both helps and harms, and names no target", () => {
    const abilities = { drain: { effects: [{ damage: 5 }, { heal: 5 }] } };
    assert.match(
      problemsOf(worldFolder({ abilities }))[0],
      /^abilities\/drain.lpml:\d+:\d+: "effects" both help and harm/,
    );
  });
});
