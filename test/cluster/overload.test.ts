import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { itemsOf, useProcesses } from "../support/processes.js";
import { savedWorld } from "../support/saved-world.js";
import { freePort, useRedis } from "../support/services.js";

describe("a process of a cluster that is slow to accept sockets", () => {
  const redis = useRedis();
  const { serve, join } = useProcesses();

  it("is waited for longer at each attempt, and is joined", async () => {
    const port = await freePort();
    const queue = net.createServer(async (client) => {
      client.on("error", () => {});
      // Longer than a first attempt waits.
      await delay(3500);
      const server = net.connect(port, "127.0.0.1").on("error", () => client.destroy());
      client.pipe(server).pipe(client);
    });
    await once(queue.listen(0, "127.0.0.1").unref(), "listening");
    const flags = ["--port", `${port}`, "--redis", redis.url, "--public-address", `127.0.0.1:${queue.address().port}`];
    const ann = await join(await serve(savedWorld(), ...flags), "ann").finally(() => queue.close());
    assert.deepEqual(itemsOf(ann), ["sword"]);
  });
});
