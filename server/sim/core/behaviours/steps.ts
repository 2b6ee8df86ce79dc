import type { Creature } from "../creatures/creature.js";
import type { Core } from "../needs.js";
import type { Spot } from "../space/geometry.js";
import { Mover } from "../space/mover.js";
import type { Activity, MoveOrder } from "./activity.js";

// Small move orders, from which longer ones are put together.

/** `onReach` is called after the order has ended, and only if the NPC got there. */
export const goNear =
  (npc: Creature, target: Spot, reach: number, { pursuits, space }: Core, onReach?: () => void): MoveOrder =>
  (done) => {
    const shouldGoOn = () =>
      (!(target instanceof Mover) || target.present) && space.terrain.areJoined(npc.tile, target.tile);
    const arrive = () => {
      done();
      onReach?.();
    };
    return pursuits.start(npc, { target, reach, shouldGoOn, onEnd: done, onReach: arrive });
  };

export const pause =
  (milliseconds: number, { kernel }: Core, atStart?: () => void): MoveOrder =>
  (done) => {
    const timer = kernel.scheduler.after(milliseconds, done);
    atStart?.();
    return { stop: () => timer.cancel() };
  };

export const inTurn =
  (...moveOrders: MoveOrder[]): MoveOrder =>
  (done) => {
    let current: Activity | undefined;
    let isStopped = false;
    const run = (index: number) => {
      current?.stop();
      current = moveOrders[index]?.(() => run(index + 1));
      if (isStopped) current?.stop();
      else if (!current) done();
    };
    run(0);
    return {
      stop() {
        isStopped = true;
        current?.stop();
      },
    };
  };

export const withinTime =
  (milliseconds: number, moveOrder: MoveOrder, { kernel }: Core): MoveOrder =>
  (done) => {
    const limit = kernel.scheduler.after(milliseconds, done);
    const activity = moveOrder(done);
    return {
      stop() {
        limit.cancel();
        activity.stop();
      },
    };
  };

/** A script fails if its walker has not arrived after this long. */
export const LONGEST_WALK_MS = 60_000;
