import { type Client, CloseCode, logger } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import { CLOSE_CODES, type Seat } from "../../protocol/messages.js";
import type { Character } from "../../sim/features/players/character.js";
import type { Zone } from "../../sim/zone.js";
import type { ZonePersistence } from "../persistence/zone-persistence.js";
import type { ProcessContext } from "../process-context.js";
import { ClientGuard } from "./client-guard.js";
import type { SeatChecks, SeatTicket } from "./seat-ticket.js";

/** The players of a snapshot carry on without a client for this long, once their zone runs again. */
const RETURN_MS = 3000;
/** After a longer stop they have given up waiting, and are not left to be hit. */
const LONG_STOP_MS = 60_000;

/** A client that is playing a character. */
export interface ClientSession {
  readonly client: Client;
  readonly name: string;
  readonly guard: ClientGuard;
  /** It has asked for its next seat. The session lasts until it leaves, so that a game's `onLeave` can name it. */
  isHandedOver?: boolean;
  stopWatching(): void;
}

interface SessionHost {
  readonly zone: Zone;
  /** The close code for every new client, if the room takes none. */
  readonly closedWith: number | undefined;
  readonly isFull: boolean;
  /** Whether it is a game's subclass, which may have state for one player. */
  readonly isExtended: boolean;
  readonly clock: { tick(): void };
  actForClient(change: () => void): void;
  onUncaughtException(error: Error, method: string): void;
}

/** Tracks which client plays which character. A character has at most one client, and is in the zone while it has one. */
export class ClientSessions {
  /** The players who must be told to take a seat in another zone. */
  readonly travellers: string[] = [];
  private readonly byClient = new Map<Client, ClientSession>();
  private readonly byName = new Map<string, ClientSession>();
  /** The players of a snapshot who have no client yet. */
  private readonly awaited: Set<string>;
  private readonly stoppedAt: number;

  constructor(
    private readonly room: SessionHost,
    private readonly persistence: ZonePersistence,
    private readonly context: ProcessContext,
    private readonly checks: SeatChecks,
    /** Shows the zone to a player who is in it already. */
    private readonly rejoin: (name: string) => void,
  ) {
    room.zone.players.departed.on(({ name }) => this.travellers.push(name));
    const { zone } = room;
    this.stoppedAt = zone.kernel.now;
    this.awaited = new Set(zone.population.players.keys());
    zone.resumed.on(() =>
      zone.kernel.scheduler.after(this.wasStoppedForLong ? 0 : RETURN_MS, () => this.stopWaiting()),
    );
  }

  get isWaitingForPlayers(): boolean {
    return this.awaited.size > 0;
  }

  of(client: Client): ClientSession | undefined {
    return this.byClient.get(client);
  }

  clientOf(name: string): Client | undefined {
    return this.byName.get(name)?.client;
  }

  async admit(client: Client): Promise<void> {
    // Colyseus logs an error if the socket is closed before its hook returns.
    const refuse = (code: number) => void setImmediate(() => client.leave(code));
    const decide = (character: Character | undefined) => {
      this.context.checkLease();
      const { closedWith, isFull } = this.room;
      if (!character) refuse(CLOSE_CODES.replaced);
      else if (closedWith) refuse(closedWith);
      else if (!isFull || this.awaited.has(character.name)) this.start(client, character);
      else {
        // The players of a snapshot give up their places only once the zone runs.
        this.room.actForClient(() => this.room.zone.wake(this.context.clock.now()));
        refuse(CLOSE_CODES.moved);
      }
    };
    try {
      const code = await this.checks.checkTicket(client.auth);
      if (code) refuse(code);
      else await this.persistence.characters.read(client.auth.accountId, client.auth.visit, decide);
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      logger.warn(`A character could not be read in ${this.room.zone.id}: ${message || code}`);
      this.end(client);
      refuse(CLOSE_CODES.paused);
    }
    this.persistence.characters.sweep(this.persistence.saver.latest);
  }

  /** Returns whether the client had a session. */
  end(client: Client, { keepsPlayer = false } = {}): boolean {
    const session = this.byClient.get(client);
    if (!session) return false;
    this.byClient.delete(client);
    this.byName.delete(session.name);
    session.stopWatching();
    if (!keepsPlayer && this.isInZone(session)) this.room.actForClient(() => this.room.zone.leave(session.name));
    client.view?.dispose();
    client.view = undefined;
    return true;
  }

  /**
   * Gives a player who has gone through a door their next seat, which spares them a request over HTTP, and closes their
   * socket. With no seat they must ask over HTTP, which says why. The next room checks the ticket, as it does any.
   */
  async handOver(client: Client): Promise<Seat | undefined> {
    const session = this.byClient.get(client);
    if (!session || session.isHandedOver || this.isInZone(session)) return undefined;
    session.isHandedOver = true;
    const { accountId, visit, tokenHash, role }: SeatTicket = client.auth;
    const seat = await this.context.nextSeat({ accountId, visit, tokenHash, role }).catch(() => undefined);
    // After the reply.
    setImmediate(() => client.leave(CloseCode.CONSENTED));
    return seat;
  }

  /** Takes everyone out of the zone in one step, so that nobody is left alone in a fight. */
  clear(code: number): void {
    const sessions = [...this.byClient.values()];
    this.room.actForClient(() => {
      for (const { name } of sessions) this.room.zone.leave(name, { isForced: true });
    });
    for (const { client } of sessions) this.evict(client, code);
  }

  /** Sends every client for a new seat. The players stay, for the zone's snapshot. */
  disconnectAll(): void {
    for (const client of [...this.byClient.keys()]) {
      this.end(client, { keepsPlayer: true });
      client.leave(CLOSE_CODES.moved);
    }
  }

  private isInZone({ name }: ClientSession): boolean {
    return this.room.zone.population.players.has(name);
  }

  private get wasStoppedForLong(): boolean {
    return this.context.clock.now() - this.stoppedAt > LONG_STOP_MS;
  }

  private stopWaiting(): void {
    for (const name of this.awaited) this.room.zone.leave(name, { isForced: true });
    this.awaited.clear();
  }

  private evict(client: Client, code: number): void {
    this.end(client);
    client.leave(code);
  }

  /** The socket is closed even if a game's own listener throws as the player leaves. */
  private revoke(client: Client, code: number): void {
    try {
      this.context.checkLease();
      this.end(client);
    } catch (error) {
      this.room.onUncaughtException(error as Error, "the end of a session");
    }
    client.leave(code);
  }

  private start(client: Client, character: Character): void {
    const { persistence, context, room } = this;
    const { name } = character;
    const earlier = this.clientOf(name);
    // A join that the client gave up on can arrive after its next one. That is not a sign-in from elsewhere.
    if (earlier)
      this.evict(earlier, earlier.auth.visit === client.auth.visit ? CLOSE_CODES.moved : CLOSE_CODES.replaced);
    const stopWatching = this.checks.watchTicket(client.auth, (code) => this.revoke(client, code));
    const session = { client, name, guard: new ClientGuard(client, context.limits, room.clock), stopWatching };
    this.byClient.set(client, session);
    this.byName.set(name, session);
    if (room.isExtended) client.view ??= new StateView();
    persistence.holdFrames(client, character);
    room.actForClient(() => {
      const isNew = character.level === undefined;
      const wasAwaited = this.awaited.delete(name);
      // Waking runs every overdue timer, so those who have given up go first.
      if (!room.zone.isAwake && this.wasStoppedForLong) this.stopWaiting();
      if (wasAwaited) room.zone.wake(context.clock.now());
      const player = wasAwaited && room.zone.population.players.get(name);
      if (player) {
        // Their role may have changed since the snapshot.
        player.isOperator = character.isOperator;
        this.rejoin(name);
      }
      // They may have gone through a door since they were given this seat.
      else if (character.zone !== room.zone.id) this.travellers.push(name);
      else room.zone.enter(character, context.clock.now());
      if (isNew) persistence.holdUntilSaved(name);
    });
  }
}
