import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { twinWorlds } from "../support/restarts.js";
import { FARMER, villageFolder } from "../support/village.js";
import { field, SURE_HITS, TIRELESS, tiledMap, where, worldFolder } from "../support/worlds.js";

const ABILITIES = {
  bolt: { range: 12, cooldown: 2, effects: [{ damage: 10 }] },
  hex: { range: 12, effects: [{ curse: { seconds: 500, armour: -10 } }] },
  daze: { range: 12, effects: [{ stun: 1 }] },
  guard: { target: "self", effects: [{ boon: { seconds: 500, armour: 5 } }] },
};
const ROWS = field(40, 11);
const WALLED = ROWS.map((row) => `${row.slice(0, 14)}#${row.slice(15)}`);

/** `foe#1`, which does not heal by itself, stands at (10, 5), and players start at (18, 5). */
const arena = (foe, { npcs, spawns = [], player, ...plan } = {}) =>
  worldFolder({
    rows: ROWS,
    start: [[18, 5]],
    abilities: ABILITIES,
    races: { stone: { type: "human", regeneration: { hp: 0 } } },
    world: { rules: SURE_HITS, player: { abilities: Object.keys(ABILITIES), ...TIRELESS, ...player } },
    npcs: { foe: { race: "stone", ...foe }, ...npcs },
    spawns: [{ npc: "foe", at: [10, 5] }, ...spawns],
    ...plan,
  });

/** Plays lines such as `ann bolt foe` and waits in seconds, and gives the world that was restarted all along. */
function play(folder, ...moves) {
  const twins = twinWorlds(loadContent(folder));
  twins.both((world) => world.watch());
  for (const move of moves) {
    if (typeof move === "number") twins.run(move, 0.37);
    else {
      const [, name, line] = /(\w+) (.*)/.exec(move);
      twins.restart();
      twins.both((world) => {
        if (line === "joins") world.join(name, { operator: true });
        else if (line === "leaves") world.world.leave(name);
        else assert.deepEqual(world.world.command(name, line), { ok: true }, move);
      });
    }
  }
  return twins.restarted;
}

const healthOf = (world, id = "foe#1") => world.actor(id).vitals.hp;
const pairsOf = (world) => world.eventsOf("engaged").map(({ who, target }) => `${who} > ${target}`);

describe("a fight that is saved and restored", () => {
  it("keeps its threat, its rounds and each player's share", () => {
    const folder = arena({ level: 5, toughness: 0.5 }, { player: { damage: 12 } });
    const world = play(folder, "ann joins", "bob joins", "ann bolt foe", 3, "bob attack foe", 12);
    assert.equal(world.eventsOf("died", "foe#1").length, 1);
    for (const name of ["ann", "bob"]) assert.equal(world.eventsOf("earned", name).length, 1);
  });

  it("ends at the leash, with a retreat that lifts only what the fight had laid on", () => {
    const moves = ["ann joins", "ann force foe guard", 1, "ann hex foe", 1.2, "ann bolt foe", "ann goto 39 5", 9];
    const world = play(arena({ abilities: ["guard"] }), ...moves);
    assert.equal(world.eventsOf("retreated").length, 1);
    assert.deepEqual(
      world.eventsOf("faded").map(({ effect }) => effect),
      ["hex"],
    );
    assert.deepEqual([where(world.npc("foe#1")), healthOf(world)], [[10, 5], 100]);
  });

  it("is given up by an NPC that cannot get at its enemy", () => {
    const folder = arena({ isAggressive: true }, { rows: WALLED, collisions: { "see through": [[14, 0, 1, 11]] } });
    assert.equal(play(folder, "ann joins", "ann bolt foe", 6).eventsOf("retreated").length, 1);
  });

  it("has an archer back away, and the wounded flee", () => {
    const foe = { abilities: ["bolt"], "keep range": 6, "flee at": 85, leash: 30 };
    const world = play(arena(foe), "ann joins", "ann attack foe", 5, "ann bolt foe", 2.2, "ann bolt foe", 4);
    assert.equal(world.zone().minds.activityOf(world.npc("foe#1")), "flee");
    assert.ok(world.eventsOf("walked", "foe#1").length > 2);
  });

  it("waits for a player who has dropped out once, and not twice", () => {
    const once = ["ann joins", "ann bolt foe", 1, "ann leaves", 3, "ann joins", 1];
    assert.ok(healthOf(play(arena({}), ...once)) <= 90);
    assert.equal(healthOf(play(arena({}), ...once, "ann leaves", 0.3)), 100);
  });

  it("is begun by a hunter, whose pack joins in", () => {
    const folder = arena(
      { isAggressive: true, pack: "wolves" },
      { npcs: { cub: { pack: "wolves" } }, spawns: [{ npc: "cub", at: [7, 5] }] },
    );
    assert.deepEqual(pairsOf(play(folder, "ann joins", "ann goto 12 5", 4)), ["foe#1 > ann", "cub#1 > ann"]);
  });

  it("follows one warning, and the player then spares nobody who is hostile", () => {
    const folder = arena({ faction: "town" }, { factions: { town: { "default opinion": -2000 } } });
    const world = play(folder, "ann joins", "ann goto 12 5", 3, "ann n", 6);
    assert.deepEqual([world.eventsOf("said").length, pairsOf(world)], [1, ["foe#1 > ann"]]);
    assert.ok(world.eventsOf("hit", "ann").length > 0);
  });

  it("has a player go on holding back from a peaceful NPC", () => {
    const folder = arena({ faction: "town" }, { factions: { town: {} } });
    const world = play(folder, "ann joins", "ann force foe attack ann", 9);
    assert.equal(world.eventsOf("told").filter(({ text }) => text.includes("hold back")).length, 1);
    assert.deepEqual([world.eventsOf("hit", "foe#1").length > 1, world.eventsOf("hit", "ann")], [true, []]);
  });

  it("has followers keep up and fight, and escorts arrive", () => {
    const folder = arena(
      {},
      {
        places: { camp: [30, 5] },
        npcs: { dog: { follows: "guide" }, guide: {}, page: {} },
        spawns: ["guide", "dog", "page"].map((npc, y) => ({ npc, at: [20, y] })),
      },
    );
    const world = play(
      folder,
      ...["ann joins", "ann force page follow ann", "ann force guide escort ann to camp", 3, "ann follow guide", 4],
      ...["ann goto 16 5", 4, "ann bolt foe", 4],
    );
    assert.equal(world.eventsOf("escorted").length, 1);
    assert.ok(world.eventsOf("walked", "dog#1").length > 0 && world.eventsOf("hit", "page#1").length > 0);
  });

  it("has a player follow a person through a door, and on beyond it", () => {
    const twins = twinWorlds(loadContent(villageFolder({ hob: FARMER })));
    const [, ann] = twins.both((world) => world.join("ann"));
    twins.both((world) => {
      world.world.command("ann", "follow hob");
      world.advanceUntil(() => world.npc("hob#1").x >= 18);
    });
    twins.run(2, 0.07);
    twins.both((world) => world.advance(2));
    assert.deepEqual([ann.zone.id, ann.creature.x > 5], ["road", true]);
  });

  it("has an NPC give the same reasons for its choice, with no new roll of the dice", () => {
    const decisions = [{ name: "brood", scores: { mood: { random: 30 } }, activity: "stand" }];
    const twins = twinWorlds(loadContent(arena({ decisions })));
    twins.both((world) => world.watch().advance(0.5));
    twins.restart();
    const [before, after] = twins.both((world) => world.zone().minds.of(world.npc("foe#1")).explain());
    assert.deepEqual(after, before);
  });

  function longSearch() {
    const [posts, wall] = [".#".repeat(200), "#".repeat(399)];
    const rows = field(400, 400).map((row, y) => [posts, row, y % 8 === 2 ? `${wall}.` : `.${wall}`, row][y % 4]);
    const twins = twinWorlds(loadContent(worldFolder({ rows, start: [[0, 0]] })));
    twins.both((world) => world.join("ann").command("goto 0 399"));
    return twins;
  }

  it("has a walker go on searching for a long route", () => {
    const twins = longSearch();
    twins.run(0.04, 0.01);
    assert.deepEqual(twins.restarted.eventsOf("walked"), []);
    twins.both((world) => world.advanceUntil(() => world.eventsOf("walked").length > 0, 5));
  });

  it("has a search that changes interrupt go faster, but not all in one tick", () => {
    const world = longSearch().steady;
    let ticks = 0;
    for (; world.eventsOf("walked").length === 0 && ticks < 20; ticks++) {
      world.zone("here").walls.set({ left: 9, top: 399, right: 9, bottom: 399 }, ticks % 2 === 0);
      world.advance(0.01);
    }
    assert.ok(ticks > 2 && ticks < 10, `${ticks} ticks`);
  });

  it("has a search begin again if it was far advanced, or its map had changed", () => {
    const world = longSearch().steady;
    world.advance(0.08);
    world.restart();
    world.zone("here").walls.set({ left: 9, top: 399, right: 9, bottom: 399 }, true);
    world.advance(0.01);
    world.restart();
    assert.deepEqual(world.eventsOf("walked"), []);
    world.advanceUntil(() => world.eventsOf("walked").length > 0, 5);
  });
});

/** Restarts a server that was away for some seconds. */
function restartAfter(world, seconds) {
  world.world.now += seconds * 1000;
  world.restart();
}

function begin(folder, ...lines) {
  const world = testWorld(folder);
  const ann = world.join("ann", { operator: true });
  for (const line of lines) assert.ok(ann.command(line).ok, line);
  world.advance(0.6);
  return { world, ann };
}

describe("a server that was away", () => {
  for (const seconds of [3, 300, 3 * 86_400]) {
    it(`for ${seconds} s carries on a chase from where it was, and the fight after it`, () => {
      const { world } = begin(arena({}), "bolt foe");
      const before = where(world.npc("foe#1"));
      restartAfter(world, seconds);
      assert.deepEqual(where(world.npc("foe#1")), before);
      world.advance(5);
      const blows = world.eventsOf("hit", "foe#1").length;
      restartAfter(world, seconds);
      world.advance(5);
      assert.ok(blows > 0 && world.eventsOf("hit", "foe#1").length > blows);
      assert.deepEqual([world.eventsOf("retreated"), healthOf(world) <= 90], [[], true]);
    });
  }

  it("does not count that time against a player who had just dropped out", () => {
    const { world, ann } = begin(arena({}), "bolt foe");
    world.watch();
    ann.leave();
    world.advance(1);
    restartAfter(world, 300);
    world.advance(3);
    world.join("ann");
    assert.deepEqual([healthOf(world), world.actor("foe#1").target.id], [90, "ann"]);
  });

  it("takes out a player at no cost to them, however often", () => {
    const { world, ann } = begin(arena({ speed: 0.5 }), "bolt foe");
    world.watch();
    const comeBack = () => {
      world.advance(2);
      world.zone().enter(world.world.character("ann"), world.now * 1000);
      assert.deepEqual([healthOf(world), world.actor("foe#1").target.id], [90, "ann"]);
    };
    for (const isForced of [true, true, false, true]) {
      world.zone().leave("ann", { isForced });
      comeBack();
    }
    ann.leave();
    assert.equal(healthOf(world), 100);
  });

  it("resets an NPC whose enemy it took out, if they stay away", () => {
    const { world } = begin(arena({}), "bolt foe");
    world.watch().zone().leave("ann", { isForced: true });
    world.advance(4.9);
    assert.equal(healthOf(world), 90);
    world.advance(0.2);
    assert.equal(healthOf(world), 100);
  });
});

describe("a restart after an edit", () => {
  function edit(folder, file, changes) {
    const path = `${folder}/${file}.lpml`;
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...changes }));
  }
  const redraw = (folder, rows) => writeFileSync(`${folder}/zones/here/map.tmj`, JSON.stringify(tiledMap(rows)));

  it("carries a fight over to a map of another size", () => {
    const folder = arena({});
    const { world } = begin(folder, "bolt foe");
    redraw(folder, field(25, 8));
    world.restart();
    world.advance(4);
    assert.deepEqual([world.eventsOf("hit", "foe#1").length > 0, world.eventsOf("retreated")], [true, []]);
  });

  it("ends the orders whose goals a new wall has cut off", () => {
    const folder = arena(
      {},
      { places: { camp: [2, 5] }, npcs: { guide: {} }, spawns: [{ npc: "guide", at: [22, 5] }] },
    );
    const { world, ann } = begin(folder, "force guide escort ann to camp", "goto 2 2");
    redraw(folder, WALLED);
    world.restart();
    world.advance(10);
    const guide = world.npc("guide#1");
    assert.deepEqual([where(guide), guide.ward, ann.creature.x > 14], [[22, 5], undefined, true]);
  });

  it("has an NPC act on its new file at once", () => {
    const folder = arena({}, { start: [[12, 5]] });
    const { world } = begin(folder);
    edit(folder, "npcs/foe", { isAggressive: true });
    world.restart();
    assert.deepEqual(pairsOf(world), ["foe#1 > ann"]);
  });

  it("frees a follower whose file names no leader now", () => {
    const folder = arena({}, { npcs: { dog: { follows: "foe" } }, spawns: [{ npc: "dog", at: [2, 5] }] });
    const { world } = begin(folder);
    assert.equal(world.npc("dog#1").ward, "foe#1");
    edit(folder, "npcs/dog", { follows: undefined });
    world.restart();
    assert.equal(world.npc("dog#1").ward, undefined);
  });

  it("ends the fight with an NPC whose kind and faction have gone", () => {
    const folder = arena({ faction: "town" }, { factions: { town: { "default opinion": -4000 } } });
    const { world, ann } = begin(folder, "bolt foe", "attack foe");
    for (const file of ["npcs/foe", "factions/town"]) rmSync(`${folder}/${file}.lpml`);
    edit(folder, "zones/here/zone", { spawns: [] });
    world.restart();
    world.advance(40);
    assert.deepEqual([ann.creature.holds, world.eventsOf("earned"), world.eventsOf("failed")], [[], [], []]);
    assert.deepEqual(world.zone().kernel.scheduler.pending(), []);
  });
});
