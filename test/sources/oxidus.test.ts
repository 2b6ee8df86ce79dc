import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { defineNpc, loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { duel, SURE_HITS, TIRELESS, worldFolder } from "../support/worlds.js";

const DEADLY = { player: { damage: 1e5 } };
const dropsOf = (world) => world.eventsOf("dropped").map(({ item, coin, count }) => item ?? `${count} ${coin}`);

describe("what Oxidus describes", () => {
  it("an NPC is named by any of its ids, and shows its short and long descriptions", () => {
    const { world, ann } = duel({
      name: "guard",
      short: "a watchman",
      long: "He is bored.",
      id: ["town guard", "sentry"],
    });
    for (const line of ["look", "look town guard", "look sentry"]) ann.command(line);
    assert.deepEqual(
      world.eventsOf("told").map(({ text }) => text),
      ["You are at 11, 10. You see a watchman.", "He is bored. (level 1 human)", "He is bored. (level 1 human)"],
    );
  });

  it("an NPC that names no weapon strikes with a bludgeoning fist", () => {
    const [{ weapon, damageType }] = duel({ isAggressive: true }).world.eventsOf("hit");
    assert.deepEqual([weapon, damageType], ["fist", "bludgeoning"]);
  });

  it("a human has the usual parts, slots and regeneration, and a ghost has none", () => {
    const { races } = loadContent(worldFolder());
    const [human, ghost] = ["human", "ghost"].map((id) => races.get(id));
    const pairs = ["arm 4 1", "hand 2 1", "leg 4 1", "foot 2 1"].flatMap((part) => [`left ${part}`, `right ${part}`]);
    assert.deepEqual(
      human.bodyParts.map(({ name, size, vitalness }) => `${name} ${size} ${vitalness}`),
      ["head 3 3", "neck 2 2", "torso 30 1", ...pairs],
    );
    assert.deepEqual(
      ["head", "neck", "torso", "arms", "hands", "legs", "feet"].map((slot) => [...human.slots.get(slot)].join()),
      [
        "head",
        "neck",
        "torso",
        "left arm,right arm",
        "left hand,right hand",
        "left leg,right leg",
        "left foot,right foot",
      ],
    );
    assert.deepEqual(
      [human.regeneration, ghost.regeneration, ghost.bodyParts],
      [{ hp: 2, sp: 2, mp: 4 }, { hp: 0, sp: 0, mp: 0 }, []],
    );
  });

  it("the default race is for NPCs that neither name nor inherit one, and can change as they live", () => {
    const npcs = { plain: {}, beast: { type: "monster" }, man: { race: "human" }, boy: { type: "man" } };
    const spawns = Object.keys(npcs).map((npc, x) => ({ npc, at: [x, 1] }));
    const dir = worldFolder({ npcs, spawns, races: { orc: {} }, world: { rules: { "default race": "orc" } } });
    const [world, file] = [testWorld(dir).watch(), `${dir}/world.lpml`];
    const races = () => spawns.map(({ npc }) => world.npc(`${npc}#1`).traits.race);
    assert.deepEqual(races(), ["orc", "orc", "human", "human"]);
    writeFileSync(file, '{ start zone: "here", rules: { default race: "ghost" } }');
    world.reload([file]);
    assert.deepEqual(races(), ["ghost", "ghost", "human", "human"]);
  });

  it("each coin entry is rolled by itself, though two are of one kind", () => {
    const coins = [
      ["copper", 3, 100],
      ["copper", 40, 0],
      ["Copper", 500, 100],
    ];
    const { world, ann } = duel({ coins }, DEADLY);
    const foe = world.actor("foe#1");
    foe.addCoin("copper", 6000);
    foe.coinTable.length = 0;
    ann.command("attack foe");
    assert.deepEqual(dropsOf(world), ["6503 copper"]);
  });

  it("a loot function may give a list or weights, and code can replace both tables", () => {
    const setup = (npc) => {
      npc.lootTable = [
        [() => ["tusk"], 100],
        [() => ({ hide: 1 }), 100],
      ];
      npc.coinTable = [["gold", 1, 100]];
    };
    const inCode = [defineNpc("beast", { loot: ["gem"], coins: { silver: 1 }, setup })];
    const { world, ann } = duel({ type: "beast" }, { ...DEADLY, inCode, items: { tusk: {}, hide: {}, gem: {} } });
    ann.command("attack foe");
    assert.deepEqual(dropsOf(world), ["tusk", "hide", "1 gold"]);
  });

  it("the world's rules set an item's value by level, the free strikes and what vitalness does", () => {
    const items = { gem: { properties: { autovalue: true } } };
    const hunt = duel(
      { level: 4, loot: { gem: 100 } },
      { ...DEADLY, items, rules: { ...SURE_HITS, "value per level": 7, "value spread": 0 } },
    );
    for (const line of ["attack foe", "take"]) hunt.ann.command(line);
    assert.equal([...hunt.ann.bag.items][0].value, 28);

    const { world, ann } = duel(TIRELESS, { rules: { ...SURE_HITS, "free strikes": 5, vitalness: [0, 0, 0] } });
    for (const line of ["attack foe", "goto 40 10", "goto 11 10"]) {
      ann.command(line);
      world.advance(line === "attack foe" ? 1 : 20);
    }
    const hits = world.eventsOf("hit");
    assert.deepEqual([hits.filter(({ free }) => free).length, hits.some(({ damage }) => damage > 0)], [5, false]);
  });

  it("a game hears who killed a player, and of each new level", () => {
    const heard = [];
    for (const [foe, plan] of [
      [{ experience: 100 }, DEADLY],
      [{ damage: 1e5 }, {}],
    ]) {
      const { world, ann } = duel(foe, plan);
      world.zone().on("died", ({ who, by }) => heard.push(`${who} by ${by}`));
      world.zone().on("advanced", ({ who, level }) => heard.push(`${who} to ${level}`));
      ann.command("attack foe");
      world.advance(5);
    }
    assert.deepEqual(heard, ["foe#1 by ann", "ann to 2", "ann by foe#1"]);
  });
});
