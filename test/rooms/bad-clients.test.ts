import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Protocol } from "@colyseus/core";
import fc from "fast-check";
import { WebSocket } from "ws";
import { JoinError } from "../../server/protocol/index.js";
import { SEEDED } from "../support/random-play.js";
import { statusOf, useServers } from "../support/servers.js";
import { field, tiledMap, worldFolder } from "../support/worlds.js";

const QUIET = { debug() {}, info() {}, trace() {}, warn() {}, error() {} };

describe("a client that misbehaves", () => {
  const serve = useServers();

  it("is told what was wrong with a message, and stays connected", async () => {
    const ann = await (await serve({})).join("ann");
    const property = fc.asyncProperty(fc.jsonValue({ maxDepth: 2 }), async (payload) => {
      const { ok, reason } = await ann.room.request("command", payload);
      assert.ok(typeof payload === "string" ? ok || reason : reason === "bad-arguments");
    });
    await fc.assert(property, { ...SEEDED, numRuns: 25 });
    for (const type of ["__proto__", 7, "teleport"]) ann.room.send(type, { x: 1 });
    await ann.sync();
    assert.equal(ann.events.at(-1).message, 'There is no message "teleport". Send "command" or "hello".');
  });

  it("cannot harm the room with raw bytes", async () => {
    const errors = [];
    console.error = () => {}; // the decoder reports bad bytes here
    const server = await serve({}, { logger: { ...QUIET, error: (message) => errors.push(String(message)) } });
    const bob = await server.join("bob");
    const frames = fc.sample(fc.tuple(fc.integer({ min: 9, max: 24 }), fc.uint8Array({ maxLength: 12 })), {
      seed: 1,
      numRuns: 150,
    });
    let ann = await server.join("ann");
    for (const frame of [[], ...frames.map(([code, bytes]) => [code, ...bytes])]) {
      if (!ann.room.connection.isOpen) ann = await server.join("ann");
      ann.room.connection.send(Uint8Array.from(frame));
      await ann.sync();
    }
    assert.ok((await bob.command("north")).ok);
    assert.deepEqual(
      errors.filter((error) => error.includes("failed in zone")),
      [],
    );
  });

  for (const [what, misbehave] of Object.entries({
    "sends a message of over 4 KB": ({ room }) => room.send("command", "x".repeat(5000)),
    "keeps sending what is no command": ({ room }) => Array.from({ length: 35 }, () => room.send("teleport")),
    "keeps requesting what there is not": ({ room }) =>
      Array.from({ length: 35 }, () => room.request("teleport").catch(() => {})),
    "keeps making requests that cannot be read": ({ room }) =>
      Array.from({ length: 35 }, () => room.connection.send(Uint8Array.of(Protocol.ROOM_REQUEST, 1, 7, 0x92))),
    "sends a frame that no SDK would": ({ room }) => room.connection.send(Uint8Array.of(31, 1, 2)),
    floods: ({ room }) => Array.from({ length: 200 }, () => room.send("command", "look")),
  })) {
    it(`is dropped if it ${what}`, async () => {
      const server = await serve({}, { logger: QUIET, messagesPerSecond: undefined });
      const [ann, bob] = [await server.join("ann"), await server.join("bob")];
      const lost = statusOf(ann, "lost");
      const closed = new Promise((resolve) => ann.room.onLeave(resolve));
      misbehave(ann);
      await lost;
      assert.equal(await closed, 4002);
      assert.ok((await bob.command("north")).ok);
    });
  }

  it("cannot make a room, choose one, or sit without a seat", async () => {
    const server = await serve({ zones: { vault: {} } }, { logger: QUIET });
    const { sdk } = server.colyseus;
    const { roomId } = await server.room("vault");
    const refusal = { code: 400, message: /Call joinOrCreate\("zone"\)/ };
    await assert.rejects(sdk.create("zone", { zone: "vault" }), refusal);
    await assert.rejects(sdk.joinOrCreate("vault"), refusal);
    await assert.rejects(sdk.joinById(roomId), refusal);
    const placed = await sdk.joinOrCreate("zone", { zone: "vault", roomId });
    await placed.leave();
    assert.notEqual(placed.roomId, roomId);
    await assert.rejects(sdk.reconnect(`${roomId}:guess`));
    for (const path of [`/p/${roomId}?sessionId=guess`, "/p/constructor?sessionId=__proto__", "/"]) {
      const socket = new WebSocket(server.url + path);
      await once(socket, "close").catch(() => {});
    }
    assert.equal((await server.room("vault")).zone.isAwake, false);
  });

  it("is refused a bad name or body, with the cause", async () => {
    const server = await serve({});
    for (const name of ["", "rat#1", "<b>", "a\nb", "x".repeat(25)]) {
      await assert.rejects(
        server.join(name),
        (error) => error instanceof JoinError && /1 to 24 letters/.test(error.message),
      );
    }
    assert.equal((await server.join(" Zoe\u0308 ")).id, "Zoë");
    const post = (body) =>
      fetch(`${server.url}/api/join`, { method: "POST", headers: { "content-type": "application/json" }, body });
    const replies = await Promise.all(["{", '{"name":3}', `"${"x".repeat(9000)}"`].map(post));
    assert.deepEqual(
      replies.map(({ status }) => status),
      [400, 400, 413],
    );
  });

  it("can fetch a zone's scenery and images, and no other file", async () => {
    const map = tiledMap([".#"]);
    const tileset = (image, firstgid) => ({ ...map.tilesets[0], firstgid, image });
    map.tilesets = [tileset("tiles.png", 1), tileset("../../npcs/rat.lpml", 2), tileset("../../../outside.png", 3)];
    const files = { "zones/here/map.tmj": map, "zones/here/tiles.png": "tiles", "pictures/rat.png": "rat" };
    const dir = worldFolder({ rows: field(2, 1), npcs: { rat: {} }, spawns: [{ npc: "rat", at: [0, 0] }], files });
    writeFileSync(`${dir}/../outside.png`, "secret");
    const { url } = await serve(dir);
    const get = async (path) => {
      const response = await fetch(url + path);
      return response.ok ? response.text() : response.status;
    };
    const scenery = await get("/api/zones/here");
    assert.deepEqual([JSON.parse(scenery).blocked, /"rat"/.test(scenery)], ["01", false]);
    const paths = [0, 1, 2, "length"].map((index) => `/api/zones/here/tilesets/${index}`);
    paths.push("/api/pictures/rat", "/api/pictures/..%2Fworld.lpml", "/api/zones/constructor", "/world.lpml", "/%");
    assert.deepEqual(await Promise.all(paths.map(get)), ["tiles", 404, 404, 404, "rat", 404, 404, 404, 404]);
  });
});
