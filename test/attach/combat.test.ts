import assert from "node:assert/strict";
import { ALWAYS_HIT, BITER, hostRoom, keys, leave, ownHealth, plan, tileOf, useRooms } from "./support.js";

describe("fights in a game's own room", () => {
  const start = useRooms();
  const den = (biter = {}, rest = {}) =>
    plan({ biter: { ...BITER, at: [8, 5], ...biter } }, { world: ALWAYS_HIT, ...rest });

  describe("with its own damage", () => {
    it("hands each blow to the game, and neither hurts the player nor strikes for them", async () => {
      const game = await start(hostRoom(den({ weaponName: "fang", data: { poison: 3 } }), ownHealth));
      const attacks = game.heard("attack");
      const ann = await game.enter({ hp: 40 });
      assert.equal(game.npcs.command(ann.client, "kill biter").reason, "not-allowed");
      await game.advance(120);
      assert.ok(attacks.length > 30);
      const [{ client, npc, weapon, damage }] = attacks;
      assert.deepEqual([client === ann.client, npc.id, npc.data, weapon], [true, "biter#1", { poison: 3 }, "fang"]);
      assert.ok(damage >= 3 && damage <= 15);
      assert.deepEqual([game.npcs.actor(ann.id).vitals.hp, game.npcs.get("biter#1").health], [40, 100]);
    });

    it("lets the game say when a player is dead, and when they are not", async () => {
      const actions = [{ when: "killed", do: [{ say: "Got you, {player}." }] }];
      const game = await start(hostRoom(den({ actions }), ownHealth));
      game.npcs.on("attack", ({ client }) => (game.room.playerOf(client).hp -= 60));
      const [attacks, deaths, said, revivals] = ["attack", "died", "said", "revived"].map(game.heard);
      const ann = await game.enter();
      await game.advance(120);
      assert.deepEqual(
        deaths.map(({ who, by }) => [who, by]),
        [[ann.id, "biter#1"]],
      );
      assert.deepEqual([attacks.length, said[0].text, revivals.length], [2, "Got you, stranger.", 0]);
      assert.equal(game.npcs.hurt("biter#1", 1, { by: ann.client }).reason, "ghost");
      ann.player.hp = 1e6;
      await game.advance(20);
      assert.deepEqual([revivals.length, attacks.length > 2, keys(ann.world.npcs)], [1, true, ["biter#1"]]);
    });

    it("blames no NPC for a death of the game's own, and lets a player arrive dead", async () => {
      const game = await start(hostRoom(den(), ownHealth));
      const [attacks, deaths] = ["attack", "died"].map(game.heard);
      await game.enter({ hp: 0 });
      await game.advance(30);
      assert.deepEqual([attacks, deaths], [[], []]);
      const bob = await game.enter();
      await game.advance(10);
      bob.player.hp = 0;
      await game.advance(1);
      assert.deepEqual(
        deaths.map(({ by }) => by),
        [bob.id],
      );
    });
  });

  it("resets an NPC whose attacker keeps leaving, though each session is a stranger to it", async () => {
    const game = await start(hostRoom(den({ speed: 0.1 }), ownHealth));
    const healths = [];
    for (let visit = 0; visit < 4; visit++) {
      const ann = await game.enter();
      game.npcs.hurt("biter#1", 30, { by: ann.client });
      healths.push(Math.floor(game.npcs.get("biter#1").health / 10));
      await leave(game.room, ann);
      await game.advance(1);
    }
    assert.deepEqual(healths, [7, 4, 7, 4]);
  });

  it("takes the game's numbers from an NPC exactly, however tough it is", async () => {
    const game = await start(hostRoom(den({ toughness: 300, resistances: { bludgeoning: 50 } }), ownHealth));
    const deaths = game.heard("death");
    const { client, world } = await game.enter();
    const health = () => game.npcs.get("biter#1").health;
    game.npcs.hurt("biter#1", 1, { by: client });
    assert.deepEqual([health(), game.npcs.get("biter#1").maxHealth], [29_999, 30_000]);
    game.npcs.hurt("biter#1", 30_000, { by: client, damageType: "bludgeoning" });
    game.npcs.heal("biter#1", 1);
    await game.settle();
    assert.deepEqual([health(), world.npcs.get("biter#1").health, deaths.length], [15_000, 50, 0]);
    game.npcs.hurt("biter#1", 15_000, { by: client });
    assert.equal(game.npcs.hurt("biter#1", 1, { by: client }).reason, "not-found");
    assert.deepEqual(
      deaths.map((death) => [death.client === client, death.npc.kind, death.npc.health]),
      [[true, "biter", 0]],
    );
  });

  it("turns an NPC and its pack on whoever hurts it, and on nobody for a trap", async () => {
    const wolves = { wolf: { at: [9, 5], pack: "grey" }, mate: { at: [10, 6], pack: "grey" } };
    const game = await start(hostRoom(plan(wolves, { world: ALWAYS_HIT }), ownHealth));
    const attacks = game.heard("attack");
    const { client } = await game.enter();
    game.npcs.hurt("wolf#1", 5);
    await game.advance(10);
    assert.equal(attacks.length, 0);
    game.npcs.hurt("wolf#1", 5, { by: client });
    await game.advance(10);
    assert.deepEqual([...new Set(attacks.map(({ npc }) => npc.id))].sort(), ["mate#1", "wolf#1"]);
  });

  it("lets a listener strike back, in the very tick of the blow", async () => {
    const game = await start(hostRoom(den(), ownHealth));
    game.npcs.on("attack", ({ client, npc }) => game.npcs.hurt(npc.id, 50, { by: client }));
    const hits = game.heard("hit");
    await game.enter();
    await game.advance(10);
    const times = hits.map(({ t }) => t);
    assert.deepEqual([times, game.npcs.get("biter#1")], [[times[0], times[0], times[2], times[2]], undefined]);
  });

  it("can use Populace's combat, in which a player fights from where the game has them", async () => {
    const world = { ...ALWAYS_HIT, player: { damage: 1000 } };
    const game = await start(hostRoom(plan({ rat: { at: [9, 5] } }, { world })));
    const ann = await game.enter();
    assert.equal(game.npcs.command(ann.client, "attack rat").ok, true);
    await game.advance(5);
    assert.deepEqual([tileOf(game, ann), game.npcs.get("rat#1").health], [[5, 5], 100]);
    ann.player.x = 8;
    await game.advance(1);
    assert.deepEqual([keys(ann.world.npcs), keys(ann.world.loot)], [[], ["body:rat#1"]]);
  });

  it("can use Populace's death, after which the game is asked to take the player to the start", async () => {
    const game = await start(hostRoom(den({ damage: 1000 }, { start: [35, 15] })));
    game.npcs.on("move", ({ client, x, y }) => Object.assign(game.room.playerOf(client), { x, y }));
    const ann = await game.enter();
    await game.advance(5);
    assert.equal(ann.world.players.get(ann.id).status, "ghost");
    await game.advance(30);
    assert.deepEqual([tileOf(game, ann), ann.world.players.get(ann.id).health], [[35, 15], 100]);
  });

  it("finds, makes and removes NPCs in the game's units, with or without players", async () => {
    const game = await start(hostRoom(plan({ rat: { at: [2, 2] } }), { tileSize: 16 }));
    const { npcs } = game;
    const near = (x, radius) => npcs.near({ x, y: 40 }, radius).map(({ id, x }) => [id, x]);
    assert.deepEqual(npcs.spawn("rat", { x: 100, y: 40 }), { ok: true, id: "rat#2" });
    assert.deepEqual(
      [near(90, 50), near(90, 49), near(-100, 140)],
      [
        [
          ["rat#2", 104],
          ["rat#1", 40],
        ],
        [["rat#2", 104]],
        [["rat#1", 40]],
      ],
    );
    assert.equal(near(0, Number.POSITIVE_INFINITY).length, 2);
    npcs.despawn("rat#1");
    assert.deepEqual(keys((await game.enter()).world.npcs), ["rat#2"]);
    const outcomes = Array.from({ length: 200 }, () => npcs.spawn("rat", { x: 0, y: 0 }));
    assert.deepEqual([outcomes.at(-2).ok, outcomes.at(-1).reason], [true, "blocked"]);
  });
});
