import path from "node:path";
import { logger, type matchMaker } from "@colyseus/core";
import { sql } from "kysely";
import { HANDOVER_MS } from "../rooms/engine.js";
import { type HostClock, realClock } from "../rooms/host-clock.js";
import { WorldVariables } from "../rooms/persistence/world-variables.js";
import type { ProcessContext } from "../rooms/process-context.js";
import type { SeatTicket } from "../rooms/sessions/client-sessions.js";
import type { Zone } from "../sim/zone.js";
import { Accounts } from "../store/accounts.js";
import { IN_MEMORY, openDatabase, readBeginning } from "../store/database.js";
import { EditorSessions } from "../store/editor-sessions.js";
import type { Database } from "../store/tables.js";
import { locateCharacter, readVariables } from "../store/zone-save.js";
import type { Cluster } from "./cluster.js";
import { WorldClock } from "./editor/live-clock.js";
import { LiveZones } from "./editor/live-zones.js";
import { ensureOperator, prepareDataFolder } from "./first-start.js";
import { renameFollower } from "./following-renames.js";
import { keepHouse } from "./housekeeping.js";
import { importCluster } from "./late-imports.js";
import { Metrics } from "./metrics.js";
import { within } from "./patience.js";
import { Unavailable } from "./refusal.js";
import type { Reloader } from "./reloader.js";
import { SessionMonitor } from "./session-monitor.js";
import type { Settings } from "./settings.js";
import { ZoneRooms } from "./zone-rooms.js";

/** How long a server that is stopping waits for a database that is away. */
const LAST_SAVE_MS = 8000;
const READY_MS = 2000;

export interface BackendOptions {
  settings: Settings;
  reloader: Reloader;
  seed: string | number;
  clock?: HostClock;
  listeners: ((zone: Zone) => void)[];
  connections(): number;
}

/** The database, the rooms of this process, and any cluster: all that a running server has but HTTP. */
export class Backend {
  readonly accounts: Accounts;
  readonly editorSessions: EditorSessions;
  readonly sessions: SessionMonitor;
  readonly rooms: ZoneRooms;
  readonly metrics: Metrics;
  readonly clock: WorldClock;
  readonly live: LiveZones;
  cluster?: Cluster;
  isFirstStart = false;
  private readonly context: ProcessContext;
  private isServing = false;
  private stopHousekeeping?: () => void;

  private constructor(
    private readonly db: Database,
    beganAt: number,
    private readonly options: BackendOptions,
  ) {
    const { reloader, seed, settings, listeners, connections } = options;
    this.clock = new WorldClock(options.clock ?? realClock(beganAt), beganAt, db, () => this.rooms.all);
    this.accounts = new Accounts(db);
    this.editorSessions = new EditorSessions(db);
    this.sessions = new SessionMonitor(this.accounts);
    this.accounts.revoked.on(() => {
      void this.sessions.check();
      this.cluster?.tell({ about: "sessions" });
    });
    this.metrics = new Metrics(() => this.rooms.all.map(({ zone }) => zone), connections);
    const variables = new WorldVariables((keys) => readVariables(db, keys));
    const checkLease = () => void this.cluster?.isMember;
    listeners.push((zone) => this.metrics.watch(zone));
    this.context = {
      content: reloader.content,
      variables,
      clock: this.clock,
      seed,
      limits: settings,
      listeners,
      handoverMs: settings.redis ? HANDOVER_MS.betweenProcesses : HANDOVER_MS.betweenRooms,
      checkLease,
      peers: () => this.cluster?.peers,
      meters: this.metrics.meters,
    };
    this.rooms = new ZoneRooms(this.context, db, this.sessions, () => connections() >= settings.maxConnections);
    this.live = new LiveZones(this.rooms, this.context, reloader.content.folder.root);
    const followRenames = renameFollower(db, this.context, this.rooms);
    followRenames();
    reloader.reloaded.on((looksDifferent) => {
      this.context.content = reloader.content;
      this.rooms.reload(looksDifferent);
      followRenames();
    });
    variables.saved.on((keys) => this.cluster?.tell({ about: "variables", keys }));
    variables.changed.on((key) => this.rooms.hear(key));
  }

  static async open(options: BackendOptions): Promise<Backend> {
    const { settings, reloader } = options;
    const isKept = settings.database !== IN_MEMORY;
    if (isKept) prepareDataFolder(settings.data);
    const db = await openDatabase(settings.database);
    try {
      const beganAt = await readBeginning(db);
      const backend = new Backend(db, beganAt, options);
      if (isKept)
        backend.isFirstStart = await ensureOperator(backend.accounts, settings.data, reloader.content.world.startZone);
      return backend;
    } catch (error) {
      await db.destroy();
      throw error;
    }
  }

  async joinCluster(url: string, address: string): Promise<void> {
    const cluster = await (await importCluster()).Cluster.join(url, address, this.rooms);
    const { root } = this.options.reloader.content.folder;
    const { variables } = this.context;
    this.cluster = cluster;
    cluster.rejoined.on(() => variables.refreshSoon());
    cluster.rejoined.on(() => this.clock.catchUpSoon());
    cluster.answer = (zone, question) => this.live.answer(zone, question);
    cluster.heard.on((news) => {
      if (news.about === "clock") this.clock.catchUpSoon();
      if (news.about === "sessions") void this.sessions.check();
      if (news.about === "variables") variables.refreshSoon(news.keys);
      if (news.about !== "content") return;
      if (news.paths) this.takeSaved(news.paths.map((file) => path.join(root, file)));
      else this.options.reloader.reload();
    });
    await this.clock.catchUp();
  }

  async start(): Promise<void> {
    this.stopHousekeeping = await keepHouse(this.db);
    this.sessions.start();
    await this.cluster?.start();
    this.isServing = true;
  }

  async isReady(): Promise<boolean> {
    if (!this.isServing || this.cluster?.isMember === false) return false;
    return within(READY_MS, sql`select 1`.execute(this.db)).then(Boolean, () => false);
  }

  async seat(ticket: SeatTicket): Promise<matchMaker.ISeatReservation> {
    if (!this.isServing) throw new Unavailable("server");
    const { zones, world, renames } = this.context.content;
    const zone = await locateCharacter(this.db, ticket.accountId, zones, world.startZone, renames);
    return (this.cluster ?? this.rooms).reserve(zone, ticket);
  }

  /** Here, and in every other process. */
  reload(changed?: readonly string[]): boolean {
    const { reloader } = this.options;
    const paths = changed?.map((file) => path.relative(reloader.content.folder.root, file));
    this.cluster?.tell({ about: "content", paths });
    return reloader.reload(changed);
  }

  /** For files that a watcher has seen saved, here or in another process. */
  takeSaved(files: readonly string[]): void {
    const unread = this.options.reloader.unread(files);
    if (unread.length > 0) this.reload(unread);
  }

  /** Saves everyone, and lets other processes have the zones. Resolves to whether all was saved. */
  stop(): Promise<boolean> {
    this.isServing = false;
    this.stopHousekeeping?.();
    this.sessions.stop();
    this.live.stop();
    const save = async () => {
      const isSaved = (await within(LAST_SAVE_MS, this.rooms.shutAll({ forGood: true }))) ?? false;
      if (!isSaved)
        logger.error("The last few seconds of play could not be saved. Nothing that players were told of is lost.");
      for (const room of this.rooms.all) room.stopSaving();
      return isSaved;
    };
    return this.cluster ? this.cluster.leave(save) : save();
  }

  async close(): Promise<void> {
    await this.cluster?.close();
    await within(READY_MS, this.db.destroy());
  }
}
