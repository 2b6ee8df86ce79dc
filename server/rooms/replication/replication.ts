import type { Client, MessageContext, Room } from "@colyseus/core";
import type { ZoneState } from "../../protocol/state.js";
import type { ZoneEvent } from "../../sim/core/events.js";
import type { Spot } from "../../sim/core/space/geometry.js";
import type { Zone } from "../../sim/zone.js";
import { StateEncoder } from "../colyseus/state-encoder.js";
import { Delivery, Recipient } from "./delivery.js";
import { EventRelay } from "./event-relay.js";
import { Replicator, type ReplicatorOptions } from "./replicator.js";

export interface ReplicationOptions extends ReplicatorOptions {
  /** By the id of its player in the zone, or of its spectator. */
  clientOf(id: string): Client | undefined;
  sendEvents(client: Client, events: ZoneEvent[]): void;
}

/** Shows a zone to a room's clients. */
export class Replication {
  private readonly encoder: StateEncoder;
  private readonly delivery: Delivery;
  private readonly replicator: Replicator;
  private readonly relay: EventRelay;
  private readonly recipients = new WeakMap<Client, Recipient>();

  constructor(
    private readonly zone: Zone,
    room: Room,
    state: ZoneState,
    private readonly options: ReplicationOptions,
  ) {
    zone.resting.allow();
    this.encoder = new StateEncoder(room, state);
    this.delivery = new Delivery(zone.kernel);
    this.replicator = new Replicator(zone, state, this.encoder, this.delivery, (id) => this.recipientOf(id), options);
    this.relay = new EventRelay(zone, (place) => this.replicator.spectatorsOf(place));
  }

  /** When `update` and `flush` must next be called, if the zone does not call for it sooner. */
  get nextDueAt(): number {
    return Math.min(this.delivery.nextDueAt, this.replicator.nextDueAt);
  }

  /** For a player who is in the zone already, as those of a snapshot are. */
  showTo(name: string): void {
    const player = this.zone.population.players.get(name);
    if (player) this.replicator.addViewer(player);
  }

  /** Shows a spectator what is around a spot, or with none stops. */
  watchFrom(id: string, spot: Spot | undefined): void {
    this.zone.resting.watchFrom(id, spot);
    this.replicator.watchFrom(id, spot);
  }

  /** Writes what has changed into the state, and into the outboxes of those who can see it. */
  update(): void {
    this.replicator.update();
    this.relay.relay(this.queueEvent);
  }

  /** Sends whatever is due within so many milliseconds. */
  flush(within: number): void {
    this.delivery.flush(this.zone.kernel.now + within);
  }

  private readonly queueEvent = (id: string, event: ZoneEvent, isOwn: boolean) => {
    const recipient = this.recipientOf(id);
    if (!recipient) return;
    recipient.events.push(event);
    if (isOwn) this.delivery.atOnce(recipient);
    else this.delivery.inTimeFor(recipient, 0);
  };

  private recipientOf(id: string): Recipient | undefined {
    const client = this.options.clientOf(id);
    if (!client) return undefined;
    let recipient = this.recipients.get(client);
    if (!recipient) {
      recipient = new Recipient(this.encoder.outboxOf(client), (events) => this.options.sendEvents(client, events));
      this.recipients.set(client, recipient);
    }
    return recipient;
  }
}

/** Returns a handler's reply. For an SDK that makes no requests, it also sends the reply as a message of the same type. */
export function answer<Reply>(client: Client, type: string, { id }: MessageContext, reply: Reply): Reply {
  if (id === undefined && reply !== undefined) client.send(type, reply);
  return reply;
}
