import assert from "node:assert/strict";
import { once } from "node:events";
import { Client } from "@colyseus/sdk";
import { ZoneRoom } from "../../server/index.js";
import { afterHook, cut, useServers } from "../support/servers.js";

const WORLD = {
  start: [[0, 0]],
  doors: { out: { at: [1, 0], to: "yard" } },
  zones: { yard: { rows: ["...", "..."], start: [[0, 0]] } },
};

/** Greets a room as an SDK with no requests must. */
async function greet(joining) {
  const room = await joining;
  room.reconnection.enabled = false;
  room.onMessage("events", () => {});
  const closed = new Promise((resolve) => room.onLeave(resolve));
  const hello = new Promise((resolve) => room.onMessage("hello", resolve));
  room.send("hello");
  return { room, closed, ...(await hello) };
}

const enter = ({ url }, options) => greet(new Client(url).joinOrCreate("zone", options));

describe("a bare Colyseus SDK", () => {
  const serve = useServers();

  it("joins as a guest, goes through a door, reconnects, and comes back another day", async () => {
    const server = await serve(WORLD);
    const first = await enter(server, { name: "ann" });
    const { token, visit, ...account } = first.session;
    assert.deepEqual([first.id, first.room.state.zone, account], ["ann", "here", { role: "player", isGuest: true }]);

    const told = new Promise((resolve) => first.room.onMessage("travel", resolve));
    await first.room.request("command", "goto out");
    await server.advance(1);
    await told;
    await first.room.leave();
    const second = await enter(server, { token, visit });
    assert.deepEqual([second.id, second.room.state.zone, second.session], ["ann", "yard", first.session]);

    const dropped = afterHook(await server.room("yard"), "onDrop");
    cut(second);
    await dropped;
    const third = await greet(new Client(server.url).reconnect(second.room.reconnectionToken));
    assert.deepEqual([third.room.sessionId, third.room.state.players.has("ann")], [second.room.sessionId, true]);

    const fourth = await greet(new Client(server.url).join("zone", { token }));
    assert.deepEqual([fourth.id, fourth.room.state.zone, await third.closed], ["ann", "yard", 4100]);
    await assert.rejects(enter(server, { token, visit }), { code: 409, message: /signed in somewhere else/ });
  });

  describe("that asks the room for its next seat", () => {
    /** A guest who has been told `travel`. */
    async function pastTheDoor(server) {
      const guest = await enter(server, { name: "ann" });
      const told = new Promise((resolve) => guest.room.onMessage("travel", resolve));
      await guest.room.request("command", "goto out");
      await server.advance(1);
      await told;
      return guest;
    }

    it("has it once, with no request over HTTP, and its old socket is closed", async () => {
      const server = await serve(WORLD);
      const { room, closed } = await pastTheDoor(server);
      const asked = await Promise.all([room.request("travel"), room.request("travel").catch(() => undefined)]);
      assert.deepEqual([asked[1], await closed], [undefined, 4000]);
      const next = await greet(new Client(server.url).consumeSeatReservation(asked[0]));
      assert.deepEqual([next.id, next.room.state.zone, next.session], ["ann", "yard", undefined]);
    });

    it("has none before it has gone through a door, and plays on", async () => {
      const { room } = await enter(await serve(WORLD), { name: "ann" });
      assert.equal(await room.request("travel"), undefined);
      assert.deepEqual(await room.request("command", "goto 0 1"), { ok: true });
    });

    it("has none once it has joined too often", async () => {
      const { room, closed } = await pastTheDoor(await serve(WORLD, { joinsPerMinute: 1 }));
      assert.deepEqual([await room.request("travel"), await closed], [undefined, 4000]);
    });

    it("cannot use it after signing out", async () => {
      const server = await serve(WORLD);
      const { room, session } = await pastTheDoor(server);
      const seat = await room.request("travel");
      await server.server.accounts.signOut(session.token);
      const next = await new Client(server.url).consumeSeatReservation(seat);
      assert.equal(await new Promise((resolve) => next.onLeave(resolve)), 4103);
      assert.equal((await server.room("yard")).zone.population.players.size, 0);
    });
  });

  it("signs in by password or credential, and is told why it is refused", async () => {
    const identify = (credential) => (credential === "good" ? { id: "7", name: "bob" } : undefined);
    const server = await serve(WORLD, { identify, guests: false, signInsPerMinute: 3 });
    const ann = await server.join("ann", { role: "builder" });
    await ann.setPassword("correct horse");
    assert.equal((await ann.room.request("hello")).session, undefined);
    const { id, session } = await enter(server, { name: "ann", password: "correct horse" });
    assert.deepEqual([id, session.role, session.isGuest], ["ann", "builder", false]);
    assert.equal((await enter(server, { credential: "good" })).id, "bob");
    for (const [options, code, message] of [
      [{ name: "cy" }, 403, /no guests/],
      [{ token: 7 }, 400, /Send a JSON object/],
      [{ name: "x".repeat(9000) }, 413, /too large/],
      [{ credential: "bad" }, 401, /not accepted/],
      [{ name: "ann", password: "wrong" }, 401, /do not match/],
      [{ name: "ann", password: "wrong" }, 429, /too many attempts/],
    ])
      await assert.rejects(enter(server, options), { code, message });
  });

  it("shares the limits of /api/join, and makes no guest for a full server", async () => {
    const server = await serve(WORLD, { maxConnections: 1 });
    const ann = await server.join("ann");
    await assert.rejects(enter(server, { name: "bob" }), { code: 503, message: /server is full/ });
    const [{ ref: socket }] = (await server.room()).clients;
    await Promise.all([once(socket, "close"), ann.leave()]);
    assert.equal((await enter(server, { name: "bob" })).id, "bob");
  });

  it("keeps a new guest's name if the zone is slow to open, or they are turned away", async () => {
    let failures = Infinity;
    class Late extends ZoneRoom {
      onCreate(options) {
        if (failures-- > 0) throw new Error("not yet");
        super.onCreate(options);
      }
    }
    const logger = { debug() {}, info() {}, trace() {}, warn() {}, error() {} };
    const server = await serve(WORLD, { room: Late, logger });
    await assert.rejects(enter(server, { name: "ann" }), { code: 503 });
    failures = 2;
    assert.deepEqual([(await enter(server, { name: "ann" })).id, failures], ["ann", -1]);
  });

  it("may send no body, and may be in a listed site's page but in no other", async () => {
    const { url } = await serve(WORLD, { origins: ["capacitor://localhost"] });
    const ask = (method, headers, body) => fetch(`${url}/matchmake/joinOrCreate/zone`, { method, headers, body });
    for (const method of ["OPTIONS", "POST"]) {
      const { ok, headers } = await ask(method, { origin: "capacitor://localhost" });
      const allowed = ["origin", "credentials"].map((what) => headers.get(`access-control-allow-${what}`));
      assert.deepEqual([ok, ...allowed], [true, "capacitor://localhost", "true"]);
    }
    assert.equal((await (await ask("POST", { origin: "https://other.example" })).json()).code, 403);
    assert.equal((await ask("POST", { "content-type": "text/plain" }, '{"token":"mine"}')).status, 400);
  });
});
