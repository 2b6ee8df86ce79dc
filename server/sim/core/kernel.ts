import { Events, type EventType, type ZoneEvent } from "./events.js";
import { Facts } from "./facts.js";
import { Random } from "./random.js";
import { Scheduler } from "./scheduler.js";

/** A zone's only sources of time and chance, and its record of events and facts. */
export class Kernel {
  readonly scheduler = new Scheduler();
  readonly random: Random;
  readonly events: Events;
  readonly facts = new Facts();
  /** Set while a snapshot is taken up. No event is heard then, and chance is put back afterwards. */
  restoring: { readonly isMapSame: boolean } | undefined = undefined;

  constructor(
    readonly zoneId: string,
    seed: string | number,
  ) {
    this.random = new Random(`${seed}/${zoneId}`);
    this.events = new Events(zoneId, this);
  }

  /** Runs a game's own code. If that throws, the failure becomes an event and the zone carries on. */
  guard<T>(who: { readonly id: string }, what: string, run: () => T): T | undefined {
    try {
      return run();
    } catch (error) {
      this.fail(who, what, error);
      return undefined;
    }
  }

  fail(who: { readonly id: string }, what: string, error: unknown): void {
    this.events.emit("failed", who, { what, message: error instanceof Error ? error.message : String(error) });
  }

  get now(): number {
    return this.scheduler.now;
  }
}

/** How many listeners in a row may each set off the next. */
const MAX_DEPTH = 16;

/** A game's own listeners. Each hears an event once the step that caused it is complete, so it is free to act or throw. */
export class Listeners {
  /** What a listener is being told just now. */
  private hearing?: { type: string; depth: number };

  constructor(private readonly kernel: Kernel) {}

  add<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>) => void): void {
    this.kernel.events.on(type, (event) => this.tell(type, (event as ZoneEvent).who, () => listener(event)));
  }

  /** Calls one listener later in this tick. If it throws, that is a failure of `who`. */
  tell(type: string, who: string, listener: () => void): void {
    const { kernel } = this;
    // A listener for failures is not told of its own.
    if (type === "failed" && this.hearing?.type === "failed") return;
    const depth = (this.hearing?.depth ?? 0) + 1;
    kernel.scheduler.after(0, () => {
      const outer = this.hearing;
      this.hearing = { type, depth };
      kernel.guard({ id: who }, `a listener for "${type}"`, () => {
        if (depth > MAX_DEPTH && type !== "failed") throw new Error(`listeners set each other off ${MAX_DEPTH} times`);
        listener();
      });
      this.hearing = outer;
    });
  }
}
