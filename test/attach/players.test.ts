import assert from "node:assert/strict";
import { field } from "../support/worlds.js";
import { ALWAYS_HIT, BITER, hostRoom, keys, leave, ownHealth, plan, tileOf, useRooms } from "./support.js";

describe("a game's own players", () => {
  const start = useRooms();
  const LAKE = ["........", ".###....", ".###....", ".###....", "........"];

  it("stand on the tile that their position is in, or beside the wall or edge that they cut into", async () => {
    for (const [tileSize, cases] of [
      [
        undefined,
        [
          [0.4, 0.49, [0, 0]],
          [4.5, 3.6, [5, 4]],
          [0.6, 2, [0, 2]],
          [2, 2, [2, 2]],
          [-1, 0, [0, 0]],
          [-2, 0],
        ],
      ],
      [
        32,
        [
          [31.9, 0, [0, 0]],
          [32, 0, [1, 0]],
          [256, 160, [7, 4]],
          [1e12, 0],
          [200, 100, [6, 3]],
        ],
      ],
    ]) {
      const game = await start(hostRoom({ grid: LAKE }, { tileSize }));
      const ann = await game.enter();
      for (const [x, y, tile] of cases) {
        Object.assign(ann.player, { x, y });
        await game.settle();
        assert.deepEqual(tileOf(game, ann), tile, `${x}, ${y}`);
      }
    }
  });

  it("see the NPCs around them after a jump, and none from off the map or with no position", async () => {
    const game = await start(hostRoom(plan({ west: { at: [1, 5] }, east: { at: [38, 5] } })));
    const [ann, bob] = [await game.enter(), await game.enter({ x: 900 })];
    assert.deepEqual([keys(ann.world.npcs), keys(bob.world.npcs), keys(bob.world.loot)], [["west#1"], [], []]);
    ann.player.x = 35;
    await game.settle();
    assert.deepEqual(keys(ann.world.npcs), ["east#1"]);
    game.room.players.delete(ann.id);
    await game.settle();
    assert.deepEqual(keys(ann.world.npcs), []);
  });

  it("may share a tile with each other and with an NPC, and are told nothing of each other", async () => {
    const game = await start(hostRoom(plan({ cook: { at: [5, 5], greeting: "Mind my feet." } })));
    const both = [await game.enter({ x: 4 }), await game.enter({ x: 4 })];
    for (const { player } of both) player.x = 5;
    assert.deepEqual(
      both.map(({ client }) => game.npcs.talk(client, "cook#1").ok),
      [true, true],
    );
    await game.settle();
    for (const one of both) {
      assert.deepEqual(tileOf(game, one), [5, 5]);
      for (const map of ["players", "dialogs", "bags", "sheets"]) assert.deepEqual(keys(one.world[map]), [one.id]);
    }
  });

  it("are never moved by NPCs or by their own commands", async () => {
    const grid = ["#".repeat(12), ".".repeat(12), "#".repeat(12)];
    const spawns = [
      {
        npc: "guard",
        at: [0, 1],
        patrol: [
          [0, 1],
          [11, 1],
        ],
      },
    ];
    const game = await start(hostRoom(plan({ guard: {} }, { grid, spawns })));
    const ann = await game.enter({ y: 1 });
    const walks = game.heard("walked");
    for (const line of ["goto 9 1", "  EAST", "approach guard", "follow guard"])
      assert.equal(game.npcs.command(ann.client, line).reason, "not-allowed");
    await game.advance(30);
    assert.deepEqual([...new Set(walks.map(({ who }) => who))], ["guard#1"]);
  });

  it("are called by their names, which may be anything, and known to events by their sessions", async () => {
    const content = plan({ cook: { at: [6, 5], greeting: "Hello, {player}." } });
    const game = await start(hostRoom(content, (room) => ({ identify: (client) => room.playerOf(client) })));
    const [dialogs, talks] = [game.heard("dialog"), game.heard("talked")];
    for (const [id, name, shown = name] of [
      ["cook#1", "cook#1"],
      ["__proto__", "cook"],
      ["a:b/c d", "{self} 李\n\u202e", "{self} 李"],
      [7, "x".repeat(999), "x".repeat(60)],
      [undefined, undefined, "stranger"],
    ]) {
      const one = await game.enter({ id, name });
      game.npcs.talk(one.client, "cook#1");
      assert.deepEqual([dialogs.at(-1).dialog.text, talks.at(-1).who], [`Hello, ${shown}.`, one.id]);
    }
  });

  describe("who sign in", () => {
    const content = plan(
      { monk: { at: [6, 5], faction: "abbey", loot: ["bell"] } },
      { factions: { abbey: { defaultOpinion: -10 } }, items: { bell: { name: "bell" } } },
    );
    const Abbey = hostRoom(content, (room) => ({ identify: (client) => room.playerOf(client), loot: "killer" }));
    const opinionOf = ({ id, world }) => world.journals.get(id)?.standings.get("abbey")?.opinion;

    it("keep their standing from visit to visit, and lose their place to a later sign-in", async () => {
      const game = await start(Abbey);
      const first = await game.enter({ id: "ann" });
      game.npcs.kill("monk#1", { by: first.client });
      await game.settle();
      const opinion = opinionOf(first);
      assert.ok(opinion <= -510);
      await leave(game.room, first);
      const [second, bob] = [await game.enter({ id: "ann" }), await game.enter({ id: "bob" })];
      assert.deepEqual([opinionOf(second), opinionOf(bob)], [opinion, undefined]);
      const third = await game.enter({ id: "ann" });
      assert.deepEqual([opinionOf(third), game.npcs.command(second.client, "look").ok], [opinion, false]);
    });

    it("pay for a death that comes after they have left", async () => {
      const game = await start(Abbey);
      const [ann] = [await game.enter({ id: "ann" }), await game.enter()];
      game.npcs.hurt("monk#1", 1, { by: ann.client });
      await game.settle();
      const before = opinionOf(ann) ?? -10;
      await leave(game.room, ann);
      game.npcs.kill("monk#1");
      assert.equal(opinionOf(await game.enter({ id: "ann" })), before - 500);
    });

    it("pay for it at once in another room, if the two share their variables", async () => {
      const game = await start(hostRoom(content, { identify: () => ({ id: "ann" }), variables: new Map() }));
      const ann = await game.enter();
      game.npcs.hurt("monk#1", 1, { by: ann.client });
      await leave(game.room, ann);
      const elsewhere = await game.enter({}, await game.createRoom());
      game.npcs.kill("monk#1");
      await game.settle();
      assert.equal(opinionOf(elsewhere), -510);
    });

    it("go to another room with what was saved in onLeave", async () => {
      let saved;
      const game = await start(
        class extends Abbey {
          onLeave(client) {
            saved = this.npcs.save(client);
            super.onLeave(client);
          }
        },
      );
      const ann = await game.enter({ id: "ann" });
      await game.advance(500);
      game.npcs.kill("monk#1", { by: ann.client });
      game.npcs.actor(ann.id).startCooldown("prayer", 20);
      await leave(game.room, ann);

      const other = await game.createRoom();
      const again = await game.enter({ id: "ann", saved }, other);
      other.npcs.kill("monk#1", { by: again.client });
      await game.advance(19);
      assert.equal(again.world.bags.get(again.id).items.size, 2);
      assert.equal(other.npcs.actor(again.id).isReady("prayer"), false);
      await game.advance(1);
      assert.equal(other.npcs.actor(again.id).isReady("prayer"), true);
    });

    it("stay out, with nothing to save over it, if what was saved cannot be read", async () => {
      const game = await start(Abbey);
      const ann = await game.enter({ id: "ann", saved: "{}" });
      await game.advance(1);
      assert.deepEqual([game.npcs.save(ann.client), tileOf(game, ann)], [undefined, undefined]);
      assert.match(game.logged().join(), /^[^,]*identify failed.*"saved" is not what save\(\) gave/s);
    });
  });

  describe("whom content would move", () => {
    const zoneOf = (rest) => hostRoom(plan({}, rest), { tileSize: 10 });
    const follow = (game) =>
      game.npcs.on("move", ({ client, x, y }) => Object.assign(game.room.playerOf(client), { x, y }));
    const walk = async (game, { player }, ...xs) => {
      for (const x of xs) {
        player.x = x;
        await game.advance(0.2);
      }
    };

    it("stay where the game has them, until it heeds a script's teleport", async () => {
      const trap = { at: [6, 5], actions: [{ when: "player entry", do: [{ teleportPlayer: [30, 2] }] }] };
      const game = await start(zoneOf({ places: { trap } }));
      const moves = game.heard("move");
      const ann = await game.enter({ x: 55, y: 55 });
      await walk(game, ann, 65, 65);
      assert.deepEqual([tileOf(game, ann), moves], [[6, 5], [{ client: ann.client, x: 305, y: 25 }]]);
      follow(game);
      await walk(game, ann, 55, 65);
      assert.deepEqual(tileOf(game, ann), [30, 2]);
    });

    it("are sent back when a script bars the way, unless the game will not have it", async () => {
      const cell = { at: [4, 5, 2, 1], actions: [{ when: "player exit", do: [{ preventAction: true }] }] };
      for (const isHeeded of [true, false]) {
        const game = await start(zoneOf({ places: { cell } }));
        const moves = game.heard("move");
        if (isHeeded) follow(game);
        const ann = await game.enter({ x: 55, y: 55 });
        await walk(game, ann, 65, 65);
        assert.deepEqual([tileOf(game, ann), moves.length], isHeeded ? [[5, 5], 2] : [[6, 5], 1]);
      }
    });

    it("go through a door of their own zone once, and not back and forth", async () => {
      const doors = { near: { at: [6, 5], to: "main/far" }, far: { at: [30, 5], to: "main/near" } };
      const game = await start(zoneOf({ doors }));
      const moves = follow(game) && game.heard("move");
      const ann = await game.enter({ x: 55, y: 55 });
      await walk(game, ann, 65);
      await game.advance(2);
      assert.deepEqual([tileOf(game, ann), moves.length], [[30, 5], 1]);
    });

    it("are pushed by asking the game", async () => {
      const abilities = { shove: { name: "shove", likelihood: 100, cooldown: 99, effects: [{ push: true }] } };
      const content = plan({ ogre: { ...BITER, at: [4, 5], abilities: ["shove"] } }, { abilities, world: ALWAYS_HIT });
      const game = await start(hostRoom(content, ownHealth));
      const moves = game.heard("move");
      const ann = await game.enter();
      await game.advance(20);
      assert.deepEqual([tileOf(game, ann), moves], [[5, 5], [{ client: ann.client, x: 6, y: 5 }]]);
    });
  });

  it("are out of a monster's reach in the middle of a lake", async () => {
    const grid = field(11).map((row, y) => (y > 2 && y < 8 ? "...#####..." : row));
    const game = await start(hostRoom(plan({ biter: { ...BITER, at: [1, 5] } }, { grid }), ownHealth));
    const attacks = game.heard("attack");
    const ann = await game.enter();
    await game.advance(30);
    assert.deepEqual([attacks.length, keys(ann.world.npcs)], [0, ["biter#1"]]);
    ann.player.x = 2;
    await game.advance(30);
    assert.ok(attacks.length > 0);
  });
});
