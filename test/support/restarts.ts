import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { townFolder, visit } from "./society.js";

const describeTimer = (timer) =>
  `${timer.dueAt} ${timer.constructor.name} ${Object.hasOwn(timer, "fire") ? `${timer.fire}`.slice(0, 120) : ""}`;

/** Pending timers, and the state of chance. A fault shows here at once, where its first event may be minutes away. */
function futureOf(world) {
  const zones = [...world.world.zones.values()].filter((zone) => !zone.isNew);
  return zones.flatMap(({ id, kernel: { scheduler, random } }) =>
    [`chance ${random.state}`, ...scheduler.pending().map(describeTimer)].map((line) => `${id} ${line}`),
  );
}

function assertSameLines(actual, expected) {
  const missing = [...expected];
  const extra = actual.filter((line) => !(missing.includes(line) && missing.splice(missing.indexOf(line), 1)));
  assert.deepEqual({ missing, extra }, { missing: [], extra: [] });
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
    /** Reading the folder again takes most of the time. */
    restart({ readsFolder = true } = {}) {
      // One zone's last step may have left another something to do at once.
      for (const { world } of [steady, restarted]) for (const zone of world.awake) zone.settle();
      (readsFolder ? restarted : restarted.world).restart();
      assertSameLines(futureOf(restarted), futureOf(steady));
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

/** Twins of a `townFolder`. Each world has its players by name, and `ann` is there from the start. */
export function townTwins({ responders, seed, ...plan } = {}) {
  const twins = twinWorlds(loadContent(townFolder(plan), { responders }), seed);
  const join = (name, arrival) => twins.both((world) => Object.assign(world, { [name]: visit(world, name, arrival) }));
  join("ann");
  /** Restarts before each line, which is ann's unless it begins as `bob: ` does. `pick WORDS` chooses by its words. */
  function play(...lines) {
    for (const text of lines) {
      const [, name = "ann", pick, line] = /^(?:(\w+): )?(pick )?(.*)$/.exec(text);
      twins.restart();
      const outcomes = twins.both((world) => (pick ? world[name].pick(line) : world[name].command(line)));
      assert.deepEqual(outcomes[1], outcomes[0], text);
    }
  }
  return Object.assign(twins, { join, play });
}
