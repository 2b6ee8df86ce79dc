import assert from "node:assert/strict";
import { ATTACHED_MESSAGES } from "../../server/protocol/attached.js";
import { dataOf, positionAt } from "../../server/protocol/index.js";
import { BITER, hostRoom, keys, plan, useRooms } from "./support.js";

const SLIME = { at: [8, 5], toughness: 2.5, data: { pose: "rest", loot: "secret" } };
const cameras = (room) => ({ spectator: (client) => room.playerOf(client).camera });

/** The frames that a client is sent from now on. */
function framesTo({ sdk }) {
  const frames = [];
  sdk.connection.transport.ws.addEventListener("message", ({ data }) => frames.push(Buffer.from(data)));
  return frames;
}

describe("what attachNpcs sends of an NPC", () => {
  const start = useRooms();

  it("is no data, points, size or way of moving unless the game uses them", async () => {
    const game = await start(hostRoom(plan({ slime: SLIME })));
    const ann = await game.enter();
    const sent = Object.keys(ann.world.npcs.get("slime#1").toJSON());
    assert.deepEqual(sent, ["name", "level", "health", "speed", "walk"]);
    assert.deepEqual(dataOf(ann.world.npcs.get("slime#1")), {});
  });

  it("is the fields of its data that the game names, as they change", async () => {
    const content = plan({ slime: SLIME, rock: { at: [9, 5] } });
    const game = await start(hostRoom(content, { sync: { data: ["pose", "aim", "toString"] } }));
    const ann = await game.enter();
    const frames = framesTo(ann);
    const seen = (id, { world } = ann) => dataOf(world.npcs.get(id));
    assert.deepEqual([seen("slime#1"), seen("rock#1")], [{ pose: "rest" }, {}]);

    game.npcs.setData("slime#1", { pose: undefined, aim: { x: 1.5, y: [null] }, loot: "more secret" });
    game.npcs.setData("rock#1", { pose: "roll" });
    await game.settle();
    const expected = [{ aim: { x: 1.5, y: [null] } }, { pose: "roll" }];
    assert.deepEqual([seen("slime#1"), seen("rock#1")], expected);
    const bob = await game.enter();
    assert.deepEqual([seen("slime#1", bob), seen("rock#1", bob)], expected);
    assert.ok(Buffer.concat(frames).includes("roll") && !Buffer.concat(frames).includes("secret"));
  });

  it("is its data only while it is in view", async () => {
    const game = await start(hostRoom(plan({ slime: SLIME }), { sync: { data: ["pose"] } }));
    const [ann, bob] = [await game.enter(), await game.enter()];
    ann.player.x = 39;
    await game.settle();
    const frames = framesTo(ann);
    game.npcs.setData("slime#1", { pose: "leap" });
    await game.settle();
    assert.deepEqual(dataOf(bob.world.npcs.get("slime#1")), { pose: "leap" });
    assert.ok(!Buffer.concat(frames).includes("leap"));
    ann.player.x = 5;
    await game.settle();
    assert.deepEqual(dataOf(ann.world.npcs.get("slime#1")), { pose: "leap" });
  });

  it("is its true health, if the game asks", async () => {
    const game = await start(hostRoom(plan({ slime: SLIME }), { sync: { health: true } }));
    const slime = (await game.enter()).world.npcs.get("slime#1");
    game.npcs.hurt("slime#1", 0.1);
    await game.settle();
    assert.deepEqual([slime.points, slime.maxPoints, slime.health], [249.9, 250, 100]);
    await game.advance(60);
    assert.equal(slime.points, 250);
  });

  it("refuses a mistake in `sync`", async () => {
    await assert.rejects(start(hostRoom(plan(), { sync: { helth: true } })), /"sync" is wrong.*helth/);
    await assert.rejects(start(hostRoom(plan(), { sync: { data: "pose" } })), /"sync.data" is wrong/);
  });

  it("is its size and way of moving, once any part of it is in view", async () => {
    const game = await start(hostRoom(plan({ roc: { at: [2, 4], size: 3, moves: "fly" } })));
    const { view } = game.npcs.zone;
    const ann = await game.enter({ x: 4 + view + 1, y: 5 });
    const seenFrom = async (x) => {
      ann.player.x = x;
      await game.settle();
      return keys(ann.world.npcs);
    };
    assert.deepEqual(keys(ann.world.npcs), []);
    assert.deepEqual(await seenFrom(4 + view), ["roc#1"]);
    const roc = ann.world.npcs.get("roc#1");
    const { x, y } = positionAt(roc, ann.sdk.now());
    assert.deepEqual([x, y, roc.size, roc.moves], [2, 4, 3, "fly"]);
    game.npcs.hurt("roc#1", 10);
    assert.deepEqual(await seenFrom(4 + view), ["roc#1"]);
    assert.deepEqual(await seenFrom(4 + view + 1), []);
  });
});

describe("a spectator in a game's room", () => {
  const start = useRooms();

  it("sees the NPCs round their camera move, and is noticed by none", async () => {
    const content = plan({ biter: { ...BITER, at: [6, 5], randomMovement: {} }, far: { at: [38, 18] } });
    const game = await start(hostRoom(content, cameras));
    const ann = await game.enter({ camera: { x: 5, y: 5 } });
    assert.deepEqual([keys(ann.world.npcs), keys(ann.world.players)], [["biter#1"], []]);
    const places = new Set();
    for (let step = 0; step < 12; step++) {
      await game.advance(5);
      const [seen, real] = [positionAt(ann.world.npcs.get("biter#1"), ann.sdk.now()), game.npcs.get("biter#1")];
      assert.ok(Math.hypot(seen.x - real.x, seen.y - real.y) < 0.1);
      assert.equal(real.target, undefined);
      places.add(`${real.x} ${real.y}`);
    }
    assert.ok(places.size > 1);
    ann.player.camera = { x: 500, y: 500 };
    await game.settle();
    assert.deepEqual(keys(ann.world.npcs), ["far#1"]);
  });

  it("sees a death and a body, and nothing that is a player's own", async () => {
    const dialogs = { hi: { nodes: { hi: { say: "Psst.", choices: [{ say: "Bye." }] } } } };
    const game = await start(hostRoom(plan({ cook: { at: [6, 5], dialog: "hi" } }, { dialogs }), cameras));
    const [ann, bob] = [await game.enter({ camera: { x: 5, y: 5 } }), await game.enter()];
    const events = [];
    ann.sdk.onMessage(ATTACHED_MESSAGES.events, (batch) => events.push(...batch));
    await ann.sdk.request(ATTACHED_MESSAGES.hello, { events: true });
    assert.equal(game.npcs.talk(ann.client, "cook").ok, false);
    game.npcs.talk(bob.client, "cook");
    await game.settle();
    assert.deepEqual([keys(ann.world.dialogs), keys(ann.world.bags), keys(bob.world.dialogs)], [[], [], [bob.id]]);
    game.npcs.kill("cook#1", { by: bob.client });
    await game.settle();
    assert.deepEqual([keys(ann.world.npcs), keys(ann.world.loot)], [[], ["body:cook#1"]]);
    assert.ok(events.some(({ type }) => type === "died") && !JSON.stringify(events).includes("Psst"));
  });

  it("keeps seeing them as they become a player, and a spectator again", async () => {
    const game = await start(hostRoom(plan({ slime: SLIME }), cameras));
    const ann = await game.enter();
    for (const camera of [{ x: 6, y: 6 }, undefined, { x: 7, y: 7 }]) {
      ann.player.camera = camera;
      await game.settle();
      game.npcs.hurt("slime#1", 25);
      await game.settle();
      assert.equal(ann.world.npcs.get("slime#1").health, game.npcs.get("slime#1").health / 2.5);
      assert.deepEqual(keys(ann.world.players), camera ? [] : [ann.id]);
    }
  });
});
