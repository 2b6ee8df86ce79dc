import { randomUUID } from "node:crypto";
import { Server } from "@colyseus/core";
import type { HostClock } from "../core/clock.js";
import { UserError } from "../formats/user-error.js";
import { isInCode } from "../loading/define-content.js";
import type { Content } from "../loading/load-content.js";
import { Reloader, watchFolder } from "../loading/reloader.js";
import { checkColyseus } from "../rooms/colyseus/check.js";
import { localMatchmaker, startMatchmaker } from "../rooms/colyseus/matchmaker.js";
import { ZoneRoom } from "../rooms/zone-room.js";
import type { EventType, ZoneEvent } from "../sim/core/events.js";
import type { Zone } from "../sim/zone.js";
import type { Accounts } from "../store/accounts.js";
import { Backend } from "./backend.js";
import { editorRoutes } from "./editor/routes.js";
import { withTimeout } from "./errors.js";
import { createApp } from "./http/app.js";
import { Guard } from "./http/guard.js";
import { joinRoutes } from "./http/join-routes.js";
import { operatorRoutes } from "./http/operator-routes.js";
import { accountRoutes, contentRoutes } from "./http/player-routes.js";
import { HttpServer, isWildcardAddress } from "./http/server.js";
import { type Identify, SignIn } from "./http/sign-in.js";
import { announceReady, colyseusCloud, portOfInstance } from "./platform.js";
import { checkSettings, type SettingsInput } from "./settings.js";
import { ROOM_NAME } from "./zone-rooms.js";

/** Colyseus's own shutdown waits for Redis, which may be unreachable. */
const SHUTDOWN_MS = 1500;

export interface ServerOptions extends SettingsInput {
  content: Content;
  /** A subclass to use for every zone. */
  room?: typeof ZoneRoom;
  identify?: Identify;
  /** Random, unless given. */
  seed?: string | number;
  /** In place of the world's saved clock. */
  clock?: HostClock;
  /** Whether saving a file of the content folder changes the running game. It does, unless this is `false`. */
  watch?: boolean;
  /** `console`, unless given. */
  logger?: Pick<Console, "debug" | "info" | "warn" | "error" | "trace">;
}

/** Only `colyseus`, `on` and `listen` can be used before the server is listening. */
export interface PopulaceServer {
  readonly colyseus: Server;
  readonly accounts: Accounts;
  /** Whether `listen` made the account `operator`. */
  readonly isFirstStart: boolean;
  /** A path, `/editor#key=…`, that opens the editor once as a builder or an operator. */
  editorLink(name: string): Promise<string>;
  /** Opens the save, and resolves to the server's URL. Port 0 means any free port. PM2's instance number is added to another. */
  listen(port: number, host?: string): Promise<string>;
  /** A zone's room, in a server that has no cluster. The start zone's, unless given. */
  room(zone?: string): Promise<ZoneRoom>;
  /** Listens to every zone, as `Zone.on` does to one. Call it before `listen`. */
  on<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>, zone: Zone) => void): void;
  /** Loads the content again, or only the `changed` paths. With errors it changes nothing, logs them, and gives `false`. */
  reload(changed?: readonly string[]): Promise<boolean>;
  /** Saves everyone and stops. Resolves to whether the last moments could be saved. */
  close(): Promise<boolean>;
}

/** The game, its rooms and its browser client. Colyseus allows one running server in a process. */
export function createServer(options: ServerOptions): PopulaceServer {
  checkColyseus("ZoneRoom");
  const { content, room = ZoneRoom, seed = randomUUID(), clock, logger = console } = options;
  const cloud = colyseusCloud();
  const { redis = cloud?.redis, publicAddress = cloud?.publicAddress } = options;
  const settings = checkSettings(
    { ...options, redis, publicAddress },
    isInCode(content) ? process.cwd() : content.folder.root,
  );
  const reloader = new Reloader(content, logger);
  const guard = new Guard(settings);
  const httpServer = new HttpServer(guard);
  const listeners: ((zone: Zone) => void)[] = [];
  const colyseus = new Server({
    ...localMatchmaker(),
    transport: httpServer.transport,
    logger,
    greet: false,
    gracefullyShutdown: false,
  });
  colyseus.define(ROOM_NAME, room).on("dispose", (disposed) => opened?.rooms.forget(disposed));
  let opened: Backend | undefined;
  let stopWatching: (() => Promise<void>) | undefined;
  let closing: Promise<boolean> | undefined;

  function running(): Backend {
    if (!opened) throw new Error("The server is not listening yet.");
    return opened;
  }

  async function start(port: number, host: string): Promise<string> {
    if (settings.redis && isWildcardAddress(host) && !settings.publicAddress)
      throw new UserError("In a cluster, say with --public-address where players can reach this process.");
    const connections = () => guard.connections;
    const countJoin = (accountId: string) => guard.joins.take(accountId);
    const backend = await Backend.open({ settings, reloader, seed, clock, listeners, connections, countJoin });
    opened = backend;
    const startZone = () => reloader.content.world.startZone;
    const signIn = new SignIn(backend.accounts, guard, settings, startZone, options.identify);
    const routes = {
      public: [contentRoutes(() => reloader.content)],
      private: [
        joinRoutes(backend, signIn, guard, settings.guests),
        accountRoutes(backend, signIn),
        operatorRoutes(backend, signIn),
        editorRoutes({ backend, reloader, settings, signIn }),
      ],
    };
    const onChange = (files: string[]) => backend.noteSaved(files);
    const onError = (error: unknown) => logger.error(`Changes to content may go unnoticed: ${error}`);
    if (options.watch !== false && !isInCode(content))
      stopWatching = await watchFolder(content.folder.root, content.dependsOn, onChange, onError);
    const app = createApp(guard, routes, () => backend.cluster?.peers);
    if (cloud) await httpServer.listenOnUnixSocket(cloud.socket, app);
    const address = cloud?.publicAddress ?? (await httpServer.listen(portOfInstance(port), host, app));
    const ownAddress = settings.publicAddress?.replaceAll("{port}", /\d+$/.exec(address)![0]) ?? address;
    if (settings.redis) await backend.joinCluster(settings.redis, ownAddress);
    await startMatchmaker();
    await backend.start();
    announceReady();
    return cloud?.url ?? `http://${address}`;
  }

  async function stop(): Promise<boolean> {
    await stopWatching?.();
    const isSaved = (await opened?.stop()) ?? true;
    await withTimeout(SHUTDOWN_MS, colyseus.gracefullyShutdown(false));
    await httpServer.close();
    // A change of the editor may be half written.
    await content.queue.idle();
    await opened?.close();
    return isSaved;
  }

  const close = () => {
    closing ??= stop();
    return closing;
  };

  return {
    colyseus,
    close,
    get accounts() {
      return running().accounts;
    },
    get isFirstStart() {
      return running().isFirstStart;
    },
    editorLink: (name) => running().editorSessions.newLink(name),
    listen: (port, host = "127.0.0.1") => start(port, host).catch((error) => close().then(() => Promise.reject(error))),
    reload: async (changed) => running().reload(changed),
    on(type, listener) {
      options.content.features.requireEvent(type);
      listeners.push((zone) => zone.on(type, listener));
    },
    async room(zone = reloader.content.world.startZone) {
      if (settings.redis)
        throw new Error("In a cluster a zone may be in any process. Use `on`, or a subclass of ZoneRoom.");
      if (!reloader.content.zones.has(zone)) throw new Error(`There is no zone "${zone}".`);
      return running().rooms.open(zone);
    },
  };
}
