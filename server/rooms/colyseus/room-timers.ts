import type { Room } from "@colyseus/core";
import type { HostClock } from "../../core/clock.js";

/** Colyseus does not say when a timer is resumed, so a paused one is checked this often. */
const PAUSED_MS = 50;

/** A room's clock reads the time from its protected `now`. */
export const setTimeSource = (clock: Room["clock"], now: () => number) => void Object.assign(clock, { now });

/** Runs the timers of `room.clock` on the host's clock. The public way, a timestep, would wake an idle room. */
export class RoomTimers {
  /** What the room's clock reads when the host's reads 0. */
  private origin: number;
  /** A timer ends only when its callback returns, so a tick from inside the callback would run it again. */
  private isHeld = false;
  private cancelWake?: () => void;

  /** `wake` must call `fire`. */
  constructor(
    private readonly clock: Room["clock"],
    private readonly host: HostClock,
    private readonly wake: () => void,
  ) {
    this.origin = clock.currentTime - host.now();
    const tick = clock.tick.bind(clock);
    setTimeSource(clock, () => this.now());
    clock.tick = () => void (this.isHeld || this.hold(tick));
    for (const name of ["setTimeout", "setInterval", "duration"] as const) {
      const start = clock[name].bind(clock) as (...settings: unknown[]) => unknown;
      Object.assign(clock, { [name]: (...settings: unknown[]) => this.add(() => start(...settings)) });
    }
    this.rearm();
  }

  /** What the room's clock would read if it ticked. */
  now(): number {
    return this.origin + this.host.now();
  }

  /**
   * Ticks, and runs a timestep with all the time since `last` as its `deltaTime`, whatever else has ticked the clock
   * meanwhile. Returns the time of this tick.
   */
  tickSince(last: number, step: () => void): number {
    const { clock } = this;
    clock.tick();
    clock.deltaTime = clock.currentTime - last;
    this.hold(step);
    return clock.currentTime;
  }

  /** Calls those that are due, and sets the next wake-up. */
  fire(): void {
    this.clock.tick();
    this.rearm();
  }

  /** Call this after the host's clock has been put forward. Each timer keeps the time that it had left. */
  skip(): void {
    this.origin = this.clock.currentTime - this.host.now();
  }

  stop(): void {
    this.cancelWake?.();
    this.cancelWake = undefined;
  }

  private hold(work: () => void): void {
    this.isHeld = true;
    try {
      work();
    } finally {
      this.isHeld = false;
    }
  }

  private add<Timer>(start: () => Timer): Timer {
    const timer = start();
    // The next tick adds all the time since the last one, including that before the timer was set.
    this.clock.delayed.at(-1)!.elapsedTime = this.clock.currentTime - this.origin - this.host.now();
    this.rearm();
    return timer;
  }

  private rearm(): void {
    this.stop();
    let wait = Number.POSITIVE_INFINITY;
    for (const { active, paused, time, elapsedTime } of this.clock.delayed)
      if (active) wait = Math.min(wait, paused ? PAUSED_MS : Math.max(1, time - elapsedTime));
    if (Number.isFinite(wait)) this.cancelWake = this.host.at(this.clock.currentTime - this.origin + wait, this.wake);
  }
}
