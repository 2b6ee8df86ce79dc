import assert from "node:assert/strict";
import fc from "fast-check";
import { encodeWalk, positionAt } from "../../server/protocol/walk.js";
import { SEEDED } from "../support/random-play.js";

describe("a walk as text", () => {
  it("gives back every tile at its time, on any map and at any age of the server", () => {
    const offset = fc.integer({ min: -1, max: 1 });
    const run = fc.tuple(offset, offset, fc.integer({ min: 1, max: 20 })).filter(([dx, dy]) => dx || dy);
    const coordinate = fc.integer({ min: 200, max: 3895 });
    const speed = fc.double({ min: 0.5, max: 50, noNaN: true });
    const property = fc.property(coordinate, coordinate, fc.array(run), fc.nat(), speed, (x, y, runs, tick, speed) => {
      const stops = [{ x, y, time: tick * 10 }];
      for (const [dx, dy] of runs.flatMap(([dx, dy, steps]) => Array(steps).fill([dx, dy]))) {
        const last = stops.at(-1);
        stops.push({ x: last.x + dx, y: last.y + dy, time: last.time + (Math.hypot(dx, dy) * 1000) / speed });
      }
      const walk = encodeWalk(
        stops.map(({ x, y }) => y * 4096 + x),
        4096,
        tick * 10,
      );
      const waiting = { x, y, time: Math.max(0, tick * 10 - 5000) };
      const resting = { ...stops.at(-1), time: stops.at(-1).time + 600_000 };
      for (const { x, y, time } of [waiting, ...stops, resting]) {
        const pose = positionAt({ walk, speed }, time);
        assert.ok(Math.hypot(pose.x - x, pose.y - y) < 0.001);
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: 300 });
  });
});
