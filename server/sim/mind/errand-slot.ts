import type { Activity, Errand } from "./activity.js";

/** Holds the one movement that a creature has been asked for. A new one replaces the last. */
export class ErrandSlot implements Activity {
  private current?: { errand: Errand; activity: Activity };
  /** Starting or stopping an errand can set off another request, and then the later one stands. */
  private requests = 0;
  private isClosed = false;

  constructor(private readonly onDone?: () => void) {}

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  runErrand(errand: Errand | undefined): void {
    const { current } = this;
    const request = ++this.requests;
    this.current = undefined;
    current?.activity.stop();
    current?.errand.onDropped?.();
    if (!errand || this.isClosed || request !== this.requests) {
      errand?.onDropped?.();
      return;
    }
    const started = errand(() => {
      this.runErrand(undefined);
      if (!this.isClosed) this.onDone?.();
    });
    if (request === this.requests) this.current = { errand, activity: started };
    else {
      started.stop();
      errand.onDropped?.();
    }
  }

  /** It takes no more errands. */
  stop(): void {
    this.isClosed = true;
    this.runErrand(undefined);
  }
}
