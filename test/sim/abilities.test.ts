import assert from "node:assert/strict";
import { assertRate, duel, field, SURE_HITS, TIRELESS, where } from "../support/worlds.js";

const ABILITIES = {
  fireball: { range: 6, "damage type": "fire", preference: 65, likelihood: 40, effects: [{ damage: 10 }] },
  bolt: {
    name: "lightning bolt",
    range: 6,
    "damage type": "lightning",
    preference: 50,
    likelihood: 50,
    effects: [{ damage: 10 }],
  },
  banish: {
    range: 6,
    "damage type": "dispel",
    preference: 10,
    likelihood: 50,
    effects: [{ dispel: true }, { damage: 10 }],
  },
  smite: { against: ["undead"], preference: 99, likelihood: 100, effects: [{ damage: 10 }] },
  nova: { range: 0, area: 3, effects: [{ damage: 10 }] },
  storm: { range: 8, area: 2, effects: [{ damage: 10 }] },
  mend: { target: "ally", range: 5, likelihood: 100, effects: [{ heal: 20 }] },
  purge: { target: "ally", effects: [{ dispel: true }] },
  shield: {
    target: "self",
    likelihood: 100,
    effects: [{ boon: { seconds: 10, skills: { defense: 7 }, resistances: { fire: 100 } } }],
  },
  hex: { range: 6, likelihood: 100, effects: [{ curse: { seconds: 10, attributes: { strength: -4 } } }] },
  daze: { likelihood: 100, cooldown: 60, effects: [{ stun: 5 }] },
  hide: { kind: "skill", target: "self", effects: [{ hide: 20 }] },
  kick: {
    kind: "skill",
    cost: { mp: 60 },
    cooldown: 4,
    effects: [{ damage: [4, 8] }, { push: true }],
    messages: { use: "{user} kicks {target}!" },
  },
};
const QUICK = { ...SURE_HITS, round: 0.1, "round spread": 0 };

const caster = (foe, plan = {}) =>
  duel(foe, {
    ...plan,
    abilities: { ...ABILITIES, ...plan.abilities },
    player: { damage: 0.1, abilities: Object.keys(ABILITIES), ...plan.player },
  });
const damageBy = (world, ability) => world.eventsOf("hit").filter((hit) => hit.ability === ability);

describe("an ability", () => {
  it("hurts from its range, by its id or name, with no armour or body part", () => {
    const { world, ann } = caster({}, { at: [17, 10] });
    assert.equal(ann.command("cast fireball foe").reason, "too-far");
    ann.command("west");
    assert.ok(ann.command("cast lightning bolt at foe").ok);
    const { t, zone, type, ...hit } = world.eventsOf("hit")[0];
    assert.deepEqual(hit, {
      who: "ann",
      target: "foe#1",
      damage: 10,
      damageType: "lightning",
      weapon: "lightning bolt",
      ability: "bolt",
    });
    assert.equal(world.actor("foe#1").target.id, "ann");
  });

  it("needs a clear line, unless it says otherwise", () => {
    const rows = field(20).with(10, "...........#........");
    const reasonWith = (sight) =>
      caster({}, { rows, at: [13, 10], abilities: { bolt: { ...ABILITIES.bolt, sight } } }).ann.command("bolt foe")
        .reason;
    assert.deepEqual([reasonWith(true), reasonWith(false)], ["no-sight", undefined]);
  });

  it("costs, cools down, and takes nothing when it is refused", () => {
    const { world, ann } = caster(TIRELESS);
    ann.command("kick foe");
    assert.equal(world.eventsOf("used")[0].text, "ann kicks foe!");
    assert.equal(ann.command("fireball").reason, "cooldown");
    const reasonAfter = (seconds) => {
      world.advance(seconds);
      return ann.command("kick").reason;
    };
    assert.deepEqual([reasonAfter(3.9), reasonAfter(0.1)], ["cooldown", "too-costly"]);
    assert.deepEqual([world.actor("ann").vitals.mp, reasonAfter(6)], [48, undefined]);
  });

  it("is refused on the wrong kind of target", () => {
    const { world, ann } = caster({});
    world.join("bob");
    const lines = ["fireball", "fireball bob", "fireball me", "mend foe", "smite foe", "use wish", "fireball king"];
    assert.deepEqual(
      lines.map((line) => ann.command(line).reason),
      [...Array(5).fill("wrong-target"), "not-found", "not-found"],
    );
  });

  it("is saved against as often as a blow would miss, for half or for all", () => {
    for (const [save, level, chance, saved] of [
      ["half", 1, 0.292, 5],
      ["negate", 5, 0.5, undefined],
    ]) {
      const abilities = { bolt: { ...ABILITIES.bolt, save } };
      const { world, ann, foe } = caster(
        { level, damage: 0.1 },
        { abilities, rules: { "training per use": 0 }, player: TIRELESS },
      );
      for (let turn = 0; turn < 1000; turn++) {
        foe.health.set(100, world.now * 1000);
        ann.command("bolt foe");
        world.advance(1);
      }
      const saves = world.eventsOf("resisted").length;
      assertRate(saves, 1000, chance);
      assert.deepEqual(
        damageBy(world, "bolt")
          .filter(({ damage }) => damage !== 10)
          .map(({ damage }) => damage),
        saved ? Array(saves).fill(saved) : [],
      );
    }
  });

  it("as a skill can miss, and rolls evenly between its bounds", () => {
    const abilities = { kick: { kind: "skill", effects: [{ damage: [4, 8] }] } };
    const { world, ann, foe } = caster(
      { damage: 0.1 },
      { abilities, rules: { "training per use": 0 }, player: TIRELESS },
    );
    for (let turn = 0; turn < 1000; turn++) {
      foe.health.set(100, world.now * 1000);
      ann.command("kick foe");
      world.advance(1);
    }
    const rolls = damageBy(world, "kick").map(({ damage }) => damage);
    assertRate(rolls.length, 1000, 0.708);
    assertRate(rolls.filter((roll) => roll < 5).length, rolls.length, 0.2375);
    assert.deepEqual([Math.min(...rolls), Math.max(...rolls)], [4, 8]);
  });

  it("with an area catches enemies in sight, and spares bystanders and players", () => {
    const spawns = [
      ["wolf", 10, 12],
      ["wolf", 10, 13],
      ["baker", 9, 10],
      ["wolf", 10, 8],
    ].map(([npc, ...at]) => ({ npc, at }));
    const plan = {
      npcs: { wolf: { isAggressive: true, "aggro range": 0 }, baker: {} },
      spawns,
      rows: field(20).with(9, "..........#........."),
      at: [15, 10],
    };
    const { world, ann } = caster({}, plan);
    world.join("bob", { at: [11, 10] });
    ann.command("storm foe");
    assert.deepEqual(
      damageBy(world, "storm").map(({ target }) => target),
      ["foe#1", "wolf#1"],
    );
    const burst = caster({ isAggressive: true });
    burst.ann.command("nova");
    assert.deepEqual(
      damageBy(burst.world, "nova").map(({ target }) => target),
      ["foe#1"],
    );
  });

  it("heals the user or an ally, never past 100, and draws the patient's enemies", () => {
    const { world, ann, foe, healthOf } = caster({ isAggressive: true });
    const bob = world.join("bob", { at: [14, 10] });
    ann.creature.health.set(70, 0);
    bob.command("mend ann");
    ann.command("mend");
    assert.deepEqual([world.eventsOf("healed").map(({ amount }) => amount), healthOf(ann.creature)], [[20, 10], 100]);
    assert.equal(world.actor(foe.id).target.id, "bob");
  });

  it("gives a boon that renews, does not stack, and expires, though the player changes zone", () => {
    const { world, ann } = caster({}, { doors: { out: { at: [12, 10], to: "yard" } }, zones: { yard: {} } });
    const defenseAfter = (seconds, line) => {
      ann.command(line);
      world.advance(seconds);
      return ann.zone.actor("ann").skill("defense");
    };
    assert.deepEqual(
      [defenseAfter(5, "shield"), defenseAfter(1, "shield"), defenseAfter(8.9, "east"), defenseAfter(0.1, "look")],
      [10, 10, 10, 3],
    );
    assert.deepEqual(
      world.eventsOf("faded").map(({ t, zone }) => [t, zone]),
      [[15, "yard"]],
    );
  });

  it("gives a curse that is gone when a sleeping zone wakes", () => {
    const { world, ann } = caster({});
    ann.command("hex foe");
    assert.equal(world.actor("foe#1").attribute("strength"), 6);
    ann.leave();
    world.advance(10);
    world.join("bob");
    assert.equal(world.actor("foe#1").attribute("strength"), 10);
  });

  it("dispels an enemy's boons and a friend's curses, and leaves the rest", () => {
    const { world, ann, foe } = caster(TIRELESS);
    for (const id of ["ann", "foe#1"])
      for (const curse of [false, true]) world.actor(id).addBoon({ name: curse ? "ill" : "well", seconds: 99 }, curse);
    ann.command("banish foe");
    world.advance(1);
    ann.command("purge");
    assert.deepEqual(
      [foe, ann.creature].map(({ sheet }) => [...sheet.boons.keys()]),
      [["ill"], ["well"]],
    );
  });

  it("stuns an NPC, which neither strikes nor chases until it ends", () => {
    const { world, ann } = caster(TIRELESS);
    for (const line of ["daze foe", "goto 14 10"]) ann.command(line);
    world.advance(8);
    const [first] = world.events.filter(({ who, type }) => who === "foe#1" && /walked|hit/.test(type));
    assert.deepEqual([first.t, first.type], [5, "walked"]);
  });

  it("stuns a player, who is stopped and can only talk and look", () => {
    const { world, ann } = caster({ isAggressive: true, abilities: { daze: {} } });
    assert.deepEqual(
      ["east", "fireball foe", "attack foe", "say ow"].map((line) => ann.command(line).reason),
      ["stunned", "stunned", "stunned", undefined],
    );
    world.advance(4.99);
    assert.deepEqual(world.eventsOf("hit", "ann"), []);
    world.advance(0.01);
    assert.ok(ann.command("east").ok);
  });

  it("hides a player from a fight and from notice, until they strike or it ends", () => {
    for (const [line, engagedAt] of [
      ["attack foe", 10],
      ["look", 20],
    ]) {
      const { world, ann, foe } = caster({ isAggressive: true, ...TIRELESS });
      ann.command("hide");
      world.advance(10);
      assert.deepEqual(foe.holds, []);
      ann.command(line);
      world.advance(11);
      assert.deepEqual([world.eventsOf("engaged").map(({ t }) => t), ann.creature.isHidden], [[0, engagedAt], false]);
    }
  });

  it("kicks the target back a tile, but not into a wall", () => {
    const landing = (row) => {
      const { ann, foe } = caster({ speed: 0.1 }, { rows: field(20).with(10, row) });
      ann.command("kick foe");
      return where(foe);
    };
    assert.deepEqual(
      [landing(".".repeat(20)), landing(".........#..........")],
      [
        [9, 10],
        [10, 10],
      ],
    );
  });
});

describe("an NPC's choice of ability", () => {
  function rates(foe, plan = {}) {
    const { world, ann } = caster(
      { ...TIRELESS, isAggressive: true, ...foe },
      { rules: QUICK, ...plan, player: { toughness: 1000, ...plan.player } },
    );
    for (let second = 0; second < 300; second++) {
      world.advance(1);
      for (const { health } of [ann.creature, world.npc("foe#1")]) health.set(100, world.now * 1000);
    }
    const rounds = world.events.filter(
      ({ who, type, ability }) => who === "foe#1" && (type === "used" || (type === "hit" && !ability)),
    );
    return (expected) => {
      for (const [id, chance] of Object.entries(expected))
        assertRate(rounds.filter(({ ability = "blow" }) => ability === id).length, rounds.length, chance, id);
    };
  }
  const both = { abilities: ["bolt", "fireball"] };
  const against = (temper) => ({ races: { odd: temper }, player: { race: "odd" } });

  it("goes by preference, each with its likelihood: fireball 40%, bolt 30%", () =>
    rates(both)({ fireball: 0.4, bolt: 0.3, blow: 0.3 }));

  it("takes the NPC's own numbers over the ability's, and a personality's over both", () => {
    const abilities = { bolt: { preference: 90 }, fireball: { likelihood: 100 } };
    rates({ abilities })({ bolt: 0.5, fireball: 0.5, blow: 0 });
    const personalities = {
      timid: { abilities: { bolt: { preference: 1, likelihood: 20 }, fireball: { likelihood: 4 } } },
    };
    rates({ abilities, personality: "timid" }, { personalities })({ fireball: 0.04, bolt: 0.192 });
  });

  it("tries first what the target is weak to: fire against trolls, dispelling against the undead", () => {
    const abilities = { bolt: { preference: 90 }, fireball: {}, banish: {} };
    rates({ abilities }, against({ weaknesses: ["fire"] }))({ fireball: 0.4, bolt: 0.3, banish: 0.15 });
    rates({ abilities }, against({ weaknesses: ["dispel"] }))({ banish: 0.5, bolt: 0.25, fireball: 0.1 });
  });

  it("skips what the target is immune to, or is not for", () => {
    rates(
      { abilities: ["bolt", "fireball", "smite"] },
      against({ resistances: { fire: 100 } }),
    )({ fireball: 0, smite: 0, bolt: 0.5 });
    rates({ abilities: ["bolt", "smite"] }, against({ tags: ["Undead"] }))({ smite: 1 });
  });

  it("skips what is on cooldown, too costly, or in effect already", () => {
    const abilities = {
      fireball: { ...ABILITIES.fireball, likelihood: 100, cooldown: 1 },
      bolt: { ...ABILITIES.bolt, likelihood: 100, cost: { sp: 100 } },
    };
    rates(both, { abilities })({ fireball: 0.1, bolt: 0.001 });
    rates({ abilities: ["shield", "hex", "mend"] })({ shield: 0.01, hex: 0.01, mend: 0 });
  });

  it("includes those of its class that it has the level for", () => {
    rates(
      { class: "mage", level: 2 },
      { classes: { mage: { abilities: { bolt: 2, fireball: 3 } } } },
    )({ bolt: 0.5, fireball: 0 });
  });
});

describe("hiding", () => {
  const vanish = { target: "self", likelihood: 100, cooldown: 600, effects: [{ hide: 6 }] };

  it("keeps an NPC out of fights until it ends, and earns no free strikes so soon", () => {
    const { world, ann } = duel(
      { ...TIRELESS, isAggressive: true, pack: "thieves", abilities: ["vanish"] },
      {
        abilities: { vanish },
        player: TIRELESS,
        npcs: { mate: { ...TIRELESS, pack: "thieves" } },
        spawns: [{ npc: "mate", at: [12, 10] }],
      },
    );
    ann.command("attack mate");
    world.advance(15);
    assert.deepEqual(
      world.eventsOf("engaged", "foe#1").map(({ t }) => t),
      [0, 6],
    );
    assert.ok(!world.events.some(({ free }) => free));
  });

  it("lets an NPC that hid in peace spring an ambush", () => {
    const foe = { isAggressive: true, abilities: ["vanish"] };
    const { world, ann } = duel(foe, { abilities: { vanish }, at: [17, 10] });
    assert.ok(world.actor("foe#1").command("vanish").ok);
    ann.command("goto 14 10");
    world.advance(2);
    assert.equal(world.eventsOf("engaged", "foe#1").length, 1);
  });

  it("ends when a player heals someone else, who draws the enemy, but not when they heal themselves", () => {
    const { world, foe } = caster({ isAggressive: true, "aggro range": 1 });
    const bob = world.join("bob", { at: [14, 10] });
    const isHiddenAfter = (line) => {
      assert.ok(bob.command(line).ok);
      world.advance(1);
      return bob.creature.isHidden;
    };
    assert.deepEqual(["hide", "mend", "mend ann"].map(isHiddenAfter), [true, true, false]);
    assert.ok(world.actor(foe.id).enemies.some(({ id }) => id === "bob"));
  });
});

describe("what an ability leaves behind", () => {
  it("is no wound on another player, and no experience for a player's death", () => {
    const abilities = { zap: { target: "ally", range: 5, effects: [{ damage: 60 }] } };
    const { world, ann } = duel({}, { abilities, player: { abilities: ["zap"] } });
    world.join("bob", { at: [13, 10] });
    for (const line of ["zap bob", "zap bob", "zap", "zap"]) {
      ann.command(line);
      world.advance(1);
    }
    assert.equal(world.actor("bob").vitals.hp, 100);
    assert.deepEqual([world.eventsOf("died").map(({ who }) => who), world.eventsOf("earned")], [["ann"], []]);
  });

  it("is no stun, curse or push on a friend, who still gets what helps", () => {
    const harms = [{ stun: 9 }, { curse: { name: "sore", seconds: 9 } }, { push: true }, { damage: 50 }];
    const effects = [...harms, { boon: { name: "brisk", seconds: 9 } }];
    const abilities = { slap: { target: "ally", range: 5, area: 5, effects } };
    const { world, ann, foe, healthOf } = duel({}, { abilities, player: { abilities: ["slap"] } });
    const bob = world.join("bob", { at: [13, 10] }).creature;
    world.actor("foe#1").command("follow ann");
    assert.ok(ann.command("slap bob").ok);
    assert.deepEqual(
      [bob, foe, ann.creature].map((each) => [[...each.sheet.boons.keys()], each.x, healthOf(each)]),
      [
        [["brisk"], 13, 100],
        [["brisk"], 10, 100],
        [["stunned", "sore", "brisk"], 11, 50],
      ],
    );
  });

  it("is each of its unnamed boons and curses", () => {
    const effects = [
      { boon: { seconds: 20, attributes: { strength: 10 } } },
      { curse: { seconds: 20, attributes: { wisdom: -4 } } },
      { boon: { seconds: 5, attributes: { strength: 1 } } },
    ];
    const { world, ann } = duel(
      {},
      { abilities: { rage: { target: "self", effects } }, player: { abilities: ["rage"] } },
    );
    ann.command("rage");
    assert.deepEqual([world.actor("ann").attribute("strength"), world.actor("ann").attribute("wisdom")], [21, 6]);
  });

  it("is never cut short by a shorter stun or curse of the same kind", () => {
    const lasting = (seconds) => ({ effects: [{ stun: seconds }, { curse: { name: "sore", seconds, armour: -5 } }] });
    const abilities = { long: lasting(9), short: lasting(1) };
    const { world, ann } = duel(TIRELESS, { abilities, player: { abilities: ["long", "short"] } });
    ann.command("long foe");
    world.advance(1);
    assert.ok(ann.command("short foe").ok);
    world.advance(10);
    assert.deepEqual(
      world.eventsOf("faded").map(({ t }) => t),
      [9, 9],
    );
  });

  it("is only a pause in a stunned player's chase", () => {
    const abilities = { snare: { range: 6, likelihood: 100, cooldown: 600, effects: [{ stun: 2 }] } };
    const foe = { ...TIRELESS, isAggressive: true, speed: 0.1, abilities: ["snare"] };
    const { world, ann } = duel(foe, { abilities, at: [18, 10] });
    ann.command("attack foe");
    world.advance(6);
    assert.equal(world.eventsOf("affected", "ann").length, 1);
    assert.ok(world.eventsOf("hit", "ann").length > 0);
  });

  it("goes to a friend if it only helps and names no target", () => {
    const abilities = {
      cure: { effects: [{ heal: 5 }] },
      ward: { effects: [{ boon: { seconds: 5 } }] },
      fade: { effects: [{ hide: 5 }] },
    };
    const { world, ann } = duel({}, { abilities, player: { abilities: Object.keys(abilities) } });
    assert.equal(ann.command("cure foe").reason, "wrong-target");
    for (const line of Object.keys(abilities)) {
      ann.command(line);
      world.advance(1);
    }
    assert.deepEqual(
      world.eventsOf("used").map(({ target }) => target),
      ["ann", "ann", "ann"],
    );
  });
});
