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

describe("an NPC that is kept from its place", () => {
  const WIDE = ".".repeat(20);
  const NARROW = `${".".repeat(6)}${"#".repeat(8)}${".".repeat(6)}`;
  const PASSAGE = [NARROW, NARROW, WIDE, WIDE, NARROW, NARROW];

  for (const size of [2, 3])
    it(`goes all the way back after a short push, with a size of ${size}`, () => {
      const npcs = onMap({ rows: ROWS, npcs: { ogre: { size, at: [0, 0] } } });
      npcs.moveTo("ogre#1", npcs.get("ogre#1"));
      npcs.pass(1);
      npcs.push("ogre#1", { direction: "east" });
      npcs.pass(0.5);
      assert.deepEqual(npcs.tileOf("ogre#1"), [1, 0]);
      npcs.pass(2);
      assert.deepEqual([npcs.zone.isAwake, npcs.tileOf("ogre#1")], [false, [0, 0]]);
    });

  for (const isHeld of [false, true])
    it(`lets an empty zone sleep while a wall is in its way ${isHeld ? "back to its order's end" : "home"}`, () => {
      const npcs = onMap({ rows: ROWS, npcs: { orc: { at: [0, 0] } } });
      if (isHeld) npcs.moveTo("orc#1", { x: 1, y: 0 });
      npcs.pass(1);
      npcs.push("orc#1", { direction: "east", distance: 4 });
      npcs.pass(0.5);
      npcs.setBlocked({ x: 2, y: 0, height: 6 }, true);
      npcs.pass(12);
      assert.equal(npcs.zone.isAwake, false);
      npcs.setBlocked({ x: 2, y: 0 }, false);
      npcs.setPlayer("ann", { x: 9, y: 5 });
      npcs.pass(4);
      assert.deepEqual(npcs.tileOf("orc#1"), [isHeld ? 1 : 0, 0]);
    });

  it("walks home after a long stun, with nobody there", () => {
    const npcs = onMap({ rows: ROWS, npcs: { orc: { at: [0, 0] } } });
    npcs.stun("orc#1", 30);
    npcs.push("orc#1", { direction: "east", distance: 4 });
    npcs.pass(34);
    assert.deepEqual(where(npcs.get("orc#1")), [0, 0]);
  });

  for (const size of [1, 2])
    it(`gets past a big one that it meets in a passage, with a size of ${size}`, () => {
      const npcs = onMap({ rows: PASSAGE, npcs: { ogre: { size: 2, at: [1, 2] }, orc: { size, at: [17, 2] } } });
      const arrivals = npcs.heard("arrived");
      npcs.moveTo("ogre#1", { x: 18.5, y: 4.5 });
      npcs.moveTo("orc#1", { x: 0.5, y: 0.5 });
      npcs.pass(30);
      assert.equal(arrivals.length, 2);
    });

  it("fails its order if a big one lives in the passage, and the zone sleeps", () => {
    const npcs = onMap({ rows: PASSAGE, npcs: { ogre: { size: 2, at: [11, 2] }, orc: { at: [17, 2] } } });
    const failures = npcs.heard("moveFailed");
    npcs.moveTo("orc#1", { x: 0, y: 0 });
    npcs.pass(90);
    assert.deepEqual([failures.map(({ reason }) => reason), npcs.zone.isAwake], [["blocked"], false]);
  });
});
