import { LocalDriver, LocalPresence, matchMaker, type Room, type Server } from "@colyseus/core";
import type { RedisPresence } from "@colyseus/redis-presence";
import type { Redis } from "ioredis";
import { incompatible } from "./check.js";

// Calls between processes. They are exported, but not documented.
export { requestFromIPC, subscribeIPC } from "@colyseus/core";

/** `Server.listen` would do this, but would also serve the routes with which a client creates rooms. */
export const startMatchmaker = () => matchMaker.accept();

/** For `new Server`, whose defaults on Colyseus Cloud would make connections to Redis of their own. */
export const localMatchmaker = () => ({ presence: new LocalPresence(), driver: new LocalDriver() });

/** `new Server` takes these too, but a process's public address is known only once it listens. */
export const shareMatchmaker = (...shared: Parameters<typeof matchMaker.setup>) => matchMaker.setup(...shared);

/** `createRoom` may choose another process, and would send it the options as JSON. */
export async function createLocalRoom(name: string, options: object): Promise<Room> {
  const { roomId } = await matchMaker.handleCreateRoom(name, options);
  return matchMaker.getLocalRoomById(roomId);
}

/** Reserves a seat without reading the room's listing from Redis. `auth` becomes `client.auth`. */
export function reserveLocalSeat({ roomName: name, roomId }: Room, auth: object): Promise<matchMaker.ISeatReservation> {
  const { processId, publicAddress } = matchMaker;
  return matchMaker.reserveSeatFor({ name, roomId, processId, publicAddress } as never, {}, auth);
}

/** What Colyseus's own route for `client.reconnect()` calls. */
export const resumeSeat = (roomId: string, options: object) => matchMaker.reconnect(roomId, options);

/** `@colyseus/testing` reads this protected field, which is 0 for "any free port" or unset. */
export const withPort = (server: Server, port: number): Server => Object.assign(server, { port });

/** The presence's own listeners log every attempt to connect. */
export function replaceErrorListeners(presence: RedisPresence, onError: (error: Error) => void): void {
  const { pub, sub } = presence as unknown as { pub?: Redis; sub?: Redis };
  if (!pub || !sub) throw incompatible(["@colyseus/redis-presence"], "RedisPresence has no `pub` and `sub`");
  for (const connection of [pub, sub]) connection.removeAllListeners("error").on("error", onError);
}
