import assert from "node:assert/strict";
import { on, once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { PlayerSocket } from "../../server/host/http/server.js";
import { interceptFrames } from "../../server/rooms/colyseus/socket.js";
import { afterTest } from "../support/cleanup.js";

async function connectPair() {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, WebSocket: PlayerSocket });
  afterTest(() => server.close());
  await once(server, "listening");
  const player = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  afterTest(() => player.close());
  const [[socket]] = await Promise.all([once(server, "connection"), once(player, "open")]);
  return { player, socket };
}

describe("a client's socket", () => {
  it("writes the frames of one turn together and before it closes, whole, though Colyseus uses its buffer again", async () => {
    const { player, socket } = await connectPair();
    const messages = on(player, "message");
    const client = { ref: socket, raw: (bytes) => socket.send(bytes, { binary: true }) };
    interceptFrames(client, () => false);
    const before = socket._socket.bytesWritten;
    const shared = Buffer.alloc(2);
    for (const letter of "ab") client.raw(shared.fill(letter));
    const writtenEarly = socket._socket.bytesWritten - before;
    socket.close();
    const next = async () => `${(await messages.next()).value[0]}`;
    const received = [await next(), await next()];
    assert.deepEqual([writtenEarly, received], [0, ["aa", "bb"]]);
  });

  it("is pinged while it is silent, and counts as having answered when it has just sent a message", async () => {
    const { player, socket } = await connectPair();
    const seen = [];
    player.on("ping", () => seen.push("ping"));
    socket.on("pong", () => seen.push("pong"));
    socket.ping();
    await once(socket, "pong");
    socket.on("message", () => {
      socket.ping();
      socket.send("done");
    });
    player.send("hello");
    await once(player, "message");
    assert.deepEqual(seen, ["ping", "pong", "pong"]);
  });
});
