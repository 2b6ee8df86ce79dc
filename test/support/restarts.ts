import assert from "node:assert/strict";
import { testWorld } from "../../server/testing/index.js";

const describeTimer = (timer) =>
  `${timer.dueAt} ${timer.constructor.name} ${Object.hasOwn(timer, "fire") ? `${timer.fire}`.slice(0, 120) : ""}`;

/** A timer that nobody saves is found here at once, where the event that it should cause may be minutes away. */
function timersOf(world) {
  const zones = [...world.world.zones.values()].filter((zone) => !zone.isNew);
  return zones.flatMap((zone) => zone.kernel.scheduler.pending().map((timer) => `${zone.id} ${describeTimer(timer)}`));
}

/**
 * Two worlds that are played alike. `steady` runs on, and `restarted` is saved and restored at each `restart`.
 * `both` does something to each, and asserts that they have had the same events.
 */
export function twinWorlds(content, seed = 1) {
  const [steady, restarted] = [testWorld(content, { seed }), testWorld(content, { seed })];
  let compared = 0;
  return {
    steady,
    restarted,
    both(action) {
      const results = [action(steady), action(restarted)];
      assert.deepEqual(restarted.events.slice(compared), steady.events.slice(compared));
      compared = steady.events.length;
      return results;
    },
    restart() {
      restarted.restart();
      assert.deepEqual(timersOf(restarted).sort(), timersOf(steady).sort());
    },
    /** Lets time pass, with a restart every `step` seconds. */
    run(seconds, step = 0.25) {
      for (let passed = 0; passed < seconds; passed += step) {
        this.restart();
        this.both((world) => world.advance(step));
      }
    },
  };
}
