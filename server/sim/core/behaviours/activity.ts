import { ifSavable, type Saved } from "../saving.js";
/** Something that a creature does for a while. */
export interface Activity {
  /** Something changed, and this is still the best thing to do. */
  update?(): void;
  /** Takes on the movement that a command asks for, or with none ends it. */
  runMoveOrder?(moveOrder: MoveOrder | undefined): void;
  /** How far it has got, for whatever started it to carry on from. Without this, it begins again after a snapshot. */
  save?(): unknown;
  /** The only way in which it ends. It must leave no timer or walk behind. */
  stop(): void;
}

/**
 * The movement that a command asks for. It can be begun again after a break, and calls `done` only from a timer.
 * One that is made by a `savable` outlasts a snapshot, and is then given what its activity saved.
 */
export interface MoveOrder {
  (done: () => void, saved?: never): Activity;
  /** Called when the order is finished or replaced, but not when it is only paused. */
  onDropped?(): void;
}

/** What an NPC does because of something that it saw or heard. A decision with a higher score cancels it. A `savable` makes it. */
export interface Reaction {
  /** The label that players see over the NPC. */
  readonly sign: string;
  readonly moveOrder: MoveOrder;
  /** It is only small talk, which anyone may interrupt. */
  readonly isIdle?: boolean;
  onDone?(): void;
}

export const stand = (): Activity => ({ stop() {} });

/** Holds the one movement that a creature has been asked for. A new one replaces the last. */
export class MoveOrderSlot implements Activity {
  private current?: { moveOrder: MoveOrder; activity: Activity };
  /** Starting or stopping an order can set off another, and then the later one wins. */
  private requests = 0;
  private isClosed = false;

  constructor(private readonly onDone?: () => void) {}

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  save() {
    const moveOrder = ifSavable(this.current?.moveOrder);
    return moveOrder && { moveOrder, progress: this.current!.activity.save?.() };
  }

  restore(saved: Saved<MoveOrderSlot>): this {
    if (saved) this.runMoveOrder(saved.moveOrder, saved.progress);
    return this;
  }

  runMoveOrder(moveOrder: MoveOrder | undefined, progress?: unknown): void {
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
    }, progress as never);
    if (request === this.requests) this.current = { moveOrder, activity: started };
    else {
      started.stop();
      moveOrder.onDropped?.();
    }
  }

  /** It takes no more orders after this. */
  stop(): void {
    this.isClosed = true;
    this.runMoveOrder(undefined);
  }
}
