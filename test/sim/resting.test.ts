import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { Random } from "../../server/sim/core/random.js";
import { isWithin } from "../../server/sim/core/space/geometry.js";
import { Character } from "../../server/sim/features/players/character.js";
import { Zone } from "../../server/sim/zone.js";
import { assertRate, field, where, worldFolder } from "../support/worlds.js";

const RUNS = Number(process.env.RUNS ?? 4);
const VIEW = 8;

const herd = (side, gap = 4) =>
  Array.from({ length: (side / gap) ** 2 }, (_, index) => ({
    npc: "deer",
    at: [2 + gap * (index % (side / gap)), 2 + gap * Math.floor(index / (side / gap))],
  }));

const contentOf = ({ deer, npcs, ...plan } = {}) =>
  loadContent(
    worldFolder({
      ...{ rows: field(80), view: VIEW, start: [[0, 0]], spawns: [{ npc: "deer", at: [60, 60] }] },
      npcs: { deer: { randomMovement: {}, ...deer }, ...npcs },
      ...plan,
    }),
  );

/** A zone as a room has it. `testWorld` hears every walk, so nobody rests there. */
function shownZone(content, { seed = 1, snapshot, allows = true } = {}) {
  const zone = new Zone(content, { id: "here", seed, worldVariables: new Map() });
  if (allows) zone.resting.allow();
  if (snapshot) {
    zone.restore(snapshot);
    zone.wake(zone.kernel.now);
    zone.settle();
  } else join(zone, "ann");
  return zone;
}

const join = (zone, name) => zone.enter(new Character(name, "here"), zone.kernel.now);
const advance = (zone, seconds) => zone.advanceTo(zone.kernel.now + seconds * 1000);
const deerOf = (zone) => zone.population.npcs.get("deer#1");
const isWalking = (npc, zone) => npc.readyAt > zone.kernel.now;
const snapshotOf = (zone) => [...zone.snapshot()].join("\n");

function teleport(zone, name, x, y) {
  zone.population.teleport(zone.population.get(name), zone.space.terrain.spotAt(x, y).tile);
  zone.settle();
}

/** Whether the first deer takes a step in the third quarter of two minutes. */
function keepsWandering(zone) {
  advance(zone, 60);
  const { steppedAt } = deerOf(zone);
  advance(zone, 30);
  return deerOf(zone).steppedAt > steppedAt;
}

describe("wanderers out of sight", () => {
  it("have no timers", () => {
    const timersWith = (spawns) => {
      const zone = shownZone(contentOf({ spawns }));
      advance(zone, 30);
      return zone.kernel.scheduler.pending().length;
    };
    assert.equal(timersWith(herd(80).filter(({ at }) => at[0] > 20)), timersWith([]));
  });

  it("rest only if no tile of their area is in view", () => {
    const wandersAt = (x) => keepsWandering(shownZone(contentOf({ spawns: [{ npc: "deer", at: [x, 0] }] })));
    assert.deepEqual([wandersAt(VIEW + 3), wandersAt(VIEW + 4)], [true, false]);
  });

  it("wake for a spectator, and rest when they go", () => {
    const zone = shownZone(contentOf());
    zone.resting.watchFrom("eye", zone.space.terrain.spotAt(55, 55));
    assert.ok(keepsWandering(zone));
    zone.resting.watchFrom("eye", undefined);
    assert.ok(!keepsWandering(zone));
  });

  const actions = [{ when: "entry", do: [{ say: "Here I am." }] }];
  const exempt = {
    "a faction": { deer: { faction: "herd" }, factions: { herd: { name: "The herd" } } },
    "a reaction": { deer: { reactions: { body: "shout" } } },
    "small talk": { deer: { smallTalk: [["Hello."]] } },
    "a script": { deer: { actions } },
    "a decision": { deer: { decisions: [{ name: "graze", activity: "wander", scores: 50 }] } },
    "an aggro range beyond the view": { deer: { isAggressive: true, aggroRange: VIEW + 1 } },
    "a follower": {
      npcs: { fawn: { follows: "deer" } },
      spawns: [
        { npc: "deer", at: [60, 60] },
        { npc: "fawn", at: [62, 60] },
      ],
    },
    "a trigger that awaits it": { actions: [{ when: "arrival", value: "deer", do: [{ echo: "A deer!" }] }] },
    "the rule turned off": { world: { rules: { wanderersRest: false } } },
  };
  for (const [what, plan] of Object.entries(exempt)) {
    it(`keep wandering with ${what}, even if a reload or a restart brings that`, () => {
      const [plain, edited] = [contentOf(), contentOf(plan)];
      const zone = shownZone(plain);
      assert.ok(!keepsWandering(zone));
      const restarted = shownZone(edited, { snapshot: snapshotOf(zone) });
      zone.reload(edited);
      assert.deepEqual([shownZone(edited), zone, restarted].map(keepsWandering), [true, true, true]);
    });
  }

  const readers = {
    "a listener for walks": (zone) => zone.on("walked", () => {}),
    "a game's repeating timer": (zone) => zone.every(1, () => {}),
    "a wider view": (zone) => zone.reload(contentOf({ view: 64, spawns: [{ npc: "deer", at: [40, 40] }] })),
    "a teleport into view": (zone) => {
      deerOf(zone).home = zone.space.terrain.spotAt(3, 3);
      teleport(zone, "deer#1", 3, 3);
    },
  };
  for (const [what, look] of Object.entries(readers)) {
    it(`wake for ${what}`, () => {
      const zone = shownZone(contentOf({ spawns: [{ npc: "deer", at: [40, 40] }] }));
      assert.ok(!keepsWandering(zone));
      look(zone);
      assert.ok(keepsWandering(zone));
    });
  }

  it("move between the looks of a script that counts them", () => {
    const count = { "set variable": { name: "zone.seen", add: 1 } };
    const counting = { when: "every", value: 10, if: { near: { who: "deer", in: "east", count: 1 } }, do: [count] };
    const zone = shownZone(contentOf({ places: { east: [61, 57, 3, 7] }, actions: [counting] }));
    advance(zone, 2000);
    assertRate(zone.getVariable("zone", "seen"), 200, 3 / 7);
  });

  it("wake when their snapshot is opened by a host that shows everything", () => {
    const content = contentOf();
    assert.ok(keepsWandering(shownZone(content, { snapshot: snapshotOf(shownZone(content)), allows: false })));
  });

  it("keep to their delays for code that keeps asking where they are", () => {
    const zone = shownZone(contentOf());
    const [deer, actor, waits] = [deerOf(zone), zone.actor("deer#1"), []];
    for (let tenth = 0; tenth < 6000; tenth++) {
      const { readyAt } = deer;
      assert.ok(Math.abs(actor.position.x - 60) <= 3);
      advance(zone, 0.1);
      if (deer.steppedAt > readyAt + 1) waits.push(deer.steppedAt - readyAt);
    }
    assert.ok(waits.length > 70 && waits.every((wait) => wait >= 3000 && wait <= 8010), `${waits}`);
  });

  it("come into view spread out, and as many mid-walk as usual", () => {
    const content = contentOf({ rows: field(160), view: 64, spawns: herd(160).filter(({ at }) => at[0] > 70) });
    const zone = shownZone(content);
    advance(zone, 60);
    teleport(zone, "ann", 116, 80);
    const seen = zone.space.npcs.near(zone.population.get("ann"), 60);
    const share = () => seen.filter((npc) => isWalking(npc, zone)).length / seen.length;
    assert.ok(seen.filter((npc) => npc.tile === npc.home.tile).length < seen.length / 5);
    const shares = Array.from({ length: 120 }, () => [share(), advance(zone, 0.5)][0]);
    const usual = shares.slice(40).reduce((sum, each) => sum + each) / 80;
    for (const early of shares.slice(0, 12)) assert.ok(Math.abs(early - usual) < 0.05, `${early} against ${usual}`);
  });

  it("are never at rest where a player sees or is about to, and go on alike after any restart", () => {
    const spawns = herd(80, 8);
    const contents = [VIEW, 12].map((view) => contentOf({ view, spawns }));
    contents.push(contentOf({ rows: field(84), spawns }));
    for (let seed = 0; seed < RUNS; seed++) {
      const random = new Random(`${seed}`);
      const steady = shownZone(contents[0], { seed });
      let [restarted, content] = [shownZone(contents[0], { seed }), contents[0]];
      for (let turn = 0; turn < 150; turn++) {
        const [name, x, y] = [random.pick(["ann", "bob"]), random.below(80), random.below(80)];
        const [roll, next, seconds] = [random.below(20), random.pick(contents), random.between(0, 4)];
        if (roll === 0 && steady.population.get(name)) content = next;
        for (const zone of [steady, restarted]) {
          if (!zone.population.get(name)) join(zone, name);
          else if (roll === 0) zone.reload(next);
          else if (roll === 1) zone.leave(name);
          else if (roll < 4) teleport(zone, name, x, y);
          else if (roll < 10) zone.command(name, `goto ${x} ${y}`);
          assertAwakeInView(zone);
          advance(zone, seconds);
          assertAwakeInView(zone);
        }
        const placesIn = (zone) => zone.population.everyone().map((each) => [each.id, where(each), each.walk?.path]);
        assert.deepEqual(placesIn(restarted), placesIn(steady), `seed ${seed}, turn ${turn}`);
        if (restarted.isAwake && random.chance(20)) restarted = shownZone(content, { snapshot: snapshotOf(restarted) });
      }
    }
  });
});

function assertAwakeInView({ population, space, kernel, view, minds }) {
  const busy = new Set(kernel.scheduler.pending().map((timer) => timer.npc ?? timer.mover));
  const idle = [...population.npcs.values()].filter((npc) => minds.activityOf(npc) === "wander" && !busy.has(npc));
  for (const { tile, walk } of population.players.values()) {
    const ahead = [tile, ...(walk?.path.slice(walk.taken, walk.taken + 20) ?? [])];
    for (const spot of ahead.map((each) => space.terrain.spot(each)))
      for (const npc of idle) assert.ok(!isWithin(spot, npc, view), `${npc.id} rests in view of ${where(spot)}`);
  }
}
