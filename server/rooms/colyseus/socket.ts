import type { Socket } from "node:net";
import { type Client, ClientState, Protocol, ProtocolModifier, ResponseStatus } from "@colyseus/core";
import { decode } from "@colyseus/schema";
import * as ws from "ws";

/** A client with this much unsent data has stopped reading. It is twice the largest state. */
const MAX_UNREAD_BYTES = 4 * 2 ** 20;

const CLIENT_FRAMES: ReadonlySet<number> = new Set([
  ...[Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING],
  ...[Protocol.ROOM_DATA, Protocol.ROOM_DATA_BYTES, Protocol.ROOM_REQUEST],
]);

/** Colyseus has no public way to cut a connection, or to see its frames. */
export const socketOf = (client: Client) => client.ref as ws.WebSocket;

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

/** `ws` exports this, but its types leave it out. It gives a frame's header and payload. */
const { Sender } = ws as unknown as { Sender: { frame(data: Uint8Array, options: object): Uint8Array[] } };
const BINARY_FRAME = { fin: true, opcode: 2, mask: false, readOnly: true, rsv1: false };

const flushes: (() => void)[] = [];

function flushAll(): void {
  for (const flush of flushes.splice(0)) flush();
}

/** System calls are the largest cost of a crowd. This makes one plain write of all that a handler or a timer sends. */
function joinFrames(socket: ws.WebSocket): void {
  const stream = (socket as { _socket?: Socket })._socket;
  if (!stream) return;
  const send = socket.send.bind(socket) as (...given: unknown[]) => void;
  const close = socket.close.bind(socket);
  let parts: Uint8Array[] = [];
  const flush = () => {
    if (parts.length === 0) return;
    if (stream.writableLength > MAX_UNREAD_BYTES) socket.terminate();
    if (socket.readyState === socket.OPEN) stream.write(Buffer.concat(parts));
    parts = [];
  };
  socket.send = (data: unknown, options?: unknown, callback?: unknown) => {
    if (callback || !(data instanceof Uint8Array) || !(options as { binary?: boolean } | undefined)?.binary) {
      flush();
      send(data, options, callback);
      return;
    }
    if (parts.length === 0 && flushes.push(flush) === 1) process.nextTick(flushAll);
    parts.push(...Sender.frame(data, BINARY_FRAME));
  };
  // No frame may follow the one that closes.
  socket.close = (code, reason) => {
    flush();
    close(code, reason);
  };
}

/**
 * Colyseus has no public way to delay what a client is sent. This offers each frame to `hold`, and sends it unless that
 * returns true. It returns the function with which to send a held frame later.
 */
export function interceptFrames(client: Client, hold: (frame: Buffer) => boolean): Client["raw"] {
  const send = client.raw.bind(client);
  joinFrames(socketOf(client));
  client.raw = (frame, options, callback) => {
    // Colyseus reuses its buffers.
    const copy = Buffer.from(frame);
    // Only an error has a callback, and Colyseus closes the socket after it. A ping says nothing about the game.
    if (callback || frame[0] === Protocol.PING || !hold(copy)) send(copy, options, callback);
  };
  return send;
}
