// What a game's own code sees of the server. These are the engine's own functions, with narrower types.
import type { Client, Room } from "@colyseus/core";
import type { Content } from "../core/content.js";
import type { ZoneState } from "../protocol/state.js";
import * as rooms from "../rooms/zone-room.js";
import type { Zone } from "../sim/api/types.js";
import type { EventType, ZoneEvent } from "../sim/core/events.js";
import * as servers from "./create-server.js";

export interface ZoneRoomOptions {
  readonly zone: string;
}

/** The room of one zone. A subclass's hooks must call `super`, and `onJoin` and `onReconnect` must await it. */
export interface ZoneRoom extends Room<{ state: ZoneState }> {
  /** The simulation. Change it only inside `act`. */
  readonly zone: Zone;
  /** Brings the zone up to the present, runs `change`, and tells clients what came of it. */
  act<T>(change: () => T): T;
  /** The id of a client's player in the zone, while it has one. */
  nameOf(client: Client): string | undefined;
  onCreate(options: ZoneRoomOptions): void;
  onJoin(client: Client): Promise<void>;
  onDrop(client: Client): void;
  onReconnect(client: Client): Promise<void>;
  onLeave(client: Client): void;
  onDispose(): void;
  onUncaughtException(error: Error, method: string): void;
}

export const ZoneRoom: new () => ZoneRoom = rooms.ZoneRoom;

export interface ServerOptions extends Omit<servers.ServerOptions, "content" | "room"> {
  content: Content;
  /** A subclass to use for every zone. */
  room?: new () => ZoneRoom;
}

export interface PopulaceServer extends Pick<servers.PopulaceServer, "colyseus" | "listen" | "reload" | "close"> {
  /** A zone's room, in a server that is listening and has no cluster. The start zone's, unless given. */
  room(zone?: string): Promise<ZoneRoom>;
  /** Listens to every zone, as `Zone.on` does to one. Call it before `listen`. */
  on<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>, zone: Zone) => void): void;
}

/** The game, its rooms and its browser client. Colyseus allows one running server in a process. */
export const createServer = (options: ServerOptions): PopulaceServer =>
  servers.createServer(options as servers.ServerOptions);
