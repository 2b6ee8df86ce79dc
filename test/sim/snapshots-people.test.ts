import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { loadContent } from "../../server/index.js";
import { Zone } from "../../server/sim/zone.js";
import { twinWorlds } from "../support/restarts.js";
import { FARMER, village, villageFolder } from "../support/village.js";
import { field, tiledMap } from "../support/worlds.js";

const ZONES = ["here", "road", "farm"];
const watchAll = (world) => ZONES.map((zone) => world.watch(zone));
const edit = (dir, id, keys) => writeFileSync(`${dir}/npcs/${id}.lpml`, JSON.stringify({ name: id, ...keys }));

function twinsWith(hob, plan) {
  const twins = twinWorlds(loadContent(villageFolder({ hob }, plan)));
  twins.both(watchAll);
  return twins;
}

describe("people in a zone that is saved and restored", () => {
  it("sleep, set off, go through doors and begin work as they would have", () => {
    const twins = twinsWith(FARMER);
    twins.run(104, 4);
    twins.run(18, 0.25);
    const zones = twins.restarted.eventsOf("spawned", "hob#1").map(({ zone }) => zone);
    assert.deepEqual([zones, twins.restarted.eventsOf("began").at(-1).activity], [ZONES, "milk cows"]);
  });

  it("stay held up by a talk, and then catch up", () => {
    const twins = twinsWith(FARMER);
    twins.both((world) => world.advance(111.5));
    twins.both((world) => assert.ok(world.join("ann", { at: [14, 6] }).command("talk hob").ok));
    twins.both((world) => world.advance(0.1));
    twins.run(30, 0.5);
    const [{ t: parted }, { t: arrived }] = [
      twins.restarted.eventsOf("parted")[0],
      twins.restarted.eventsOf("spawned", "hob#1")[1],
    ];
    assert.ok(parted > 130 && arrived > parted);
  });

  it("keep a gift, fight, die and come back", () => {
    const plan = { items: { gem: {} }, player: { inventory: ["gem"], damage: 40 }, rules: { respawn: 5 } };
    const twins = twinsWith({ ...FARMER, routine: [{ at: "bed", from: "0:00" }] }, plan);
    const anns = twins.both((world) => world.join("ann", { at: [3, 5] }));
    const command = (line) => twins.both((world) => anns[Number(world === twins.restarted)].command(line));
    command("give gem to hob");
    twins.run(1);
    command("murder hob");
    twins.run(20, 0.5);
    command("take");
    assert.deepEqual(
      ["died", "spawned", "took"].map(
        (type) => twins.restarted.eventsOf(type).filter(({ who }) => type !== "spawned" || who === "hob#1").length,
      ),
      [1, 2, 1],
    );
  });

  describe("after an edit", () => {
    function walking() {
      const made = village();
      made.watchAll();
      made.world.advance(110);
      return made;
    }

    it("take up a new routine from where they stand", () => {
      const { dir, world, place } = walking();
      const before = place();
      edit(dir, "hob", { routine: [{ at: "inn", from: "0:00", do: "drink" }] });
      world.restart();
      assert.ok(Math.abs(place()[1] - before[1]) <= 1);
      world.advance(10);
      assert.equal(world.npc("hob#1").activity, "drink");
    });

    it("walk round a new wall", () => {
      const { dir, world, zonesOf } = walking();
      const rows = field(21, 11).map((row, y) => (y > 2 && y < 8 ? `${row.slice(0, 17)}#${row.slice(18)}` : row));
      writeFileSync(`${dir}/zones/here/map.tmj`, JSON.stringify(tiledMap(rows)));
      world.restart();
      for (let step = 0; step < 200 && zonesOf()[0] === "here"; step++) {
        const { x, y } = world.npc("hob#1");
        assert.equal(rows[y][x], ".");
        world.advance(0.1);
      }
      world.advance(30);
      assert.deepEqual(zonesOf(), ["farm"]);
    });

    it("come in under a new id, or go if their file has", () => {
      const { dir, world, zonesOf } = walking();
      rmSync(`${dir}/npcs/hob.lpml`);
      edit(dir, "bob", { ...FARMER, formerly: "hob" });
      world.restart();
      assert.deepEqual([zonesOf(), zonesOf("bob#1")], [[], ["here"]]);
      rmSync(`${dir}/npcs/bob.lpml`);
      world.restart();
      assert.deepEqual(zonesOf("bob#1"), []);
    });
  });

  describe("after the zone has had no process", () => {
    function stoppedAt(seconds) {
      const { content } = village();
      const worldVariables = new Map();
      const open = (id) => Object.assign(new Zone(content, { id, seed: 1, worldVariables }), { isWatched: true });
      const here = new Zone(content, { id: "here", seed: 1, worldVariables: new Map() });
      here.wake(seconds * 1000);
      for (const entry of here.worldVariables) worldVariables.set(...entry);
      const snapshot = [...here.snapshot()].join("\n");
      const resume = (time) => {
        const zone = open("here");
        zone.restore(snapshot);
        zone.wake(time * 1000);
        zone.settle();
        return zone;
      };
      return { open, resume };
    }

    it("are where their timetable has them by then", () => {
      const { x, y } = stoppedAt(30).resume(400).population.get("hob#1");
      assert.ok(x >= 10 && y <= 3);
    });

    it("are not there if another zone has taken them", () => {
      const { open, resume } = stoppedAt(30);
      const farm = open("farm");
      farm.wake(150_000);
      assert.deepEqual(
        [farm, resume(150)].map((zone) => zone.population.npcs.has("hob#1")),
        [true, false],
      );
    });
  });
});
