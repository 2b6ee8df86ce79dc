import assert from "node:assert/strict";
import { runChaos } from "../../bench/chaos.mjs";
import { usePostgres, useRedis } from "../support/services.js";

describe("a cluster in chaos", function () {
  this.timeout(600_000);
  const services = { redis: useRedis(), postgres: usePostgres() };

  it("loses and copies nothing through kills, a freeze, and restarts of Redis and PostgreSQL", async () => {
    const blows = { kill: 2, freeze: 1, redis: 1, postgres: 1 };
    const plan = { seed: "ci", processes: 2, bots: 20, blows, calmMs: [1000, 2000] };
    const { lost, audit, crashes, returnsMs, doors, deeds } = await runChaos(services, plan);
    assert.deepEqual({ lost, faults: audit.faults, crashes }, { lost: [], faults: [], crashes: [] });
    assert.ok(returnsMs.kill.count > 0 && doors > 0 && deeds.gained > 0, "the bots did too little to prove anything");
  });
});
