import { type Client, ClientState, type Room, SchemaSerializer } from "@colyseus/core";
import { Encoder, type Schema, type StateView } from "@colyseus/schema";
import { WebSocket } from "ws";

/** Enough for the most crowded view. Untouched pages of it take no memory. */
const STATE_BUFFER_BYTES = 2 * 2 ** 20;

/** Call before a room has state. Importing the library must change nothing, so this is not done on import. */
export function prepareProcess(): void {
  // The default silently cuts off a joining client's state.
  Encoder.BUFFER_SIZE = Math.max(Encoder.BUFFER_SIZE, STATE_BUFFER_BYTES);
  // Colyseus reads this global when a client reconnects, and Node 20 has none.
  globalThis.WebSocket ??= WebSocket as never;
}

/** Leaves a room with no timer of Colyseus's own. Without a timestep, a null patch rate would start one at 60 Hz. */
export function stopOwnTimers(room: Room): void {
  room.setTimestep(() => {}, 1000);
  room.patchRate = null;
  room.setTimestep(undefined);
}

/** A joining client is about to get its whole view. Colyseus would then send it again, as changes. */
export function dropChangesOfJoiners(room: Room): void {
  for (const client of room.clients) if (client.state !== ClientState.JOINED) client.view?.changes.clear();
}

/** Colyseus's own time limit is a timer that outlives the room, and keeps a stopped server's process running. */
export function awaitReconnection(room: Room, client: Client, seconds: number): void {
  const reconnection = room.allowReconnection(client, "manual");
  // For a client that never finished joining, it is a plain promise, rejected already.
  const limit = setTimeout(() => reconnection.reject?.(), seconds * 1000);
  const end = () => clearTimeout(limit);
  reconnection.then(end, end);
}

/** Colyseus encodes a patch for every client at any change, so that each fight would cost more for every other player. */
export class ConcernedSerializer extends SchemaSerializer<Schema> {
  override applyPatches(clients: Client[], ...rest: [unknown?, never?]): boolean {
    const trees: Parameters<StateView["isVisible"]>[0][] = [];
    for (let node = this.encoder.root.changes.next; node; node = node.next) trees.push(node.changeTree);
    if (trees.some(({ isFiltered }) => !isFiltered)) return super.applyPatches(clients, ...rest);
    const concerned = clients.filter(
      ({ view }) => !view || view.changes.size > 0 || trees.some((tree) => view.isVisible(tree)),
    );
    return super.applyPatches(concerned, ...rest);
  }
}
