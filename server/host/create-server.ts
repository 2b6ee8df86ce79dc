import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { formatProblem } from "../formats/problem.js";
import { type Content, ContentError } from "../loading/load-content.js";
import { IMAGE } from "../loading/zone-map.js";
import { type HostClock, realClock } from "../rooms/host-clock.js";
import { Roster } from "../rooms/roster.js";
import { type Realm, ZoneRoom, type ZoneRoomOptions } from "../rooms/zone-room.js";
import type { EventType, ZoneEvent } from "../sim/kernel/events.js";
import type { Zone } from "../sim/zone.js";
import { createApp } from "./http.js";
import { Lobby, ROOM_NAME } from "./lobby.js";
import { looksDifferent } from "./scenery.js";
import { watchFolder } from "./watching.js";

const MAX_MESSAGE_BYTES = 4096;
/** A socket that misses one ping is dropped at the next. Pings are most of what an idle player costs. */
const PING_MS = 7000;
const ROOM_URL = /^\/[\w-]+\/[\w-]+\?/;

export interface ServerOptions {
  content: Content;
  /** A subclass to use for every zone. */
  room?: typeof ZoneRoom;
  /** Random, unless given. */
  seed?: string | number;
  clock?: HostClock;
  /** Whether saving a file of the content folder changes the running game. It does, unless this is `false`. */
  watch?: boolean;
  /** Whoever joins with this can possess and force NPCs. Without it, nobody can. */
  operatorKey?: string;
  /** A client that sends more is dropped. 40, unless given. */
  maxMessagesPerSecond?: number;
  /** `console`, unless given. */
  logger?: Pick<Console, "debug" | "info" | "warn" | "error" | "trace">;
}

export interface PopulaceServer {
  readonly colyseus: Server;
  /** Resolves to the server's URL. Port 0 means any free port. */
  listen(port: number, host?: string): Promise<string>;
  /** A zone's room. The start zone's, unless given. */
  room(zone?: string): Promise<ZoneRoom>;
  /** Listens to every zone, as `Zone.on` does to one. Call it before `listen`. */
  on<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>, zone: Zone) => void): void;
  /** Loads the content again, or only the `changed` paths. With errors it changes nothing, logs them, and gives `false`. */
  reload(changed?: readonly string[]): Promise<boolean>;
  close(): Promise<void>;
}

/** The game, its rooms and its browser client. Colyseus allows one running server in a process. */
export function createServer(options: ServerOptions): PopulaceServer {
  let { content } = options;
  const { room = ZoneRoom, seed = randomUUID(), clock = realClock(), logger = console } = options;
  const { maxMessagesPerSecond = 40 } = options;
  const roster = new Roster(clock, () => content);
  const shared = { listeners: [], variables: new Map(), itemsMade: new Map() };
  const realm: Realm = { content, clock, seed, roster, maxMessagesPerSecond, ...shared };
  const lobby = new Lobby(realm, options.operatorKey);
  const web = http.createServer(createApp(() => content, lobby));
  const transport = new WebSocketTransport({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    pingInterval: PING_MS,
    pingMaxRetries: 1,
  });
  const colyseus = new Server({ transport, logger, greet: false, gracefullyShutdown: false });
  colyseus
    .define(ROOM_NAME, room, { realm } as ZoneRoomOptions)
    .on("dispose", (disposed) => lobby.forget(disposed.zone.id, disposed.roomId));

  let stopWatching: (() => Promise<void>) | undefined;
  /** Kept until a reload succeeds, so that an image saved beside a broken file still reaches browsers. */
  let hasNewImages = false;

  async function reload(changed?: readonly string[]): Promise<boolean> {
    const before = content;
    hasNewImages ||= changed?.some((file) => IMAGE.test(file)) ?? true;
    try {
      content = before.reload(changed);
      realm.content = content;
      const known = new Set(before.warnings.map(formatProblem));
      for (const line of content.warnings.map(formatProblem)) if (!known.has(line)) logger.warn(line);
      const [after, isRedrawn] = [content, hasNewImages];
      hasNewImages = false;
      await lobby.reload((zone) => isRedrawn || looksDifferent(zone, before, after));
      logger.info("The content was reloaded.");
      return true;
    } catch (error) {
      if (!(error instanceof ContentError)) logger.error(`Reloading failed: ${(error as Error).stack}`);
      else {
        for (const problem of error.problems) logger.error(formatProblem(problem));
        logger.error("The content has errors, so the last good version is still running.");
      }
      return false;
    }
  }

  return {
    colyseus,
    reload,
    room: (zone = content.world.startZone) => lobby.room(zone),

    on(type, listener) {
      realm.listeners.push((zone) => zone.on(type, listener));
    },

    async listen(port, host = "127.0.0.1") {
      await once(web.listen(port, host), "listening");
      transport.attachToServer(web, {
        filter: ({ url, socket }) => ROOM_URL.test(url ?? "") || !socket.destroy(),
      });
      await matchMaker.accept();
      const onError = (error: unknown) => logger.error(`Changes to content may go unnoticed: ${error}`);
      const { folder, dependsOn } = content;
      if (options.watch !== false) stopWatching = await watchFolder(folder.root, dependsOn, reload, onError);
      const shownHost = ["0.0.0.0", "::"].includes(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
      return `http://${shownHost}:${(web.address() as AddressInfo).port}`;
    },

    async close() {
      await stopWatching?.();
      await colyseus.gracefullyShutdown(false);
      const closed = new Promise((resolve) => web.close(resolve));
      web.closeAllConnections();
      await closed;
    },
  };
}
