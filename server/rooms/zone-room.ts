import { type Client, CloseCode, ErrorCode, logger, Room, ServerError } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import { type Hello, SEAT_REPLACED } from "../protocol/messages.js";
import { ZoneState } from "../protocol/state.js";
import type { Definitions } from "../sim/content.js";
import { type Outcome, refuse } from "../sim/kernel/outcome.js";
import type { Character } from "../sim/players.js";
import type { Variables } from "../sim/scripts/stage.js";
import { MAX_PLAYERS_PER_ZONE } from "../sim/space/occupancy.js";
import { Zone } from "../sim/zone.js";
import {
  awaitReconnection,
  ConcernedSerializer,
  dropChangesOfJoiners,
  prepareProcess,
  skipEmptyPatches,
  stopOwnTimers,
} from "./colyseus-tuning.js";
import { EventRelay } from "./event-relay.js";
import type { HostClock } from "./host-clock.js";
import { Pacer } from "./pacer.js";
import { Projection } from "./projection.js";
import { connectResponders } from "./responding.js";
import type { Holder, Roster, Ticket } from "./roster.js";

const RECONNECT_SECONDS = 30;

/** What all the rooms of a server share. */
export interface Realm {
  /** The latest that loaded. */
  content: Definitions;
  variables: Variables;
  /** How many items each zone has made. */
  itemsMade: Map<string, number>;
  roster: Roster;
  clock: HostClock;
  seed: string | number;
  maxMessagesPerSecond: number;
  /** Each is called with every new zone. */
  listeners: ((zone: Zone) => void)[];
}

export interface ZoneRoomOptions {
  zone: string;
  realm: Realm;
}

interface Seat extends Holder {
  client: Client;
  token: string;
  character: Character;
  /** The character is new and its client has not spoken, so there is nothing to come back to. */
  isUnused: boolean;
}

/** The room of one zone. It passes commands in and state out, and holds no rules. A subclass must call `super`. */
export class ZoneRoom extends Room<{ state: ZoneState }> {
  override autoDispose = false;
  override maxClients = MAX_PLAYERS_PER_ZONE;

  /** The simulation. Change it only inside `act`. */
  zone!: Zone;
  private realm!: Realm;
  private projection!: Projection;
  private relay!: EventRelay;
  private pacer!: Pacer;
  private readonly seats = new Map<Client, Seat>();
  private readonly seatsByName = new Map<string, Seat>();
  private readonly travellers: string[] = [];

  override onCreate({ zone, realm }: ZoneRoomOptions): void {
    prepareProcess();
    stopOwnTimers(this);
    this.realm = realm;
    this.maxMessagesPerSecond = realm.maxMessagesPerSecond;
    this.zone = new Zone(realm.content, zone, realm.seed, realm.variables, realm.itemsMade);
    this.state = new ZoneState({ zone });
    this.projection = new Projection(this.zone, this.state, (name) => this.seatsByName.get(name)?.client.view);
    this.relay = new EventRelay(this.zone);
    this.pacer = new Pacer(realm.clock, this.zone, () => this.actUnasked("a timer"));
    this.zone.players.departed.on(({ name }) => this.travellers.push(name));
    this.zone.kernel.events.on("failed", ({ who, what, message }) =>
      logger.error(`${what} of ${who} in ${zone}: ${message}`),
    );
    connectResponders(this.zone, realm.content.responders, (change) => this.actUnasked("a responder", change));
    for (const listen of realm.listeners) listen(this.zone);

    this.onMessage("hello", (client) => this.hello(client));
    this.onMessage("command", (client, line: unknown) => this.command(client, line));
    this.onMessage("*", (client, type) => {
      this.reject(client, `There is no message "${String(type).slice(0, 40)}". Send "command" or "hello".`);
    });
  }

  /** Colyseus calls this with its own serializer when the state is set. */
  override setSerializer(): void {
    super.setSerializer(new ConcernedSerializer());
  }

  override onJoin(client: Client): void {
    if (!client.auth?.token) throw new ServerError(ErrorCode.AUTH_FAILED, "Ask POST /api/join for a seat.");
    this.sit(client);
  }

  override onDrop(client: Client): void {
    if (this.unseat(client, false)) awaitReconnection(this, client, RECONNECT_SECONDS);
  }

  override onReconnect(client: Client): void {
    if (this.realm.roster.isLatest(client.auth)) this.sit(client);
    // Colyseus logs an error if the socket is closed before this returns.
    else setImmediate(() => client.leave(SEAT_REPLACED));
  }

  override onLeave(client: Client, code?: number): void {
    this.unseat(client, code === CloseCode.CONSENTED);
  }

  override onDispose(): void {
    this.pacer.stop();
  }

  override onUncaughtException(error: Error, method: string): void {
    const { stack } = (error.cause ?? error) as Error;
    logger.error(`${method} failed in zone ${this.zone?.id}: ${stack}`);
  }

  /** Brings the zone up to the present, runs `change`, and tells clients what came of it. */
  act<T>(change: () => T): T {
    try {
      this.zone.advanceTo(this.realm.clock.now());
      return change();
    } finally {
      this.publish();
    }
  }

  /** Takes the realm's latest content. If its zone has gone, the room sends its players away and closes behind them. */
  reload(looksDifferent: boolean): void {
    const { content } = this.realm;
    this.autoDispose = !content.zones.has(this.zone.id);
    if (looksDifferent) this.state.revision = (this.state.revision ?? 0) + 1;
    this.act(() => this.zone.reload(content));
  }

  /** For what no client waits on. */
  private actUnasked(cause: string, change = () => {}): void {
    try {
      this.act(change);
    } catch (error) {
      this.onUncaughtException(error as Error, cause);
    }
  }

  private publish(): void {
    this.pacer.rearm();
    // Colyseus counts a client's messages by this clock.
    this.clock.tick();
    this.projection.update();
    this.broadcastPatch();
    dropChangesOfJoiners(this);
    for (const [name, events] of this.relay.collect()) this.seatsByName.get(name)?.client.send("events", events);
    for (const name of this.travellers.splice(0)) this.seatsByName.get(name)?.client.send("travel");
  }

  private hello(client: Client): Hello | undefined {
    this.clock.tick();
    const seat = this.seats.get(client);
    if (!seat) return undefined;
    seat.isUnused = false;
    return { id: seat.character.name, time: this.realm.clock.now() };
  }

  private command(client: Client, line: unknown): Outcome {
    const seat = this.seats.get(client);
    if (!seat || typeof line !== "string") return this.reject(client, 'A command is text, such as "goto 12 9".');
    seat.isUnused = false;
    return this.act(() => this.zone.command(seat.character.name, line));
  }

  private reject(client: Client, message: string): Outcome {
    const refusal = refuse("bad-arguments", message);
    const id = this.seats.get(client)?.character.name;
    const fields = { command: "", reason: refusal.reason, message };
    if (id) this.act(() => this.zone.kernel.events.emit("refused", { id }, fields));
    return refusal;
  }

  private sit(client: Client): void {
    const { roster, clock } = this.realm;
    const ticket: Ticket = client.auth;
    const evict = () => {
      this.unseat(client, false);
      client.leave(SEAT_REPLACED);
    };
    const holder = { client, token: ticket.token, evict, isUnused: !roster.find(ticket.token) };
    const seat: Seat = Object.assign(holder, { character: roster.claim(ticket, holder) });
    const { character } = seat;
    this.seats.set(client, seat);
    this.seatsByName.set(character.name, seat);
    client.view = new StateView();
    skipEmptyPatches(client);
    this.act(() => {
      // They may have gone through a door just as their connection dropped.
      if (character.zone === this.zone.id && !this.autoDispose) this.zone.enter(character, clock.now());
      else this.travellers.push(character.name);
    });
  }

  /** Returns whether there is a character for the client to come back to. */
  private unseat(client: Client, forGood: boolean): boolean {
    const seat = this.seats.get(client);
    if (!seat) return false;
    const { name } = seat.character;
    this.seats.delete(client);
    this.seatsByName.delete(name);
    this.realm.roster.release(seat.token, seat, forGood || seat.isUnused);
    this.act(() => this.zone.leave(name));
    client.view?.dispose();
    client.view = undefined;
    return !seat.isUnused;
  }
}
