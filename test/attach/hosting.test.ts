import assert from "node:assert/strict";
import { once } from "node:events";
import { StateView } from "@colyseus/schema";
import fc from "fast-check";
import { followNpcs, positionAt, ZoneState } from "../../server/protocol/index.js";
import { cut } from "../support/servers.js";
import { field } from "../support/worlds.js";
import { BITER, HostState, hostRoom, keys, leave, ownHealth, ownInventory, plan, Secret, useRooms } from "./support.js";

const COOK = { cook: { at: [6, 5], greeting: "Hello." } };
const holdsOf = ({ npcs }, id) => npcs.zone.population.npcs.get(id).holds.length;

/** The game's own view, set as late as it can be. */
const withViews = (Base) =>
  class extends Base {
    async onJoin(client, options) {
      super.onJoin(client, options);
      this.broadcastPatch();
      await Promise.resolve();
      this.state.secrets.set(client.sessionId, new Secret({ word: "hush" }));
      client.view = new StateView();
      client.view.add(this.state.secrets.get(client.sessionId));
    }
  };

const reconnecting = (Base) =>
  class extends Base {
    onDrop(client) {
      this.allowReconnection(client, "manual").catch(() => {});
      this._events.emit("dropped");
    }
  };

/** Cuts the socket, and gives a function that connects the same session again. */
async function drop(game, { sdk }) {
  const dropped = once(game.room._events, "dropped");
  cut({ room: sdk });
  await dropped;
  return () => game.reconnect(sdk);
}

describe("a game's own room", () => {
  const start = useRooms();

  it("keeps its timestep, patch rate, hooks and messages", async () => {
    const calls = { step: 0, patch: 0, other: [] };
    const game = await start(
      class extends hostRoom(plan(COOK)) {
        onCreate() {
          this.patchRate = 1e6;
          this.setTimestep(() => calls.step++, 100);
          this.onMessage("*", (_, type) => calls.other.push(type));
          super.onCreate();
          this.onBeforePatch = () => calls.patch++;
        }
      },
    );
    const { sdk, world } = await game.enter();
    for (const type of ["hello", "command", "talk"]) sdk.send(type, "talk cook");
    await game.advance(10);
    assert.deepEqual(calls, { step: 100, patch: 2, other: ["hello", "command", "talk"] });
    assert.deepEqual([keys(world.npcs), keys(world.dialogs), sdk.messages], [["cook#1"], [], []]);
  });

  it("gives clients its clock and, if they ask, their events", async () => {
    const game = await start(hostRoom(plan({ ...COOK, hen: { at: [9, 9], randomMovement: {} } })));
    const [ann, bob, far] = [await game.enter(), await game.enter(), await game.enter({ x: 39 })];
    await game.advance(100);
    const [events, farEvents] = [[], []];
    const clock = await followNpcs(ann.sdk, (event) => events.push(event));
    await followNpcs(far.sdk, (event) => farEvents.push(event));
    assert.ok(Math.abs(clock.now() - 100_000) < 10_000);
    game.npcs.actor("cook#1").command("say Soup!");
    await game.settle();
    assert.deepEqual([events.map(({ text }) => text), bob.sdk.messages, farEvents], [["Soup!"], [], []]);

    const places = new Set();
    for (let look = 0; look < 100; look++) {
      await game.advance(0.37);
      const [drawn, real] = [positionAt(ann.world.npcs.get("hen#1"), ann.sdk.now()), game.npcs.get("hen#1")];
      assert.ok(Math.hypot(drawn.x - real.x, drawn.y - real.y) < 0.1, JSON.stringify([drawn, real]));
      places.add(`${real.x} ${real.y}`);
    }
    assert.ok(places.size > 5);
  });

  it("keeps its own views, and may replace, clear or dispose of them", async () => {
    const game = await start(withViews(hostRoom(plan(COOK))));
    const [ann, bob] = [await game.enter(), await game.enter()];
    assert.deepEqual([keys(ann.sdk.state.secrets), keys(ann.world.npcs)], [[ann.id], ["cook#1"]]);
    const changes = [
      () => (ann.client.view = new StateView(true)),
      () => ann.client.view.clear(),
      () => (ann.client.view = ann.client.view.dispose()),
    ];
    for (const [index, change] of changes.entries()) {
      change();
      game.npcs.actor("cook#1").set({ level: 5 + index });
      await game.settle();
      for (const { world } of [ann, bob]) assert.equal(world.npcs.get("cook#1").level, 5 + index);
    }
  });

  it("may give two clients one view, and neither is sent the other's dialog", async () => {
    const view = new StateView();
    const game = await start(
      class extends hostRoom(plan(COOK)) {
        onJoin(client) {
          super.onJoin(Object.assign(client, { view }));
        }
      },
    );
    const [ann, bob] = [await game.enter(), await game.enter()];
    game.npcs.talk(ann.client, "cook");
    await game.settle();
    assert.deepEqual(
      [keys(ann.world.dialogs), keys(bob.world.dialogs), keys(bob.world.npcs)],
      [[ann.id], [], ["cook#1"]],
    );
  });

  it("sends a whole crowd to a client that joins or reconnects", async () => {
    const spawns = [{ npc: "hen", area: [0, 0, 40, 40], count: 1200 }];
    const game = await start(reconnecting(hostRoom(plan({ hen: {} }, { grid: field(40), spawns, view: 64 }))));
    game.room.state.score = 7;
    const ann = await game.enter();
    assert.equal(ann.world.npcs.size, 1200);
    const { state } = await (await drop(game, ann))();
    assert.deepEqual([state.score, state.world.npcs.size], [7, 1200]);
  });

  it("has no timer, hold or state left for a client that leaves", async () => {
    const game = await start(hostRoom(plan({ ...COOK, biter: { ...BITER, at: [4, 5] } }), ownHealth));
    const idle = game.clock.pending;
    const ann = await game.enter();
    game.npcs.talk(ann.client, "cook");
    await game.advance(5);
    assert.deepEqual([holdsOf(game, "cook#1"), holdsOf(game, "biter#1"), game.clock.pending], [1, 1, idle + 1]);
    await leave(game.room, ann);
    await game.settle();
    game.npcs.hurt("cook#1", 1);
    assert.deepEqual([holdsOf(game, "cook#1"), holdsOf(game, "biter#1"), game.clock.pending], [0, 0, idle]);
    const { npcs, players, bags, dialogs } = game.room.state.world;
    assert.deepEqual([npcs, players, bags, dialogs].flatMap(keys), []);
  });

  it("lets go of a client that drops, and takes it back with its own view and its bag", async () => {
    const content = plan({ ...COOK, rat: { at: [6, 6], coins: { gold: [1, 100] } } });
    const game = await start(reconnecting(withViews(hostRoom(content, { loot: "killer" }))));
    const [ann] = [await game.enter(), await game.enter()];
    game.npcs.kill("rat#1", { by: ann.client });
    game.npcs.talk(ann.client, "cook");
    await game.settle();
    const reconnect = await drop(game, ann);
    await game.settle();
    assert.equal(holdsOf(game, "cook#1"), 0);
    const { secrets, world } = (await reconnect()).state;
    assert.deepEqual([secrets, world.npcs, world.dialogs].map(keys), [[ann.id], ["cook#1"], []]);
    assert.deepEqual(world.bags.get(ann.id).coins.toJSON(), { gold: 1 });
  });

  it("stops showing NPCs to a spectator that drops, and shows them again when it is back", async () => {
    const game = await start(reconnecting(hostRoom(plan(COOK), { spectator: () => ({ x: 5, y: 5 }) })));
    const reconnect = await drop(game, await game.enter());
    await game.settle();
    const whileAway = keys(game.room.state.world.npcs);
    const back = await reconnect();
    assert.deepEqual([whileAway, keys(back.state.world.npcs)], [[], ["cook#1"]]);
    // With no patch between the drop and the return.
    game.room.patchRate = null;
    const again = await (await drop(game, { sdk: back }))();
    game.room.broadcastPatch();
    await game.settle();
    assert.deepEqual(keys(again.state.world.npcs), ["cook#1"]);
  });

  it("tells a client that comes back that its dialog closed meanwhile", async () => {
    const game = await start(reconnecting(hostRoom(plan(COOK))));
    game.npcs.on("dialog", ({ client, dialog }) => client.send("dialog", dialog));
    const ann = await game.enter();
    game.npcs.talk(ann.client, "cook");
    const back = await (await drop(game, ann))();
    assert.deepEqual(back.messages, [{ type: "dialog", message: null }]);
    assert.deepEqual((await (await drop(game, { sdk: back }))()).messages, []);
  });

  it("answers a plain hello with a message, for an SDK that makes no requests", async () => {
    const game = await start(hostRoom(plan(COOK)));
    const { id, sdk } = await game.enter();
    await game.advance(7);
    sdk.send("populace:hello");
    await game.settle();
    assert.deepEqual(sdk.messages, [{ type: "populace:hello", message: { id, time: 7000 } }]);
  });

  it("is told once if it replaces the state that holds the NPCs", async () => {
    const game = await start(hostRoom(plan(COOK)));
    game.room.state = new HostState({ world: new ZoneState() });
    await game.advance(1);
    const [complaint, ...more] = game.logged();
    assert.match(complaint, /the ZoneState has left the room's state/);
    assert.deepEqual(more, []);
  });

  it("is told what it gave in place of a client, an id or a listener", async () => {
    const game = await start(hostRoom(plan(COOK)));
    const { id, client } = await game.enter();
    const { npcs } = game;
    for (const [{ message }, expected] of [
      [npcs.talk(id, "cook"), /not by its sessionId/],
      [npcs.hurt("cook#1", 5, { by: id }), /not by its sessionId/],
      [npcs.kill("cook#1", client), /\{ by: client \}/],
      [npcs.hurt(npcs.get("cook#1"), 5), /such as its id/],
    ])
      assert.match(message, expected);
    assert.equal(npcs.get("cook#1").health, 100);
    assert.throws(() => npcs.on("death"), /must be a function/);
  });

  it("takes back a client that reconnects before the next patch, if it sends patches by hand", async () => {
    const game = await start(reconnecting(hostRoom(plan(COOK))));
    game.room.patchRate = null;
    const ann = await game.enter();
    await followNpcs(ann.sdk);
    game.npcs.talk(ann.client, "cook");
    await game.settle();
    const { world } = (await (await drop(game, ann))()).state;
    assert.deepEqual([world.npcs, world.dialogs, world.bags].map(keys), [["cook#1"], [], [ann.id]]);
    game.npcs.actor("cook#1").set({ level: 9 });
    await game.settle();
    assert.deepEqual([holdsOf(game, "cook#1"), world.npcs.get("cook#1").level], [0, 9]);
  });

  it("stops everything when it is disposed of", async () => {
    const game = await start(hostRoom(plan(COOK)));
    const { client } = await game.enter();
    await game.room.disconnect();
    assert.deepEqual(
      [game.npcs.talk(client, "cook").ok, game.npcs.kill("cook#1").ok, game.clock.pending],
      [false, false, 0],
    );
    assert.equal(typeof game.npcs.save(client), "string");
  });

  it("may run many times over, each by itself unless they are given the same variables", async () => {
    const actions = [{ when: "player entry", do: [{ setVariable: { name: "world.guests", add: 1 } }] }];
    const content = plan({ cook: { at: [6, 5], greeting: "Guests: {world.guests}" } }, { actions });
    const variables = new Map();
    const game = await start(hostRoom(content, (_, { isShared }) => (isShared ? { variables } : {})));
    const rooms = [game.room, await game.createRoom({ isShared: true }), await game.createRoom({ isShared: true })];
    const lines = [];
    for (const room of rooms) {
      const { client } = await game.enter({}, room);
      room.npcs.on("dialog", ({ dialog }) => dialog && lines.push(dialog.text)).talk(client, "cook#1");
      room.npcs.kill("cook#1");
    }
    assert.deepEqual(lines, ["Guests: 1", "Guests: 1", "Guests: 2"]);
  });

  it("outlives errors in its own callbacks, each of which is logged once", async () => {
    const game = await start(
      hostRoom(plan({ ...COOK, rat: { at: [6, 6], coins: { gold: [1, 100] } } }), ownHealth, ownInventory),
    );
    game.npcs.on("death", () => assert.fail("at once")).on("talked", async () => assert.fail("later"));
    const [ann, lost, odd] = [await game.enter(), await game.enter({ x: "left" }), await game.enter({ hp: "full" })];
    Object.freeze(ann.player.bag);
    odd.player.bag = { coins: "many" };
    assert.deepEqual(
      [ann, lost, odd].map(({ client }) => game.npcs.command(client, "bag").ok),
      [true, false, true],
    );
    assert.deepEqual(
      [game.npcs.talk(ann.client, "cook").ok, game.npcs.kill("rat#1", { by: ann.client }).ok],
      [true, true],
    );
    assert.equal(
      game.npcs.act(() => assert.fail("in act")),
      undefined,
    );
    await game.advance(5);
    const log = game.logged();
    for (const pattern of [
      /position failed.*x: left/,
      /health failed.*full/,
      /contents failed.*many/,
      /change failed/,
      /at once/,
      /later/,
      /in act/,
    ])
      assert.equal(log.filter((line) => pattern.test(line)).length, 1, `${pattern}`);
  });

  it("may pass on whatever a client sends", async () => {
    const game = await start(hostRoom(plan({ cook: { ...COOK.cook, toughness: 1000 } })));
    const { client } = await game.enter();
    const methods = fc.constantFrom(
      "talk",
      "choose",
      "closeDialog",
      "command",
      "hurt",
      "heal",
      "spawn",
      "get",
      "near",
      "isOpen",
      "actor",
      "save",
    );
    const value = fc.oneof(
      fc.jsonValue(),
      fc.anything(),
      fc.constantFrom(client, "cook#1", "cook", 1, { x: 5, y: 5 }, { by: client }),
    );
    fc.assert(
      fc.property(methods, fc.tuple(value, value, value), (method, values) => void game.npcs[method](...values)),
      { seed: 1, numRuns: 3000 },
    );
    await game.advance(1);
    assert.equal(game.npcs.command(client, "look").ok, true);
  });
});
