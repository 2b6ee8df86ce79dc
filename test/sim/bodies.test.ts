import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { assertRate, duel, SURE_HITS, TIRELESS, worldFolder } from "../support/worlds.js";

const QUICK = { ...SURE_HITS, round: 0.1, "round spread": 0 };
const BLOB = { "body parts": { mass: { size: 1 } } };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The hits of an NPC with `damage: 1000` on a tireless player, whose mean is 0.75 before anything changes it. */
function hitsOn(player, foe = {}, plan = {}) {
  const tough = { ...TIRELESS, race: "blob", ...player };
  const { world, ann } = duel(
    { toughness: 1000, damage: 1000, isAggressive: true, ...foe },
    { rules: QUICK, player: tough, ...plan, races: { blob: BLOB, ...plan.races } },
  );
  for (let second = 0; second < 200; second++) {
    world.advance(1);
    ann.creature.health.set(100, world.now * 1000);
  }
  return world.eventsOf("hit", "foe#1");
}
const assertMean = (hits, expected) => {
  const actual = mean(hits.map(({ damage }) => damage));
  assert.ok(Math.abs(actual - expected) <= 0.03 * expected + 0.005, `${actual} is not ${expected}`);
};

describe("races", () => {
  const raceOf = (races, id) => loadContent(worldFolder({ races })).races.get(id);

  it("can start from another and change, add and remove parts and slots", () => {
    const orc = raceOf(
      {
        orc: {
          type: "human",
          "body parts": { torso: { size: 35 }, tusks: { size: 1, vitalness: 2 }, neck: false },
          slots: { feet: false, jaw: ["tusks"] },
          regeneration: { hp: 3 },
        },
      },
      "orc",
    );
    assert.deepEqual(
      orc.bodyParts.filter(({ name }) => /torso|tusks|neck/.test(name)),
      [
        { name: "torso", size: 35, vitalness: 1 },
        { name: "tusks", size: 1, vitalness: 2 },
      ],
    );
    assert.deepEqual([...orc.slots.keys()], ["weapon", "head", "torso", "arms", "hands", "legs", "jaw"]);
    assert.deepEqual(orc.regeneration, { hp: 3, sp: 2, mp: 4 });
  });

  it("with parts of their own keep the human slots that fit, and a ghost has none", () => {
    const snake = raceOf({ snake: { "body parts": { head: { size: 1 }, tail: { size: 9 } } } }, "snake");
    assert.deepEqual([[...snake.slots.keys()], raceOf({}, "ghost").slots.size], [["head"], 0]);
  });

  it("are hit on each part by its size", () => {
    const hits = hitsOn({ race: "human" });
    const sizes = { head: 3, neck: 2, torso: 30, "left arm": 4, "right hand": 2, "right leg": 4, "left foot": 2 };
    for (const [name, size] of Object.entries(sizes))
      assertRate(hits.filter(({ part }) => part === name).length, hits.length, size / 59, name);
  });

  it("take 1, 1.25 and 1.5 times the damage by vitalness", () => {
    for (const [vitalness, factor] of [
      [1, 1],
      [2, 1.25],
      [3, 1.5],
    ]) {
      assertMean(hitsOn({}, {}, { races: { blob: { "body parts": { mass: { vitalness } } } } }), 0.75 * factor);
    }
  });

  it("resist, are immune to and are weak to types of damage", () => {
    const takes = (temper) => hitsOn({}, { "weapon type": "Fire" }, { races: { blob: { ...BLOB, ...temper } } });
    assertMean(takes({ resistances: ["fire"] }), 0.375);
    assertMean(takes({ resistances: { fire: 100 } }), 0);
    assertMean(takes({ weaknesses: { fire: 100, slashing: 500 } }), 1.5);
  });

  it("regain the three vitals at their own rates, also while the zone sleeps", () => {
    const { world, ann, foe } = duel(
      { race: "troll" },
      { races: { troll: { regeneration: { hp: 6, sp: 1, mp: 0 } } } },
    );
    for (const vital of [foe.health, foe.sheet.sp, foe.sheet.mp]) vital.set(1, 0);
    ann.leave();
    world.advance(20);
    world.join("ann");
    assert.deepEqual(world.actor("foe#1").vitals, { hp: 61, sp: 11, mp: 1 });
  });
});

describe("skills and attributes", () => {
  const classes = { knight: { attributes: { strength: 2 }, growth: { strength: 1 }, skills: { melee: 5 } } };
  const races = { orc: { attributes: { strength: 3 } } };

  it("a skill is 3 times the level unless the class or the NPC sets it, in whichever order", () => {
    for (const keys of [
      { level: 4, skills: { Lore: 50 } },
      { skills: { lore: 50 }, level: 4 },
    ]) {
      const foe = duel({ class: "knight", ...keys }, { classes }).world.actor("foe#1");
      assert.deepEqual(
        ["defense", "melee", "lore", "constructor"].map((name) => foe.skill(name)),
        [12, 20, 50, 12],
      );
    }
  });

  it("an attribute is 10 plus race, class and growth, unless the NPC sets it", () => {
    const strengthOf = (keys) =>
      duel({ race: "orc", class: "knight", level: 4, ...keys }, { classes, races })
        .world.actor("foe#1")
        .attribute("strength");
    assert.deepEqual([strengthOf({}), strengthOf({ attributes: { Strength: 7 } })], [18, 7]);
  });

  it("strength adds 2% a point to blows, and constitution takes as much off", () => {
    assertMean(hitsOn({}, { attributes: { strength: 35 } }), 1.125);
    assertMean(hitsOn({}, {}, { races: { blob: { ...BLOB, attributes: { constitution: 25 } } } }), 0.5);
  });

  it("dexterity counts as half a point of skill", () => {
    const { world, ann } = duel(
      { ...TIRELESS, attributes: { dexterity: 34 } },
      { rules: { round: 0.1, "round spread": 0, "training per use": 0 }, player: TIRELESS },
    );
    ann.command("attack foe");
    world.advance(90);
    assertRate(world.eventsOf("hit", "ann").length, 901, 0.5);
  });
});

describe("equipment", () => {
  const items = {
    helm: { slot: "head", armour: 50, skills: { defense: 4 } },
    hood: { slot: "head" },
    axe: { damage: 2000, "weapon type": "slashing", mass: 600 },
    bow: { damage: 10, range: 5 },
    anvil: { mass: 500 },
  };

  it("armour protects only the parts that its slot covers", () => {
    const hits = hitsOn(
      { race: "human", equipment: ["helm"] },
      {},
      { items, races: { human: { "body parts": { head: {}, torso: {} } } } },
    );
    assertMean(
      hits.filter(({ part }) => part === "head"),
      0.375,
    );
    assertMean(
      hits.filter(({ part }) => part === "torso"),
      0.75,
    );
  });

  it("a wielded weapon replaces an NPC's natural one, and drops with the body", () => {
    const hits = hitsOn({}, { equipment: ["axe"] }, { items });
    assertMean(hits, 1.5);
    assert.deepEqual([hits[0].weapon, hits[0].damageType], ["axe", "slashing"]);
    const { world, ann } = duel({ equipment: ["axe"], inventory: ["hood"] }, { items, player: { damage: 1000 } });
    ann.command("attack foe");
    assert.deepEqual(
      world.eventsOf("dropped").map(({ item }) => item),
      ["axe", "hood"],
    );
  });

  it("a player wears, swaps, removes and drops, and its bonus comes and goes", () => {
    const { world, ann } = duel({}, { items, player: { inventory: ["helm", "hood", "anvil"] } });
    const after = (line) => [
      ann.command(line).reason,
      ann.bag.equipped.get("head")?.kind,
      world.actor("ann").skill("defense"),
    ];
    assert.deepEqual(
      ["wear helm", "wear hood", "wield anvil", "remove helm", "remove hood", "wear helm", "drop helm"].map(after),
      [
        [undefined, "helm", 7],
        [undefined, "hood", 3],
        ["cannot-equip", "hood", 3],
        ["not-found", "hood", 3],
        [undefined, undefined, 3],
        [undefined, "helm", 7],
        [undefined, undefined, 3],
      ],
    );
    assert.ok(world.join("bob").command("take helm").ok);
  });

  it("does not fit a race that lacks the slot", () => {
    const { ann } = duel({}, { items, races: { blob: BLOB }, player: { race: "blob", inventory: ["axe"] } });
    assert.equal(ann.command("wield axe").reason, "cannot-equip");
  });

  it("a ranged weapon strikes from its range", () => {
    const { world, ann } = duel({ speed: 0.1 }, { items, at: [20, 10], player: { equipment: ["bow"] } });
    ann.command("attack foe");
    world.advanceUntil(() => world.eventsOf("hit").length > 0);
    assert.equal(ann.creature.x, 15);
  });

  it("what is too heavy stays with the body, until there is strength or room for it", () => {
    const { ann } = duel({ loot: { axe: 100, anvil: 100, hood: 100 } }, { items, player: { damage: 1000 } });
    ann.command("attack foe");
    assert.deepEqual([ann.command("take").reason, ann.bag.describe()], ["too-heavy", "axe, hood"]);
    ann.command("drop axe");
    assert.ok(ann.command("take anvil").ok);
  });
});

describe("advancement", () => {
  it("shares a kill's experience by damage done", () => {
    const { world, ann } = duel({ level: 5, damage: 0.1 });
    const bob = world.join("bob", { at: [9, 10] });
    ann.command("attack foe");
    world.advance(4);
    bob.command("attack foe");
    world.advance(30);
    const earned = Object.fromEntries(world.eventsOf("earned").map(({ who, experience }) => [who, experience]));
    const hits = world.eventsOf("hit").filter(({ target }) => target === "foe#1");
    const bobsShare = hits.slice(0, -1).reduce((sum, { who, damage }) => sum + (who === "bob" ? damage : 0), 0);
    const rest = 100 - hits.slice(0, -1).reduce((sum, { damage }) => sum + damage, 0);
    const expected = Math.round(bobsShare + (hits.at(-1).who === "bob" ? rest : 0));
    assert.deepEqual(earned, { ann: 100 - expected, bob: expected });
  });

  it("advances through as many levels as were earned, and they outlast a door", () => {
    const plan = {
      player: { damage: 1000, class: "monk" },
      classes: { monk: { abilities: { calm: 3 } } },
      abilities: { calm: { target: "self", effects: [{ heal: 1 }] } },
    };
    const { world, ann } = duel(
      { experience: 400 },
      { ...plan, doors: { out: { at: [12, 10], to: "yard" } }, zones: { yard: {} } },
    );
    assert.equal(ann.command("use calm").reason, "not-found");
    for (const line of ["attack foe", "east"]) ann.command(line);
    world.advance(1);
    assert.deepEqual(
      world.eventsOf("advanced").map(({ level }) => level),
      [2, 3],
    );
    assert.deepEqual(
      [ann.zone.id, ann.creature.level, ann.creature.sheet.experience, ann.command("calm").ok],
      ["yard", 3, 17, true],
    );
  });

  it("trains a player's skills by use, up to a limit, and never an NPC's", () => {
    const { world, ann } = duel(TIRELESS, { player: TIRELESS, rules: QUICK });
    ann.command("attack foe");
    world.advance(30);
    const trained = world.eventsOf("trained").filter(({ skill }) => skill === "melee");
    assert.deepEqual(
      trained.map(({ who, level }) => [who, level]),
      [
        ["ann", 4],
        ["ann", 5],
      ],
    );
    assert.deepEqual(
      ["ann", "foe#1"].map((id) => world.actor(id).skill("defense")),
      [5, 3],
    );
  });
});
