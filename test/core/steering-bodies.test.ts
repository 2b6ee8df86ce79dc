import assert from "node:assert/strict";
import { where } from "../support/worlds.js";
import { onMap } from "./maps.js";

const ROWS = ["..........", "..........", "......#...", "......~...", "......#...", "......#..."];

describe("steering a body that is not plain", () => {
  it("places and sends a big one by its middle, and pushes it no further than it fits", () => {
    const npcs = onMap({ rows: ROWS, npcs: { ogre: { size: 2 } } });
    const { id } = npcs.spawn("ogre", { x: 1.5, y: 1.5 });
    assert.deepEqual(npcs.tileOf(id), [1, 1]);
    npcs.setPlayer("ann", { x: 0, y: 5 });
    npcs.push(id, { direction: "east", distance: 6 });
    npcs.pass(0.5);
    assert.deepEqual(npcs.tileOf(id), [4, 1]);
    const arrivals = npcs.heard("arrived");
    npcs.moveTo(id, { x: 8.5, y: 4.5 });
    npcs.pass(5);
    assert.deepEqual([npcs.tileOf(id), arrivals.length], [[8, 4], 1]);
    npcs.setBlocked({ x: 6, y: 0 }, true);
    assert.equal(npcs.moveTo(id, { x: 1.5, y: 1.5 }).reason, "unreachable");
  });

  it("sends a flier over water, and tells of an order whose way has closed", () => {
    const npcs = onMap({ rows: ROWS, npcs: { bat: { moves: "fly", at: [0, 3] } } });
    npcs.setPlayer("ann", { x: 0, y: 5 });
    const failures = npcs.heard("moveFailed");
    npcs.moveTo("bat#1", { x: 6, y: 3 });
    npcs.pass(3);
    assert.deepEqual(where(npcs.get("bat#1")), [6, 3]);
    npcs.moveTo("bat#1", { x: 0, y: 0 });
    npcs.pass(0.2);
    npcs.setBlocked({ x: 2, y: 0, height: 6 }, true);
    npcs.pass(0.5);
    assert.deepEqual(
      failures.map(({ reason }) => reason),
      ["unreachable"],
    );
  });
});
