import type { Socket } from "node:net";
import { type Client, ClientState, Protocol, ProtocolModifier, ResponseStatus } from "@colyseus/core";
import { decode } from "@colyseus/schema";
import type { WebSocket } from "ws";

/** A client with this much unsent data has stopped reading. It is twice the largest state. */
const MAX_UNREAD_BYTES = 4 * 2 ** 20;

const CLIENT_FRAMES: ReadonlySet<number> = new Set([
  ...[Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING],
  ...[Protocol.ROOM_DATA, Protocol.ROOM_DATA_BYTES, Protocol.ROOM_REQUEST],
]);

/** Colyseus has no public way to cut a connection, or to see its frames. */
export const socketOf = (client: Client) => client.ref as WebSocket;

type Counted = Client & { _inputDecoder?: object; _numMessagesLastSecond: number };

/** Whether this frame is an input, from a client of a room that has called `defineInput`. */
export function isInput(client: Client, frame: Uint8Array): boolean {
  const code = frame[0]! & ~ProtocolModifier.TIMED;
  const isInputCode = code === Protocol.ROOM_INPUT_RELIABLE || code === Protocol.ROOM_INPUT_UNRELIABLE;
  return isInputCode && (client as Counted)._inputDecoder !== undefined;
}

/** Whether an SDK could have sent this frame to the client's room. */
export const isClientFrame = (client: Client, frame: Uint8Array) =>
  CLIENT_FRAMES.has(frame[0]!) || isInput(client, frame);

/** Keeps the client's next frame from counting towards `maxMessagesPerSecond`. */
export const exemptNextFrame = (client: Client) => void (client as Counted)._numMessagesLastSecond--;

/** A patch may come before a client has joined. Its `afterNextPatch` messages then wait for its first state instead. */
export function queueUntilJoined(client: Client): void {
  const enqueue = client.enqueueRaw.bind(client);
  client.enqueueRaw = (frame, options) => enqueue(frame, client.state === ClientState.JOINED ? options : undefined);
}

/** Colyseus answers a request that it cannot read, or has no handler for, without telling the room. */
export function onErrorReply(client: Client, listener: () => void): void {
  const enqueue = client.enqueueRaw.bind(client);
  client.enqueueRaw = (frame, options) => {
    enqueue(frame, options);
    if (frame[0] !== Protocol.ROOM_RESPONSE) return;
    const afterId = { offset: 1 };
    decode.number(frame, afterId);
    if (frame[afterId.offset] === ResponseStatus.ERROR) listener();
  };
}

const corked: Socket[] = [];

/** System calls are the largest cost of a crowd. This makes one for each turn of the event loop, not for each frame. */
function corkForThisTurn(socket: Socket | undefined): void {
  if (socket?.writableCorked !== 0) return;
  socket.cork();
  if (corked.push(socket) > 1) return;
  setImmediate(() => {
    for (const each of corked.splice(0)) each.uncork();
  });
}

/**
 * Colyseus has no public way to delay what a client is sent. This offers each frame to `hold`, and sends it unless that
 * returns true. It returns the function with which to send a held frame later.
 */
export function interceptFrames(client: Client, hold: (frame: Buffer) => boolean): Client["raw"] {
  const raw = client.raw.bind(client);
  const socket = socketOf(client);
  const send: Client["raw"] = (...frame) => {
    if (socket.bufferedAmount > MAX_UNREAD_BYTES) return socket.terminate();
    corkForThisTurn((socket as { _socket?: Socket })._socket);
    raw(...frame);
  };
  client.raw = (frame, options, callback) => {
    // Colyseus sends an empty patch to each client that saw none of the changes.
    if (frame.length === 1 && frame[0] === Protocol.ROOM_STATE_PATCH) return;
    // Colyseus reuses its buffers.
    const copy = Buffer.from(frame);
    // Only an error has a callback, and Colyseus closes the socket after it. A ping says nothing about the game.
    if (callback || frame[0] === Protocol.PING || !hold(copy)) send(copy, options, callback);
  };
  return send;
}
