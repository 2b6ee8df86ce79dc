import assert from "node:assert/strict";
import { runChaos } from "../../bench/chaos.mjs";
import { usePostgres, useRedis } from "../support/services.js";

describe("a cluster in chaos", function () {
  this.timeout(600_000);
  const services = { redis: useRedis(), postgres: usePostgres() };

  it("loses, copies and refills nothing through kills, stops, restarts, and freezes at doors and hand-overs", async () => {
    const stops = { kill: 2, deploy: 1, hang: 1, redis: 1, postgres: 1 };
    const blows = { ...stops, door: 1, courier: 3, prize: 1, handover: 1 };
    const plan = { seed: "ci", processes: 2, bots: 20, blows, calmMs: [1000, 2000] };
    const { lost, audit, crashes, timesMs, doors, stakes } = await runChaos(services, plan);
    assert.deepEqual({ lost, faults: audit.faults, crashes }, { lost: [], faults: [], crashes: [] });
    const counts = { ...stakes, doors, kills: timesMs.kill.count, deploys: timesMs.deploy.count };
    assert.ok(
      Math.min(...Object.values(counts)) > 0,
      `too little happened to prove anything: ${JSON.stringify(counts)}`,
    );
  });
});
