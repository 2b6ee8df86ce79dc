import assert from "node:assert/strict";
import fc from "fast-check";
import { testWorld } from "../../server/testing/index.js";
import { edit } from "../support/editing.js";
import { on, scripted, scriptedFolder } from "../support/scripted.js";
import { visit } from "../support/society.js";

describe("a variable", () => {
  for (const [to, is] of [
    ["{world.day}", 5],
    [5, "5"],
    ["{world.day}", "{world.day}"],
    ["{world.unset}", false],
  ]) {
    it(`set to ${JSON.stringify(to)} is ${JSON.stringify(is)}`, () => {
      const { play, heard } = scripted([
        on("speech", [
          { "set variable": { name: "world.day", to: 5 } },
          { "set variable": { name: "player.last", to } },
          { if: { variable: { name: "player.last", is } }, then: [{ say: "Yes." }] },
          { if: { variable: { name: "player.last", is: 6 } }, then: [{ say: "Six." }] },
        ]),
      ]);
      play("say hi");
      assert.deepEqual(heard(), ["Yes."]);
    });
  }
});

describe("a spent `once`", () => {
  const gift = (value, copper, rest) =>
    on("speech", { "give coins": { copper } }, { value, once: "per player", ...rest });
  /** What ann is given in all, who says "gift" before an edit and after it. */
  function giftsAcross(before, after, prepare = ({ play }) => play("say gift")) {
    const game = scripted(before);
    prepare(game);
    edit(game.dir, { "npcs/host.lpml": { actions: after } });
    game.world.reload();
    game.play("say gift present", "say gift present");
    return game.world.eventsOf("gained").map(({ count }) => count);
  }
  const EDITS = {
    "a synonym": [gift(["gift", "present"], 1)],
    "a synonym and a better gift": [gift(["present", "gift"], 2)],
    "another word": [gift("present", 1)],
    "a name": [gift("gift", 2, { name: "welcome" })],
  };
  for (const [what, after] of Object.entries(EDITS)) {
    it(`outlasts ${what}`, () => assert.deepEqual(giftsAcross([gift("gift", 1)], after), [1]));

    it(`outlasts ${what}, in a save of format 1`, () => {
      const load = ({ ann }) => ann.creature.sheet.story.variables.set('once:npcs/host speech [" gift "] 1:host', true);
      assert.deepEqual(giftsAcross([gift("gift", 1)], after, load), []);
    });
  }

  it("stays with its script when another is put before it", () => {
    assert.deepEqual(giftsAcross([gift("gift", 1)], [gift("gift", 2), gift("gift", 1)]), [1, 2]);
  });

  it("does not pass to a new script that takes the place of its own", () => {
    assert.deepEqual(giftsAcross([gift("gift", 1)], [gift("present", 2)]), [1, 2]);
  });
});

describe("a quest's progress", () => {
  const wait = (task) => ({ wait: task });
  const PARCEL = { deliver: "key", to: "host" };

  /** Ann starts the quest, and does `count` of its steps. "next" ends a `wait`. */
  function underway(steps, count = 0) {
    const words = { start: { "start quest": "job" }, next: { "advance quest": "job" } };
    const actions = Object.entries(words).map(([value, step]) => on("speech", step, { value }));
    const dir = scriptedFolder(actions, { quests: { job: { steps, reward: { experience: 5 } } } });
    const world = testWorld(dir);
    let ann = visit(world, "ann");
    const play = (line) => ann.command(line);
    for (const word of ["start", ...Array(count).fill("next")]) play(`say ${word}`);
    const change = (after, isAway) => {
      if (isAway) ann.leave();
      edit(dir, { "quests/job.lpml": { steps: after } });
      world.reload();
      if (isAway) ann = visit(world, "ann");
    };
    const task = () => ann.zone.quests.taskIn(ann.creature, "job")?.step.task;
    return { world, play, change, task, carried: () => ann.carried() };
  }

  const CASES = [
    ["an earlier step is removed", "abc", 1, "bc", "b"],
    ["a step is put before it", "abc", 1, "xabc", "b"],
    ["its own step is removed", "abc", 1, "ac", "c"],
    ["its own step is reworded", "abc", 1, "axc", "x"],
    ["every step is reworded", "abc", 1, "xyz", "y"],
    ["the first of two like steps is removed", "aba", 2, "ba", "a"],
    ["a later step is moved before it", "abc", 1, "acb", "c"],
  ];
  for (const [what, before, count, after, expected] of CASES) {
    it(`is kept when ${what}, whether or not the player is there`, () => {
      for (const isAway of [false, true]) {
        const { change, task, world } = underway([...before].map(wait), count);
        change([...after].map(wait), isAway);
        assert.deepEqual([task(), world.eventsOf("completed")], [expected, []]);
      }
    });
  }

  it("is complete when its last step is removed, and is paid once", () => {
    const { change, world, task } = underway([wait("a"), wait("b")], 1);
    change([wait("a")]);
    change([wait("a"), wait("c")]);
    assert.deepEqual([task(), world.eventsOf("earned").length], [undefined, 1]);
  });

  it("has the parcels that its step now needs", () => {
    const { change, carried } = underway([wait("a"), PARCEL]);
    change([PARCEL]);
    assert.deepEqual(carried(), ["key"]);
    change([{ ...PARCEL, count: 3 }], true);
    assert.deepEqual(carried(), ["key", "key", "key"]);
    change([{ talk: "host" }]);
    assert.deepEqual(carried(), []);
  });

  it("goes on from where it was abandoned, so no step pays twice", () => {
    const { play, task, carried } = underway([wait("a"), { ...PARCEL, count: 3 }], 1);
    for (const line of ["give key to host", "abandon job"]) play(line);
    assert.deepEqual([task(), carried()], [undefined, []]);
    play("say start");
    assert.deepEqual([task(), carried()], ["Bring key to host.", ["key", "key"]]);
  });

  it("asks every step that is left, and none that was done, after any removal and reordering", () => {
    const ALL = [..."abcdef"];
    const property = fc.property(fc.nat(5), fc.shuffledSubarray(ALL, { minLength: 1 }), (count, after) => {
      const { change, task, play } = underway(ALL.map(wait), count);
      change(after.map(wait));
      const asked = [];
      for (; task(); play("say next")) asked.push(task());
      assert.deepEqual(
        asked,
        after.filter((step) => ALL.indexOf(step) >= count),
      );
    });
    fc.assert(property, { seed: 20, numRuns: Number(process.env.RUNS ?? 40) });
  });
});
