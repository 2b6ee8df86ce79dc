import type { Activity, Errand } from "./mind.js";

/** Holds the one movement that a creature has been asked for. A new one replaces the last. */
export class ErrandSlot implements Activity {
  private current?: Activity;

  constructor(private readonly onDone?: () => void) {}

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  runErrand(errand: Errand | undefined): void {
    const { current } = this;
    this.current = undefined;
    current?.stop();
    this.current = errand?.(() => {
      this.runErrand(undefined);
      this.onDone?.();
    });
  }

  stop(): void {
    this.runErrand(undefined);
  }
}
