import { type Client, type MessageContext, Protocol, type Room } from "@colyseus/core";
import { $changes, type Encoder, type Ref, type Schema, type StateView } from "@colyseus/schema";
import { WebSocket } from "ws";

/** Enough for the most crowded view. The default, 16 KB, silently cuts off a joining client's state. */
export const STATE_BUFFER_BYTES = 2 * 2 ** 20;

/** Importing the library must change nothing, so this is not done on import. */
export function prepareProcess(): void {
  // Colyseus reads this global when a client reconnects, and Node 20 has none.
  globalThis.WebSocket ??= WebSocket as never;
}

/** Leaves a room with no timer of Colyseus's own. Without a timestep, a null patch rate would start one at 60 Hz. */
export function stopOwnTimers(room: Room): void {
  room.setTimestep(() => {}, 1000);
  room.patchRate = null;
  room.setTimestep(undefined);
}

/** Colyseus's own time limit is a timer that outlives the room, and keeps a stopped server's process running. */
export function awaitReconnection(room: Room, client: Client, seconds: number): void {
  const reconnection = room.allowReconnection(client, "manual");
  // For a client that never finished joining, it is a plain promise, rejected already.
  const limit = setTimeout(() => reconnection.reject?.(), seconds * 1000);
  const end = () => clearTimeout(limit);
  reconnection.then(end, end);
}

/** For a handler to return. A plain message has no reply, so an SDK that makes no requests is sent one of the same type. */
export function answer<Reply>(client: Client, type: string, { id }: MessageContext, reply: Reply): Reply {
  if (id === undefined && reply !== undefined) client.send(type, reply);
  return reply;
}

const DEFAULT_TAG = -1;

// All that reaches into a game's room. Its hooks are its own, and it may assign them at any time, so none is used.

/** `around` is given each patch to send, whether the room's timer or the game's code asked for it. */
export function aroundEachPatch(room: Room, around: (send: () => boolean) => boolean): void {
  const send = room.broadcastPatch.bind(room);
  room.broadcastPatch = () => around(send);
}

/** `left` is called once a client has gone for good, after `onLeave` and any wait for it to reconnect. */
export function followLife(room: Room, { left, disposed }: { left(client: Client): void; disposed(): void }): void {
  const { _events: events } = room as unknown as { _events: NodeJS.EventEmitter };
  events.on("leave", left).once("dispose", disposed);
}

export function isPartOfState(room: Room, part: Schema): boolean {
  const root = part[$changes]?.root;
  return root !== undefined && root === (room.state as Schema | undefined)?.[$changes]?.root;
}

/** `view.add` would show all that the map holds as well. */
export function showWithoutEntries(view: StateView, map: Ref): void {
  const tree = map[$changes]!;
  view.markVisible(tree);
  (view as unknown as { addParentOf(child: typeof tree, tag: number): void }).addParentOf(tree, DEFAULT_TAG);
}

/** The default size silently cuts off a joining client's state. Raising the default would be too late for this room. */
export function enlargeStateBuffers(room: Room): void {
  type Buffers = { fullEncodeBuffer: Uint8Array; encoder: Encoder };
  const { _serializer: serializer } = room as unknown as { _serializer: Buffers };
  if (serializer.fullEncodeBuffer.length >= STATE_BUFFER_BYTES) return;
  serializer.encoder.sharedBuffer = new Uint8Array(STATE_BUFFER_BYTES);
  serializer.fullEncodeBuffer = new Uint8Array(STATE_BUFFER_BYTES).fill(Protocol.ROOM_STATE, 0, 1);
}
