import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { Protocol } from "@colyseus/core";
import { WebSocket } from "ws";
import { nextRoom } from "../support/processes.js";
import { SAVED_WORLD } from "../support/saved-world.js";
import { afterHook, useServers } from "../support/servers.js";
import { field } from "../support/worlds.js";

/** `fetch` would not send a `host` of our choosing. */
async function post(server, body, headers = {}) {
  const request = http.request(`${server.url}/api/join`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
  });
  const [response] = await once(request.end(JSON.stringify(body)), "response");
  return {
    status: response.statusCode,
    headers: response.headers,
    text: Buffer.concat(await response.toArray()).toString(),
  };
}

const from = (address) => ({ "x-forwarded-for": address });
const inTurn = async (items, send) => {
  const statuses = [];
  for (const item of items) statuses.push((await send(item)).status);
  return statuses;
};

const seatIn = async (server) => JSON.parse((await post(server, {})).text).seat;

/** Opens a socket for a seat, a new one unless given. The status is 101 if that works. */
async function plug(server, headers = {}, given = undefined) {
  const seat = given ?? (await seatIn(server));
  const socket = new WebSocket(`${server.url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`, {
    headers,
  });
  const status = await once(socket, "message").then(
    () => 101,
    ({ message }) => Number(message.slice(-3)),
  );
  return { socket, status };
}

describe("limits", () => {
  const serve = useServers();
  const trustProxy = ["loopback"];

  it("on new guests count each address, and a whole IPv6 network as one", async () => {
    const server = await serve({}, { guestsPerHour: 2, trustProxy });
    const addresses = [
      "192.0.2.1",
      "192.0.2.1",
      "::ffff:192.0.2.1",
      "192.0.2.2",
      "2001:db8::1",
      "2001:db8::2",
      "2001:db8::3",
    ];
    assert.deepEqual(
      await inTurn(addresses, (address) => post(server, {}, from(address))),
      [200, 200, 429, 200, 200, 200, 429],
    );
    assert.match((await post(server, {}, from("192.0.2.1"))).text, /too many new guests.*Try again in \d+ seconds/);
  });

  it("count a forwarded address whatever its port, also behind two proxies", async () => {
    const server = await serve({}, { guestsPerHour: 1, trustProxy });
    const hops = ["192.0.2.1:1", "192.0.2.2:1", "[2001:db8::1]:1", "192.0.2.3:1, 127.0.0.1:2"];
    hops.push("[2001:db8:1::1]:50000", "2001:db8:2::1:50000", "2001:db8:3::1:50000");
    const again = ["192.0.2.1:2", "[2001:db8::1]", "192.0.2.9, 192.0.2.3", "2001:db8:2::1"];
    assert.deepEqual(await inTurn([...hops, ...again], (address) => post(server, {}, from(address))), [
      ...hops.map(() => 200),
      ...again.map(() => 429),
    ]);
  });

  it("are not escaped by a forwarded address that no trusted proxy gave", async () => {
    const server = await serve({}, { guestsPerHour: 1 });
    assert.deepEqual(
      await inTurn(["192.0.2.1", "192.0.2.2"], (address) => post(server, {}, from(address))),
      [200, 429],
    );
  });

  it("on signing in count wrong passwords, even sent at once, and lock nobody else out", async () => {
    const server = await serve({}, { signInsPerMinute: 2, trustProxy });
    await (await server.join("ann")).setPassword("correct horse");
    const attempt = (password, address) => post(server, { name: "ann", password }, from(address));
    const guesses = await Promise.all([1, 2, 3, 4].map((guess) => attempt(`${guess}`, "192.0.2.1")));
    assert.deepEqual(guesses.map(({ status }) => status).sort(), [401, 401, 429, 429]);
    assert.deepEqual(await inTurn([1, 2, 3], () => attempt("correct horse", "192.0.2.2")), [200, 200, 200]);
  });

  it("on joins count each account", async () => {
    const server = await serve({}, { joinsPerMinute: 2 });
    const { token } = await server.join("ann");
    assert.deepEqual(await inTurn([{ token }, { token }, {}], (body) => post(server, body)), [200, 429, 200]);
  });

  it("on connections hold for an address and for the process, and free up as players leave", async () => {
    const server = await serve({}, { connectionsPerAddress: 1, maxConnections: 2, trustProxy });
    const first = await plug(server, from("192.0.2.1"));
    const seats = await Promise.all([1, 2, 3].map(() => seatIn(server)));
    assert.deepEqual(
      await inTurn(["192.0.2.1", "192.0.2.2", "192.0.2.3"], (address) => plug(server, from(address), seats.pop())),
      [429, 101, 503],
    );
    const left = afterHook(await server.room(), "onLeave");
    first.socket.terminate();
    await left;
    assert.equal((await plug(server, from("192.0.2.1"))).status, 101);
  });

  it("on connections are named by the request to join, which makes no guest", async () => {
    const server = await serve({}, { connectionsPerAddress: 1, maxConnections: 2, trustProxy });
    await plug(server, from("192.0.2.1"));
    const crowded = await post(server, { name: "late" }, from("192.0.2.1"));
    assert.deepEqual([crowded.status, crowded.text], [429, "Too many players are connected from your address."]);
    const ann = await server.join("ann");
    const [full, error] = [await post(server, { name: "late" }), "The server is full. Try again later."];
    assert.deepEqual([full.status, JSON.parse(full.text)], [503, { wait: "space", error }]);
    await assert.rejects(server.join("late"), { status: 503, message: error });
    // Her place is free once the server's end of the socket has closed, which may be after hers.
    await Promise.all([once((await server.room()).clients.get(ann.room.sessionId).ref, "close"), ann.leave()]);
    assert.equal((await server.join("late")).id, "late");
  });

  it("on connections let a player through a door when the server is full", async () => {
    const server = await serve(SAVED_WORLD, { maxConnections: 1 });
    const ann = await server.join("ann");
    await Promise.all([nextRoom(ann), ann.command("east").then(() => server.clock.advance(1))]);
    assert.deepEqual([ann.status, ann.room.state.zone], ["connected", "wood"]);
  });

  it("on origins let in the server's own pages and those that are listed, and no others", async () => {
    const server = await serve({}, { origins: ["https://game.example/", "capacitor://localhost"] });
    const { host, port } = new URL(server.url);
    const cases = [
      [{ origin: `http://${host}` }, true],
      [{ origin: "https://game.example" }, true],
      [{ origin: "https://other.example" }, false],
      [{ origin: "capacitor://localhost" }, true],
      [{ origin: "ionic://localhost" }, false],
      // The Haxe SDK, and then a page at that address.
      [{ origin: "http://127.0.0.1/" }, true],
      [{ origin: "http://127.0.0.1" }, false],
      [{ origin: "null" }, false],
      [{ origin: "http://127.0.0.1:1" }, false],
      [{ origin: `http://rebound.example:${port}`, host: `rebound.example:${port}` }, false],
    ];
    for (const [headers, isAllowed] of cases) {
      const [reply, { status }] = [await post(server, {}, headers), await plug(server, headers)];
      const expected = isAllowed ? [200, headers.origin, 101] : [403, undefined, 403];
      assert.deepEqual([reply.status, reply.headers["access-control-allow-origin"], status], expected, headers.origin);
    }
  });

  it("on origins take nothing that is not a page's origin", async () => {
    for (const origin of ["null", "localhost:3000", "file:///game", "ws://game.example", "capacitor:"])
      await assert.rejects(serve({}, { origins: [origin] }), /origins: must be like https:/, origin);
  });

  it("on chat refuse a flood of lines, and no other command", async () => {
    const ann = await (await serve({}, { linesPerMinute: 8 })).join("ann");
    const reasons = [];
    for (const line of ["say one", " SAY two", "wave", "\temote four", "north"])
      reasons.push((await ann.command(line)).reason);
    assert.deepEqual(reasons.slice(3), ["too-fast", undefined]);
    assert.deepEqual(reasons.slice(0, 2), [undefined, undefined]);
  });

  it("drop a client that stops reading, while others play on", async () => {
    const server = await serve({});
    const [{ socket: deaf }, room] = [await plug(server), await server.room()];
    deaf.send(Uint8Array.of(Protocol.JOIN_ROOM));
    await once(deaf, "message");
    deaf.pause();
    const bob = await server.join("bob");
    const dropped = afterHook(room, "onDrop");
    for (let sent = 0; sent < 400; sent++) room.clients[0].send("news", "x".repeat(100_000));
    await dropped;
    deaf.terminate();
    assert.deepEqual([(await bob.command("north")).ok, [...bob.room.state.players.keys()]], [true, ["bob"]]);
  });

  it("drop a client that floods with pings", async () => {
    const { socket } = await plug(await serve({}));
    for (let sent = 0; sent < 100; sent++) socket.ping();
    assert.equal((await once(socket, "close"))[0], 1006);
  });

  it("leave a client no say in its zone, place or role, and no way to act from afar or sooner", async () => {
    const plan = {
      rows: field(60, 9),
      start: [[1, 1]],
      zones: { vault: {} },
      items: { gem: { value: 1 } },
      npcs: { far: { greeting: "Hi.", shop: { sells: ["gem"] } }, unseen: {} },
      spawns: [
        { npc: "far", at: [12, 1] },
        { npc: "unseen", at: [55, 1] },
      ],
    };
    const server = await serve(plan);
    const ann = await server.join("ann", { zone: "vault", at: [55, 2], isOperator: true, accountId: "operator" });
    const reasons = [];
    for (const line of ["talk far", "shop far", "ask far hello", "attack unseen", "look unseen#1", "possess far"])
      reasons.push((await ann.command(line)).reason);
    assert.deepEqual(reasons, ["too-far", "too-far", "too-far", "not-found", "not-found", "not-allowed"]);
    for (let sent = 0; sent < 30; sent++) await ann.command("east");
    const { x } = (await server.room()).zone.population.players.get("ann");
    assert.deepEqual([ann.room.state.zone, [...ann.room.state.npcs.keys()], x], ["here", ["far#1"], 2]);
  });
});
