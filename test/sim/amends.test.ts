import assert from "node:assert/strict";
import fc from "fast-check";
import { town, visit } from "../support/society.js";
import { FARMER, village } from "../support/village.js";
import { TIRELESS } from "../support/worlds.js";

const NEVER = { "min hit chance": 0, "max hit chance": 0 };
const GUARD = { "is guard": true, ...TIRELESS };

/** Ann, with 10 gold, stands beside `host#1`. Each of `others` is `[keys, x, y]`, and of the same faction. */
function scene(others = { guard: [GUARD, 13, 10] }, { host, player, ...plan } = {}) {
  const entries = Object.entries(others);
  const made = town({
    ...{ items: { ring: { value: 400 } }, ...plan },
    host: { inventory: ["ring"], damage: 0.1, reactions: { murder: "flee" }, ...host },
    player: { toughness: 1000, ...player },
    npcs: Object.fromEntries(entries.map(([id, [keys]]) => [id, { faction: "town", ...keys }])),
    spawns: entries.map(([npc, [, ...at]]) => ({ npc, at })),
  });
  const { world, ann } = made;
  ann.bag.addCoins("gold", 10);
  const play = (...lines) => lines.map((line) => [ann.command(line), world.advance(4)][0]);
  const wanted = () => ann.command("wanted") && world.eventsOf("told").at(-1).text;
  return { ...made, play, wanted };
}

describe("a guard's fine", () => {
  it("is offered before any blow, takes back the loot's worth, and buys no opinion", () => {
    const { world, ann, play, wanted, fights } = scene();
    play("steal from host");
    assert.deepEqual(
      [ann.page().text, ann.choices(), wanted()],
      [
        "Halt, ann! You are wanted for robbing host. The fine is 4 gold, 5 silver. Pay, or fight.",
        ["I will pay the fine. (4 gold, 5 silver)", "I will not pay."],
        "You are wanted by town for robbing host. To settle it, pay a guard 4 gold, 5 silver or raise your standing to 1500.",
      ],
    );
    ann.pick("I will pay");
    world.advance(300);
    play("goto 12 11");
    assert.deepEqual(
      [ann.bag.describe(), ann.opinion(), wanted(), fights(), ann.page(), ann.command("pay").reason],
      ["ring, 5 gold, 5 silver", 1250, "You are not wanted.", [], undefined, "not-wanted"],
    );
  });

  for (const line of ["choose 2", "bye", "goto 2 2", "attack guard", "murder host", "look"])
    it(`gives way to the fight after "${line}"`, () => {
      const { world, play, fights } = scene();
      play("steal from host", line);
      if (line === "look") {
        assert.deepEqual(fights(), []);
        world.advance(30);
      }
      assert.equal(fights().filter((fight) => fight.includes("guard#1")).length, 1);
    });

  it("is asked again of one who talks anew, and can be paid in the fight", () => {
    const { world, ann, play, fights } = scene({ guard: [{ ...GUARD, greeting: "Yes?" }, 13, 10] });
    play("steal from host", "talk guard");
    assert.deepEqual([fights(), ann.choices()[1]], [[], "I will not pay."]);
    play("choose 2", "pay fine", "goto 12 12");
    assert.deepEqual([fights(), world.zone().fights.isPeaceful], [["guard#1 > ann"], true]);
  });

  it("is offered by a guard who sees the blow itself", () => {
    const { ann, play, fights } = scene(undefined, { player: { damage: 1e5 } });
    play("murder host");
    assert.deepEqual([fights(), ann.choices()[0]], [["ann > host#1"], "I will pay the fine. (5 gold)"]);
  });

  it("can be taken to a guard who would otherwise not talk", () => {
    const { ann, play } = scene({ guard: [{ ...GUARD, greeting: "Yes?" }, 40, 10] }, { opinion: 0, rules: NEVER });
    play("steal from host", "goto 39 10", "look", "talk guard");
    assert.deepEqual([ann.opinion(), ann.choices()], [-250, ["I will pay the fine. (5 silver)", "Goodbye."]]);
  });

  it("is refused to one who is too poor, who is told so", () => {
    const { ann, play, wanted } = scene();
    ann.bag.takeCoins("gold", 9);
    play("steal from host");
    assert.match(ann.page().text, /You cannot pay it/);
    assert.deepEqual([ann.pick("I will pay").reason, ann.command("pay").reason], ["too-poor", "too-poor"]);
    assert.deepEqual([ann.bag.describe(), /robbing host/.test(wanted())], ["ring, 1 gold", true]);
  });

  it("is set or turned off by the world, and then by the faction", () => {
    const outcome = (world, own) => {
      const { ann, play, fights } = scene(undefined, { rules: { fines: world }, town: { fines: own } });
      play("steal from host");
      return fights().length > 0 ? ann.command("pay").reason : ann.choices()[0].match(/\((.*)\)/)[1];
    };
    assert.deepEqual(
      [outcome({ theft: 1 }), outcome(false), outcome(false, { theft: 0 }), outcome({}, { theft: false })],
      ["4 gold, 1 copper", "not-allowed", "4 gold", "not-allowed"],
    );
  });

  it("can be taken to a guard who knows nothing, and ends the victim's grudge", () => {
    const host = { ...TIRELESS, resistances: { bludgeoning: 100 } };
    const { world, ann, play, fights } = scene({ guard: [{ ...GUARD, greeting: "Yes?" }, 60, 10] }, { host });
    play("murder host", "goto 59 10", "look", "look", "talk guard");
    assert.equal(world.npc("host#1").wouldAttack(ann.creature), true);
    assert.equal(ann.pick("I will pay the fine. (1 gold)").ok, true);
    play("goto 11 10", "look", "look", "look");
    assert.deepEqual([fights(), ann.command("attack host").reason], [["ann > host#1"], "peaceful"]);
  });

  it("is waited for by a guard who is due elsewhere", () => {
    const { world, until } = village(
      { hob: { ...FARMER, ...GUARD, pockets: { gold: 1 } } },
      { rules: { ...NEVER, "busy after": 1 } },
    );
    until("1:47");
    const ann = visit(world, "ann", { at: [3, 5] });
    ann.command("steal from hob");
    world.advance(25);
    assert.deepEqual([ann.choices().length, world.eventsOf("parted")], [2, []]);
  });

  it("closes only what was done before it", () => {
    const { ann, play, wanted } = scene(undefined, { host: { pockets: { silver: 1 } } });
    play("steal ring from host", "pay", "steal from host");
    assert.match(ann.page().text, /robbing host. The fine is 6 silver/);
    assert.match(wanted(), /6 silver/);
  });
});

describe("a crime", () => {
  const ways = {
    "paid for": ({ play }) => play("pay"),
    punished: ({ world, ann, play }) => {
      play("bye");
      world.advanceUntil(() => ann.creature.dead);
    },
    "made up for": ({ play }) => play("give ring to host", "give 3 gold to host"),
  };
  for (const [name, settle] of Object.entries(ways))
    it(`that is ${name} is closed for other guards, and a late report does not reopen it`, () => {
      const made = scene({
        guard: [{ ...GUARD, damage: 1e6 }, 13, 10],
        other: [GUARD, 60, 10],
        crone: [{ reactions: { theft: "fetch guard" }, speed: 0.3 }, 5, 10],
      });
      const { world, ann, play, wanted, fights } = made;
      play("steal from host");
      const [rumour] = world.zone().npcMemory.rumoursOf(world.npc("crone#1"));
      settle(made);
      world.advance(60);
      const before = fights().length;
      world.zone().guards.send(world.npc("other#1"), rumour, world.npc("other#1"));
      play("goto 59 10", "look", "look", "look");
      assert.deepEqual([wanted(), ann.page(), fights().length], ["You are not wanted.", undefined, before]);
      assert.deepEqual(world.zone().npcMemory.rumoursOf(world.npc("crone#1")), []);
    });

  it("goes with a culprit who leaves in the middle of it", () => {
    const { world, ann } = scene({}, { host: TIRELESS });
    ann.command("murder host");
    world.advance(1);
    const { players, fines } = world.zone();
    const back = players.enter(players.leave(ann.creature));
    world.advance(1);
    assert.equal(fines.warrantsFor(back)[0].crimes, "attacking host");
  });

  it("that an older save holds against a player can be paid for, and stays closed when its bearer is loaded again", () => {
    const { world } = village({ hob: { ...FARMER, routine: [{ at: "bed", from: "0:00" }], ...GUARD } });
    const rumour = { id: "here 0 1", crime: "theft", victim: "Nell", time: 0, wasSeen: true };
    const ann = visit(world, "ann", { zone: "road" });
    const { identity } = ann.creature;
    const record = { rumours: [{ ...rumour, culprit: { identity, name: "ann" } }], grudges: [identity], losses: [] };
    const meetHob = () => {
      ann.zone.memory.write("world", "memoir:hob#1", { to: JSON.stringify(record) });
      ann.zone.players.send(ann.creature, "here", { x: 3, y: 5 });
      world.advance(2);
      return ann.page()?.text;
    };
    ann.bag.addCoins("gold", 1);
    assert.match(meetHob(), /robbing Nell. The fine is 5 silver/);
    assert.equal(ann.command("pay hob").ok, true);
    ann.zone.players.send(ann.creature, "road", { x: 3, y: 5 });
    world.advance(2);
    assert.deepEqual([meetHob(), world.eventsOf("engaged")], [undefined, []]);
  });
});

describe("a grudge", () => {
  it("ends when the faction makes its peace, though its bearer is far away", () => {
    const { world, ann, play, fights } = scene({}, { opinion: -4000, host: TIRELESS });
    play("look", "goto 60 10", "look", "look", "look");
    assert.equal(world.npc("host#1").remembers(ann.creature), true);
    ann.shift(7000);
    play("goto 11 10", "look", "look", "look");
    assert.deepEqual(fights(), ["host#1 > ann"]);
  });
});

describe("an innocent", () => {
  const blowsBy = (world, who) => ["hit", "missed"].flatMap((type) => world.eventsOf(type, who)).length;

  for (const [deed, opinion] of [
    ["knock out host", 1500],
    ["knock out host", 0],
    ["steal from host", 1500],
  ])
    it(`is not struck after "${deed}" fails at ${opinion}, until the player says so`, () => {
      const host = { reactions: { theft: "attack" } };
      const { world, play, fights } = scene({}, { opinion, host, rules: NEVER, town: { murder: -5000 } });
      play(deed, "look", "look");
      assert.deepEqual([fights().length, blowsBy(world, "ann")], [1, 0]);
      assert.match(world.eventsOf("told")[0].text, /You hold back from host/);
      play("attack host");
      assert.ok(blowsBy(world, "ann") > 0);
    });

  it("who began the fight may be killed in self-defence, which is no murder", () => {
    const smith = [{ reactions: { theft: "attack" } }, 12, 10];
    const { world, ann, play, wanted } = scene({ smith }, { player: { damage: 1e5 } });
    play("steal from host", "look");
    assert.equal(world.eventsOf("died").length, 0);
    play("attack smith");
    assert.deepEqual([world.eventsOf("died").length, ann.opinion(), /murder/.test(wanted())], [1, 750, false]);
  });

  it("is not caught by a spell that is meant for another", () => {
    const abilities = { blast: { range: 5, area: 5, effects: [{ damage: 1 }] } };
    const others = { smith: [{ reactions: { theft: "attack" } }, 12, 10], rat: [{ faction: null }, 12, 11] };
    const { world, play, fights } = scene(others, { abilities, player: { abilities: ["blast"] } });
    play("steal from host", "cast blast rat");
    const struck = new Set(world.eventsOf("hit", "ann").map(({ target }) => target));
    assert.deepEqual([fights()[0], [...struck]], ["smith#1 > ann", ["rat#1"]]);
  });

  it("is not struck by the player's follower either", () => {
    const { world, play } = scene({ dog: [{ faction: null }, 12, 10] }, { rules: NEVER });
    world.actor("dog#1").command("follow ann");
    play("knock out host", "look");
    assert.deepEqual([world.actor("dog#1").enemies.length, blowsBy(world, "dog#1")], [1, 0]);
    play("attack host", "look");
    assert.ok(blowsBy(world, "dog#1") > 0);
  });
});

describe("standing", () => {
  const unseen = { reactions: { theft: "ignore", murder: "ignore", body: "ignore" } };

  it("is not made by any round of stealing and giving, with or without an accomplice", () => {
    const lines = ["steal ring from host", "steal from host", "give ring to host", "give ring to other"];
    lines.push(
      "give 1 gold to host",
      "give 1 gold to other",
      "give ring to bob",
      "give 1 gold to bob",
      "drop all",
      "take",
    );
    const round = fc.array(fc.tuple(fc.boolean(), fc.constantFrom(...lines)), { minLength: 10, maxLength: 30 });
    const gainsNothing = (steps) => {
      const plan = { host: { pockets: { gold: 1 } }, rules: { "pockets refill": 1 } };
      const { world, ann } = scene({ other: [unseen, 11, 11] }, plan);
      const bob = visit(world, "bob", { at: [10, 11] });
      ann.bag.takeCoins("gold", 10);
      for (const [isAnn, line] of [[true, lines[0]], ...steps]) {
        (isAnn ? ann : bob).command(isAnn ? line : line.replace("bob", "ann"));
        world.advance(4);
      }
      return world.eventsOf("gained").length > 0 && ann.opinion() <= 1500 && bob.opinion() <= 1500;
    };
    fc.assert(fc.property(round, gainsNothing), { seed: 1, numRuns: 15 });
  });

  it("is not made by an accomplice who picks up stolen coins", () => {
    const { world, ann, play } = scene({}, { host: { pockets: { gold: 1 } } });
    const bob = visit(world, "bob", { at: [10, 11] });
    ann.bag.takeCoins("gold", 10);
    play("steal from host", "drop gold");
    for (const line of ["take", "give 1 gold to host"]) assert.ok(bob.command(line).ok);
    assert.equal(bob.opinion(), 1500);
  });

  it("is not made with a faction's enemies by failed thefts", () => {
    const { ann, play } = scene({}, { rules: NEVER, factions: { foe: { opinions: { town: -5000 } } } });
    play("steal from host", "steal from host");
    assert.deepEqual([ann.opinion(), ann.opinion("foe")], [1000, undefined]);
  });

  it("is not made at the bottom of the scale by a gift that is taken back", () => {
    const factions = { foe: { "default opinion": -5000, opinions: { town: -5000 } } };
    const { world, ann, play } = scene({}, { factions });
    play("give 10 gold to host");
    world.actor("host#1").command("give 10 gold to ann");
    assert.deepEqual([ann.opinion(), ann.opinion("foe")], [1500, -5000]);
  });

  it("rises by the price of a gift that was bought cheap", () => {
    const { ann, play } = scene({}, { host: { shop: { sells: [{ item: "ring", price: 10 }] } } });
    play("shop host", "buy ring", "give ring to host");
    assert.equal(ann.opinion(), 1510);
  });
});
