import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { Redis } from "ioredis";
import { itemsOf, nextRoom, useProcesses } from "../support/processes.js";
import { savedWorld } from "../support/saved-world.js";
import { usePostgres, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";

describe("a cluster with a Redis of its own", () => {
  useRedis();
  const { start, join } = useProcesses();
  const cluster = (dir, ...flags) => start(["cluster", dir, "--port", "0", "--processes", "1", ...flags]);

  it("starts Redis again each time it is killed, and play goes on", async () => {
    const module = `${tempFolder()}/tell.mjs`;
    writeFileSync(module, "console.error(process.env.POPULACE_REDIS); export const identify = () => undefined;");
    const server = await cluster(savedWorld(), "--module", module);
    const ann = await join(server, "ann");
    for (const _ of [1, 2]) {
      const redis = new Redis(server.log.find((line) => line.startsWith("redis:")));
      const [, pid] = /process_id:(\d+)/.exec(await redis.info("server").finally(() => redis.disconnect()));
      process.kill(Number(pid), "SIGKILL");
      await nextRoom(ann);
      await ann.command("say gem");
    }
    assert.deepEqual(itemsOf(ann), ["sword", "gem", "gem"]);
    assert.equal(server.log.filter((line) => line.includes("Redis ended (SIGKILL)")).length, 2);
    assert.equal(await server.stop(), 0);
  });

  function refusesAnother(newSave) {
    it("refuses a second cluster on its save, until it is killed", async () => {
      const [dir, flags] = [savedWorld(), await newSave()];
      const first = await cluster(dir, ...flags);
      await assert.rejects(cluster(dir, ...flags), /ended with 1:\nAnother server is using the save/);
      await first.stop("SIGKILL");
      assert.equal((await join(await cluster(dir, ...flags), "ann")).id, "ann");
    });
  }

  describe("on SQLite", () => refusesAnother(() => []));
  describe("on PostgreSQL", () => {
    const postgres = usePostgres();
    refusesAnother(async () => ["--database", await postgres.newDatabase()]);
  });
});
