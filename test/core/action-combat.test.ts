import assert from "node:assert/strict";
import { createNpcs } from "../../server/core/index.js";
import { ALWAYS_HIT, BITER, hostRoom, leave, ownHealth, plan, useRooms } from "../attach/support.js";
import { afterTest } from "../support/cleanup.js";
import { field } from "../support/worlds.js";

/** The middle of a tile, in pixels. */
const at = (x, y) => ({ x: x * 32 + 16, y: y * 32 + 16 });

function arena(kinds, options = {}, rest = {}) {
  const content = plan(kinds, { world: ALWAYS_HIT, ...rest });
  const npcs = createNpcs({ content, seed: 1, tileSize: 32, health: () => 100, ...options });
  afterTest(() => npcs.close());
  return Object.assign(npcs, {
    heard(type) {
      const events = [];
      npcs.on(type, (event) => events.push({ ...event, time: npcs.zone.now }));
      return events;
    },
    pass(seconds, each = () => {}) {
      for (let step = 0; step < Math.round(seconds * 20); step++) {
        each(step);
        npcs.update(50);
      }
    },
  });
}

const times = (events) => events.map(({ time }) => time);

describe("action combat", () => {
  describe("an NPC's own rhythm", () => {
    const OGRE = { ...BITER, at: [6, 5], round: 1.5, windup: 0.5 };
    /** An ogre beside ann, at the start of its first wind-up. */
    function swinging(keys = {}, options = {}) {
      const npcs = arena({ ogre: { ...OGRE, ...keys } }, options);
      const [windups, attacks, misses] = ["windup", "attack", "missed"].map(npcs.heard);
      npcs.setPlayer("ann", at(5, 5));
      for (let step = 0; step < 100 && windups.length === 0; step++) npcs.update(50);
      assert.equal(windups.length, 1);
      return { npcs, windups, attacks, misses };
    }

    it("winds up once a round, and lands when the wind-up ends", () => {
      const { npcs, windups, attacks } = swinging();
      npcs.pass(3.9);
      const { client, npc, target, seconds, time } = windups[0];
      assert.deepEqual([client, npc.id, npc.x, target, seconds], ["ann", "ogre#1", 208, "ann", 0.5]);
      const since = (events) => times(events).map((each) => +(each - time).toFixed(2));
      assert.deepEqual([...since(windups), ...since(attacks)], [0, 1.5, 3, 0.5, 2, 3.5]);
    });

    it("lands every blow when the wind-up is longer than the round", () => {
      const { npcs, attacks, misses } = swinging({ round: 0.2, windup: 1 });
      npcs.pass(5.6);
      assert.deepEqual([attacks.length, misses.length], [5, 0]);
    });

    it("stands still meanwhile, misses one who has left its reach, and then gives chase", () => {
      const { npcs, attacks, misses } = swinging();
      npcs.setPlayer("ann", at(3, 5));
      npcs.pass(0.4);
      assert.deepEqual([npcs.get("ogre#1").x, npcs.actor("ogre#1").why().decision], [208, "wind up"]);
      npcs.pass(0.2);
      assert.deepEqual([attacks.length, misses.length, misses[0].interrupted], [0, 1, undefined]);
      npcs.pass(2);
      assert.equal(attacks.length, 1);
    });

    for (const [what, interrupt, expected] of [
      ["stunned, however briefly", (npcs) => npcs.stun("ogre#1", 0.1), [true]],
      ["pushed, even within reach", (npcs) => npcs.push("ogre#1", { direction: "south" }), [true]],
      ["killed", (npcs) => npcs.kill("ogre#1"), []],
    ])
      it(`lands nothing once it is ${what}`, () => {
        const { npcs, attacks, misses } = swinging();
        interrupt(npcs);
        npcs.pass(1);
        assert.deepEqual([attacks, misses.map(({ interrupted }) => interrupted)], [[], expected]);
        npcs.pass(1.5);
        assert.equal(attacks.length, expected.length);
      });

    it("lands its blow, once, on one who quits to dodge it", () => {
      const { npcs } = swinging({}, { health: undefined });
      const hits = npcs.heard("hit");
      npcs.removePlayer("ann");
      assert.equal(hits.filter(({ who }) => who === "ogre#1").length, 1);
    });

    it("strikes from its own range", () => {
      const npcs = arena({ ogre: { ...BITER, at: [9, 5], range: 3 } });
      const attacks = npcs.heard("attack");
      npcs.setPlayer("ann", at(5, 5));
      npcs.pass(5);
      assert.deepEqual(attacks[0].npc.x, at(8, 5).x);
    });
  });

  describe("isHit", () => {
    const NEVER = { world: { rules: { minHitChance: 0, maxHitChance: 0 } } };
    const biter = { ...BITER, at: [6, 5], round: 1 };

    it("takes the place of the dice", () => {
      const asked = [];
      const npcs = arena({ biter }, { isHit: ({ client, npc }) => asked.push(`${npc.id} ${client}`) % 2 === 0 }, NEVER);
      const [attacks, misses] = ["attack", "missed"].map(npcs.heard);
      npcs.setPlayer("ann", at(5, 5));
      npcs.pass(5.9);
      assert.deepEqual([asked.length, asked[0], attacks.length, misses.length], [6, "biter#1 ann", 3, 3]);
    });

    it("may parry and kill", () => {
      const npcs = arena({ biter }, { isHit: ({ client, npc }) => npcs.kill(npc.id, { by: client }).ok });
      const [hits, deaths] = ["hit", "death"].map(npcs.heard);
      npcs.setPlayer("ann", at(5, 5));
      npcs.pass(3);
      assert.deepEqual([hits.map(({ who }) => who), deaths.length], [["ann"], 1]);
    });

    it("is logged if it gives no answer, and the dice decide", () => {
      const [logged, { error }] = [[], console];
      console.error = (line) => logged.push(line);
      afterTest(() => Object.assign(console, { error }));
      const npcs = arena({ biter }, { isHit: () => undefined });
      const attacks = npcs.heard("attack");
      npcs.setPlayer("ann", at(5, 5));
      npcs.pass(2.9);
      assert.deepEqual([attacks.length, logged.length], [3, 1]);
      assert.match(logged[0], /isHit failed: .*not true or false/);
    });
  });

  describe("reach", () => {
    const gap = (npc, { x, y }) =>
      Math.hypot(Math.max(0, Math.abs(npc.x - x) - 16), Math.max(0, Math.abs(npc.y - y) - 16));

    for (const [dx, dy] of [
      [3, 0],
      [2, 1],
      [5, 0],
    ])
      it(`is measured to a player who runs by ${dx}, ${dy} px a step`, () => {
        const npcs = arena({ orc: { ...BITER, at: [2, 2], round: 0.3, leash: 100 } });
        const [ann, gaps] = [at(3, 2), []];
        npcs.on("attack", ({ npc }) => gaps.push(gap(npc, ann)));
        npcs.pass(10, () => npcs.setPlayer("ann", Object.assign(ann, { x: ann.x + dx, y: ann.y + dy })));
        assert.ok(gaps.length > 10 && Math.max(...gaps) <= 32, `${gaps}`);
      });

    it("lets a big body reach a player off its corner", () => {
      const npcs = arena({ ogre: { ...BITER, at: [6, 6], size: 2 } });
      const attacks = npcs.heard("attack");
      npcs.setPlayer("ann", { x: 161, y: 161 });
      npcs.pass(3);
      assert.ok(attacks.length > 0);
    });

    it("leaves no place on a tile, or cut into a wall, where a player is safe", () => {
      const grid = field(40, 20).with(4, "#".repeat(40));
      for (const range of [1, 3])
        for (const x of [160, 175, 191])
          for (const y of [150, 160, 191]) {
            const npcs = arena({ orc: { ...BITER, at: [5 + range, 5 + range], range } }, {}, { grid });
            const attacks = npcs.heard("attack");
            npcs.setPlayer("ann", { x, y });
            npcs.pass(3);
            assert.ok(gap(attacks[0].npc, { x, y: Math.max(y, 160) }) <= 32 * range, `${range} ${x} ${y}`);
          }
    });
  });

  describe("an NPC hurt from across a wall", () => {
    const grid = Array(20).fill(`${".".repeat(7)}#${".".repeat(32)}`);
    function sniped(options, everySeconds) {
      const npcs = arena({ orc: { at: [9, 5] } }, options, { grid });
      npcs.setPlayer("ann", at(5, 5));
      npcs.pass(everySeconds * 9, (step) => step % (everySeconds * 20) || npcs.hurt("orc#1", 10, { by: "ann" }));
      return npcs;
    }

    it("keeps its wounds if the game has the health, until its patience runs out", () => {
      assert.equal(sniped({}, 1).get("orc#1").health, 10);
      const npcs = sniped({}, 6);
      assert.equal(npcs.get("orc#1").health, 10);
      npcs.pass(30);
      assert.equal(npcs.get("orc#1").health, 100);
    });

    it("gives up and heals in Populace's own combat", () => {
      assert.ok(sniped({ health: undefined }, 1).get("orc#1").health >= 60);
    });
  });

  describe("pets and traps", () => {
    const kinds = { orc: { at: [30, 5], coins: [["copper", 5, 100]] }, wolf: { at: [29, 5] } };
    const town = {
      factions: { town: { name: "town" } },
    };

    it("has the victim fight the pet, and gives its owner the kill", () => {
      const npcs = arena(kinds, { loot: "killer" });
      const [deaths, loot, earned] = ["death", "loot", "earned"].map(npcs.heard);
      npcs.setPlayer("ann", at(1, 1));
      npcs.hurt("orc#1", 10, { by: "wolf#1", owner: "ann" });
      assert.deepEqual([npcs.actor("orc#1").target.id, npcs.actor("ann").enemies], ["wolf#1", []]);
      npcs.kill("orc#1", { by: "wolf#1", owner: "ann" });
      assert.deepEqual([deaths[0].client, loot[0].client, loot[0].coins, earned[0].who], ["ann", "ann", 5, "ann"]);
    });

    it("takes whomever a pet follows for its owner, and nobody for a wild NPC", () => {
      const npcs = arena({ ...kinds, rat: { at: [28, 7] } });
      const deaths = npcs.heard("death");
      npcs.setPlayer("ann", at(27, 5));
      npcs.kill("rat#1", { by: "wolf#1" });
      npcs.act(() => npcs.actor("wolf#1").command("follow ann"));
      npcs.kill("orc#1", { by: "wolf#1" });
      assert.deepEqual(
        deaths.map(({ client }) => client),
        [undefined, "ann"],
      );
    });

    it("starts no fight for a trap, whose owner may be dead", () => {
      const npcs = arena(kinds, { health: () => 0 });
      const [deaths, earned, engaged] = ["death", "earned", "engaged"].map(npcs.heard);
      npcs.setPlayer("ann", at(1, 1));
      npcs.hurt("orc#1", 60, { owner: "ann" });
      npcs.pass(1);
      npcs.hurt("orc#1", 60, { owner: "ann" });
      assert.deepEqual([engaged, deaths[0].client, earned[0].who], [[], "ann", "ann"]);
    });

    for (const isAggressive of [true, false])
      it(`drops loot for an owner who has gone, and ${isAggressive ? "blames them when they are back" : "an unseen murder costs them nothing"}`, () => {
        const orc = { ...kinds.orc, faction: "town", isAggressive };
        const npcs = arena({ orc }, { identify: (id) => ({ id }) }, town);
        const loot = npcs.heard("loot");
        const opinion = () =>
          npcs.zone.content.factions.get("town").opinionIn(npcs.zone.population.get("ann").sheet.story.opinions);
        npcs.setPlayer("ann", at(1, 1));
        const before = opinion();
        npcs.removePlayer("ann");
        assert.equal(npcs.kill("orc#1", { owner: "ann" }).ok, true);
        assert.deepEqual([loot[0].client, loot[0].coins], [undefined, 5]);
        npcs.setPlayer("ann", at(1, 1));
        npcs.update(50);
        assert.equal(opinion() < before, isAggressive);
      });

    it("refuses a blow that it does not understand, and changes nothing", () => {
      const npcs = arena(kinds);
      npcs.setPlayer("ann", at(1, 1));
      for (const [blow, message] of [
        [{ damagetype: "fire" }, /no option "damagetype".*damageType/],
        [{ attacker: "ann" }, /no option "attacker"/],
        ["ann", /\{ by: client \}/],
        [7, /options are/],
        [{ by: "" }, /named by text/],
        [{ by: "bob" }, /not in the world/],
        [{ by: "wolf#9" }, /no NPC "wolf#9"/],
        [{ by: "orc#1" }, /itself/],
        [{ owner: "wolf#1" }, /named by text/],
        [{ by: "ann", owner: "ann" }, /pet or a trap/],
        [{ weapon: {} }, /are text/],
      ]) {
        assert.match(npcs.hurt("orc#1", 5, blow).message, message);
        assert.match(npcs.kill("orc#1", blow).message, message);
      }
      assert.equal(npcs.get("orc#1").health, 100);
    });
  });

  describe("in a room", () => {
    const start = useRooms();

    it("gives a wind-up with its client, and credits the trap of one who has left", async () => {
      const ogre = { ...BITER, at: [6, 5], windup: 0.5, coins: [["copper", 5, 100]] };
      const game = await start(hostRoom(plan({ ogre }), ownHealth));
      const [windups, loot] = ["windup", "loot"].map(game.heard);
      const ann = await game.enter();
      await game.advance(1);
      assert.equal(windups[0].client, ann.client);
      await leave(game.room, ann);
      await game.advance(10);
      game.npcs.kill("ogre#1", { owner: ann.client });
      assert.equal(loot[0].coins, 5);
    });
  });
});
