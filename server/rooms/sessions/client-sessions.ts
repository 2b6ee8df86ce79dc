import { type Client, logger } from "@colyseus/core";
import { CLOSE_CODES, type Role } from "../../protocol/messages.js";
import type { Zone } from "../../sim/zone.js";
import { ClientView } from "../colyseus/views.js";
import type { Resident } from "../persistence/character-cache.js";
import type { ZonePersistence } from "../persistence/zone-persistence.js";
import type { ProcessContext, Ticket } from "../process-context.js";
import { ClientGuard } from "./client-guard.js";
import { Outbox } from "./outbox.js";

export interface ClientSession {
  readonly client: Client;
  readonly name: string;
  readonly guard: ClientGuard;
  stopWatching(): void;
}

/** A ticket, with the session and the role that it was given for. */
export interface SeatTicket extends Ticket {
  tokenHash: string;
  role: Role;
}

/** Both give the close code for a ticket that no longer holds. */
export interface SeatChecks {
  checkTicket(ticket: SeatTicket): Promise<number | undefined>;
  /** Returns a function that stops the watching. */
  watchTicket(ticket: SeatTicket, close: (code: number) => void): () => void;
}

interface SessionHost {
  readonly zone: Zone;
  /** The code with which it turns everyone away, if it does. */
  readonly closedWith: number | undefined;
  readonly isFull: boolean;
  readonly clock: { tick(): void };
  act(change: () => void): void;
  onUncaughtException(error: Error, method: string): void;
}

/** Which connection plays which character. A character has at most one, and is in the zone while it does. */
export class ClientSessions {
  /** The players who must be told to take a seat in another zone. */
  readonly travellers: string[] = [];
  private readonly byClient = new Map<Client, ClientSession>();
  private readonly byName = new Map<string, ClientSession>();

  constructor(
    private readonly room: SessionHost,
    private readonly persistence: ZonePersistence,
    private readonly context: ProcessContext,
    private readonly checks: SeatChecks,
  ) {
    room.zone.players.departed.on(({ name }) => this.travellers.push(name));
  }

  of(client: Client): ClientSession | undefined {
    return this.byClient.get(client);
  }

  clientOf(name: string): Client | undefined {
    return this.byName.get(name)?.client;
  }

  async sit(client: Client): Promise<void> {
    ClientView.reserve(client);
    // Colyseus logs an error if the socket is closed before its hook returns.
    const turnAway = (code: number) => void setImmediate(() => client.leave(code));
    const admit = (resident: Resident | undefined) => {
      this.context.checkLease();
      const { closedWith, isFull } = this.room;
      if (!resident) turnAway(CLOSE_CODES.replaced);
      else if (closedWith) turnAway(closedWith);
      else if (isFull) turnAway(CLOSE_CODES.moved);
      else this.seat(client, resident);
    };
    try {
      const code = await this.checks.checkTicket(client.auth);
      if (code) turnAway(code);
      else await this.persistence.residents.read(client.auth, admit);
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      logger.warn(`A character could not be read in ${this.room.zone.id}: ${message || code}`);
      this.unseat(client);
      turnAway(CLOSE_CODES.paused);
    }
    this.persistence.residents.sweep(this.persistence.saver.latest);
  }

  /** Says whether the client had a seat. */
  unseat(client: Client): boolean {
    const seat = this.byClient.get(client);
    if (!seat) return false;
    this.byClient.delete(client);
    this.byName.delete(seat.name);
    seat.stopWatching();
    this.room.act(() => this.room.zone.leave(seat.name));
    client.view?.dispose();
    client.view = undefined;
    return true;
  }

  /** Takes everyone out of the zone in one step, so that nobody is left alone in a fight. */
  clear(code: number): void {
    const seats = [...this.byClient.values()];
    this.room.act(() => {
      for (const { name } of seats) this.room.zone.leave(name, { isForced: true });
    });
    for (const { client } of seats) this.evict(client, code);
  }

  private evict(client: Client, code: number): void {
    this.unseat(client);
    client.leave(code);
  }

  /** The socket is closed even if a game's own listener throws as the player leaves. */
  private revoke(client: Client, code: number): void {
    try {
      this.context.checkLease();
      this.unseat(client);
    } catch (error) {
      this.room.onUncaughtException(error as Error, "the end of a session");
    }
    client.leave(code);
  }

  private seat(client: Client, resident: Resident): void {
    const { persistence, context, room } = this;
    const { character } = resident;
    const { name } = character;
    const earlier = this.clientOf(name);
    // An attempt that a client gave up can arrive after its next one, and is no sign-in elsewhere.
    if (earlier)
      this.evict(earlier, earlier.auth.visit === client.auth.visit ? CLOSE_CODES.moved : CLOSE_CODES.replaced);
    const stopWatching = this.checks.watchTicket(client.auth, (code) => this.revoke(client, code));
    const seat = { client, name, guard: new ClientGuard(client, context.limits, room.clock), stopWatching };
    this.byClient.set(client, seat);
    this.byName.set(name, seat);
    client.view = new ClientView(client);
    new Outbox(client, resident, persistence.saver, (outbox) => persistence.holding.add(outbox));
    room.act(() => {
      const isNew = character.level === undefined;
      // They may have gone through a door since they were given this seat.
      if (character.zone !== room.zone.id) this.travellers.push(name);
      else room.zone.enter(character, context.clock.now());
      if (isNew) persistence.changes.holdUntilSaved(name);
    });
  }
}
