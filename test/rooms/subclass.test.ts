import assert from "node:assert/strict";
import { Deferred } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { ZoneRoom, ZoneState } from "../../server/index.js";
import { pageOf } from "../editor/live-support.js";
import { cut, statusOf, useServers } from "../support/servers.js";

const WORLD = {
  start: [[0, 0]],
  npcs: { post: {} },
  spawns: [{ npc: "post", at: [2, 2] }],
  doors: { out: { at: [1, 0], to: "yard" } },
  zones: { yard: { rows: ["...", "..."], start: [[0, 0]] } },
};
const postJson = (url, body) =>
  fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
const Note = schema({ text: t.string(), margin: t.string().view(1) });
const Weather = ZoneState.extend({ weather: t.string() }, "Weather");
const Mail = ZoneState.extend({ notes: t.map(Note).view(), news: t.array(Note).view() }, "Mail");

/** A room that runs `setUp` once it has been made. */
const roomWith = (setUp) =>
  class extends ZoneRoom {
    onCreate(options) {
      super.onCreate(options);
      setUp(this);
    }
  };

describe("a subclass of ZoneRoom", () => {
  const serve = useServers();

  it("may give an object from onAuth, which joins the server's own keys in client.auth", async () => {
    class Teams extends ZoneRoom {
      onAuth() {
        return { team: "red", role: "operator" };
      }
    }
    const server = await serve(WORLD, { room: Teams });
    assert.equal((await server.join("ann")).id, "ann");
    const { team, role } = (await server.room()).clients[0].auth;
    assert.deepEqual([team, role], ["red", "player"]);
  });

  it("knows in onLeave who has gone through a door", async () => {
    const { promise, resolve } = new Deferred();
    class Doorman extends ZoneRoom {
      onLeave(client) {
        resolve(this.nameOf(client));
        super.onLeave(client);
      }
    }
    const server = await serve(WORLD, { room: Doorman });
    await (await server.join("ann")).command("goto 1 0");
    await server.advance(1);
    assert.equal(await promise, "ann");
  });

  it("has timers that fire once each and on time, with or without players, and may act", async () => {
    const server = await serve(WORLD, { room: roomWith(() => {}) });
    const room = await server.room();
    const fired = [];
    const note = (name) => () => room.act(() => fired.push(`${name} ${server.clock.now()}`));
    server.clock.advance(100);
    room.clock.setTimeout(note("once"), 1234);
    const interval = room.clock.setInterval(note("again"), 1000);
    await server.advance(2.5);
    await server.join("ann");
    interval.pause();
    await server.advance(10);
    interval.resume();
    await server.advance(1);
    interval.clear();
    await Promise.all([room.clock.duration(3_000_000), server.advance(3600)]);
    assert.deepEqual(fired, ["again 101000", "once 101234", "again 102000", "again 113000"]);
  });

  it("has timers that keep their length when a builder puts the clock forward", async () => {
    let rings = 0;
    const server = await serve(WORLD, { room: roomWith((room) => room.clock.setInterval(() => rings++, 1000)) });
    await server.join("ann");
    await server.advance(0.5);
    await (await pageOf(server)).setClock("03:00");
    assert.equal(rings, 0);
    await server.advance(2.6);
    assert.equal(rings, 3);
  });

  it("may add fields to the state, which clients have on joining, as they change and through a door", async () => {
    class Stormy extends roomWith((room) => room.clock.setTimeout(() => (room.state.weather = "rain"), 700)) {
      state = new Weather({ weather: "sun" });
    }
    const server = await serve(WORLD, { room: Stormy });
    const summary = ({ room: { state } }) => [state.zone, state.weather, state.npcs.size, state.dialogs.size];
    const ann = await server.join("ann");
    assert.deepEqual(summary(ann), ["here", "sun", 1, 0]);
    await server.advance(0.7);
    for (const game of [ann, await server.join("bob")]) assert.deepEqual(summary(game), ["here", "rain", 1, 0]);
    await ann.command("goto out");
    await server.advance(1);
    assert.deepEqual(summary(ann), ["yard", "sun", 0, 0]);
  });

  it("may add to each client's view, by entry, tag and subscription", async () => {
    class PostOffice extends ZoneRoom {
      state = new Mail();

      async onJoin(client) {
        await super.onJoin(client);
        const name = this.nameOf(client);
        this.act(() => {
          this.state.notes.set(name, new Note({ text: `for ${name}`, margin: "ps" }));
          client.view.add(this.state.notes.get(name), name === "ann" ? 1 : undefined);
          if (name === "bob") client.view.subscribe(this.state.news);
        });
      }
    }
    const server = await serve(WORLD, { room: PostOffice });
    const room = await server.room();
    room.act(() => room.state.news.push(new Note({ text: "old" })));
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    room.act(() => room.state.news.push(new Note({ text: "new" })));
    await server.settle();
    const held = ({ room: { state } }) => [state.notes.toJSON(), state.news.map(({ text }) => text), state.npcs.size];
    assert.deepEqual(held(ann), [{ ann: { text: "for ann", margin: "ps" } }, [], 1]);
    assert.deepEqual(held(bob), [{ bob: { text: "for bob" } }, ["old", "new"], 1]);

    const back = statusOf(bob, "connected");
    cut(bob);
    await back;
    assert.deepEqual([bob.me.name, bob.room.state.notes.has("ann")], ["bob", false]);
  });

  it("may show a client a field of an entry that all can see", async () => {
    const Board = ZoneState.extend({ notes: t.map(Note) }, "Board");
    class Hall extends ZoneRoom {
      state = new Board({ notes: new Map([["first", new Note({ text: "hi", margin: "ps" })]]) });
    }
    const server = await serve(WORLD, { room: Hall });
    const games = [await server.join("ann"), await server.join("bob")];
    const room = await server.room();
    room.act(() => room.clients[0].view.add(room.state.notes.get("first"), 1));
    await server.settle();
    const notes = games.map((game) => game.room.state.notes.get("first").toJSON());
    assert.deepEqual(notes, [{ text: "hi", margin: "ps" }, { text: "hi" }]);
  });

  for (const when of ["before", "after"])
    it(`loses no step of a timestep set ${when} super.onCreate, whatever else moves its clock`, async () => {
      let steps = 0;
      class Stepping extends ZoneRoom {
        onCreate(options) {
          if (when === "after") super.onCreate(options);
          this.setFixedTimestep(() => this.act(() => steps++), 25);
          if (when === "before") super.onCreate(options);
          this.clock.setInterval(() => {}, 7);
        }
      }
      const server = await serve(WORLD, { room: Stepping });
      const ann = await server.join("ann");
      for (let turn = 0; turn < 20; turn++) {
        server.clock.advance(0.101);
        await ann.command("look");
      }
      assert.equal(steps, 50);

      const deltas = [];
      const room = await server.room();
      room.setSimulationInterval((delta) => deltas.push(Math.round(delta)), 300);
      await server.advance(0.7);
      await (await pageOf(server)).setClock("03:00");
      await server.advance(0.3);
      room.setTimestep(undefined);
      await server.advance(1);
      assert.deepEqual([steps, deltas], [50, [300, 300, 300]]);
    });

  it("takes an input at each step beside its messages, and confirms each once it is applied", async () => {
    const Walked = ZoneState.extend({ walked: t.number() }, "Walked");
    class Track extends ZoneRoom {
      state = new Walked({ walked: 0 });
      inputs = this.defineInput(schema({ pace: t.int8() }), { bufferMaxSize: 100 });

      onCreate(options) {
        super.onCreate(options);
        this.setTimestep(() => {
          for (const { sessionId } of this.clients)
            for (const { pace } of this.inputs.get(sessionId).drain()) this.act(() => (this.state.walked += pace));
        }, 20);
      }
    }
    const server = await serve(WORLD, { room: Track, messagesPerSecond: undefined });
    const ann = await server.join("ann");
    const input = ann.room.input();
    const seen = new Set();
    ann.room.onStateChange(({ walked }) => seen.add(`${input.lastProcessed} ${walked}`));
    input.data.pace = 2;
    for (let step = 0; step < 90; step++) input.send();
    await ann.sync();
    await server.advance(0.02);
    seen.delete("0 0");
    assert.deepEqual([ann.status, input.tickRate, [...seen]], ["connected", 50, ["90 180"]]);

    const lost = statusOf(ann, "lost");
    for (let step = 0; step < 8000; step++) input.send();
    await lost;
  });

  it("sends changes and afterNextPatch messages at its patch rate, and only wakes for that while it has clients", async () => {
    class Stormy extends ZoneRoom {
      state = new Weather({ weather: "sun" });
      messages = {
        dance(client) {
          this.state.weather = "rain";
          client.send("thunder", 1, { afterNextPatch: true });
          this.broadcast("thunder", 2, { afterNextPatch: true });
        },
      };
    }
    const server = await serve({ start: [[0, 0]] }, { room: Stormy });
    const ann = await server.join("ann");
    const heard = [];
    ann.room.onMessage("thunder", (clap) => heard.push(`${clap} ${ann.room.state.weather}`));
    const heardAfter = async (seconds) => {
      server.clock.advance(seconds);
      await new Promise((resolve) => ann.room.ping(resolve));
      return heard.splice(0);
    };
    await ann.room.request("dance");
    assert.deepEqual([await heardAfter(0.049), await heardAfter(0.001)], [[], ["1 rain", "2 rain"]]);
    (await server.room()).patchRate = 200;
    await ann.room.request("dance");
    assert.deepEqual([await heardAfter(0.199), await heardAfter(0.001)], [[], ["1 rain", "2 rain"]]);
    await ann.leave();
    server.clock.advance(600);
    assert.equal(server.clock.pending, 0);
  });

  it("sends a joining client an afterNextPatch message after its first state", async () => {
    class Porch extends ZoneRoom {
      async onJoin(client) {
        await super.onJoin(client);
        client.send("welcome", undefined, { afterNextPatch: true });
        this.act(() => {});
      }
    }
    const { colyseus, url } = await serve(WORLD, { room: Porch });
    const { seat } = await (await postJson(`${url}/api/join`, {})).json();
    const room = await colyseus.sdk.consumeSeatReservation(seat);
    const zone = await new Promise((resolve) =>
      room.onMessage("*", (type) => type === "welcome" && resolve(room.state.zone)),
    );
    await room.leave();
    assert.equal(zone, "here");
  });

  it("can rewind as far as it asked to, however often it acts", async () => {
    const Ball = schema({ x: t.number() });
    const Pitch = ZoneState.extend({ balls: t.map(Ball) }, "Pitch");
    const ball = new Ball({ x: 0 });
    let rewind;
    class Match extends roomWith((room) => {
      rewind = room.allowRewindState({ maxRewindMs: 500 });
      rewind.attachAll(room.state.balls, { fields: ["x"] });
      room.setTimestep(() => room.act(() => (ball.x = room.clock.elapsedTime)), 5);
    }) {
      state = new Pitch({ balls: new Map([["first", ball]]) });
    }
    const server = await serve(WORLD, { room: Match });
    await server.join("ann");
    await server.advance(2);
    const then = (await server.room()).clock.elapsedTime - 400;
    assert.ok(Math.abs(rewind.at(then).value(ball, "x") - then) <= 5);
  });

  it("may handle every other message itself, and set its own limit", async () => {
    const types = [];
    class Open extends roomWith((room) => room.onMessage("*", (_client, type) => types.push(type))) {
      maxMessagesPerSecond = 100;
    }
    const ann = await (await serve(WORLD, { room: Open, messagesPerSecond: undefined })).join("ann");
    for (let type = 0; type < 60; type++) ann.room.send(type);
    await ann.sync();
    assert.deepEqual(
      [types.length, ann.status, ann.events.filter(({ type }) => type === "refused")],
      [60, "connected", []],
    );
  });

  for (const [what, setUp] of Object.entries({
    "no patches": (room) => (room.patchRate = null),
    "a slow timestep": (room) => room.setTimestep(() => {}, 60_000),
  }))
    it(`takes 40 messages and pings in every second, with ${what} and a handler that does not act`, async () => {
      const room = roomWith((room) => {
        setUp(room);
        room.onMessage("echo", () => true);
      });
      const server = await serve({}, { room, messagesPerSecond: undefined });
      const ann = await server.join("ann");
      for (let sent = 0; sent < 160; sent++) {
        server.clock.advance(sent === 0 ? 1 : 0.025);
        await (sent < 80 ? ann.room.request("echo") : new Promise((resolve) => ann.room.ping(resolve)));
      }
      assert.equal(ann.status, "connected");
    });

  it("is told if it replaces the state, which would show clients nothing", async () => {
    const server = await serve(WORLD);
    await server.join("ann");
    const room = await server.room();
    assert.throws(() => (room.state = new Weather()), /Set it before super.onCreate/);
  });
});
