import type { Client, Room } from "@colyseus/core";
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
