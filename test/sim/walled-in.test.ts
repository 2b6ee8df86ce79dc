import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { testWorld } from "../../server/testing/index.js";
import { tiledMap, where, worldFolder } from "../support/worlds.js";

/** Where a player at `at` is, after a change from one row of tiles to another. The start is at the left. */
function afterEdit(before, after, x, isAway) {
  const dir = worldFolder({ rows: [before], start: [[0, 0]] });
  const world = testWorld(dir).watch();
  const ann = world.join("ann", { at: [x, 0] });
  const character = world.zone().players.characterOf(ann.creature);
  if (isAway) world.zone().leave("ann");
  writeFileSync(`${dir}/zones/here/map.tmj`, JSON.stringify(tiledMap([after])));
  world.reload();
  if (isAway) world.zone().enter(character, 0);
  return where(ann.creature)[0];
}

for (const isAway of [false, true]) {
  describe(`a map edit, for a player who is ${isAway ? "away" : "present"}`, () => {
    it("lets them out if it walls them in", () => {
      assert.equal(afterEdit("........", "...#....", 6, isAway), 2);
      assert.ok(afterEdit("........", "...###..", 5, isAway) <= 2);
    });

    it("leaves them in a room that was closed already", () => {
      assert.equal(afterEdit("...#....", "..##....", 6, isAway), 6);
      assert.equal(afterEdit("...#....", "...#...#", 7, isAway), 6);
    });
  });
}
