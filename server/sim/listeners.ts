import type { EventType, ZoneEvent } from "./kernel/events.js";
import type { Kernel } from "./kernel/kernel.js";

/** How many listeners in a row may each set off the next. */
const MAX_DEPTH = 16;

/** A game's own listeners. Each hears an event once the step that caused it is complete, so it is free to act or throw. */
export class Listeners {
  /** What a listener is being told just now. */
  private hearing?: { type: EventType; depth: number };

  constructor(private readonly kernel: Kernel) {}

  add<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>) => void): void {
    const { kernel } = this;
    const what = `a listener for "${type}"`;
    kernel.events.on(type, (event) => {
      // A listener for failures is not told of its own.
      if (type === "failed" && this.hearing?.type === "failed") return;
      const depth = (this.hearing?.depth ?? 0) + 1;
      kernel.scheduler.after(0, () => {
        const outer = this.hearing;
        this.hearing = { type, depth };
        kernel.guard({ id: (event as ZoneEvent).who }, what, () => {
          if (depth > MAX_DEPTH && type !== "failed")
            throw new Error(`listeners set each other off ${MAX_DEPTH} times`);
          listener(event);
        });
        this.hearing = outer;
      });
    });
  }
}
