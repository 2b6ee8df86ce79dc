/** Something that a creature does for a while. */
export interface Activity {
  /** Something changed, and this is still the best thing to do. */
  update?(): void;
  /** Takes on the movement that a command asks for, or with none ends it. */
  runMoveOrder?(moveOrder: MoveOrder | undefined): void;
  /** The only way in which it ends. It must leave no timer or walk behind. */
  stop(): void;
}

/** The movement that a command asks for. It can be begun again after a break, and calls `done` only from a timer. */
export interface MoveOrder {
  (done: () => void): Activity;
  /** Whoever held it has let go of it, done or not. A mere break does not count. */
  onDropped?(): void;
}

/** Something that an NPC has to do because of what it saw or heard. Anything weightier ends it for good. */
export interface Reaction {
  /** For onlookers. */
  readonly sign: string;
  readonly moveOrder: MoveOrder;
  /** It is no more than a chat, and anyone may break in. */
  readonly isIdle?: boolean;
  onDone?(): void;
}

export const stand = (): Activity => ({ stop() {} });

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
