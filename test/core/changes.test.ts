import assert from "node:assert/strict";
import fc from "fast-check";
import { contentOf, heard, logged, openNpcs } from "./games.js";

const ids = (things) => things.map(({ id }) => id);
const NOTHING = { appeared: [], changed: [], gone: [] };
const QUIET = { ...NOTHING, loot: NOTHING };

/** A game's own state, which it writes from what has changed. */
function mirror(ask) {
  const state = new Map();
  return () => {
    const { appeared, changed, gone } = ask();
    for (const id of gone) assert.ok(state.delete(id));
    for (const npc of changed) assert.notDeepEqual(npc, state.get(npc.id) ?? npc);
    for (const { id } of appeared) assert.ok(!state.has(id));
    for (const npc of [...appeared, ...changed]) state.set(npc.id, npc);
    return state;
  };
}

describe("an NPC as plain data", () => {
  it("is in the game's units, from its origin", () => {
    const content = contentOf({ rat: { at: [2, 3] }, ogre: { at: [10, 10], size: 2 } });
    const npcs = openNpcs({ content, tileSize: 32, origin: { x: -100, y: 50 } });
    assert.deepEqual(
      npcs.all().map(({ x, y, size }) => [x, y, size]),
      [
        [-20, 162, 32],
        [252, 402, 64],
      ],
    );
    assert.deepEqual(ids(npcs.near({ x: -20, y: 170 }, 10)), ["rat#1"]);
    assert.deepEqual([npcs.isOpen({ x: -99, y: 51 }), npcs.isOpen({ x: -101, y: 51 })], [true, false]);
  });

  it("moves evenly from frame to frame, and faces its way and then its target", () => {
    const npcs = openNpcs({ content: contentOf({ wolf: { at: [10, 5], isAggressive: true } }), health: () => 100 });
    npcs.setPlayer("ann", { x: 6, y: 5 });
    while (!npcs.get("wolf#1").moving) npcs.update(10);
    const frames = Array.from({ length: 10 }, () => npcs.update(16) && npcs.get("wolf#1"));
    for (const [index, { x, facing, state, target }] of frames.slice(1).entries()) {
      assert.ok(Math.abs(frames[index].x - x - 0.064) < 1e-9);
      assert.deepEqual([facing, state, target], ["west", "fighting", "ann"]);
    }
    npcs.update(2000);
    npcs.setPlayer("ann", { x: 7, y: 4 });
    const { facing, moving } = npcs.get("wolf#1");
    assert.deepEqual([facing, moving], ["north", false]);
  });

  it("has data of its own", () => {
    const npcs = openNpcs({ content: contentOf({ rat: { at: [0, 0, 9, 9], count: 2, data: { tags: ["a"], n: 1 } } }) });
    npcs.changes();
    assert.throws(() => npcs.get("rat#1").data.tags.push("b"), TypeError);
    const tags = ["c"];
    assert.deepEqual(npcs.setData("rat#1", { tags, n: undefined }), { ok: true });
    tags.push("d");
    assert.deepEqual(
      npcs.changes().changed.map(({ data }) => data),
      [{ tags: ["c"] }],
    );
    assert.deepEqual(npcs.get("rat#2").data, { tags: ["a"], n: 1 });
    const loop = {};
    loop.loop = loop;
    for (const bad of [undefined, "text", [], loop, { f() {} }, { n: Number.NaN }, { map: new Map() }])
      assert.equal(npcs.setData("rat#1", bad).reason, "bad-arguments");
    assert.equal(npcs.setData("rat#9", {}).reason, "not-found");
  });
});

describe("what has changed", () => {
  it("is all at first, then nothing, and then a death and its loot", () => {
    const rat = { at: [6, 6], loot: ["tail"] };
    const content = contentOf({ rat, far: { at: [55, 5] } }, { items: { tail: { name: "tail", value: 3 } } });
    const npcs = openNpcs({ content });
    npcs.setPlayer("ann", { x: 5, y: 5 });
    npcs.setPlayer("bob", { x: 55, y: 6 });
    const all = () => [npcs.changes(), npcs.changes("ann"), npcs.changes("bob")];
    assert.deepEqual(
      all().map(({ appeared }) => ids(appeared)),
      [["rat#1", "far#1"], ["rat#1"], ["far#1"]],
    );
    npcs.update(1000);
    assert.deepEqual(all(), [QUIET, QUIET, QUIET]);
    npcs.kill("rat#1", { by: "ann" });
    const items = [{ item: "tail", name: "tail", value: 3 }];
    const body = { id: "body:rat#1", name: "rat", sprite: undefined, x: 6, y: 6, decayed: false, items, coins: 0 };
    const death = { ...NOTHING, gone: ["rat#1"], loot: { ...NOTHING, appeared: [body] } };
    assert.deepEqual(all(), [death, death, QUIET]);
    npcs.command("ann", `take ${body.id}`);
    assert.deepEqual(npcs.changes("ann").loot.changed, [{ ...body, items: [] }]);
    npcs.setPlayer("ann", { x: 50, y: 5 });
    const { appeared, loot } = npcs.changes("ann");
    assert.deepEqual([ids(appeared), loot.gone], [["far#1"], [body.id]]);
  });

  it("is not upset by a game that writes to it, and no later update alters it", () => {
    const npcs = openNpcs({ content: contentOf({ wolf: { at: [10, 5], isAggressive: true } }), health: () => 100 });
    npcs.setSpectator("eye", { x: 6, y: 5 });
    npcs.changes().appeared[0].x = 99;
    npcs.removeSpectator("eye");
    assert.deepEqual(npcs.changes(), QUIET);
    npcs.setPlayer("ann", { x: 6, y: 5 });
    const given = Array.from({ length: 40 }, () => {
      npcs.update(50);
      const lists = [npcs.changes().changed, npcs.all()];
      return [lists, structuredClone(lists)];
    });
    assert.ok(npcs.get("wolf#1").x < 10);
    for (const [lists, copies] of given) assert.deepEqual(lists, copies);
  });

  it("is nothing for one who is not in the game", () => {
    const npcs = openNpcs({ content: contentOf({ rat: { at: [6, 6] } }) });
    for (const who of ["nobody", undefined, null, 3]) assert.deepEqual(npcs.changes(who), QUIET);
  });

  it("keeps a game's own state equal to what can be seen, whatever happens", () => {
    const hide = { name: "hide", target: "self", cooldown: 4, effects: [{ hide: 2 }] };
    const content = contentOf(
      {
        deer: { at: [0, 0, 60, 20], count: 8, randomMovement: { maxTiles: 6 } },
        wolf: { at: [20, 0, 20, 20], count: 3, isAggressive: true },
        thief: {
          at: [25, 10],
          actions: [{ when: "every", value: 3, do: [{ interpretCommand: "cast hide" }] }],
          abilities: ["hide"],
        },
        cook: { at: [12, 10], unique: true },
      },
      { abilities: { hide }, world: { rules: { respawn: 3 } } },
    );
    const place = fc.record({ x: fc.nat(59), y: fc.nat(19) });
    const step = fc.oneof(
      { arbitrary: fc.tuple(fc.constant("update"), fc.nat(1500)), weight: 4 },
      fc.tuple(fc.constantFrom("setPlayer", "setSpectator"), fc.constantFrom("ann", "bob"), place),
      fc.tuple(fc.constant("hurt"), fc.constantFrom("deer#1", "wolf#1", "cook#1"), fc.nat(120)),
    );
    let hiddenSeen = 0;
    const property = fc.property(fc.array(fc.tuple(step, fc.nat(3)), { minLength: 60, maxLength: 90 }), (steps) => {
      const npcs = openNpcs({ content, health: () => 100 });
      const places = { ann: { x: 25, y: 12 }, bob: { x: 5, y: 5 } };
      for (const id in places) npcs.setPlayer(id, places[id]);
      const mirrors = [
        mirror(() => npcs.changes()),
        mirror(() => npcs.changes("ann")),
        mirror(() => npcs.changes("bob")),
      ];
      for (const [[method, ...args], asker] of steps) {
        npcs[method](...args);
        if (method.startsWith("set")) places[args[0]] = args[1];
        const [state, from] = [mirrors[asker]?.(), [undefined, places.ann, places.bob][asker]];
        const isNear = ({ x, y }) => !from || Math.hypot(x - from.x, y - from.y) <= npcs.zone.view;
        const seen = npcs.all().filter(({ id, hidden }) => !hidden && isNear(npcs.actor(id).position));
        hiddenSeen += npcs.get("thief#1").hidden;
        if (state) assert.deepEqual(state, new Map(seen.map((npc) => [npc.id, npc])));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 12, endOnFailure: true });
    assert.ok(hiddenSeen > 0);
  });
});

describe("a spectator", () => {
  it("keeps the zone running and sees NPCs, and is noticed by none", () => {
    const npcs = openNpcs({
      content: contentOf({ wolf: { at: [6, 5], isAggressive: true, randomMovement: { maxTiles: 2 } } }),
    });
    const [walks, fights] = [heard(npcs, "walked"), heard(npcs, "engaged")];
    npcs.setSpectator("eye", { x: -3, y: 5 });
    npcs.update(30_000);
    assert.deepEqual([ids(npcs.changes("eye").appeared), walks.length > 0, fights], [["wolf#1"], true, []]);
    assert.equal(npcs.talk("eye", "wolf").ok, false);
    assert.deepEqual([npcs.removePlayer("eye").ok, npcs.removeSpectator("eye").ok], [false, true]);
    walks.length = 0;
    npcs.update(30_000);
    assert.deepEqual(walks, []);
  });
});

describe("a game's mistake", () => {
  it("is named when it reloads content that is in code", () => {
    const lines = logged();
    assert.equal(openNpcs({ content: contentOf() }).reload(), false);
    assert.match(lines.join(), /given in code/);
  });

  it("is named once when it gives pixels and no tileSize", () => {
    const [lines, npcs] = [logged(), openNpcs({ content: contentOf() })];
    for (const x of [400, 403]) npcs.setPlayer("ann", { x, y: 300 });
    assert.equal(lines.length, 1);
    assert.match(lines[0], /\(400, 300\) meets no NPCs.*\(59, 19\).*"tileSize"/);
  });
});
