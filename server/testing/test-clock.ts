import { setImmediate as nextTurn } from "node:timers/promises";
import { standIns } from "../attach/attach-npcs.js";
import { ManualClock, millisecondsIn } from "./manual-clock.js";

/** Until it is released, every room that calls `attachNpcs` has this clock, and this seed unless it gives its own. */
export class TestClock extends ManualClock {
  constructor(seed: string | number) {
    super();
    standIns.current = {
      seed,
      newClock: () => {
        const origin = this.now();
        return { now: () => this.now() - origin, at: (time, wake) => this.at(time + origin, wake) };
      },
    };
  }

  /** As `advance`, but between one second and the next, promises settle and sockets are read. */
  async pass(seconds: number): Promise<void> {
    for (let left = millisecondsIn(seconds) / 1000; left > 0; left--) {
      this.advance(Math.min(1, left));
      await nextTurn();
    }
  }

  release(): void {
    standIns.current = undefined;
  }
}

/** For a test that starts its own server. `testRoom` does that too, and moves the room's own timers as well. */
export const testClock = ({ seed = 1 }: { seed?: string | number } = {}) => new TestClock(seed);
