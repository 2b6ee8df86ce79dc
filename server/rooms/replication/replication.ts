import type { Client, MessageContext } from "@colyseus/core";
import type { StateView } from "@colyseus/schema";
import type { ZoneState } from "../../protocol/state.js";
import type { ZoneEvent } from "../../sim/core/events.js";
import type { Spot } from "../../sim/core/space/geometry.js";
import type { Zone } from "../../sim/zone.js";
import { EventRelay } from "./event-relay.js";
import { type NpcWriter, Replicator } from "./replicator.js";

/** A room's clients, named by their players' ids in the zone. */
export interface Audience {
  viewOf(player: string): StateView | undefined;
  send(player: string, events: ZoneEvent[]): void;
}

/** Shows a zone to a room's clients. */
export class Replication {
  private readonly replicator: Replicator;
  private readonly relay: EventRelay;

  constructor(
    private readonly zone: Zone,
    state: ZoneState,
    private readonly audience: Audience,
    writeMore?: NpcWriter,
  ) {
    zone.resting.allow();
    this.replicator = new Replicator(zone, state, audience.viewOf, writeMore);
    this.relay = new EventRelay(zone, (place) => this.replicator.spectatorsOf(place));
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

  /** Writes what has changed into the state. Call it once before each patch. */
  writeState(): void {
    this.replicator.update();
  }

  /** Call it after the patch, so that the state already shows their effects. */
  sendEvents(): void {
    for (const [player, events] of this.relay.collect()) this.audience.send(player, events);
  }
}

/** Returns a handler's reply. For an SDK that makes no requests, it also sends the reply as a message of the same type. */
export function answer<Reply>(client: Client, type: string, { id }: MessageContext, reply: Reply): Reply {
  if (id === undefined && reply !== undefined) client.send(type, reply);
  return reply;
}
