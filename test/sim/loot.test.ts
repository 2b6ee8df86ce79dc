import assert from "node:assert/strict";
import { assertRate, makeWorld, SURE_HITS } from "../support/worlds.js";

const ITEMS = { tusk: { adj: "sharp" }, hide: {}, gem: { properties: { autovalue: true } } };
const KILLS = 1000;

function hunt(boar, respawn = false) {
  const world = makeWorld({
    npcs: { boar },
    items: ITEMS,
    spawns: [{ npc: "boar", at: [5, 5], respawn }],
    world: { rules: { ...SURE_HITS, round: 0.1, "round spread": 0 }, player: { damage: 1000 } },
  });
  const ann = world.join("ann", { at: [6, 5] });
  ann.command("attack boar");
  return { world, ann };
}

function dropCounts(boar) {
  const { world, ann } = hunt(boar, 0);
  for (let kill = 1; kill < KILLS; kill++) {
    world.advance(0.1);
    ann.command("attack boar");
  }
  assert.equal(world.eventsOf("died").length, KILLS);
  const counts = {};
  for (const { item, coin, count } of world.eventsOf("dropped")) {
    const name = item ?? `${count} ${coin}`;
    counts[name] = (counts[name] ?? 0) + 1;
  }
  return { counts, world };
}

describe("loot tables", () => {
  const forms = {
    "a mapping of paths to chances": [{ loot: { "/obj/loot/tusk.loot": 75, hide: 10 } }, { tusk: 0.75, hide: 0.1 }],
    "plain entries, at 50": [{ loot: ["tusk", ["hide", 10]] }, { tusk: 0.5, hide: 0.1 }],
    "plain entries, at `loot chance`": [
      { loot: ["tusk", "hide"], "loot chance": 80 },
      { tusk: 0.8, hide: 0.8 },
    ],
    "a single item": [{ loot: "tusk" }, { tusk: 0.5 }],
    "chances outside 0 to 100": [
      {
        loot: [
          ["tusk", 250],
          ["hide", -5],
          ["gem", 0],
        ],
      },
      { tusk: 1 },
    ],
    "a list to pick from": [{ loot: [[["tusk", "hide"], 100]] }, { tusk: 0.5, hide: 0.5 }],
    weights: [{ loot: [[{ tusk: 70, hide: 30 }, 100], { gem: 1 }] }, { tusk: 0.7, hide: 0.3, gem: 0.5 }],
    coins: [
      { coins: { copper: [3, 100], Silver: [1, 50], gold: 2, platinum: [1, 0] } },
      { "3 copper": 1, "1 silver": 0.5, "2 gold": 1 },
    ],
  };
  for (const [name, [boar, chances]] of Object.entries(forms)) {
    it(`drop ${name}`, () => {
      const { counts } = dropCounts(boar);
      assert.deepEqual(Object.keys(counts).sort(), Object.keys(chances).sort());
      for (const [drop, chance] of Object.entries(chances)) assertRate(counts[drop], KILLS, chance, drop);
    });
  }

  it("value an autovalue item at 131 to 169 at level 10", () => {
    const { world } = dropCounts({ level: 10, loot: { gem: 100 } });
    const values = [...world.zone().bodies.byId.values()].flatMap(({ goods }) =>
      [...goods.items].map(({ value }) => value),
    );
    assert.deepEqual([Math.min(...values), Math.max(...values)], [131, 169]);
  });
});

describe("a body's goods", () => {
  const RICH = { loot: { tusk: 100, hide: 100 }, coins: { copper: 7 } };

  it("can be taken one by one or all at once, from within reach", () => {
    const { world, ann } = hunt(RICH);
    assert.ok(ann.command("take sharp tusk").ok);
    assert.ok(ann.command("take body:boar#1 copper").ok);
    assert.equal(ann.bag.describe(), "tusk, 7 copper");
    ann.command("goto 12 5");
    world.advance(3);
    assert.equal(ann.command("take").reason, "too-far");
    ann.command("approach boar take");
    world.advance(3);
    assert.equal(ann.bag.describe(), "tusk, hide, 7 copper");
  });

  it("belong for 30 seconds to those who hurt the creature", () => {
    const { world } = hunt(RICH);
    const bob = world.join("bob", { at: [4, 5] });
    world.advance(29.9);
    assert.equal(bob.command("take").reason, "not-yours");
    world.advance(0.1);
    assert.ok(bob.command("take").ok);
  });

  it("are still theirs when a player comes back", () => {
    const { world, ann } = hunt(RICH);
    ann.leave();
    assert.ok(world.join("ann", { at: [4, 5] }).command("take").ok);
  });

  it("can be named as people would name them", () => {
    const { ann } = hunt({ ...RICH, name: "big boar" });
    const lines = ["take big boar tusk", "take hide from body", "take copper coins"];
    assert.deepEqual(
      lines.map((line) => ann.command(line).ok),
      [true, true, true],
    );
  });

  it("One drop, two hands: one receives it, and the other is told that it is gone", () => {
    const { world, ann } = hunt(RICH);
    const bob = world.join("bob", { at: [4, 5] });
    world.advance(30);
    assert.deepEqual(
      [ann, bob].map((player) => player.command("take tusk").reason),
      [undefined, "gone"],
    );
    assert.match(world.eventsOf("refused", "bob")[0].message, /gone/);
    const { goods } = world.zone().bodies.byId.get("body:boar#1");
    assert.deepEqual(
      [ann.bag, bob.bag, goods].map((bag) => bag.describe()),
      ["tusk", "nothing", "hide, 7 copper"],
    );
  });

  it("lie there until taken, though the body lasts only a minute", () => {
    const { world, ann } = hunt(RICH);
    const bare = hunt({}).world;
    for (const each of [world, bare]) each.advance(59.9);
    assert.equal(bare.zone().bodies.byId.size, 1);
    for (const each of [world, bare]) each.advance(3600);
    assert.equal(bare.zone().bodies.byId.size, 0);
    assert.ok(ann.command("take").ok);
    assert.deepEqual([ann.bag.items.size, world.zone().bodies.byId.size], [2, 0]);
  });

  it("stay where they are when the bag is full", () => {
    const { world, ann } = hunt({ loot: Array(200).fill(["tusk", 100]) }, 0);
    const reasons = [1, 2, 3].map(() => {
      const { reason } = ann.command("take");
      world.advance(0.1);
      ann.command("attack boar");
      return reason;
    });
    const lying = [...world.zone().bodies.byId.values()].reduce((total, { goods }) => total + goods.items.size, 0);
    assert.deepEqual([reasons, ann.bag.items.size, lying], [[undefined, undefined, "bag-full"], 500, 300]);
  });
});

describe("a claim on loot", () => {
  it("lapses once the creature is whole again", () => {
    const world = makeWorld({
      npcs: { boar: { coins: { gold: 1 } }, bear: { damage: 1000 } },
      abilities: { hide: { effects: [{ hide: 9000 }] } },
      spawns: [
        { npc: "boar", at: [5, 5] },
        { npc: "bear", at: [5, 7] },
      ],
      world: { rules: SURE_HITS, player: { abilities: ["hide"] } },
    });
    const ann = world.join("ann", { at: [6, 5] });
    ann.command("attack boar");
    world.advance(0.1);
    ann.command("hide");
    world.advance(600);
    world.actor("bear#1").command("attack boar");
    world.advance(5);
    assert.deepEqual(
      [world.eventsOf("hit", "ann"), ...["died", "earned", "dropped"].map((type) => world.eventsOf(type))].map(
        ({ length }) => length,
      ),
      [1, 1, 0, 0],
    );
  });
});

describe("the cap on heaps", () => {
  it("clears away monsters' loot, and never what a player dropped or gave", () => {
    const world = makeWorld({
      npcs: { boar: { coins: { copper: 1 } } },
      items: ITEMS,
      spawns: [{ npc: "boar", at: [5, 5], respawn: 0 }],
      world: {
        rules: { ...SURE_HITS, round: 0.1, "round spread": 0 },
        player: { damage: 1000, inventory: ["tusk", "hide"] },
      },
    });
    const ann = world.join("ann", { at: [6, 5] });
    for (const line of ["drop tusk", "give hide to boar"]) assert.ok(ann.command(line).ok);
    for (let kill = 0; kill < 1010; kill++) {
      ann.command("attack boar");
      world.advance(0.2);
    }
    world.advance(70);
    assert.equal(world.zone().bodies.byId.size, 1002);
    for (const line of ["take tusk", "take hide"]) assert.ok(ann.command(line).ok);
  });
});
