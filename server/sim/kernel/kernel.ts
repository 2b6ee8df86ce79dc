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

  get now(): number {
    return this.scheduler.now;
  }
}
