import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { testWorld } from "../../server/testing/index.js";
import { SEEDED } from "../support/random-play.js";
import { drawnAt, village } from "../support/village.js";
import { field, tiledMap } from "../support/worlds.js";

const RUNS = Number(process.env.RUNS ?? 25);
const ZONES = ["here", "road", "farm"];
const PLAN = {
  rows: field(21, 11).map((row, y) => (y > 0 && y < 9 ? `${row.slice(0, 6)}#${row.slice(7)}` : row)),
  places: { bed: [1, 3, 4, 5], inn: [10, 1, 5, 3] },
  zones: {
    // A door within the zone is the only way to the barn.
    farm: {
      rows: field(21, 11).map((row) => `${row.slice(0, 5)}#${row.slice(6)}`),
      diagonals: true,
      start: [[10, 9]],
      places: { barn: [8, 2, 4, 4] },
      doors: {
        west: { at: [0, 5], to: "road/east" },
        in: { at: [4, 5], to: "farm/out" },
        out: { at: [6, 5], to: "farm/in" },
      },
    },
  },
};

/** It lies across the way to the door. */
const withWallAt = (x) => PLAN.rows.map((row, y) => (y > 3 && y < 7 ? `${row.slice(0, x)}#${row.slice(x + 1)}` : row));

const clock = (minutes) => `${Math.floor(minutes / 60) % 24}:${String(minutes % 60).padStart(2, "0")}`;

/** Up to twelve entries, each within its own two hours, so that every journey fits. */
const routine = fc
  .uniqueArray(
    fc.record({
      slot: fc.integer({ min: 0, max: 11 }),
      late: fc.integer({ min: 0, max: 15 }),
      where: fc.constantFrom("bed", "inn", "barn", "pass"),
      keys: fc.subarray(["arrive", "until", "leave", "days"]),
      do: fc.constantFrom("sleep", "serve", "dig"),
    }),
    { minLength: 1, maxLength: 12, selector: ({ slot }) => slot },
  )
  .map((entries) =>
    entries.map(({ slot, late, where, keys, do: activity }) => {
      const at = (minutes) => clock(slot * 120 + late + minutes);
      if (where === "pass") return { pass: ["road/west", "road/east"], from: at(15), until: at(35) };
      const optional = { arrive: at(0), until: at(40), leave: at(55), days: ["monday", "wednesday"] };
      return { at: where, from: at(15), do: activity, ...Object.fromEntries(keys.map((key) => [key, optional[key]])) };
    }),
  );

const people = fc
  .tuple(routine, routine, routine)
  .map((routines) => Object.fromEntries(routines.map((routine, index) => [`p${index}`, { routine }])));
const lookAt = (zone) =>
  Object.fromEntries(
    [...zone.population.npcs].sort().map(([id, npc]) => [id, { at: drawnAt(zone, npc), doing: npc.activity }]),
  );

describe("any routines", () => {
  it("look the same in a zone that slept as in one that was watched all along", () => {
    const moments = fc.array(fc.integer({ min: 1, max: 20_000 }), { minLength: 12, maxLength: 12 });
    let walkers = 0;
    const agree = (npcs, gaps) => {
      const { content, world, watchAll } = village(npcs, PLAN);
      watchAll();
      for (const [index, gap] of gaps.entries()) {
        world.advance(gap / 100);
        if (index % 2)
          world.advance(
            Math.min(60, content.people.byId.get("p0#1").usual.at(world.now * 1000).end / 1000 - world.now + 1.5),
          );
        for (const id of ZONES) {
          const fresh = testWorld(content);
          fresh.advance(world.now);
          const [slept, watched] = [lookAt(fresh.watch(id).zone(id)), lookAt(world.zone(id))];
          // The watched zone lets someone in one tick after they are due.
          const isInDoorway = (person) =>
            !watched[person] &&
            content.people.byId.get(person).usual.at(world.now * 1000).start > world.now * 1000 - 20;
          for (const person of Object.keys(slept)) if (isInDoorway(person)) delete slept[person];
          assert.deepEqual(watched, slept, `${id} at ${world.now}`);
          walkers += Object.values(slept).filter(({ at }) => !at.every(Number.isInteger)).length;
        }
      }
    };
    fc.assert(fc.property(people, moments, agree), { ...SEEDED, numRuns: RUNS });
    assert.ok(walkers > 0);
  });

  it("have nobody in two zones whatever players do, and everyone back where their timetable says in the end", () => {
    const deed = fc.constantFrom(
      "talk",
      "attack",
      "follow",
      "knock out",
      "steal from",
      "drag",
      "leave",
      "plot",
      "east",
      "reload",
      "possess",
      "force",
      "redraw",
    );
    const moves = fc.array(fc.tuple(deed, fc.nat(2), fc.integer({ min: 0, max: 4000 })), {
      minLength: 10,
      maxLength: 30,
    });
    const holds = (npcs, other, moves, seed) => {
      npcs.p0 = { ...npcs.p0, routines: { changed: other }, "is guard": true };
      const actions = ["changed", "start"].map((stage) => ({
        when: "speech",
        value: stage,
        do: [{ "set world plot": { p0: stage } }],
      }));
      const { dir, content, world, zonesOf } = village(npcs, { ...PLAN, actions, seed, player: { damage: 30 } });
      const inside = new Map();
      const check = () => {
        for (const { type, who, zone } of world.events.splice(0).filter(({ who }) => who.includes("#"))) {
          assert.notEqual(type, "failed");
          if (type === "spawned")
            assert.equal(inside.get(who), undefined, `${who} is in ${inside.get(who)} and ${zone}`);
          if (type === "spawned") inside.set(who, zone);
          if (type === "left" || type === "died") inside.delete(who);
        }
      };
      const redraw = (rows) => {
        writeFileSync(`${dir}/zones/here/map.tmj`, JSON.stringify(tiledMap(rows)));
        world.reload();
      };
      world.watch("road");
      let player;
      let stage = "start";
      for (const [index, [deed, number, wait]] of moves.entries()) {
        const id = `p${number}#1`;
        const [zone = "here"] = zonesOf(id);
        const npc = world.zone(zone).population.npcs.get(id);
        if (!["drag", "east", "reload", "redraw"].includes(deed)) {
          player?.leave();
          player = undefined;
        }
        if (deed !== "leave")
          player ??= world.join(`ann${index}`, {
            zone: deed === "plot" ? "here" : zone,
            operator: true,
            at: npc && deed !== "plot" ? [npc.x, npc.y] : undefined,
          });
        if (deed === "plot") stage = number ? "changed" : "start";
        const lines = { plot: `say ${stage}`, east: "east", force: `force ${id} goto ${wait % 20} 9` };
        if (deed === "reload") world.reload();
        else if (deed === "redraw") redraw(number ? withWallAt(16 + number) : PLAN.rows);
        else player?.command(lines[deed] ?? `${deed} ${id}`);
        world.advance(wait / 100);
        check();
      }
      redraw(PLAN.rows);
      player?.leave();
      for (const zone of ZONES) world.watch(zone);
      // Until the last rumour is too old to stop anyone for.
      world.advance(1440 + 400);
      check();
      // A world in which nothing has happened but the change of plot, and that long ago.
      const calm = testWorld(content);
      calm.join("bob").command(`say ${stage}`);
      calm.advance(1);
      for (const zone of ZONES) calm.watch(zone);
      calm.advance(world.now - calm.now);
      for (let look = 0; look < 6; look++) {
        for (const zone of ZONES)
          assert.deepEqual(lookAt(world.zone(zone)), lookAt(calm.zone(zone)), `${zone} at ${world.now}`);
        for (const each of [world, calm]) each.advance(47);
      }
      check();
    };
    fc.assert(fc.property(people, routine, moves, fc.nat(), holds), { ...SEEDED, numRuns: RUNS });
  });
});
