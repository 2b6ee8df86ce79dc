import assert from "node:assert/strict";
import { field, problemsOf, worldFolder } from "../support/worlds.js";
import { times } from "./mutations.js";

describe("a world that would take minutes to check", () => {
  it("is checked no further than its 500th error", () => {
    const problems = problemsOf(
      worldFolder({ npcs: { rat: {} }, spawns: times(2000, (index) => ({ npc: "rat", at: `lost${index}` })) }),
    );
    assert.equal(problems.length, 501);
    assert.match(problems.at(-1), /stops after 500 errors/);
  });

  it("is refused for too many doors", () => {
    const doors = Object.fromEntries(
      times(1001, (index) => [`d${index}`, { at: [index % 40, Math.floor(index / 40)], to: "here" }]),
    );
    assert.match(problemsOf(worldFolder({ rows: field(40), doors })).join(), /a zone may have 1000 doors/);
  });

  it("is refused for painting its collisions over and over", () => {
    const collisions = { open: Array(9).fill([0, 0, 20, 20]) };
    assert.match(problemsOf(worldFolder({ collisions })).join(), /cover the map over 8 times/);
  });
});
