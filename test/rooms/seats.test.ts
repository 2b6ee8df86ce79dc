import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { matchMaker } from "@colyseus/core";
import { WebSocket } from "ws";
import { ZoneRoom } from "../../server/index.js";
import { positionAt } from "../../server/protocol/index.js";
import { afterHook, cut, statusOf, useServers } from "../support/servers.js";
import { RESTLESS, SURE_HITS, where, worldFolder } from "../support/worlds.js";

const TWO_ZONES = {
  start: [[5, 5]],
  doors: { east: { at: [6, 5], to: "wood/west" } },
  spawns: [
    { npc: "rat", at: [4, 5] },
    { npc: "host", at: [5, 7] },
  ],
  zones: { wood: { doors: { west: { at: [0, 0], to: "here/east" } }, spawns: [{ npc: "ogre", at: [15, 15] }] } },
  npcs: {
    rat: { loot: { tail: 100 } },
    host: { greeting: "Hello.", randomMovement: { ...RESTLESS, maxTiles: 1 } },
    ogre: { isAggressive: true, damage: 1000, toughness: 1000 },
  },
  items: { tail: {} },
  world: { rules: SURE_HITS, player: { damage: 1000 } },
};

async function joinWithTail(server) {
  const ann = await server.join("ann");
  for (const line of ["attack rat", "take"]) await ann.command(line);
  return ann;
}

const itemsOf = ({ bag }) => [...bag.items.values()].map(({ item }) => item);
const tileOf = (game) => where(positionAt(game.me, game.now()));
const reserve = async (server, body) => (await server.colyseus.http.post("/api/join", { body })).data;

describe("seats", () => {
  const serve = useServers();

  it("Two copies of one map: twenty who join at once land in one room with one set of NPCs", async () => {
    const server = await serve(TWO_ZONES);
    const games = await Promise.all(Array.from({ length: 20 }, () => server.join("ann")));
    await server.settle();
    assert.equal(new Set(games.map(({ room }) => room.roomId)).size, 1);
    assert.equal(new Set(games.map(({ id }) => id)).size, 20);
    assert.deepEqual([games[0].room.state.players.size, games[0].room.state.npcs.size], [20, 2]);
    assert.equal((await matchMaker.query()).length, 1);
  });

  it("Ghost player: one who disconnects while the join is checked leaves nobody behind, and can join again", async () => {
    const server = await serve(TWO_ZONES);
    const room = await server.room();
    const { token } = (await reserve(server, { name: "ann" })).session;
    const { seat } = await reserve(server, { token });
    const left = afterHook(room, "onLeave");
    const { onJoin } = room;
    // The check does not end until the socket has gone.
    room.onJoin = async (client) => {
      room.onJoin = onJoin;
      socket.terminate();
      await once(client.ref, "close");
      await room.onJoin(client);
    };
    const socket = new WebSocket(`${server.url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
    socket.on("error", () => {});
    await left;
    assert.deepEqual([room.zone.population.players.size, room.zone.isAwake, server.clock.pending], [0, false, 0]);
    assert.equal((await server.join("ann", { token })).id, "ann");
    assert.deepEqual([[...room.zone.population.players.keys()], room.zone.isAwake], [["ann"], true]);
  });

  it("a zone that is left has no timer of ours or of Colyseus's", async () => {
    const intervals = new Set();
    const { setInterval, clearInterval } = globalThis;
    const server = await serve(TWO_ZONES);
    globalThis.setInterval = (...args) => [...intervals.add(setInterval(...args))].at(-1);
    globalThis.clearInterval = (timer) => intervals.delete(timer) && clearInterval(timer);
    try {
      // A room that is asked for is never unloaded, and has no timer for that.
      await server.room();
      const ann = await server.join("ann");
      assert.deepEqual([server.clock.pending, intervals.size], [1, 1]);
      await ann.leave();
      assert.deepEqual([server.clock.pending, intervals.size], [0, 0]);
    } finally {
      Object.assign(globalThis, { setInterval, clearInterval });
    }
    assert.equal((await server.room()).state.npcs.size, 0);
  });

  it("a door moves the player and their bag to the other zone's room, and death brings them back", async () => {
    const server = await serve(TWO_ZONES);
    const ann = await joinWithTail(server);
    await ann.command("east");
    await server.advance(1);
    assert.deepEqual([ann.room.state.zone, tileOf(ann), itemsOf(ann)], ["wood", [0, 0], ["tail"]]);
    // One timer wakes the wood, and one looks for zones to unload.
    assert.deepEqual([(await server.room()).zone.isAwake, server.clock.pending], [false, 2]);

    await ann.command("goto 14 15");
    await server.advance(10);
    assert.deepEqual([ann.me.status, ann.me.health], ["ghost", 0]);
    await server.advance(10);
    assert.deepEqual([ann.room.state.zone, tileOf(ann), itemsOf(ann), ann.me.health], ["here", [5, 5], ["tail"], 100]);
  });

  it("a dropped connection frees the NPC, and resumes in the same room with everything", async () => {
    const server = await serve(TWO_ZONES);
    const room = await server.room();
    const ann = await joinWithTail(server);
    for (const line of ["north", "talk host"]) await ann.command(line);
    await server.advance(1);
    const before = ann.room;
    const [dropped, resumed] = [afterHook(room, "onDrop"), statusOf(ann, "connected")];
    cut(ann);
    await dropped;
    assert.deepEqual([room.zone.population.npcs.get("host#1").holds, room.zone.isAwake], [[], false]);
    await resumed;
    assert.equal(ann.room, before);
    assert.deepEqual([ann.id, tileOf(ann), itemsOf(ann), ann.dialog], ["ann", [5, 4], ["tail"], undefined]);
    assert.ok((await ann.command("north")).ok);
  });

  it("a connection that drops in a doorway comes out on the other side with its bag", async () => {
    const server = await serve(TWO_ZONES);
    const ann = await joinWithTail(server);
    await ann.command("east");
    const arrived = new Promise((resolve) => ann.on("room", resolve));
    cut(ann);
    server.clock.advance(1);
    await arrived;
    assert.deepEqual([ann.room.state.zone, itemsOf(ann)], ["wood", ["tail"]]);
  });

  it("a token resumes the player, and a second use takes over", async () => {
    const server = await serve(TWO_ZONES);
    const room = await server.room();
    const first = await joinWithTail(server);
    const replaced = statusOf(first, "replaced");
    const second = await server.join("other", { token: first.token });
    await replaced;
    assert.deepEqual([second.id, itemsOf(second), room.zone.population.players.size], ["ann", ["tail"], 1]);
    await second.leave();
    server.clock.advance(1e6);
    assert.deepEqual(itemsOf(await server.join("ann", { token: first.token })), ["tail"]);
  });

  it("a dropped tab that comes back does not take the player from a newer one", async () => {
    const server = await serve(TWO_ZONES);
    const old = await server.join("ann");
    const [dropped, replaced] = [afterHook(await server.room(), "onDrop"), statusOf(old, "replaced")];
    Object.assign(old.room.reconnection, { minDelay: 1000 });
    cut(old);
    await dropped;
    const newer = await server.join("ann", { token: old.token });
    await replaced;
    assert.ok((await newer.command("north")).ok);
  });

  it("a join that was given up, and arrives late, does not end the player's game", async () => {
    const server = await serve(TWO_ZONES);
    const ann = await joinWithTail(server);
    const { token, visit } = ann.account;
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ token, visit }),
    };
    const { seat } = await (await fetch(`${server.url}/api/join`, request)).json();
    const back = statusOf(ann, "connected");
    new WebSocket(`${server.url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
    assert.equal(await Promise.race([back, statusOf(ann, "replaced")]), "connected");
    assert.deepEqual(itemsOf(ann), ["tail"]);
  });

  it("a client's listener that throws is reported, and does not undo the join", async () => {
    const server = await serve(TWO_ZONES);
    const ann = await server.join("ann");
    const seen = [];
    ann.on("status", (status) => seen.push(status));
    const stop = ann.on("room", () => {
      stop();
      throw new Error("my mistake");
    });
    process.setUncaughtExceptionCaptureCallback(({ message }) => seen.push(message));
    await ann.command("east");
    await server.advance(1).finally(() => process.setUncaughtExceptionCaptureCallback(null));
    assert.deepEqual([seen, ann.room.state.zone], [["my mistake"], "wood"]);
  });

  it("a room takes content that was reloaded while it was being made", async () => {
    class SlowRoom extends ZoneRoom {
      async onCreate(options) {
        super.onCreate(options);
        writeFileSync(`${dir}/npcs/rat.lpml`, '{ name: "mouse" }');
        await server.reload();
      }
    }
    const dir = worldFolder(TWO_ZONES);
    const server = await serve(dir, { room: SlowRoom });
    assert.equal((await server.join("ann")).room.state.npcs.get("rat#1").name, "mouse");
  });

  it("a room that cannot be made is not blamed on the database", async () => {
    class BrokenRoom extends ZoneRoom {
      onCreate() {
        throw new Error("no furniture");
      }
    }
    const errors = [];
    const logger = { ...console, error: (line) => errors.push(line) };
    const { url } = await serve(TWO_ZONES, { room: BrokenRoom, logger });
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: "{}" };
    assert.equal((await (await fetch(`${url}/api/join`, request)).json()).wait, "server");
    assert.equal(errors.at(-1), "Players cannot join: the zone here did not open: no furniture");
    assert.doesNotMatch(errors.join(), /onDispose/);
  });

  it("leaving while the connection is down leaves nobody behind", async () => {
    const server = await serve(TWO_ZONES);
    const room = await server.room();
    const ann = await server.join("ann");
    const [down, left] = [statusOf(ann, "reconnecting"), afterHook(room, "onLeave")];
    cut(ann);
    await down;
    await ann.leave();
    await left;
    assert.equal(room.zone.population.players.size, 0);
  });

  it("a full zone says so to whoever asks for a seat, and takes them once it has room", async () => {
    const server = await serve(TWO_ZONES);
    const { players } = (await server.room()).zone.population;
    Object.defineProperty(players, "size", { value: 2000, configurable: true });
    await assert.rejects(server.join("ann"), { status: 503, message: /part of the world is full/ });
    delete players.size;
    assert.equal((await server.join("bob")).me.name, "bob");
  });

  it("a client that makes no requests is sent the clock, and its refusals", async () => {
    const server = await serve(TWO_ZONES);
    const ann = await server.join("ann");
    await server.advance(7);
    const hello = new Promise((resolve) => ann.room.onMessage("hello", resolve));
    ann.room.send("command", "fly");
    ann.room.send("hello");
    assert.deepEqual([await hello, ann.events.at(-1).reason], [{ id: "ann", time: 7000 }, "unknown-command"]);
  });

  it("a name is no proof of who someone is", async () => {
    const server = await serve(TWO_ZONES);
    await joinWithTail(server);
    for (const proof of [{ token: "a guess" }, { password: "" }])
      await assert.rejects(server.join("ann", proof), { status: 401 });
    const impostor = await server.join("ANN");
    assert.deepEqual([impostor.id, itemsOf(impostor)], ["ANN2", []]);
  });

  it("a subclass of ZoneRoom can listen to the zone and add messages", async () => {
    const deaths = [];
    class MyRoom extends ZoneRoom {
      onCreate(options) {
        super.onCreate(options);
        this.zone.kernel.events.on("died", ({ who }) => deaths.push(who));
        this.onMessage("census", () => this.zone.population.npcs.size);
      }
    }
    const ann = await joinWithTail(await serve(TWO_ZONES, { room: MyRoom }));
    assert.deepEqual([deaths, await ann.room.request("census")], [["rat#1"], 1]);
  });
});
