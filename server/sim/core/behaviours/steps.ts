import type { Creature } from "../creatures/creature.js";
import type { Core } from "../needs.js";
import { Countdown, type Due } from "../scheduler.js";
import type { Spot } from "../space/geometry.js";
import { Mover } from "../space/mover.js";
import type { Activity, MoveOrder } from "./activity.js";

// Small move orders, from which longer ones are put together.

/** `onReach` is called after the order has ended, and only if the NPC got there. */
export const goNear =
  (npc: Creature, target: Spot, reach: number, { pursuits, space }: Core, onReach?: () => void): MoveOrder =>
  (done, saved) => {
    const shouldGoOn = () => (!(target instanceof Mover) || target.present) && space.hasWay(npc, target, reach);
    const arrive = () => {
      done();
      onReach?.();
    };
    return pursuits.start(npc, { target, reach, shouldGoOn, onEnd: done, onReach: arrive }, saved);
  };

export const pause =
  (milliseconds: number, { kernel }: Core, atStart?: () => void): MoveOrder =>
  (done, saved?: Due) => {
    const timer = kernel.scheduler.after(milliseconds, done);
    if (saved) kernel.scheduler.resume(timer, saved);
    else atStart?.();
    return { save: () => kernel.scheduler.dueOf(timer), stop: () => timer.cancel() };
  };

export const inTurn =
  (...moveOrders: MoveOrder[]): MoveOrder =>
  (done, saved?: [index: number, progress: never]) => {
    let current: Activity | undefined;
    let reached = 0;
    let isStopped = false;
    const run = (index: number, progress?: never) => {
      current?.stop();
      reached = index;
      current = moveOrders[index]?.(() => run(index + 1), progress);
      if (isStopped) current?.stop();
      else if (!current) done();
    };
    run(saved?.[0] ?? 0, saved?.[1]);
    return {
      save: () => [reached, current?.save?.()],
      stop() {
        isStopped = true;
        current?.stop();
      },
    };
  };

export const withinTime =
  (milliseconds: number, moveOrder: MoveOrder, { kernel }: Core): MoveOrder =>
  (done, saved?: [limit: Due, progress: never]) => {
    const limit = new Countdown(done);
    if (saved) kernel.scheduler.resume(limit, saved[0]);
    else kernel.scheduler.schedule(limit, kernel.now + milliseconds);
    const activity = moveOrder(done, saved?.[1]);
    return {
      save: () => [kernel.scheduler.dueOf(limit), activity.save?.()],
      stop() {
        limit.cancel();
        activity.stop();
      },
    };
  };

/** A script fails if its walker has not arrived after this long. */
export const LONGEST_WALK_MS = 60_000;
