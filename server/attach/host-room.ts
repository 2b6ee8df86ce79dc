import { type Client, Protocol, type Room } from "@colyseus/core";
import { $changes, type Encoder, type Ref, type Schema, type StateView } from "@colyseus/schema";
import { STATE_BUFFER_BYTES } from "../rooms/colyseus-tuning.js";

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
