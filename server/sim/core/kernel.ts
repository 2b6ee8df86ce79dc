import { Events } from "./events.js";
import { Random } from "./random.js";
import { Scheduler } from "./scheduler.js";

/** A zone's only sources of time and chance, and its record of events. */
export class Kernel {
  readonly scheduler = new Scheduler();
  readonly random: Random;
  readonly events: Events;

  constructor(
    readonly zoneId: string,
    seed: string | number,
  ) {
    this.random = new Random(`${seed}/${zoneId}`);
    this.events = new Events(zoneId, this.scheduler);
  }

  /** Runs a game's own code. If that throws, the failure becomes an event and the zone carries on. */
  guard<T>(who: { readonly id: string }, what: string, run: () => T): T | undefined {
    try {
      return run();
    } catch (error) {
      this.events.emit("failed", who, { what, message: error instanceof Error ? error.message : String(error) });
      return undefined;
    }
  }

  get now(): number {
    return this.scheduler.now;
  }
}
