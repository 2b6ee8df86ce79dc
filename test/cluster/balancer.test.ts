import assert from "node:assert/strict";
import fc from "fast-check";
import { Balancer, chooseMove } from "../../server/host/balancer.js";

const zonesOf = (...loads) => loads.map((load, index) => ({ zone: `zone${index}`, load }));
const total = (zones) => zones.reduce((sum, { load }) => sum + load, 0);

describe("the choice of a zone to move", () => {
  it("is the one that leaves both processes most even", () => {
    assert.equal(chooseMove(zonesOf(2, 30, 50, 0), 82, 20).load, 30);
  });

  it("is none if that would only move the trouble, or gain too little", () => {
    assert.equal(chooseMove(zonesOf(500, 0), 500, 0), undefined);
    assert.equal(chooseMove(zonesOf(2, 2), 4, 2), undefined);
    assert.equal(chooseMove(zonesOf(100, 5), 105, 95), undefined);
  });

  it("never raises the highest load, and ends with no process far above the least", () => {
    const loads = fc.array(fc.integer({ min: 2, max: 200 }), { maxLength: 20 });
    const property = fc.property(fc.array(loads, { minLength: 2, maxLength: 5 }), (cluster) => {
      const processes = cluster.map((each) => zonesOf(...each));
      const count = cluster.flat().length;
      for (let moves = 0; ; moves++) {
        const [least, ...others] = processes.sort((a, b) => total(a) - total(b));
        const moveOf = (zones) => chooseMove(zones, total(zones), total(least));
        const giver = others.find(moveOf);
        if (!giver) break;
        const [before, move] = [total(giver), moveOf(giver)];
        least.push(...giver.splice(giver.indexOf(move), 1));
        assert.ok(Math.max(total(giver), total(least)) < before);
        assert.equal(chooseMove([move], total(least), total(giver)), undefined);
        assert.ok(moves < 2 * count);
      }
      for (const zones of processes)
        for (const { load } of zones) assert.ok(0.9 * total(zones) < total(processes[0]) + load + 2);
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 100) });
  });

  it("waits until the loads have been uneven three times in a row", () => {
    const balancer = new Balancer();
    const moves = [0, 0, 20, 0, 0, 0].map((other, beat) => balancer.review(zonesOf(10, 10), 20, other, beat * 1000));
    assert.deepEqual(moves.map(Boolean), [false, false, false, false, false, true]);
  });

  it("leaves a zone that has just arrived alone for five minutes", () => {
    const balancer = new Balancer();
    balancer.noteArrival("zone0", 0);
    const at = (seconds) => balancer.review(zonesOf(10, 3), 20, 0, seconds * 1000)?.zone;
    assert.deepEqual([1, 2, 299, 300].map(at), [undefined, undefined, "zone1", "zone0"]);
  });
});
