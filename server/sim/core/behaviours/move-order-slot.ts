import type { Activity, MoveOrder } from "./activity.js";

/** Holds the one movement that a creature has been asked for. A new one replaces the last. */
export class MoveOrderSlot implements Activity {
  private current?: { moveOrder: MoveOrder; activity: Activity };
  /** Starting or stopping an errand can set off another request, and then the later one stands. */
  private requests = 0;
  private isClosed = false;

  constructor(private readonly onDone?: () => void) {}

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  runMoveOrder(moveOrder: MoveOrder | undefined): void {
    const { current } = this;
    const request = ++this.requests;
    this.current = undefined;
    current?.activity.stop();
    current?.moveOrder.onDropped?.();
    if (!moveOrder || this.isClosed || request !== this.requests) {
      moveOrder?.onDropped?.();
      return;
    }
    const started = moveOrder(() => {
      this.runMoveOrder(undefined);
      if (!this.isClosed) this.onDone?.();
    });
    if (request === this.requests) this.current = { moveOrder, activity: started };
    else {
      started.stop();
      moveOrder.onDropped?.();
    }
  }

  /** It takes no more errands. */
  stop(): void {
    this.isClosed = true;
    this.runMoveOrder(undefined);
  }
}
