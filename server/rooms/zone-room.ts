import { type Client, ErrorCode, logger, Room, ServerError } from "@colyseus/core";
import { Engine } from "../core/engine.js";
import { CLOSE_CODES, type Hello } from "../protocol/messages.js";
import { ZoneState } from "../protocol/state.js";
import { isSpeech } from "../sim/core/commands/interpreter.js";
import { type Outcome, type Refusal, refuse } from "../sim/core/events.js";
import { MAX_PLAYERS_PER_ZONE } from "../sim/core/space/occupancy.js";
import type { Zone } from "../sim/zone.js";
import type { TakenZone } from "../store/zone-save.js";
import { checkColyseus } from "./colyseus/check.js";
import {
  awaitReconnection,
  countFallbackHandlers,
  enlargeStateBuffers,
  prepareProcess,
  skipEmptyPatches,
} from "./colyseus/room.js";
import { RoomLoop } from "./colyseus/room-loop.js";
import type { ZoneFacts } from "./persistence/zone-facts.js";
import { ZonePersistence } from "./persistence/zone-persistence.js";
import type { ProcessContext } from "./process-context.js";
import { ONLOOKER_MS } from "./replication/delivery.js";
import { answer, Replication } from "./replication/replication.js";
import { type ClientSession, ClientSessions } from "./sessions/client-sessions.js";
import type { SeatChecks } from "./sessions/seat-ticket.js";

const RECONNECT_SECONDS = 30;
const NO_SESSION = refuse("busy", "You are between zones.");

export interface ZoneRoomOptions {
  zone: string;
  context: ProcessContext;
  taken: TakenZone;
  /** With the zone itself, opened from its save. */
  facts: ZoneFacts;
  checks: SeatChecks;
}

/**
 * The room of one zone. It passes commands in and state out, and has no game rules. A subclass that overrides a hook
 * must call and await `super`.
 */
export class ZoneRoom extends Room<{ state: ZoneState }> {
  override autoDispose = false;

  /** The simulation. Change it only inside `act`. */
  zone!: Zone;
  /** Set once the room has begun to close. Resolves to whether everything was saved. */
  shutting?: Promise<boolean>;
  private processContext!: ProcessContext;
  private engine!: Engine;
  private replication!: Replication;
  private zonePersistence!: ZonePersistence;
  private clientSessions!: ClientSessions;
  private readonly roomLoop = new RoomLoop(this);
  /** A subclass may still act after the room has stopped, which spoils a snapshot that is being written. */
  private acts = 0;
  private publishedAt = 0;

  override onCreate({ zone, context, taken, facts, checks }: ZoneRoomOptions): void {
    checkColyseus("ZoneRoom");
    prepareProcess();
    void this.setMetadata({ zone });
    this.processContext = context;
    this.keepTicketsThroughAuth();
    this.roomLoop.start({
      clock: context.clock,
      wake: () => this.runInBackground("a timer"),
      run: (work) => this.runUnlessStopped("a step or a patch", work),
    });
    // This class changes its state only inside `act`, which sends a patch. A subclass may do so at any time.
    if (!this.isExtended) this.patchRate = null;
    if (!Number.isFinite(this.maxMessagesPerSecond)) this.maxMessagesPerSecond = context.limits.messagesPerSecond;
    this.zone = facts.zone;
    this.state ??= new ZoneState();
    if (!(this.state instanceof ZoneState)) throw new Error("The state of a ZoneRoom must extend ZoneState.");
    this.state.zone = zone;
    if (this.isExtended) enlargeStateBuffers(this);
    else skipEmptyPatches(this);
    this.zonePersistence = new ZonePersistence(facts, taken, context);
    this.clientSessions = new ClientSessions(this, this.zonePersistence, context, checks, (name) =>
      this.replication.showTo(name),
    );
    this.replication = new Replication(this.zone, this, this.state, {
      clientOf: (name) => this.clientSessions.clientOf(name),
      sendEvents: (client, events) => client.send("events", events),
    });
    this.engine = new Engine(this.zone, {
      log: logger,
      clock: context.clock,
      responders: context.content.responders,
      runInBackground: (cause, change) => this.runInBackground(cause, change),
    });
    this.zonePersistence.saver.databaseWentDown.on(() => this.clientSessions.clear(CLOSE_CODES.paused));
    this.zonePersistence.saver.refused.on((reason) => {
      logger.warn(reason);
      void this.shut();
    });
    for (const listen of context.listeners) listen(this.zone);

    this.onMessage("hello", (client, _, message) => answer(client, "hello", message, this.hello(client)));
    this.onMessage("command", (client, line: unknown) => this.command(client, line));
    this.onMessage("travel", (client) => this.clientSessions.handOver(client));
    this.onMessage("*", (client, type) => {
      if (countFallbackHandlers(this) > 1) return;
      this.rejectInvalid(client, `There is no message "${String(type).slice(0, 40)}". Send "command" or "hello".`);
    });
  }

  get closedWith(): number | undefined {
    if (this.zonePersistence.saver.isDatabaseDown) return CLOSE_CODES.paused;
    return this.engine.isStopped || !this.processContext.content.zones.has(this.zone.id)
      ? CLOSE_CODES.moved
      : undefined;
  }

  get isExtended(): boolean {
    return this.constructor !== ZoneRoom;
  }

  get isFull(): boolean {
    return this.zone.population.players.size >= MAX_PLAYERS_PER_ZONE;
  }

  /** Whether some of its players are from a snapshot, and have yet to come back. */
  get isWaitingForPlayers(): boolean {
    return this.clientSessions.isWaitingForPlayers;
  }

  /** Colyseus calls this whenever the state is set. */
  override setSerializer(serializer: Parameters<Room["setSerializer"]>[0]): void {
    if (this.engine) throw new Error("A ZoneRoom cannot change its state for another. Set it before super.onCreate.");
    super.setSerializer(serializer);
  }

  override async onJoin(client: Client): Promise<void> {
    if (!client.auth?.accountId) throw new ServerError(ErrorCode.AUTH_FAILED, "Ask POST /api/join for a seat.");
    await this.clientSessions.admit(client);
  }

  override onDrop(client: Client): void {
    if (this.clientSessions.end(client)) awaitReconnection(this, client, RECONNECT_SECONDS);
  }

  override onReconnect(client: Client): Promise<void> {
    return this.clientSessions.admit(client);
  }

  override onLeave(client: Client): void {
    this.clientSessions.end(client);
  }

  override onDispose(): void {
    // Colyseus also disposes of a room whose `onCreate` failed.
    this.roomLoop.stop();
    if (this.engine) void this.shut();
  }

  override onUncaughtException(error: Error, method: string): void {
    const { stack } = (error.cause ?? error) as Error;
    logger.error(`${method} failed in zone ${this.zone?.id}: ${stack}`);
  }

  /** Advances the zone to now, runs `change`, and sends clients the result. */
  act<T>(change: () => T): T {
    return this.run(change, ONLOOKER_MS);
  }

  /** As `act`, but onlookers may hear of it a moment later, together with other changes. */
  actForClient<T>(change: () => T): T {
    return this.run(change, 0);
  }

  /** The id of a client's player in the zone, while it has one. */
  nameOf(client: Client): string | undefined {
    return this.clientSessions.of(client)?.name;
  }

  /** Resolves when every change so far is saved, except minor ones such as position. */
  saved(): Promise<boolean> {
    return this.zonePersistence.saver.flush();
  }

  /** Switches to the latest content. If that no longer has this zone, the room sends its players away and closes. */
  reload(looksDifferent: boolean): void {
    const { content } = this.processContext;
    if (looksDifferent) this.state.revision = (this.state.revision ?? 0) + 1;
    this.act(() => this.zone.reload(content));
    if (!content.zones.has(this.zone.id)) void this.saved().then(() => this.shut());
  }

  /** Call this after the world's clock has been put forward. */
  skip(): void {
    this.roomLoop.skip();
    const time = this.processContext.clock.now();
    for (const name of this.zone.population.players.keys()) this.clientSessions.clientOf(name)?.send("clock", time);
    this.engine.skip();
  }

  /** Stops the zone at once, sends its players for new seats, and saves it whole for its next room. */
  shut(): Promise<boolean> {
    if (this.shutting) return this.shutting;
    this.engine.stop();
    this.clientSessions.disconnectAll();
    this.shutting = this.zonePersistence.saveWhole(() => this.acts);
    void this.shutting.then(() => this.disconnect(CLOSE_CODES.moved));
    return this.shutting;
  }

  /** Lets the process end while the database is down. No player has been told of what is lost. */
  stopSaving(): void {
    this.zonePersistence.saver.abandon();
  }

  /** Colyseus puts an object from a subclass's `onAuth` in `client.auth`, where the seat's ticket is. */
  private keepTicketsThroughAuth(): void {
    const onAuth = this.onAuth.bind(this);
    this.onAuth = async (client, ...rest) => {
      const ticket = client.auth;
      const result = await onAuth(client, ...rest);
      return result && { ...(typeof result === "object" && result), ...ticket };
    };
  }

  /** Runs a change that no client is waiting for, and logs any error. */
  private runInBackground(cause: string, change = () => {}): void {
    this.runUnlessStopped(cause, () => this.run(change, 0));
  }

  private runUnlessStopped(cause: string, work: () => void): void {
    try {
      this.processContext.checkLease();
      if (!this.engine.isStopped) work();
    } catch (error) {
      this.onUncaughtException(error as Error, cause);
    }
  }

  /** It sends at once whatever is due in the next `early` milliseconds. */
  private run<T>(change: () => T, early: number): T {
    const began = performance.now();
    this.acts++;
    try {
      return this.engine.act(change);
    } finally {
      this.publish(early);
      this.processContext.meters.ticked(performance.now() - began);
    }
  }

  private publish(early: number): void {
    const { replication, roomLoop } = this;
    this.zonePersistence.saver.start();
    if (this.engine.isStopped || roomLoop.defers()) return;
    roomLoop.fireTimers();
    replication.update();
    roomLoop.patchNow();
    // A quiet room would have to wake again for what it held back. A busy one soon wakes anyway.
    const now = this.processContext.clock.now();
    const quiet = now - this.publishedAt;
    this.publishedAt = now;
    replication.flush(Math.max(early, quiet > 0 ? 2 * quiet : ONLOOKER_MS));
    this.engine.wakeBy(replication.nextDueAt);
    for (const name of this.clientSessions.travellers.splice(0)) this.clientSessions.clientOf(name)?.send("travel");
  }

  private hello(client: Client): Hello | undefined {
    this.processContext.checkLease();
    const session = this.clientSessions.of(client);
    const peers = this.processContext.peers();
    const signedIn = client.auth.session && { session: client.auth.session };
    return session && { id: session.name, time: this.processContext.clock.now(), ...(peers && { peers }), ...signedIn };
  }

  private command(client: Client, line: unknown): Outcome {
    this.processContext.checkLease();
    const session = this.clientSessions.of(client);
    if (!session) return NO_SESSION;
    if (typeof line !== "string") return this.rejectInvalid(client, 'A command is text, such as "goto 12 9".');
    if (isSpeech(line, this.zone) && !session.guard.lines.take())
      return this.reject(session, refuse("too-fast", "You are talking too fast."));
    return this.actForClient(() => this.zone.command(session.name, line));
  }

  private rejectInvalid(client: Client, message: string): Outcome {
    const session = this.clientSessions.of(client);
    session?.guard.noteMistake();
    return session ? this.reject(session, refuse("bad-arguments", message)) : NO_SESSION;
  }

  private reject({ name }: ClientSession, refusal: Refusal): Outcome {
    const fields = { command: "", reason: refusal.reason, message: refusal.message };
    this.actForClient(() => this.zone.kernel.events.emit("refused", { id: name }, fields));
    return refusal;
  }
}
