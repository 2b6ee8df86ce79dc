import path from "node:path";
import { logger, type matchMaker } from "@colyseus/core";
import { type HostClock, realClock } from "../core/clock.js";
import { mapInSteps, type Steps } from "../formats/steps.js";
import type { Reloader } from "../loading/reloader.js";
import { WorldVariables } from "../rooms/persistence/world-variables.js";
import type { ProcessContext } from "../rooms/process-context.js";
import type { SeatTicket } from "../rooms/sessions/seat-ticket.js";
import type { Zone } from "../sim/zone.js";
import { Accounts, EditorSessions, pruneGuests } from "../store/accounts.js";
import { checkWritable, IN_MEMORY, readSavedTime, readWorldStart } from "../store/database.js";
import { DAY_MS } from "../store/sessions.js";
import type { Database } from "../store/tables.js";
import { locateCharacter, readVariables, renameVariables } from "../store/zone-save.js";
import { hasMapChanged } from "./client-map.js";
import type { Cluster } from "./cluster.js";
import { ensureOperator, openSave } from "./data-folder.js";
import { type Answer, LiveZones, type Question } from "./editor/live/zones.js";
import { throttledLogger, Unavailable, withTimeout } from "./errors.js";
import { importCluster } from "./late-imports.js";
import { Metrics } from "./metrics.js";
import { SessionMonitor } from "./session-monitor.js";
import type { Settings } from "./settings.js";
import { WorldClock } from "./world-clock.js";
import { ZoneRooms } from "./zone-rooms.js";

/** How long a stopping server waits for an unreachable database. */
const LAST_SAVE_MS = 8000;
/** After that. A huge zone's snapshot takes seconds of CPU, so a slow one is no sign that the database is away. */
const SNAPSHOTS_MS = 15_000;
const READY_MS = 2000;

interface BackendOptions {
  settings: Settings;
  reloader: Reloader;
  seed: string | number;
  clock?: HostClock;
  listeners: ((zone: Zone) => void)[];
  connections(): number;
  /** Rejects if the account has joined too often. */
  countJoin(accountId: string): Promise<void>;
}

/** Everything in a running server except HTTP: the database, this process's rooms and the cluster. */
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
  private pruneTimer?: NodeJS.Timeout;
  private appliedRenames = "";

  private constructor(
    private readonly db: Database,
    beganAt: number,
    private readonly options: BackendOptions,
  ) {
    const { reloader, seed, settings, listeners, connections } = options;
    this.clock = new WorldClock(options.clock ?? realClock(beganAt), beganAt, db, () => this.rooms);
    this.accounts = new Accounts(db);
    this.editorSessions = new EditorSessions(db);
    this.sessions = new SessionMonitor(this.accounts);
    this.accounts.revoked.on(() => {
      void this.sessions.check();
      this.cluster?.broadcast({ about: "sessions" });
    });
    this.metrics = new Metrics(() => this.rooms.all.map(({ zone }) => zone), connections);
    const variables = new WorldVariables((keys) => readVariables(db, keys), Boolean(settings.redis));
    listeners.push((zone) => this.metrics.watch(zone));
    this.context = {
      content: reloader.content,
      variables,
      clock: this.clock,
      seed,
      limits: settings,
      listeners,
      failingSaves: new Set(),
      checkLease: () => void this.cluster?.isMember,
      nextSeat: (ticket) => options.countJoin(ticket.accountId).then(() => this.seat(ticket)),
      peers: () => this.cluster?.peers,
      meters: this.metrics.meters,
    };
    this.rooms = new ZoneRooms(this.context, db, this.sessions, () => settings.maxConnections - connections());
    this.live = new LiveZones(this.rooms, this.context, reloader.content.folder.root);
    this.applyRenames();
    reloader.apply = (before, isRedrawn) => {
      this.context.content = reloader.content;
      this.applyRenames();
      return this.rooms.reload((zone) => isRedrawn || hasMapChanged(zone, before, reloader.content));
    };
    variables.saved.on((keys) => this.cluster?.broadcast({ about: "variables", keys }));
  }

  static async open(options: BackendOptions): Promise<Backend> {
    const { settings, reloader } = options;
    const isPersistent = settings.database !== IN_MEMORY;
    const db = await openSave(settings);
    try {
      options.clock?.startAt?.(await readSavedTime(db));
      const backend = new Backend(db, await readWorldStart(db), options);
      if (isPersistent)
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
    cluster.received.on((message) => {
      if (message.about === "clock") this.clock.catchUpSoon();
      if (message.about === "sessions") void this.sessions.check();
      if (message.about === "variables") variables.refreshSoon(message.keys);
      if (message.about !== "content") return;
      const { reloader } = this.options;
      if (message.paths) this.noteSaved(message.paths.map((file) => path.join(root, file)));
      else void reloader.queue.add(reloader.reload());
    });
    await this.clock.catchUp();
  }

  async start(): Promise<void> {
    await this.pruneGuests();
    this.pruneTimer = setInterval(() => this.pruneGuests(), DAY_MS).unref();
    this.sessions.start();
    await this.cluster?.start();
    this.isServing = true;
  }

  async isReady(): Promise<boolean> {
    if (!this.isServing || this.cluster?.isMember === false) return false;
    if (this.context.failingSaves.size > 0) return false;
    const probe = checkWritable(this.db).then(() => true);
    return withTimeout(READY_MS, probe).then(Boolean, () => false);
  }

  async seat(ticket: SeatTicket): Promise<matchMaker.ISeatReservation> {
    if (!this.isServing) throw new Unavailable("server");
    const zone = await locateCharacter(this.db, ticket.accountId, this.context.content);
    return (this.cluster ?? this.rooms).reserve(zone, ticket);
  }

  /** Sends the editor's question to the process that has the zone. Gives nothing if that does not answer in time. */
  askZone(zone: string, question: Question): Promise<Answer | undefined> {
    return this.cluster?.ask(zone, question) ?? this.live.answer(zone, question);
  }

  /** Reloads the content here and in every other process. */
  reload(changed?: readonly string[]): Promise<boolean> {
    return this.options.reloader.queue.add(this.reloadEverywhere(changed));
  }

  private *reloadEverywhere(changed?: readonly string[]): Steps<boolean> {
    const { reloader } = this.options;
    const paths = changed && (yield* mapInSteps(changed, (file) => path.relative(reloader.content.folder.root, file)));
    this.cluster?.broadcast({ about: "content", paths });
    return yield* reloader.reload(changed);
  }

  /** Reloads those of the files that have changed since they were last read. Run it in a job of the reloader's queue. */
  *reloadSaved(files: readonly string[]): Steps {
    const unread = yield* this.options.reloader.unread(files);
    if (unread.length > 0) yield* this.reloadEverywhere(unread);
  }

  /** The same, as a job of its own. */
  noteSaved(files: readonly string[]): void {
    this.options.reloader.queue
      .add(this.reloadSaved(files))
      .catch((error) => logger.error(`Reloading failed: ${error}`));
  }

  /** Saves everyone and releases the zones to other processes. Resolves to whether everything was saved. */
  stop(): Promise<boolean> {
    this.isServing = false;
    clearInterval(this.pruneTimer);
    this.sessions.stop();
    this.live.stop();
    const save = async () => {
      const shut = this.rooms.shutAll({ isFinal: true });
      const commits = await withTimeout(LAST_SAVE_MS, Promise.all(this.rooms.all.map((room) => room.saved())));
      const isPlaySaved = commits?.every(Boolean) ?? false;
      const isSaved = commits !== undefined && ((await withTimeout(SNAPSHOTS_MS, shut)) ?? false);
      if (!isPlaySaved)
        logger.error("The last few seconds of play could not be saved. Nothing that players were told of is lost.");
      else if (!isSaved)
        logger.error("Players' progress is saved, but a zone's snapshot is not. That zone will open as after a crash.");
      for (const room of this.rooms.all) room.stopSaving();
      return isSaved;
    };
    return this.cluster ? this.cluster.leave(save) : save();
  }

  async close(): Promise<void> {
    await this.cluster?.close();
    await withTimeout(READY_MS, this.db.destroy());
  }

  /** Updates the ids in the saved world variables, if the content has new renames. */
  private applyRenames(): void {
    const { renames } = this.context.content;
    const isNew = !renames.isEmpty && renames.signature !== this.appliedRenames;
    this.appliedRenames = renames.signature;
    if (!isNew) return;
    this.context.variables.rewriteSoon(async () => {
      // Unsaved changes in the rooms may still use the old ids.
      await Promise.all(this.rooms.all.map((room) => room.saved()));
      return renameVariables(this.db, renames);
    });
  }

  private async pruneGuests(): Promise<void> {
    const count = await pruneGuests(this.db).catch(throttledLogger("Lapsed guests were not deleted"));
    if (count) logger.info(`Guests deleted, who never entered the game: ${count}.`);
  }
}
