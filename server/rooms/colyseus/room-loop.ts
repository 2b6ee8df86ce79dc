import type { Room } from "@colyseus/core";
import type { HostClock } from "../../core/clock.js";
import { captureInterval } from "./room.js";
import { RoomTimers } from "./room-timers.js";

type Interval = ReturnType<typeof captureInterval>;

export interface LoopHost {
  clock: HostClock;
  /** Brings the room up to the present and publishes it, which must call `fireTimers`. It must not throw. */
  wake(): void;
  /** Runs a step or a timed patch, unless the room has stopped. It must not throw. */
  run(work: () => void): void;
}

/** Calls an interval on the host's clock, without drifting. Returns a function that stops it. */
function repeat(clock: HostClock, period: number, step: () => void): () => void {
  let cancel: () => void;
  const waitAfter = (last: number) => {
    // Calls that were missed are left out, as `setInterval` does.
    const due = (clock.now() - last < period ? last : clock.now()) + period;
    cancel = clock.at(due, () => {
      waitAfter(due);
      step();
    });
  };
  waitAfter(clock.now());
  return () => cancel();
}

/**
 * Takes over a room's timestep, timed patches and timers, and runs them on the host's clock. Timed patches stop while
 * the room has no clients.
 */
export class RoomLoop {
  private host?: LoopHost;
  private timers!: RoomTimers;
  private timestep: Interval;
  private stopSteps?: () => void;
  private stopPatches?: () => void;
  private isStepping = false;
  private hasDeferred = false;
  private isPatchingEarly = false;

  /** Make it as the room is constructed, because a subclass may set a timestep before it calls `super.onCreate`. */
  constructor(private readonly room: Room) {
    for (const name of ["setTimestep", "setFixedTimestep"] as const) {
      const set = room[name].bind(room) as (...settings: unknown[]) => void;
      room[name] = (...settings: unknown[]) => {
        this.timestep = captureInterval(() => set(...settings));
        this.restartSteps();
      };
    }
    const allowRewind = room.allowRewindState.bind(room);
    room.allowRewindState = (options) => {
      const rewind = allowRewind(options);
      const record = rewind.record.bind(rewind);
      // Its history has room for the timed patches alone.
      rewind.record = (...sample) => void ((this.isPatchingEarly && room.patchRate) || record(...sample));
      return rewind;
    };
  }

  /** Call this in `onCreate`, by when Colyseus has defined `patchRate`. */
  start(host: LoopHost): void {
    const { room } = this;
    this.host = host;
    this.timers = new RoomTimers(room.clock, host.clock, host.wake);
    const { get, set } = Object.getOwnPropertyDescriptor(room, "patchRate")!;
    const setPatchRate = (milliseconds: number | null) => {
      captureInterval(() => set!.call(room, milliseconds));
      this.restartPatches();
    };
    Object.defineProperty(room, "patchRate", { get, set: setPatchRate });
    setPatchRate(room.patchRate);
    this.restartSteps();
  }

  /** Whether publishing must wait for the end of a step. A patch in its midst would confirm inputs not yet applied. */
  defers(): boolean {
    this.hasDeferred ||= this.isStepping;
    return this.isStepping;
  }

  /** Calls the timers that are due. */
  fireTimers(): void {
    this.timers.fire();
  }

  /** Sends a patch without waiting for the next timed one. */
  patchNow(): void {
    this.isPatchingEarly = true;
    try {
      this.room.broadcastPatch();
    } finally {
      this.isPatchingEarly = false;
    }
    if (!this.stopPatches) this.restartPatches();
  }

  /** Call this after the host's clock has been put forward. */
  skip(): void {
    this.timers.skip();
    this.restartSteps();
    this.restartPatches();
  }

  stop(): void {
    this.host = undefined;
    this.timers?.stop();
    this.stopSteps?.();
    this.stopPatches?.();
  }

  private restartPatches(): void {
    const { host, room } = this;
    this.stopPatches?.();
    this.stopPatches = undefined;
    if (!host || !room.patchRate || room.clients.length === 0) return;
    this.stopPatches = repeat(host.clock, room.patchRate, () => {
      if (room.clients.length === 0) this.restartPatches();
      host.run(() => room.broadcastPatch());
    });
  }

  private restartSteps(): void {
    const { host, timestep } = this;
    this.stopSteps?.();
    if (!host || !timestep) return;
    let last = this.timers.now();
    this.stopSteps = repeat(host.clock, Math.max(1, timestep.period), () => {
      host.run(() => {
        this.isStepping = true;
        try {
          last = this.timers.tickSince(last, timestep.step);
        } finally {
          this.isStepping = false;
        }
      });
      if (!this.hasDeferred) return;
      this.hasDeferred = false;
      host.wake();
    });
  }
}
