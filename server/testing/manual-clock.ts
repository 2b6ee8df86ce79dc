import type { HostClock } from "../rooms/host-clock.js";

/** A clock for `createServer` that moves only when it is told to. */
export class ManualClock implements HostClock {
  private time = 0;
  private readonly alarms = new Set<{ time: number; wake(): void }>();

  /** How many rooms are waiting to be woken. */
  get pending(): number {
    return this.alarms.size;
  }

  now(): number {
    return this.time;
  }

  at(time: number, wake: () => void): () => void {
    const alarm = { time, wake };
    this.alarms.add(alarm);
    return () => void this.alarms.delete(alarm);
  }

  /** Wakes each room at the very moments that it asks for. */
  advance(seconds: number): void {
    const end = this.time + seconds * 1000;
    for (;;) {
      const [next] = [...this.alarms].sort((a, b) => a.time - b.time);
      if (!next || next.time > end) break;
      this.alarms.delete(next);
      this.time = Math.max(this.time, next.time);
      next.wake();
    }
    this.time = end;
  }
}
