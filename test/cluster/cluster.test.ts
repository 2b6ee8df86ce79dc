import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { Redis } from "ioredis";
import { positionAt } from "../../server/protocol/index.js";
import { afterTest } from "../support/cleanup.js";
import { itemsOf, nextRoom, useProcesses } from "../support/processes.js";
import { savedWorld, tallyOf } from "../support/saved-world.js";
import { statusOf } from "../support/servers.js";
import { usePostgres, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";

const portOf = (game) => new URL(game.room.connection.transport.ws.url).port;
const nextEvent = (game, test) => new Promise((resolve) => game.on("event", (event) => test(event) && resolve(event)));

describe("a cluster", () => {
  const [redis, postgres] = [useRedis(), usePostgres()];
  const { serve, join, start } = useProcesses();

  /** Each has its own copy of the content. */
  async function twoProcesses(...more) {
    const flags = [
      "--redis",
      redis.url,
      "--database",
      await postgres.newDatabase(),
      "--messages-per-second",
      "1000000",
      "--lines-per-minute",
      "1000000",
    ];
    const dirs = [savedWorld(), savedWorld()];
    const servers = await Promise.all(dirs.map((dir) => serve(dir, ...flags, ...more)));
    const hostOf = (game) => servers.find(({ url }) => url.endsWith(`:${portOf(game)}`));
    return { dirs, servers, hostOf };
  }

  /** Ann is in the first zone and Bob in the second, each with a gem, and each has been told of both processes. */
  async function spread() {
    const cluster = await twoProcesses();
    const [ann, bob] = [await join(cluster.servers[0], "ann"), await join(cluster.servers[1], "bob")];
    for (const game of [ann, bob]) await game.command("say gem");
    await Promise.all([nextRoom(bob), bob.command("east")]);
    return { ...cluster, ann, bob };
  }

  it("puts twenty who join at once, through both processes, in one room", async () => {
    const { servers } = await twoProcesses();
    const games = await Promise.all(Array.from({ length: 20 }, (_, index) => join(servers[index % 2], "ann")));
    await games[0].sync();
    assert.deepEqual(
      [new Set(games.map(({ room }) => room.roomId)).size, new Set(games.map(({ id }) => id)).size],
      [1, 20],
    );
    assert.deepEqual([games[0].room.state.players.size, games[0].room.state.npcs.size], [20, 1]);
  });

  it("says that the process with a player's zone is full, whichever they ask", async () => {
    const { servers } = await twoProcesses("--max-connections", "1");
    await join(servers[0], "ann");
    for (const server of servers) await assert.rejects(join(server, "bob"), { status: 503, message: /server is full/ });
  });

  it("spreads zones, and a door between processes neither copies nor loses", async () => {
    const { ann, bob } = await spread();
    assert.notEqual(portOf(ann), portOf(bob));
    const keys = [...bob.bag.items.keys()];
    for (const door of ["west", "east", "west"]) await Promise.all([nextRoom(bob), bob.command(`enter ${door}`)]);
    assert.deepEqual([bob.room.roomId, [...bob.bag.items.keys()]], [ann.room.roomId, keys]);
  });

  it("has a character once: a sign-in through the other process takes over", async () => {
    const { servers, bob } = await spread();
    const [, again] = await Promise.all([statusOf(bob, "replaced"), join(servers[0], { token: bob.token })]);
    assert.deepEqual(
      [again.room.state.zone, [...again.room.state.players.keys()], itemsOf(again)],
      ["wood", ["bob"], ["sword", "gem"]],
    );
  });

  it("counts every addition to a variable of the world, and keeps one clock", async () => {
    const { ann, bob } = await spread();
    await Promise.all(
      [ann, bob].map(async (game) => {
        for (let time = 0; time < 10; time++) await game.command("say count");
      }),
    );
    // Each process hears of the other's changes a moment after they are saved.
    for (const game of [ann, bob]) while ((await tallyOf(game)) !== "10 10 20") await game.sync();
    // Each has set their clock by a round trip, and may be out by half of it.
    const began = performance.now();
    await Promise.all([ann.sync(), bob.sync()]);
    assert.ok(Math.abs(ann.now() - bob.now()) < 200 + performance.now() - began);
  });

  for (const [signal, how] of [
    ["SIGKILL", "is killed"],
    ["SIGTERM", "stops"],
    ["SIGSTOP", "freezes"],
  ]) {
    it(`has the players of a process that ${how} playing in the other`, async () => {
      const { ann, bob, hostOf } = await spread();
      const [victim, survivor] = [hostOf(ann), hostOf(bob)];
      // Nothing but a graceful stop is sure to save a step.
      await ann.command("north");
      victim.child.kill(signal);
      await nextRoom(ann);
      assert.deepEqual([hostOf(ann), itemsOf(ann)], [survivor, ["sword", "gem"]]);
      // The step may still be under way in the other process.
      const { x, y } = positionAt(ann.me, ann.now() + 1000);
      if (signal === "SIGTERM") assert.deepEqual([await victim.stop(), x, y], [0, 5, 4]);
      assert.ok((await ann.command("say gem")).ok);
    });
  }

  it("lets a process that comes back from a freeze change nothing of its old zone", async () => {
    const { ann, bob, hostOf } = await spread();
    const victim = hostOf(ann);
    victim.child.kill("SIGSTOP");
    // It waits in the socket, and would put a second gem on the ground.
    ann.command("drop gem").catch(() => {});
    await nextRoom(ann);
    await ann.command("say gem");
    victim.child.kill("SIGCONT");
    await victim.logged(/lost its lease/);
    await ann.leave();
    const again = await join(victim, { token: ann.token });
    assert.deepEqual(
      [hostOf(again), itemsOf(again), again.room.state.loot.size],
      [hostOf(bob), ["sword", "gem", "gem"], 0],
    );
  });

  it("plays on after Redis has restarted with nothing in it", async () => {
    const { ann, bob, servers } = await spread();
    await redis.stop();
    await Promise.all([nextRoom(ann), nextRoom(bob), redis.start()]);
    assert.deepEqual(
      [ann, bob].map((game) => [game.room.state.zone, ...itemsOf(game)]),
      [
        ["here", "sword", "gem"],
        ["wood", "sword", "gem"],
      ],
    );
    assert.deepEqual(
      servers.map(({ child }) => child.exitCode),
      [null, null],
    );
  });

  it("waits for a Redis that refuses to write, and says why", async () => {
    const { ann, bob, servers } = await spread();
    const admin = new Redis(redis.url);
    const allowWrites = () => admin.config("SET", "min-replicas-to-write", 0);
    afterTest(() => allowWrites().finally(() => admin.disconnect()));
    const back = Promise.all([nextRoom(ann), nextRoom(bob)]);
    await admin.config("SET", "min-replicas-to-write", 1);
    await Promise.all(servers.map((server) => server.logged(/lost its lease/)));
    await allowWrites();
    await back;
    assert.deepEqual([ann, bob].map(itemsOf), [
      ["sword", "gem"],
      ["sword", "gem"],
    ]);
    for (const { child, log } of servers) {
      const complaints = log
        .map((line) => JSON.parse(line).msg)
        .filter((text) => /Waiting for Redis.*NOREPLICAS/.test(text));
      assert.deepEqual([child.exitCode, complaints.length > 0], [null, true]);
    }
  });

  it("reloads content in every process when one is told to", async () => {
    const flags = ["--redis", redis.url, "--database", await postgres.newDatabase()];
    const [dir, data] = [savedWorld(), tempFolder()];
    const servers = [await serve(dir, ...flags, "--data", data), await serve(savedWorld(), ...flags)];
    const authorization = `Basic ${btoa(`operator:${readFileSync(`${data}/operator-password`, "utf8").trim()}`)}`;
    const { status } = await fetch(`${servers[0].url}/api/reload`, { method: "POST", headers: { authorization } });
    await Promise.all(servers.map((server) => server.logged(/content was reloaded/)));
    assert.equal(status, 204);
  });

  it("starts on one machine with one command, applies a saved file everywhere, and stops cleanly", async () => {
    const dir = savedWorld();
    const cluster = await start(["cluster", dir, "--port", "0"]);
    const [ann, bob] = await Promise.all(cluster.urls.map((url, index) => join({ url }, ["ann", "bob"][index])));
    await Promise.all([nextRoom(bob), bob.command("east")]);
    assert.notEqual(portOf(ann), portOf(bob));
    const heard = [ann, bob].map((game) => nextEvent(game, ({ text }) => text === "New!"));
    writeFileSync(
      `${dir}/npcs/genie.lpml`,
      '{ name: "genie", actions: [{ when: "every", value: 1, do: [{ say: "New!" }] }] }',
    );
    await Promise.all(heard);
    assert.equal(await cluster.stop(), 0);
    assert.equal(cluster.log.filter((line) => line.includes("content was reloaded")).length, 2);
  });

  it("leaves no server and no Redis running when its first process is killed", async () => {
    const cluster = await start(["cluster", savedWorld(), "--port", "0"]);
    // This waits for their standard error to close, which they all share.
    await cluster.stop("SIGKILL");
    for (const url of cluster.urls) await assert.rejects(fetch(url), ({ cause }) => cause.code === "ECONNREFUSED");
  });
});
