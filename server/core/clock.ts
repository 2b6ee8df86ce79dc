import { TICK_MS } from "../sim/core/scheduler.js";
import { BATCH_MS } from "../sim/features/wandering/wander.js";
import type { Zone } from "../sim/zone.js";

/** Where rooms get the time. Tests replace it with one that they advance by hand. */
export interface HostClock {
  /** Milliseconds since the world began. */
  now(): number;
  /** Calls `wake` once, at `time` or just after. Returns a function that cancels it. */
  at(time: number, wake: () => void): () => void;
  /** Tells a clock where a save left off. */
  startAt?(time: number): void;
}

/** `beganAt` is a wall-clock time. The wall clock is read only once, so changing it does not affect a zone. */
export function realClock(beganAt: number): HostClock {
  let origin = performance.now() - Math.max(0, Date.now() - beganAt);
  const now = () => performance.now() - origin;
  return {
    now,
    startAt(time) {
      origin = Math.min(origin, performance.now() - time);
    },
    at(time, wake) {
      // Node's timers can be up to a millisecond early.
      const timer = setTimeout(wake, Math.ceil(time - now()) + 1);
      return () => clearTimeout(timer);
    },
  };
}

/** Urgent timers that fall this close together share one wake-up and one patch. */
export const BUSY_MS = 50;

/** When a room next wakes if nothing is urgent. Clients still learn of an NPC's wandering before it starts. */
const nextBatchAfter = (time: number) => (Math.floor(time / BATCH_MS) + 1) * BATCH_MS;

/** Wakes a room when its zone needs it, and never while the zone sleeps. */
export class WakeTimer {
  private pending?: { time: number; cancel(): void };

  constructor(
    private readonly clock: HostClock,
    private readonly zone: Zone,
    private readonly wake: () => void,
  ) {}

  /** Call after the zone has run. */
  rearm(): void {
    if (!this.zone.isAwake) {
      this.stop();
      return;
    }
    const { scheduler } = this.zone.kernel;
    const urgent = Math.max(
      scheduler.nextUrgent(nextBatchAfter(scheduler.now) - scheduler.now),
      scheduler.now + TICK_MS,
    );
    this.wakeBy(Math.ceil(urgent / BUSY_MS) * BUSY_MS);
  }

  wakeBy(time: number): void {
    if (this.pending && this.pending.time <= time) return;
    this.stop();
    const cancel = this.clock.at(time, () => {
      this.pending = undefined;
      this.wake();
    });
    this.pending = { time, cancel };
  }

  stop(): void {
    this.pending?.cancel();
    this.pending = undefined;
  }
}
