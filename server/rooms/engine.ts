import { type Client, logger, type MessageContext } from "@colyseus/core";
import type { StateView } from "@colyseus/schema";
import type { ZoneState } from "../protocol/state.js";
import type { ZoneEvent } from "../sim/core/events.js";
import { listenersTo } from "../sim/core/variables.js";
import type { Responder } from "../sim/features/chat/questions.js";
import type { Zone } from "../sim/zone.js";
import type { HostClock } from "./host-clock.js";
import { WakeTimer } from "./host-clock.js";
import { EventRelay } from "./replication/event-relay.js";
import { Replicator } from "./replication/replicator.js";
import { connectResponders } from "./responders.js";

/** What an engine needs of the room that it runs in. Players are named by their ids in the zone. */
export interface EngineHost {
  state: ZoneState;
  clock: HostClock;
  responders: ReadonlyMap<string, Responder>;
  viewOf(player: string): StateView | undefined;
  send(player: string, events: ZoneEvent[]): void;
  /** Runs a change that no client is waiting for, such as a timer's. It must not throw. */
  runInBackground(cause: string, change?: () => void): void;
}

/** Runs a zone against a clock, and shows it to clients. `ZoneRoom` and `attachNpcs` each have one. */
export class Engine {
  isStopped = false;
  /** Whether a change is in progress, as it is while a listener runs. */
  isActing = false;
  private readonly replicator: Replicator;
  private readonly relay: EventRelay;
  private readonly wakeTimer: WakeTimer;
  private readonly changedVariables = new Set<string>();

  constructor(
    readonly zone: Zone,
    private readonly host: EngineHost,
  ) {
    this.replicator = new Replicator(zone, host.state, host.viewOf);
    this.relay = new EventRelay(zone);
    this.wakeTimer = new WakeTimer(host.clock, zone, () => host.runInBackground("a timer"));
    zone.kernel.events.on("failed", ({ who, what, message, interrupted }) => {
      if (!interrupted) logger.error(`${what} of ${who} in ${zone.id}: ${message}`);
    });
    // Whatever changed the variable finishes first.
    zone.onVariableChanged = (key) => {
      if (this.changedVariables.size === 0) queueMicrotask(() => this.respondToVariables());
      this.changedVariables.add(key);
    };
    connectResponders(zone, host.responders, (change) => host.runInBackground("a responder", change));
  }

  /** Advances the zone to now, runs `change`, and sets the next wake-up. A nested call does not advance time. */
  act<T>(change: () => T): T {
    if (this.isStopped || this.isActing) return change();
    this.isActing = true;
    try {
      this.zone.advanceTo(this.host.clock.now());
      return change();
    } finally {
      this.isActing = false;
      if (!this.isStopped) this.wakeTimer.rearm();
    }
  }

  /** Shows the zone to a player who is in it already, as those of a snapshot are. */
  rejoin(name: string): void {
    this.zone.wake(this.host.clock.now());
    const player = this.zone.population.players.get(name);
    if (player) this.replicator.addViewer(player);
  }

  /** Writes what has changed into the state. Call it once before each patch. */
  replicate(): void {
    this.replicator.update();
  }

  /** Sends each player their events. Call it after the patch, so that the state already shows their effects. */
  relayEvents(): void {
    for (const [player, events] of this.relay.collect()) this.host.send(player, events);
  }

  /** Call this after the clock has been put forward. */
  skip(): void {
    this.wakeTimer.stop();
    this.zone.skipTo(this.host.clock.now());
    this.host.runInBackground("setting the clock");
  }

  /** Stops the zone's clock permanently. Players can still be removed. */
  stop(): void {
    this.isStopped = true;
    this.wakeTimer.stop();
    listenersTo(this.zone.worldVariables).delete(this.zone);
  }

  private respondToVariables(): void {
    const { zone, changedVariables } = this;
    const keys = [...changedVariables].filter((key) => zone.isConcernedBy(key));
    changedVariables.clear();
    if (keys.length === 0) return;
    this.host.runInBackground("news from another zone", () => {
      for (const key of keys) zone.respondTo(key);
      zone.settle();
    });
  }
}

/** Returns a handler's reply. For an SDK that makes no requests, it also sends the reply as a message of the same type. */
export function answer<Reply>(client: Client, type: string, { id }: MessageContext, reply: Reply): Reply {
  if (id === undefined && reply !== undefined) client.send(type, reply);
  return reply;
}
