import { logger } from "@colyseus/core";
import type { StateView } from "@colyseus/schema";
import type { ZoneState } from "../protocol/state.js";
import type { ZoneEvent } from "../sim/core/events.js";
import type { Responder } from "../sim/features/chat/questions.js";
import type { Zone } from "../sim/zone.js";
import { EventRelay } from "./event-relay.js";
import type { HostClock } from "./host-clock.js";
import { Pacer } from "./pacer.js";
import { Projection } from "./projection.js";
import { connectResponders } from "./responding.js";

/** Longer than word of a detour takes to get from one zone to another. */
export const HANDOVER_MS = { betweenRooms: 100, betweenProcesses: 500 };

/** What an engine needs of the room that it runs in. Players are named by their ids in the zone. */
export interface Housing {
  state: ZoneState;
  clock: HostClock;
  responders: ReadonlyMap<string, Responder>;
  viewOf(player: string): StateView | undefined;
  send(player: string, events: ZoneEvent[]): void;
  /** Passes to `act` a change that no client waits on, such as a timer's. It must not throw. */
  actUnasked(cause: string, change?: () => void): void;
}

/** Runs a zone against a clock, and shows it to clients. `ZoneRoom` and `attachNpcs` each have one. */
export class Engine {
  isStopped = false;
  /** Whether a change is in progress, as it is while a listener runs. */
  isActing = false;
  private readonly projection: Projection;
  private readonly relay: EventRelay;
  private readonly pacer: Pacer;

  constructor(
    readonly zone: Zone,
    private readonly housing: Housing,
  ) {
    this.projection = new Projection(zone, housing.state, housing.viewOf);
    this.relay = new EventRelay(zone);
    this.pacer = new Pacer(housing.clock, zone, () => housing.actUnasked("a timer"));
    zone.kernel.events.on("failed", ({ who, what, message, interrupted }) => {
      if (!interrupted) logger.error(`${what} of ${who} in ${zone.id}: ${message}`);
    });
    connectResponders(zone, housing.responders, (change) => housing.actUnasked("a responder", change));
  }

  /** Brings the zone up to the present, runs `change`, and sets the next wake-up. Within another change, time stands still. */
  act<T>(change: () => T): T {
    if (this.isStopped || this.isActing) return change();
    this.isActing = true;
    try {
      this.zone.advanceTo(this.housing.clock.now());
      return change();
    } finally {
      this.isActing = false;
      if (!this.isStopped) this.pacer.rearm();
    }
  }

  /** Writes what has changed into the state. Call it once before each patch. */
  project(): void {
    this.projection.update();
  }

  /** Sends each player their events. Call it after the patch, so that they find the state as the events left it. */
  relayEvents(): void {
    for (const [player, events] of this.relay.collect()) this.housing.send(player, events);
  }

  /** Variables of the world have changed, in any zone. */
  hear(keys: readonly string[]): void {
    const { zone } = this;
    const concerning = keys.filter((key) => zone.isConcernedBy(key));
    if (concerning.length === 0) return;
    this.housing.actUnasked("news from another zone", () => {
      for (const key of concerning) zone.hear(key);
      zone.settle();
    });
  }

  /** The clock has just been put forward. */
  skip(): void {
    this.pacer.stop();
    this.zone.skipTo(this.housing.clock.now());
    this.housing.actUnasked("setting the clock");
  }

  /** For good. The zone's clock stays where it is, and players may still be taken out. */
  stop(): void {
    this.isStopped = true;
    this.pacer.stop();
  }
}
