import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describeWithData } from "../support/shared-data.js";
import { field, makeWorld, where } from "../support/worlds.js";

const CORRIDOR = { rows: field(12, 1), npcs: { post: { greeting: "Hm." } }, spawns: [{ npc: "post", at: [5, 0] }] };

describe("a player stepping several tiles, as by a held key", () => {
  it("walks straight for that many, or as far as a wall", () => {
    const world = makeWorld({ rows: [".......#.", "........."] });
    const ann = world.join("ann", { at: [0, 0] });
    assert.ok(ann.command("step east 3").ok);
    world.advance(2);
    assert.deepEqual(where(ann.creature), [3, 0]);
    assert.ok(ann.command("e 16").ok);
    world.advance(4);
    assert.deepEqual(where(ann.creature), [6, 0]);
    const reasons = ["e 16", "step west 65", "step west 0", "step 3", "step west -1"].map(
      (line) => ann.command(line).reason,
    );
    assert.deepEqual(reasons, ["blocked", ...Array(4).fill("bad-arguments")]);
  });

  for (const line of ["step 0", "step north 16"])
    it(`ends with the step in progress at "${line}"`, () => {
      const world = makeWorld({ rows: field(12, 1) });
      const ann = world.join("ann", { at: [0, 0] });
      ann.command("step east 16");
      world.advance(0.5);
      ann.command(line);
      world.advance(3);
      assert.deepEqual(where(ann.creature), [3, 0]);
    });

  it('keeps any other order at "step 0"', () => {
    const world = makeWorld({ rows: field(12, 1) });
    const ann = world.join("ann", { at: [0, 0] });
    for (const line of ["step east 16", "goto 6 0", "step 0"]) assert.ok(ann.command(line).ok);
    world.advance(3);
    assert.deepEqual(where(ann.creature), [6, 0]);
  });

  const onStep = (value, ...actions) => ({ when: "action", value, do: actions });
  const PREVENT = { "prevent action": true };
  const withBog = (...actions) => makeWorld({ rows: field(20, 3), places: { bog: { at: [4, 0, 3, 3], actions } } });

  it("is stopped by a script where single steps would be", () => {
    const world = withBog(onStep("step east", PREVENT));
    const ann = world.join("ann", { at: [0, 0] });
    ann.command("step east 16");
    world.advance(4);
    assert.deepEqual(where(ann.creature), [4, 0]);
    assert.deepEqual(
      world.eventsOf("refused").map(({ command, reason }) => [command, reason]),
      [["step", "prevented"]],
    );
  });

  it("does not carry on the old way when a script prevents a turn", () => {
    const world = withBog(onStep("step south", PREVENT));
    const ann = world.join("ann", { at: [4, 0] });
    ann.command("step east 16");
    world.advance(0.1);
    assert.equal(ann.command("step south 16").reason, "prevented");
    world.advance(4);
    assert.deepEqual(where(ann.creature), [5, 0]);
  });

  it('sets a script off once for each step, and not at "step 0"', () => {
    const world = makeWorld({
      rows: field(20, 1),
      actions: [onStep("step", { "set variable": { name: "zone.steps", add: 1 } })],
    });
    const ann = world.join("ann", { at: [0, 0] });
    ann.command("step east 16");
    world.advance(0.9);
    ann.command("step 0");
    world.advance(4);
    assert.deepEqual([ann.creature.x, ann.zone.getVariable("zone", "steps")], [5, 5]);
  });

  it("takes the first door on its way", () => {
    const doors = { trap: { at: [3, 0], to: "here/pit" } };
    const world = makeWorld({ rows: field(12, 6), doors, places: { pit: [8, 5, 1, 1] } });
    const ann = world.join("ann", { at: [0, 0] });
    ann.command("step east 16");
    world.advance(4);
    assert.deepEqual(where(ann.creature), [8, 5]);
  });

  it("nudges an NPC aside, but does not go round one that will not give way", () => {
    const world = makeWorld({ ...CORRIDOR, rows: field(12, 3) });
    const [ann, bob] = [world.join("ann", { at: [0, 0] }), world.join("bob", { at: [5, 2] })];
    assert.ok(bob.command("talk post").ok);
    ann.command("step east 8");
    world.advance(3);
    assert.deepEqual(where(ann.creature), [4, 0]);
    bob.command("bye");
    ann.command("step east 4");
    world.advance(3);
    assert.deepEqual(where(ann.creature), [8, 0]);
  });
});

describe("a player walking", () => {
  it("takes the shortest four-way path, as one walk, at five tiles a second", () => {
    const world = makeWorld({ rows: [".#.", ".#.", "..."] });
    const ann = world.join("ann", { at: [0, 0] });
    assert.deepEqual(ann.command("goto 2 0"), { ok: true });
    world.advance(0.99);
    assert.deepEqual(where(ann.creature), [2, 1]);
    world.advance(1);
    assert.deepEqual(
      world.eventsOf("walked").map(({ path }) => path.join(" ")),
      ["0,1 0,2 1,2 2,2 2,1 2,0"],
    );
  });

  for (const diagonals of [false, true])
    it(`seldom meets a wanderer, and walks no further for that${diagonals ? ", with diagonals" : ""}`, () => {
      const world = makeWorld({
        rows: field(24),
        diagonals,
        npcs: { deer: { randomMovement: { maxTiles: 3 } } },
        spawns: [{ npc: "deer", area: [0, 0, 24, 24], count: 40 }],
      });
      const ann = world.join("ann", { at: [6, 8] });
      const WALKS = 200;
      for (let walk = 0; walk < WALKS; walk++) {
        const [x, y] = walk % 2 ? [6, 8] : [15, 13];
        const [across, down] = [Math.abs(x - ann.creature.x), Math.abs(y - ann.creature.y)];
        ann.command(`goto ${x} ${y}`);
        assert.equal(ann.creature.walk.path.length, diagonals ? Math.max(across, down) : across + down);
        world.advance(4);
      }
      const meetings = world.eventsOf("stopped").length;
      assert.ok(meetings < WALKS / 6, `${meetings} walks were cut short`);
    });

  it("steps diagonally only where the zone allows, and never cuts a corner", () => {
    const rows = ["....", "....", "..#.", "...."];
    const world = makeWorld({ rows, diagonals: true });
    const ann = world.join("ann", { at: [0, 0] });
    assert.ok(ann.command("se").ok);
    assert.ok(ann.command("east").ok);
    world.advance(1);
    ann.command("goto 2 1");
    world.advance(1);
    assert.equal(ann.command("step southeast").reason, "blocked");
    assert.deepEqual(world.eventsOf("walked")[0].path, [[1, 1]]);
    assert.equal(
      makeWorld({ rows })
        .join("bob", { at: [0, 0] })
        .command("se").reason,
      "blocked",
    );
  });

  it("is refused walls, tiles off the map and tiles with no way to them", () => {
    const ann = makeWorld({ rows: [".#."] }).join("ann", { at: [0, 0] });
    const reasons = ["goto 1 0", "goto -1 0", "goto 3 0", "goto 2 0", "goto 1.5 0", "goto", "fly"].map(
      (line) => ann.command(line).reason,
    );
    assert.deepEqual(reasons, [
      "blocked",
      "blocked",
      "blocked",
      "unreachable",
      "bad-arguments",
      "bad-arguments",
      "unknown-command",
    ]);
  });

  it("goes to a place by name, and stops when told to", () => {
    const world = makeWorld({ places: { "Old Well": [10, 0, 3, 1] } });
    const ann = world.join("ann", { at: [0, 0] });
    ann.command("GOTO old_well");
    world.advance(0.5);
    ann.command("stop");
    world.advance(5);
    assert.deepEqual(world.eventsOf("stopped").map(where), [[3, 0]]);
    ann.command("goto old well");
    world.advance(5);
    assert.deepEqual(where(ann.creature), [11, 0]);
  });

  it("gains no speed from a flood of commands", () => {
    const world = makeWorld({ rows: field(100, 1) });
    const ann = world.join("ann", { at: [0, 0] });
    for (let tick = 0; tick < 199; tick++) {
      for (const line of ["east", "goto 99 0", "stop", "east"]) ann.command(line);
      world.advance(0.01);
    }
    assert.equal(ann.creature.x, 10);
  });

  it("passes through players and through NPCs that are not solid", () => {
    const world = makeWorld({ ...CORRIDOR, npcs: { post: { solid: false } } });
    world.join("bob", { at: [3, 0] });
    const ann = world.join("ann", { at: [0, 0] });
    ann.command("goto 11 0");
    world.advance(3);
    assert.equal(ann.creature.x, 11);
    assert.deepEqual(
      world.eventsOf("walked").map(({ who }) => who),
      ["ann"],
    );
  });

  it("swaps places with an idle NPC in a corridor, and the NPC gets home past a player too", () => {
    const world = makeWorld(CORRIDOR);
    const ann = world.join("ann", { at: [0, 0] });
    ann.command("goto 11 0");
    world.advance(2.5);
    assert.equal(ann.creature.x, 11);
    world.zone().population.teleport(world.npc("post#1"), 0);
    world.zone().population.changed.emit(world.npc("post#1"));
    const bob = world.join("bob", { at: [2, 0] });
    world.advance(10);
    assert.deepEqual([world.npc("post#1").x, bob.creature.x], [5, 1]);
  });

  it("goes round an NPC that is talking to someone, and in a corridor waits five seconds and then swaps", () => {
    const passing = (rows, talker) => {
      const world = makeWorld({ ...CORRIDOR, rows });
      const players = { bob: world.join("bob", { at: [7, 0] }), ann: world.join("ann", { at: [3, 0] }) };
      players[talker].command("talk post");
      players.ann.command("goto 11 0");
      world.advanceUntil(() => players.ann.creature.x === 11, 10);
      return world.eventsOf("walked", "post#1")[0]?.t;
    };
    assert.deepEqual(
      [passing(field(12, 2), "bob"), passing(field(12, 1), "bob"), passing(field(12, 1), "ann")],
      [undefined, 5.2, 0.2],
    );
  });

  it("an NPC whose home is a doorway gets back to it past a wanderer that stands there", () => {
    const world = makeWorld({
      rows: ["#.#", "#.#", "#.#", "..."],
      npcs: { post: {}, hen: { randomMovement: { maxTiles: 1 } } },
      spawns: [
        { npc: "post", at: [1, 1] },
        { npc: "hen", at: [1, 2] },
      ],
    }).watch();
    const { population } = world.zone();
    for (const [id, tile] of [
      ["hen#1", 11],
      ["post#1", 7],
      ["hen#1", 4],
    ])
      population.teleport(world.npc(id), tile);
    population.changed.emit(world.npc("post#1"));
    world.advance(2.5);
    assert.deepEqual(where(world.npc("post#1")), [1, 1]);
  });

  it("One tile, two walkers: exactly one gets it, the same one on every replay", () => {
    const race = () => {
      const randomMovement = { maxTiles: 1, minDelay: 3000, maxDelay: 3000, targetAttempts: 100 };
      const world = makeWorld({
        rows: ["..."],
        npcs: { deer: { randomMovement } },
        spawns: [{ npc: "deer", at: [0, 0] }],
      });
      const ann = world.join("ann", { at: [2, 0] });
      world.advance(3);
      ann.command("west");
      assert.equal(world.npc("deer#1").steppedAt, 3000);
      return [ann.creature.x, world.npc("deer#1").x];
    };
    assert.deepEqual(
      [race(), race()],
      [
        [2, 1],
        [2, 1],
      ],
    );
  });
});

describeWithData("long routes on large real grids", "grids", (dir) => {
  for (const name of ["den312d", "brc202d", "16room_000", "maze512-1-0"]) {
    for (const diagonals of [false, true]) {
      it(`${name}${diagonals ? " with diagonals" : ""}: legal steps, and not far from the shortest`, () => {
        const rows = readFileSync(`${dir}/${name}.map`, "utf8")
          .trim()
          .split("\n")
          .slice(4)
          .map((row) => row.replace(/[^.]/g, "#"));
        const world = makeWorld({ rows, diagonals });
        const routes = readFileSync(`${dir}/${name}.map.scen`, "utf8").trim().split("\n").slice(1);
        let [walked, shortest] = [0, 0];
        for (const route of routes.filter((_, index) => index % 40 === 39)) {
          const [x, y, toX, toY, length] = route.split("\t").slice(4).map(Number);
          const ann = world.join("ann", { at: [x, y] });
          ann.command(`goto ${toX} ${toY}`);
          world.advanceUntil(() => world.events.at(-1).type === "walked", 3);
          const { from, path } = world.events.at(-1);
          path.forEach(([x, y], index) => {
            const [lastX, lastY] = path[index - 1] ?? from;
            const step = Math.hypot(x - lastX, y - lastY);
            assert.ok(step >= 1 && step < (diagonals ? 1.5 : 1.1));
            assert.equal(rows[y][x] + rows[lastY][x] + rows[y][lastX], "...");
            walked += step;
          });
          assert.deepEqual(path.at(-1), [toX, toY]);
          shortest += length;
          ann.leave();
        }
        assert.ok(walked / shortest < (diagonals ? 1.12 : 1.3), `${walked / shortest} times the shortest`);
      });
    }
  }
});
