import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { FARMER, village } from "../support/village.js";
import { field } from "../support/worlds.js";

const save = ({ dir, world }, keys) => {
  writeFileSync(`${dir}/npcs/hob.lpml`, JSON.stringify({ name: "hob", ...keys }));
  world.reload();
};

describe("a person who is kept from their routine", () => {
  const atBarn = (time, hob = FARMER, plan = {}) => {
    const scene = village({ hob }, plan);
    scene.until(time);
    scene.watchAll();
    return { ...scene, ann: scene.world.join("ann", { zone: "farm", at: [9, 5] }) };
  };

  it("gets away from a player who keeps starting the talk again", () => {
    const { world, ann, zonesOf } = atBarn("5:40");
    for (let second = 0; second < 40; second += 2) {
      ann.command("talk hob");
      world.advance(2);
    }
    assert.deepEqual(zonesOf(), ["here"]);
  });

  it("gets away from two players who take turns", () => {
    const { world, ann, zonesOf } = atBarn("5:40");
    const bob = world.join("bob", { zone: "farm", at: [9, 6] });
    for (const player of [ann, bob, ann, bob]) {
      player.command("talk hob");
      world.advance(15.5);
    }
    assert.deepEqual(zonesOf(), ["here"]);
  });

  it("cuts nobody short while there is time to spare", () => {
    const { world, ann } = atBarn("3:00");
    const bob = world.join("bob", { zone: "farm", at: [9, 6] });
    for (const player of [ann, bob, ann]) {
      player.command("talk hob");
      world.advance(21 - 6 * Number(player === ann));
    }
    world.advance(10);
    assert.deepEqual(
      [ann, bob].map(({ zone, creature }) => zone.conversations.of(creature)?.npc.id),
      ["hob#1", "hob#1"],
    );
  });

  it("begins an activity once, though its script sends them off and they come back", () => {
    const actions = [{ when: "activity", value: "milk cows", do: [{ delay: 1 }, { move: "south" }] }];
    const { world, until, place } = atBarn("1:00", { ...FARMER, actions });
    until("4:00");
    assert.deepEqual(
      [world.eventsOf("began").filter(({ zone }) => zone === "farm").length, place()],
      [1, ["farm", 8, 5]],
    );
  });

  it("begins each of two entries that have the same place and activity", () => {
    const routine = ["1:00", "2:00"].map((from) => ({ at: "barn", from, do: "ring" }));
    const { world, until } = atBarn("1:30", { routine });
    until("2:30");
    assert.deepEqual(
      world.eventsOf("began").map(({ t }) => t),
      [90, 120],
    );
  });

  it("walks, and neither dashes nor vanishes, from wherever they have wandered", () => {
    for (const at of ["gate", "east"]) {
      const routine = [
        { at: `here/${at}`, from: "0:00" },
        { at: "barn", from: "2:00" },
      ];
      const { world, until, watchAll } = village(
        { hob: { routine, randomMovement: { maxTiles: 15, minDelay: 500, maxDelay: 1000 } } },
        { places: { gate: [19, 5] } },
      );
      watchAll();
      for (let day = 0; day < 5; day++) {
        until("1:45", day);
        for (let last = world.npc("hob#1").x; last !== undefined; world.advance(0.25)) {
          const x = world.zone().population.npcs.get("hob#1")?.x;
          assert.ok(Math.abs((x ?? 20) - last) <= 3, `from ${last} to ${x}`);
          last = x;
        }
      }
    }
  });

  it("goes on at once when something has moved them in the middle of a walk", () => {
    const routine = [
      { pass: ["road/west", "road/east"], from: "1:00", until: "1:40" },
      { at: "barn", from: "2:00" },
      { at: "bed", from: "22:00" },
    ];
    const { world, until, watchAll, place } = village({ hob: { routine } });
    watchAll();
    until("1:10");
    const { population, space } = world.zone("road");
    population.teleport(world.npc("hob#1", "road"), space.terrain.spotAt(0, 5).tile);
    until("1:25");
    assert.deepEqual(place(), ["road", 10, 5]);
  });

  it("goes through a door within a zone after waiting on it", () => {
    const rows = field(21, 11).map((row) => `${row.slice(0, 5)}#${row.slice(6)}`);
    const doors = {
      east: { at: [20, 5], to: "road/west" },
      in: { at: [4, 5], to: "here/out" },
      out: { at: [6, 5], to: "here/in" },
    };
    const routine = [
      { at: "here/in", from: "0:00" },
      { at: "here/out", from: "1:00" },
      { at: "bed", from: "2:00" },
    ];
    const { until, watchAll, place } = village({ hob: { routine } }, { rows, doors });
    watchAll();
    assert.deepEqual(
      ["0:59", "1:10", "2:00"].map((time) => [until(time), place()][1]),
      [
        ["here", 4, 5],
        ["here", 6, 5],
        ["here", 2, 5],
      ],
    );
  });

  it("by death, comes back once their file says that they do", () => {
    const scene = atBarn("3:00", { ...FARMER, shouldRespawn: false }, { player: { damage: 1e5 } });
    scene.ann.command("attack hob");
    scene.until("12:00");
    assert.equal(scene.place(), undefined);
    save(scene, FARMER);
    scene.until("12:01");
    assert.deepEqual(scene.place(), ["here", 12, 2]);
  });

  it("is seen in a zone that only a change of plot, while they lay senseless, takes them through", () => {
    const hob = {
      routine: [{ at: "bed", from: "0:00", do: "sleep" }],
      routines: { fled: [{ at: "barn", from: "0:00" }] },
    };
    const actions = [{ when: "speech", value: "run", do: [{ "set world plot": { hob: "fled" } }] }];
    const road = {
      rows: field(21, 11),
      actions,
      doors: { west: { at: [0, 5], to: "here/east" }, east: { at: [20, 5], to: "farm/west" } },
    };
    const { world, until, place } = village({ hob }, { zones: { road } });
    const [ann, bob] = [world.join("ann", { at: [3, 5] }), world.join("bob", { zone: "road", at: [9, 9] })];
    ann.command("knock out hob");
    ann.leave();
    until("0:05");
    bob.command("say run");
    until("0:37");
    assert.deepEqual(place(), ["road", 10, 5]);
  });

  it("keeps to the routine for the stage `start` before any is set", () => {
    const { until, place } = atBarn("0:00", { ...FARMER, routines: { start: [{ at: "barn", from: "0:00" }] } });
    until("12:00");
    assert.deepEqual(place(), ["farm", 8, 5]);
  });
});
