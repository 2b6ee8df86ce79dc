import assert from "node:assert/strict";
import { duel, field, makeWorld, SURE_HITS, TIRELESS, where } from "../support/worlds.js";

const ABILITIES = {
  bolt: { range: 12, cooldown: 2, effects: [{ damage: 10 }] },
  hex: { range: 12, effects: [{ curse: { seconds: 500, armour: -10 } }] },
  daze: { range: 12, effects: [{ stun: 1 }] },
  ram: { effects: [{ push: true }, { stun: 60 }] },
  mend: { range: 12, effects: [{ heal: 20 }] },
  bless: { range: 12, effects: [{ boon: { seconds: 500, armour: 5 } }] },
  vanish: { effects: [{ hide: 60 }] },
};
const CASTER = { abilities: Object.keys(ABILITIES), damage: 0.1 };
const MOAT = { rows: field(60, 21).map((row) => `${row.slice(0, 14)}#${row.slice(15)}`) };
const WATER = { ...MOAT, collisions: { "see through": [[14, 0, 1, 21]] } };

const fight = (foe, plan = {}) =>
  duel(foe, { at: [18, 10], player: CASTER, ...plan, abilities: { ...ABILITIES, ...plan.abilities } });
const healthIn = (world, { id }) => world.actor(id).vitals.hp;
const kindsIn = (world) => [...world.zone().population.npcs.values()].map(({ kind }) => kind);

/** Takes a player out of their zone for some seconds, as a dropped connection does. */
function drop(world, player, seconds, options) {
  const { zone, name, creature } = player;
  const character = zone.players.characterOf(creature);
  zone.leave(name, options);
  world.advance(seconds);
  zone.enter(character, world.now * 1000);
  // A world runs only the zones that it knows to be awake.
  const { isWatched } = zone;
  world.watch(zone.id);
  zone.isWatched = isWatched;
}

function countResets(world) {
  const resets = [];
  world.zone().population.reset.on(({ id }) => resets.push(id));
  return resets;
}

describe("leaving a fight", () => {
  for (const isWatched of [false, true]) {
    for (const away of [0, 1, 3, 6]) {
      for (const [ground, plan] of Object.entries({ "open ground": {}, "a moat": WATER })) {
        it(`wins nothing: ${away} s away, on ${ground}, in a zone that ${isWatched ? "stays awake" : "sleeps"}`, () => {
          const { world, ann, foe } = fight({ level: 30, speed: 1, race: "stone" }, { ...plan, races: STONE });
          if (isWatched) world.watch();
          for (let cast = 0; cast < 30; cast++) {
            ann.command("bolt foe");
            assert.ok(healthIn(world, foe) > 70, `it is down to ${healthIn(world, foe)}`);
            world.advance(0.5);
            drop(world, ann, away);
          }
          assert.ok(world.eventsOf("hit", "ann").length >= 4);
        });
      }
    }
  }
  const STONE = { stone: { type: "human", regeneration: { hp: 0 } } };

  it("goes on as it was after one short drop", () => {
    const actions = [{ when: "engage", do: [{ say: "Who dares?" }] }];
    const { world, ann, foe } = fight({ race: "stone", actions }, { races: STONE });
    ann.command("bolt foe");
    world.advance(0.5);
    const [health, { x }] = [healthIn(world, foe), foe];
    drop(world, ann, 4);
    assert.deepEqual([healthIn(world, foe), foe.x, world.actor(foe.id).target.id], [health, x + 1, "ann"]);
    assert.deepEqual([ann.command("bolt foe").reason, world.eventsOf("said").length], ["cooldown", 1]);
  });

  it("wins nothing for two who take turns", () => {
    const { world, ann, foe } = fight({ speed: 0.5, race: "stone" }, { races: STONE });
    const players = [ann, world.join("bob", { at: [2, 10] })];
    for (let turn = 0; turn < 40; turn++) {
      players[turn % 2].command("bolt foe");
      assert.ok(healthIn(world, foe) > 50);
      world.advance(0.5);
      drop(world, players[turn % 2], 1.5);
    }
  });

  it("wins nothing for one character after another, though each comes before the last has gone", () => {
    const { world, ann, foe } = fight({ speed: 0.2, race: "stone" }, { races: STONE });
    let last = ann;
    for (let turn = 0; turn < 20; turn++) {
      const next = world.join(`alt${turn}`, { at: [turn % 2 ? 2 : 18, 10] });
      assert.ok(next.command("bolt foe").ok && healthIn(world, foe) >= 50);
      last.leave();
      last = next;
      world.advance(2);
    }
  });

  it("wins nothing against a person, who keeps their wounds the first time", () => {
    const routine = [{ at: "here/forge", from: "00:00", until: "23:00", do: "sleep" }];
    const world = makeWorld({
      npcs: { smith: { race: "stone", speed: 1, routine } },
      places: { forge: [10, 10] },
      races: STONE,
      abilities: ABILITIES,
      world: { rules: SURE_HITS, player: CASTER },
      start: [[18, 10]],
    });
    const ann = world.join("ann");
    const healths = [1, 2, 3, 4].map(() => {
      assert.ok(ann.command("bolt smith").ok);
      drop(world, ann, 60);
      return healthIn(world, [...world.zone().population.npcs.values()][0]);
    });
    assert.deepEqual(healths, [90, 100, 90, 100]);
  });

  it("resets it when the player hides, or dies", () => {
    for (const line of ["vanish", "stop"]) {
      const { world, ann, foe } = fight({ damage: 1000, race: "stone" }, { races: STONE });
      const resets = countResets(world);
      ann.command("bolt foe");
      world.advance(1);
      ann.command(line);
      world.advance(5);
      assert.deepEqual([healthIn(world, foe), resets], [100, ["foe#1"]]);
    }
  });

  it("dodges no blow, unless the server is the cause", () => {
    for (const isForced of [false, true]) {
      const { world, ann } = fight({ damage: 10, isAggressive: true }, { at: [11, 10] });
      world.advance(1);
      ann.creature.health.set(1, world.now * 1000);
      drop(world, ann, 60, { isForced });
      assert.equal(world.eventsOf("died")[0].t, isForced ? 61 : 1);
    }
  });

  it("sheds no curse, and heals no wound", () => {
    const { world, ann } = fight({});
    world.actor("ann").addBoon({ name: "rot", seconds: 10 }, true);
    ann.creature.health.set(40, 0);
    drop(world, ann, 100);
    assert.equal(healthIn(world, ann.creature), 40);
    world.advance(11);
    assert.deepEqual(
      world.eventsOf("faded").map(({ t }) => t),
      [110],
    );
  });

  it("no stun holds up a retreat", () => {
    const { world, ann, foe } = fight({ leash: 0 }, { at: [11, 10] });
    ann.command("ram foe");
    world.advance(0.01);
    assert.ok(foe.retreating && !foe.isStunned);
    world.advance(2);
    assert.deepEqual([where(foe), foe.retreating], [[10, 10], false]);
  });
});

describe("an NPC whose way is blocked", () => {
  const corridor = (ogre, spawns = []) => {
    const world = makeWorld({
      rows: ["######.....", "...........", "######....."],
      npcs: { ogre: { "aggro range": 0, ...ogre }, rock: TIRELESS },
      spawns: [{ npc: "ogre", at: [8, 1] }, ...spawns],
      abilities: ABILITIES,
      world: { rules: SURE_HITS, player: CASTER },
      start: [[1, 1]],
    });
    return [world, world.join("ann"), world.join("bob", { at: [4, 1] })];
  };
  const shoot = (world, ann, seconds) => {
    for (let second = 0; second < seconds; second++) {
      ann.command("bolt ogre");
      world.advance(1);
    }
  };

  it("resets, if it has no quarrel with whoever is in the way", () => {
    const [world, ann] = corridor({});
    shoot(world, ann, 120);
    assert.deepEqual([world.eventsOf("died"), world.eventsOf("hit", "ogre#1")], [[], []]);
    assert.ok(world.eventsOf("retreated").length > 5);
  });

  it("fights its way through someone whom it would attack, or who has less threat", () => {
    for (const isAggressive of [true, false]) {
      const [world, ann, bob] = corridor({ isAggressive, damage: 1000, toughness: 10 });
      if (!isAggressive) bob.command("hex ogre");
      shoot(world, ann, 12);
      assert.deepEqual(
        world
          .eventsOf("died")
          .map(({ who }) => who)
          .slice(0, 2),
        ["bob", "ann"],
      );
    }
  });

  it("waits its turn behind its pack", () => {
    const [world, ann, bob] = corridor({ ...TIRELESS, pack: "ogres" }, [{ npc: "ogre", at: [9, 1] }]);
    ann.leave();
    bob.command("bolt ogre#1");
    world.advance(20);
    assert.deepEqual([world.actor("bob").enemies.length, world.eventsOf("retreated")], [2, []]);
  });

  it("resets across a moat if all that it has is a curse, or a spell that is long in coming back", () => {
    for (const id of ["hex", "doom"]) {
      const doom = { range: 12, cooldown: 600, effects: [{ damage: 1 }] };
      const { world, ann } = fight({ abilities: { [id]: { likelihood: 100 } } }, { ...WATER, abilities: { doom } });
      ann.command("bolt foe");
      world.advance(6);
      assert.equal(world.eventsOf("retreated").length, 1);
    }
  });

  it("turns from the greatest threat across a moat to an enemy on its own side", () => {
    const { world, ann } = fight({ toughness: 10 }, WATER);
    ann.command("bolt foe");
    world.join("bob", { at: [3, 10] }).command("hex foe");
    world.advance(5);
    assert.equal(world.eventsOf("hit", "foe#1")[0].target, "bob");
  });
});

describe("a reset", () => {
  const imps = [{ when: "engage", do: [{ "create mobile": { npc: "imp", count: 2 } }] }];
  const pull = (world, ann, foe) => {
    world.advanceUntil(() => foe.retreating);
    world.advanceUntil(() => !foe.retreating);
    assert.ok(ann.creature.present);
  };

  it("takes away summons, which pay once however often they are made", () => {
    const plan = { npcs: { imp: { toughness: 0.01, coins: { gold: 1 } } } };
    const { world, ann, foe } = fight({ leash: 2, speed: 0.5, actions: imps }, plan);
    for (let pulls = 0; pulls < 4; pulls++) {
      ann.command("hex foe");
      assert.deepEqual(kindsIn(world), ["foe", "imp", "imp"]);
      world.advance(1);
      assert.ok(ann.command(`bolt imp#${2 * pulls + 1}`).ok);
      pull(world, ann, foe);
      assert.deepEqual(kindsIn(world), ["foe"]);
    }
    assert.deepEqual(
      ["died", "earned", "dropped"].map((type) => world.eventsOf(type).length),
      [4, 1, 1],
    );
  });

  it("gives back boons, points and cooldowns as they were", () => {
    const rage = { target: "self", cost: { sp: 90 }, cooldown: 600, effects: [{ boon: { seconds: 500 } }] };
    const plan = {
      abilities: { rage, hex: { ...ABILITIES.hex, effects: [{ dispel: true }, ...ABILITIES.hex.effects] } },
    };
    const { world, ann, foe } = fight(
      { leash: 2, actions: [{ when: "engage", do: [{ "cast spell": "rage" }] }] },
      plan,
    );
    const actor = world.actor("foe#1");
    const names = () => [...foe.boons].map(({ name }) => name).sort();
    actor.addBoon({ name: "ward", seconds: 500 });
    ann.command("hex foe");
    assert.deepEqual(names(), ["hex", "rage"]);
    pull(world, ann, foe);
    assert.deepEqual([names(), actor.vitals.sp, actor.isReady("rage")], [["ward"], 100, true]);
  });

  it("undoes a phase's teleport, which is itself no reset", () => {
    const actions = [{ when: "health below", value: 95, do: [{ teleport: [50, 3] }] }];
    const { world, ann, foe } = fight({ actions, race: "stone" }, { races: { stone: { regeneration: { hp: 0 } } } });
    ann.command("bolt foe");
    world.advance(20);
    assert.deepEqual([where(foe), healthIn(world, foe)], [[50, 3], 90]);
    world.advance(15);
    assert.deepEqual([where(foe), where(foe.home), healthIn(world, foe)], [[10, 10], [10, 10], 100]);
  });

  it("takes with it those who joined in", () => {
    const plan = { npcs: { cub: { pack: "p", leash: 50 } }, spawns: [{ npc: "cub", at: [8, 10] }] };
    const { world, ann } = fight({ leash: 2, pack: "p" }, plan);
    const resets = countResets(world);
    ann.command("bolt foe");
    world.advance(5);
    assert.deepEqual([resets.sort(), ann.creature.holds], [["cub#1", "foe#1"], []]);
  });

  it("is not set off by a script's walk", () => {
    const { world, ann, foe } = fight({ leash: 2, patience: 2 }, WATER);
    const zone = world.zone();
    ann.command("bolt foe");
    const path = Array.from({ length: 8 }, (_, step) => foe.tile - step - 1);
    zone.minds.of(foe).setScriptOrder(() => {
      zone.walks.start(foe, path, { walkEnded() {} });
      return { stop() {} };
    });
    world.advance(20);
    assert.deepEqual([where(foe), world.eventsOf("retreated")], [[2, 10], []]);
  });
});

describe("credit for a kill", () => {
  /** Ann fights beside it, and `help` is given Bob, who stands off. Gives the experience of each. */
  function kill(help, foe = {}) {
    const { world, ann } = fight({ experience: 101, damage: 10, ...foe }, { at: [11, 10] });
    const bob = world.join("bob", { at: [15, 10] });
    ann.command("bolt foe");
    world.advance(1);
    help(bob, world);
    world.advanceUntil(() => ann.command("bolt foe").ok && world.eventsOf("died").length > 0);
    const earned = Object.fromEntries(world.eventsOf("earned").map(({ who, experience }) => [who, experience]));
    assert.equal(earned.ann + (earned.bob ?? 0), 101);
    assert.equal(world.zone().bodies.byId.get("body:foe#1").owners.size, Object.keys(earned).length);
    return earned;
  }

  for (const line of ["mend ann", "bless ann", "hex foe", "daze foe"]) {
    it(`goes to one who only helps: ${line}`, () => {
      assert.ok(kill((bob) => assert.ok(bob.command(line).ok)).bob > 0);
    });
  }

  it("does not go to one who stands by, heals for 0, or helps only themselves", () => {
    assert.deepEqual(
      kill(() => {}),
      { ann: 101 },
    );
    assert.deepEqual(
      kill((bob) => assert.ok(bob.command("bless").ok)),
      { ann: 101 },
    );
    const healWhole = (bob, world) => {
      world
        .zone()
        .population.get("ann")
        .health.set(100, world.now * 1000);
      assert.ok(bob.command("mend ann").ok);
    };
    assert.deepEqual(kill(healWhole), { ann: 101 });
  });

  it("goes to one who only takes its blows, and to one whose follower fights", () => {
    const { world, foe } = fight({ experience: 100 }, { npcs: { dog: {} }, spawns: [{ npc: "dog", at: [30, 10] }] });
    const { fights, damage } = world.zone();
    const [bob, dog] = [world.join("bob").creature, world.npc("dog#1")];
    const blow = (damage) => ({ damage, damageType: "blunt", weapon: "fist" });
    world.actor("dog#1").command("follow ann");
    fights.clash(foe, bob);
    damage.inflictExactly(foe, bob, blow(50));
    damage.inflictExactly(dog, foe, blow(100));
    assert.deepEqual(
      world.eventsOf("earned").map(({ who, experience }) => [who, experience]),
      [
        ["bob", 20],
        ["ann", 80],
      ],
    );
  });
});
