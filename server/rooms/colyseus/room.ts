import type { EventEmitter } from "node:events";
import { type Client, Protocol, type Room, type SchemaSerializer } from "@colyseus/core";
import type { Encoder, Schema } from "@colyseus/schema";
import { WebSocket } from "ws";

/** For a game's own state. The default, 16 KB, silently cuts off a joining client's once any field has a view. */
const STATE_BUFFER_BYTES = 2 * 2 ** 20;

/** Colyseus reads the global `WebSocket` when a client reconnects, and Node 20 has none. An import must not set it. */
export function prepareProcess(): void {
  globalThis.WebSocket ??= WebSocket as never;
}

/** Colyseus calls every handler for "*", and has no public way to list them. */
export function countFallbackHandlers(room: Room): number {
  const { events } = (room as unknown as { onMessageEvents: { events: Record<string, unknown[]> } }).onMessageEvents;
  return events["*"]?.length ?? 0;
}

/** Colyseus's own time limit outlives the room, and keeps a stopped server's process running. */
export function awaitReconnection(room: Room, client: Client, seconds: number): void {
  const reconnection = room.allowReconnection(client, "manual");
  // For a client that never finished joining, this is a rejected promise with no `reject`.
  const limit = setTimeout(() => reconnection.reject?.(), seconds * 1000);
  const end = () => clearTimeout(limit);
  reconnection.then(end, end);
}

/** Wraps every patch of a game's room. The public hooks will not do, because the game may assign them at any time. */
export function aroundEachPatch(room: Room, around: (send: () => boolean) => boolean): void {
  const send = room.broadcastPatch.bind(room);
  room.broadcastPatch = () => around(send);
}

/** Likewise in place of `onLeave` and `onDispose`. It emits `leave` once a client can no longer reconnect. */
export const lifecycleOf = (room: Room) =>
  (room as unknown as { _events: EventEmitter<{ leave: [Client]; dispose: [] }> })._events;

type Serializer = Pick<SchemaSerializer<Schema>, "getFullState" | "applyPatches"> & {
  fullEncodeBuffer: Uint8Array;
  encoder: Encoder;
};

export const serializerOf = (room: Room) => (room as unknown as { _serializer: Serializer })._serializer;

/** The public `Encoder.BUFFER_SIZE` has no effect on a room that has its state already. */
export function enlargeStateBuffers(room: Room): void {
  const serializer = serializerOf(room);
  if (serializer.fullEncodeBuffer.length >= STATE_BUFFER_BYTES) return;
  serializer.encoder.sharedBuffer = new Uint8Array(STATE_BUFFER_BYTES);
  serializer.fullEncodeBuffer = new Uint8Array(STATE_BUFFER_BYTES).fill(Protocol.ROOM_STATE, 0, 1);
}

/** Takes the interval that `start` sets, so that another clock can run it. Only `setInterval` sees a timestep's callback. */
export function captureInterval(start: () => void): { step(): void; period: number } | undefined {
  const { setInterval } = globalThis;
  let interval: ReturnType<typeof captureInterval>;
  globalThis.setInterval = ((step: () => void, period: number) => {
    interval = { step, period };
    const handle = setInterval(step, period);
    clearInterval(handle);
    return handle;
  }) as typeof setInterval;
  try {
    start();
  } finally {
    globalThis.setInterval = setInterval;
  }
  return interval;
}

/** For a room with no views. With nothing to send, Colyseus would still go through all its clients. */
export function skipEmptyPatches(room: Room): void {
  const serializer = serializerOf(room);
  const send = serializer.applyPatches.bind(serializer);
  serializer.applyPatches = (clients, state, timing) =>
    (serializer.encoder.hasChanges || timing !== undefined) && send(clients, state, timing);
}
