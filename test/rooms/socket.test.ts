import assert from "node:assert/strict";
import { on, once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { interceptFrames } from "../../server/rooms/colyseus/socket.js";
import { afterTest } from "../support/cleanup.js";

describe("a client's socket", () => {
  it("writes the frames of one turn together and before it closes, whole, though Colyseus uses its buffer again", async () => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    afterTest(() => server.close());
    await once(server, "listening");
    const player = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
    afterTest(() => player.close());
    const messages = on(player, "message");
    const [socket] = await once(server, "connection");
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
});
