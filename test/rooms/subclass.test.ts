import assert from "node:assert/strict";
import { StateView, schema, t } from "@colyseus/schema";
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

  it("is told if it replaces the state or a client's view, either of which would show clients nothing", async () => {
    const server = await serve(WORLD);
    await server.join("ann");
    const room = await server.room();
    assert.throws(() => (room.state = new Weather()), /Set it before super.onCreate/);
    assert.throws(() => (room.clients[0].view = new StateView()), /Add to client.view/);
  });
});
