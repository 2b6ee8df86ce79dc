import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { Random } from "../../server/sim/core/random.js";
import { Character } from "../../server/sim/features/players/character.js";
import { BATCH_MS } from "../../server/sim/features/wandering/wander.js";
import { Zone } from "../../server/sim/zone.js";
import { field, worldFolder } from "../support/worlds.js";

const RUNS = Number(process.env.RUNS ?? 3);

/** A zone that is run only when it asks to be, as in a room. */
function hosted(plan, names = ["ann"], seed = 1) {
  const content = loadContent(worldFolder({ rows: field(60, 20), start: [[0, 0]], ...plan }));
  const zone = new Zone(content, { id: "here", seed, worldVariables: new Map() });
  const { scheduler } = zone.kernel;
  for (const name of names) zone.enter(new Character(name, "here"), 0);
  const host = {
    zone,
    now: 0,
    /** Those that are no batch. */
    wakeUps: [],
    run(seconds) {
      const end = host.now + Math.round(seconds * 1000);
      while (host.now < end) {
        const batch = host.now - (host.now % BATCH_MS) + BATCH_MS;
        host.now = Math.min(end, Math.max(host.now + 10, scheduler.nextUrgent(batch - host.now)));
        if (host.now !== batch && host.now !== end) host.wakeUps.push(host.now);
        zone.advanceTo(host.now);
      }
    },
    /** How long after each such event the host ran it. */
    delaysOf(type) {
      const delays = [];
      zone.kernel.events.on(type, ({ t }) => delays.push(host.now - Math.round(t * 1000)));
      return delays;
    },
  };
  return host;
}

describe("when a host is woken", () => {
  for (const minDelay of [450, 800, 1300, 2000, 3000]) {
    it(`is at least 300 ms before each wander, with a least delay of ${minDelay}`, () => {
      const npcs = { deer: { randomMovement: { minDelay, maxDelay: minDelay + 500 } } };
      const host = hosted({ npcs, spawns: [{ npc: "deer", at: [30, 10] }] });
      const notices = [];
      host.zone.walks.planned.on(({ walk }) => notices.push(walk.nextStepAt - host.now));
      host.run(600);
      assert.ok(notices.length > 100 && Math.min(...notices) >= 300, `${Math.min(...notices)}`);
    });
  }

  it("is never for a player's walk that meets nothing", () => {
    const host = hosted({});
    host.zone.command("ann", "goto 59 0");
    host.run(20);
    assert.deepEqual([host.zone.population.get("ann").x, host.wakeUps], [59, []]);
  });

  it("is at the steps into and out of a place, and onto a door", () => {
    const host = hosted({ places: { yard: [41, 0, 4, 4] }, doors: { well: { at: [59, 0], to: "here" } } });
    host.zone.command("ann", "goto 59 0");
    host.run(11.7);
    assert.deepEqual(host.wakeUps, [8000, 8800, 11_600]);
  });

  it("is at each step of a held key that a script may prevent, even one that a reload brings", () => {
    const actions = [{ when: "action", value: "step", do: [{ "prevent action": true }] }];
    const host = hosted({});
    const plan = { rows: field(60, 20), start: [[0, 0]], npcs: { guard: { actions } }, view: 8 };
    host.zone.reload(loadContent(worldFolder({ ...plan, spawns: [{ npc: "guard", at: [30, 2] }] })));
    const delays = host.delaysOf("refused");
    host.zone.command("ann", "step east 59");
    host.run(20);
    assert.deepEqual(delays, [0]);
  });

  for (const speed of [5, 6.5, 12, 50])
    it(`is before a resting wanderer comes into view, at ${speed} tiles a second`, () => {
      const spawns = Array.from({ length: 40 }, (_, index) => ({ npc: "deer", at: [50 + 6 * index, 5] }));
      const npcs = { deer: { randomMovement: {} } };
      const host = hosted({ rows: field(300, 9), view: 8, world: { player: { speed } }, npcs, spawns }, []);
      const { zone } = host;
      zone.resting.allow();
      zone.enter(new Character("ann", "here"), 0);
      host.run(60);
      const began = host.now;
      // One that wakes is put elsewhere in its area, when clients have drawn the player this far from it.
      const gaps = [];
      zone.space.moved.on(
        ({ x, tile, cameFrom }) => cameFrom === tile && gaps.push(x - (speed * (host.now - began)) / 1000),
      );
      zone.command("ann", "goto 299 0");
      host.run(300 / speed);
      assert.ok(gaps.length > 30 && Math.min(...gaps) > zone.view, `${gaps}`);
    });

  const noticers = {
    engaged: { isAggressive: true },
    said: { reactions: { player: ["shout"] } },
  };
  for (const [event, keys] of Object.entries(noticers)) {
    it(`is soon after a player is noticed, even by an NPC that changed on the way: ${event}`, () => {
      const host = hosted({ npcs: { post: {} }, spawns: [{ npc: "post", at: [30, 0] }] });
      const { zone } = host;
      const delays = host.delaysOf(event);
      const post = zone.population.get("post#1");
      zone.command("ann", "goto 29 0");
      host.run(5.5);
      zone.population.alter(post, keys);
      host.run(2);
      assert.ok(delays[0] <= 200, `${delays}`);
    });
  }

  it("is at once for each walk that is cut short, and seldom otherwise", () => {
    const names = ["ann", "bob", "cy", "di"];
    const spawns = [{ npc: "deer", area: [0, 0, 60, 20], count: 150 }];
    for (let seed = 0; seed < RUNS; seed++) {
      const random = new Random(`${seed}`);
      const host = hosted({ npcs: { deer: { randomMovement: {} } }, spawns }, names, seed);
      const delays = [];
      const { walks, kernel, minds } = host.zone;
      walks.changed.on((mover) => {
        // One that was nudged out of its area walks home, which is no quiet walk.
        if (mover.isPlayer || minds.activityOf(mover) === "wander") delays.push(host.now - kernel.now);
      });
      for (let click = 0; click < 200; click++) {
        host.zone.command(random.pick(names), `goto ${random.below(60)} ${random.below(20)}`);
        host.run(random.below(300) / 100);
      }
      assert.deepEqual(
        delays.filter((delay) => delay > 1e-6),
        [],
      );
      assert.ok(delays.length > 400 && host.wakeUps.length < host.now / 400, `${host.wakeUps.length} in ${host.now}`);
    }
  });
});
