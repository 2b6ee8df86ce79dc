import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { testWorld } from "../../server/testing/index.js";
import { townTwins } from "../support/restarts.js";
import { town, visit } from "../support/society.js";
import { TIRELESS } from "../support/worlds.js";

/** Ann stands beside `host#1`. Each of `others` is `[keys, x, y]`, and of the same faction. */
function scene(others = {}, host = {}) {
  const entries = Object.entries(others);
  return {
    items: { ring: { value: 100 } },
    host: { inventory: ["ring"], pockets: { silver: 5 }, greeting: "Hello.", damage: 0.1, ...host },
    player: { damage: 1e5, toughness: 1000 },
    npcs: Object.fromEntries(
      entries.map(([id, [keys]]) => [id, { faction: "town", ...TIRELESS, resistances: { bludgeoning: 100 }, ...keys }]),
    ),
    spawns: entries.map(([npc, [, ...at]]) => ({ npc, at })),
    rules: { "time to pay": 4, "unconscious for": 8 },
  };
}

const FETCHER = [{ reactions: { theft: "fetch guard", murder: "fetch guard", body: "fetch guard" } }, 8, 10];
const GUARD = [{ "is guard": true }, 26, 10];
const assertSeen = (world, ...types) =>
  assert.deepEqual(
    types.filter((type) => world.eventsOf(type).length === 0),
    [],
  );

describe("a crime in a zone that is saved and restored", () => {
  for (const [answer, outcome] of [
    ["pick pay the fine", "paid"],
    ["pick not pay", "engaged"],
    ["look", "engaged"],
  ]) {
    it(`is reported and looked into, and the arrest ends after "${answer}"`, () => {
      const twins = townTwins(scene({ witness: FETCHER, guard: GUARD }));
      twins.both(({ ann }) => ann.bag.addCoins("gold", 5));
      twins.play("steal host");
      while (!twins.steady.ann.page() && twins.steady.now < 60) twins.run(0.7, 0.7);
      twins.play(answer);
      twins.run(6, 0.7);
      assertSeen(twins.restarted, "witnessed", "reported", "talked", outcome);
    });
  }

  it("is fled from and gossiped about", () => {
    const twins = townTwins(
      scene({
        mouse: [{ reactions: { murder: "flee" } }, 8, 10],
        aunt: [{ reactions: { murder: "shout" }, "random movement": { "max tiles": 1 } }, 18, 10],
        niece: [{}, 20, 10],
      }),
    );
    twins.play("murder host");
    twins.run(14, 0.6);
    assertSeen(twins.restarted, "died", "gossiped");
  });

  for (const deed of ["murder", "knockout"]) {
    it(`is found out when the victim of a ${deed} is dragged into view`, () => {
      const twins = townTwins(scene({ witness: [{}, 24, 10] }));
      twins.play(`${deed} host`);
      twins.run(1.5, 0.5);
      twins.play("drag host", "goto 19 10");
      twins.run(10, 0.6);
      assertSeen(twins.restarted, "grabbed", "witnessed");
      assert.ok(twins.restarted.ann.opinion() < 1500);
    });
  }

  it("is charged when its victim lives to tell", () => {
    const twins = townTwins(scene({}, { resistances: { bludgeoning: 100 } }));
    twins.play("murder host");
    twins.run(2, 0.5);
    twins.play("goto 60 10");
    twins.run(12, 1);
    assert.equal(twins.restarted.ann.opinion(), 500);
  });

  it("startles an NPC no more often", () => {
    const twins = townTwins(scene({ shy: [{ reactions: { player: "shout" } }, 13, 12] }));
    twins.play("goto 16 10");
    twins.run(2);
    assert.equal(twins.restarted.eventsOf("witnessed").length, 1);
  });

  it("lets go of an arrest whose guard has been edited away", () => {
    const { dir, world, ann } = town(scene({ guard: [{ "is guard": true }, 12, 12] }));
    ann.command("steal host");
    world.advanceUntil(() => ann.page(), 30);
    rmSync(`${dir}/npcs/guard.lpml`);
    writeFileSync(`${dir}/zones/here/zone.lpml`, JSON.stringify({ map: "map.tmj", start: [[11, 10]] }));
    world.restart();
    world.advance(10);
    assert.deepEqual([ann.page(), world.eventsOf("engaged"), world.eventsOf("failed")], [undefined, [], []]);
  });
});

describe("after a crash", () => {
  /** Only the facts that were announced as changed are kept, as on a server. Ann comes back as she was. */
  function crashing(plan) {
    const { dir, world, ann } = town(plan);
    const { facts } = world.zone().kernel;
    const rows = new Map();
    const changed = new Set();
    facts.changed.on(({ key }) => changed.add(key));
    function play(line) {
      assert.deepEqual(ann.command(line), { ok: true });
      for (const key of changed) rows.set(key, JSON.stringify(facts.save(key)));
      changed.clear();
    }
    function crash() {
      const next = testWorld(dir);
      for (const [key, text] of rows) if (text !== "[]") next.zone().kernel.facts.restore(key, JSON.parse(text));
      const again = visit(next, "ann");
      Object.assign(again.creature.sheet.story, ann.creature.sheet.story);
      return { world: next, ann: again };
    }
    return { world, ann, play, crash };
  }

  it("pockets stay empty until they refill", () => {
    const { play, crash } = crashing(scene());
    play("steal host");
    const { world, ann } = crash();
    assert.equal(ann.command("steal coins from host").message, 'host has no "coins" to steal.');
    world.advance(600);
    assert.deepEqual(ann.command("steal coins from host"), { ok: true });
  });

  it("a gift's reputation still goes with its receiver", () => {
    const before = crashing({ ...scene(), town: { kill: 0 } });
    before.ann.bag.addCoins("gold", 1);
    before.play("give 1 gold to host");
    const { world, ann } = before.crash();
    assert.equal(ann.opinion(), 1600);
    ann.command("murder host");
    world.advance(4);
    assert.equal(ann.opinion(), 1500);
  });

  it("a guard still wants the thief, and a witness still tells of it", () => {
    const { play, crash } = crashing(
      scene({ guard: [{ "is guard": true }, 14, 14], witness: [{ greeting: "Hm." }, 11, 9] }),
    );
    play("steal host");
    const { world, ann } = crash();
    assert.equal(world.zone().npcMemory.rumoursOf(world.npc("witness#1"))[0].culprit.name, "ann");
    world.advanceUntil(() => ann.page()?.text.startsWith("Halt"), 30);
  });

  it("one who was knocked out still lies there, and cannot be knocked out again at once", () => {
    const { play, crash } = crashing(scene());
    play("knockout host");
    const { world, ann } = crash();
    assert.ok(world.npc("host#1").isUnconscious);
    world.advance(9);
    assert.deepEqual([world.npc("host#1").isUnconscious, ann.command("knockout host").reason], [false, "busy"]);
  });

  it("stolen coins that were dropped buy an accomplice nothing", () => {
    const { play, crash } = crashing(scene());
    play("steal host");
    play("drop coins");
    const { world } = crash();
    const bob = visit(world, "bob", { at: [11, 11] });
    for (const line of ["talk host", "take", "give 5 silver to host"])
      assert.deepEqual(bob.command(line), { ok: true });
    assert.equal(bob.opinion(), 1500);
  });
});
