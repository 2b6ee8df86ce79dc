import type { Log } from "../loading/log.js";
import { listenersTo } from "../sim/core/variables.js";
import type { Responder } from "../sim/features/chat/questions.js";
import type { Zone } from "../sim/zone.js";
import { type HostClock, WakeTimer } from "./clock.js";
import { connectResponders } from "./responders.js";

/** What an engine needs of whatever runs it. */
export interface EngineHost {
  log: Log;
  clock: HostClock;
  responders: ReadonlyMap<string, Responder>;
  /** Runs a change that no client is waiting for, such as a timer's. It must not throw. */
  runInBackground(cause: string, change?: () => void): void;
}

/** Runs a zone against a clock. `ZoneRoom` and `Runtime` each have one. */
export class Engine {
  isStopped = false;
  /** Whether a change is in progress, as it is while a listener runs. */
  isActing = false;
  private readonly wakeTimer: WakeTimer;
  private readonly changedVariables = new Set<string>();

  constructor(
    readonly zone: Zone,
    private readonly host: EngineHost,
  ) {
    this.wakeTimer = new WakeTimer(host.clock, zone, () => host.runInBackground("a timer"));
    zone.kernel.events.on("failed", ({ who, what, message, interrupted }) => {
      if (!interrupted) host.log.error(`${what} of ${who} in ${zone.id}: ${message}`);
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

  /** Has the host woken no later than a time, for a reason of its own. */
  wakeBy(time: number): void {
    if (this.zone.isAwake && !this.isStopped && Number.isFinite(time)) this.wakeTimer.wakeBy(time);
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
