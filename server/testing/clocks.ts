import { setImmediate as nextTurn } from "node:timers/promises";
import { testOverrides } from "../attach/npcs.js";
import type { HostClock } from "../core/clock.js";

interface Alarm {
  time: number;
  wake(): void;
}

export function millisecondsIn(seconds: number): number {
  if (Number.isFinite(seconds) && seconds >= 0) return seconds * 1000;
  throw new RangeError(`A clock advances by a number of seconds from 0 up, and not by ${seconds}.`);
}

/** A clock that moves only when it is told to. */
export class ManualClock implements HostClock {
  private time = 0;
  private readonly alarms = new Set<Alarm>();

  /** How many rooms are waiting to be woken. */
  get pending(): number {
    return this.alarms.size;
  }

  now(): number {
    return this.time;
  }

  startAt(time: number): void {
    this.time = time;
  }

  at(time: number, wake: () => void): () => void {
    const alarm = { time, wake };
    this.alarms.add(alarm);
    return () => void this.alarms.delete(alarm);
  }

  /** Calls `step` again and again, asking each time how many milliseconds to wait. Returns a function that stops it. */
  every(period: () => number, step: () => void): () => void {
    let cancel: () => void;
    const wait = () => {
      cancel = this.at(this.time + period(), () => {
        wait();
        step();
      });
    };
    wait();
    return () => cancel();
  }

  /** Wakes each room at exactly the times that it asks for. */
  advance(seconds: number): void {
    const end = this.time + millisecondsIn(seconds);
    for (;;) {
      let next: Alarm | undefined;
      for (const alarm of this.alarms) if (!next || alarm.time < next.time) next = alarm;
      if (!next || next.time > end) break;
      this.alarms.delete(next);
      this.time = Math.max(this.time, next.time);
      next.wake();
    }
    this.time = end;
  }
}

/** Until it is released, every room that calls `attachNpcs` has this clock, and this seed unless it gives its own. */
export class TestClock extends ManualClock {
  constructor(seed: string | number) {
    super();
    testOverrides.current = {
      seed,
      newClock: () => {
        let origin = this.now();
        return {
          now: () => this.now() - origin,
          at: (time, wake) => this.at(time + origin, wake),
          startAt: (time) => {
            origin = this.now() - time;
          },
        };
      },
    };
  }

  /** As `advance`, but between one second and the next, promises settle and sockets are read. */
  async pass(seconds: number): Promise<void> {
    for (let left = millisecondsIn(seconds) / 1000; left > 0; left--) {
      this.advance(Math.min(1, left));
      await nextTurn();
    }
  }

  release(): void {
    testOverrides.current = undefined;
  }
}

/** For a test that starts its own server. `testRoom` does that too, and moves the room's own timers as well. */
export const testClock = ({ seed = 1 }: { seed?: string | number } = {}) => new TestClock(seed);
