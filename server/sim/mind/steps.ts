import type { Creature } from "../body/creature.js";
import type { Spot } from "../space/geometry.js";
import { Mover } from "../space/mover.js";
import type { Activity, Errand } from "./activity.js";
import type { Surroundings } from "./surroundings.js";

// Small errands, from which longer ones are put together.

/** `onReach` is called after the errand has ended, and only if it got there. */
export const goNear =
  (npc: Creature, target: Spot, reach: number, { pursuits, space }: Surroundings, onReach?: () => void): Errand =>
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
  (milliseconds: number, { kernel }: Surroundings, atStart?: () => void): Errand =>
  (done) => {
    const timer = kernel.scheduler.after(milliseconds, done);
    atStart?.();
    return { stop: () => timer.cancel() };
  };

export const inTurn =
  (...errands: Errand[]): Errand =>
  (done) => {
    let current: Activity | undefined;
    let isStopped = false;
    const run = (index: number) => {
      current?.stop();
      current = errands[index]?.(() => run(index + 1));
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
  (milliseconds: number, errand: Errand, { kernel }: Surroundings): Errand =>
  (done) => {
    const limit = kernel.scheduler.after(milliseconds, done);
    const activity = errand(done);
    return {
      stop() {
        limit.cancel();
        activity.stop();
      },
    };
  };
