import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { Redis } from "ioredis";
import { afterTest, runProgram, spawnForTest } from "../support/cleanup.js";
import { CLI } from "../support/cli.js";
import { itemsOf, nextRoom, useProcesses } from "../support/processes.js";
import { SAVED_WORLD, savedWorld } from "../support/saved-world.js";
import { afterHook, useServers } from "../support/servers.js";
import { freePort, usePostgres, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { worldFolder } from "../support/worlds.js";

const ZONES = ["one", "two", "three"];
/** From the start, a step north, east or south leads to a zone of its own. */
const CROSSROADS = {
  ...SAVED_WORLD,
  doors: Object.fromEntries(
    ZONES.map((zone, index) => [
      zone,
      {
        at: [
          [5, 4],
          [6, 5],
          [5, 6],
        ][index],
        to: `${zone}/back`,
      },
    ]),
  ),
  zones: Object.fromEntries(
    ZONES.map((zone) => [zone, { doors: { back: { at: [0, 0], to: `here/${zone}` } }, spawns: [] }]),
  ),
};

/** Gathers how many milliseconds each of a game's spells without a connection lasts. */
function watchGaps(game, gaps) {
  let since;
  game.on("status", (status) => {
    if (status !== "connected") since ??= performance.now();
    else gaps.push(performance.now() - since);
    if (status === "connected") since = undefined;
  });
}

/** Passes connections on to a URL's port. It can hold back what they send. */
async function relayTo(url) {
  const [target, sockets] = [new URL(url), new Set()];
  let held = Promise.resolve();
  const server = net.createServer((client) => {
    const upstream = net.connect(Number(target.port), "127.0.0.1");
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on("data", (data) => held.then(() => to.write(data)));
      from.on("error", () => {}).on("close", () => to.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterTest(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    url: url.replace(`:${target.port}`, `:${server.address().port}`),
    /** Returns a function that lets everything through again. */
    freeze() {
      let thaw;
      held = new Promise((resolve) => {
        thaw = resolve;
      });
      return thaw;
    },
  };
}

describe("the zones of a cluster", () => {
  const [redis, postgres] = [useRedis(), usePostgres()];
  const { serve, join } = useProcesses();

  /** A player with a gem in each of four zones. */
  async function fourPlayers(server) {
    const games = [];
    for (const step of ["north", "east", "south", undefined]) {
      const game = await join(server, "ann");
      await game.command("say gem");
      if (step) await Promise.all([nextRoom(game), game.command(step)]);
      games.push(game);
    }
    return games;
  }
  const countsIn = (servers, games) => servers.map(({ url }) => games.filter((game) => game.url === url).length);
  const holdings = (games) => games.map((game) => [game.room.state.zone, game.me.walk.slice(0, 4), ...itemsOf(game)]);

  it("move to a new process one at a time, until it has its share of the players", async () => {
    const args = [worldFolder(CROSSROADS), "--redis", redis.url, "--database", await postgres.newDatabase()];
    const first = await serve(...args);
    const [games, gaps, movedAt] = [await fourPlayers(first), [], []];
    const before = holdings(games);
    for (const game of games) watchGaps(game, gaps);
    const moved = new Promise((resolve) => {
      for (const game of games) game.on("room", () => movedAt.push(performance.now()) === 2 && resolve());
    });
    const second = await serve(...args);
    await moved;
    // Long enough for a third move, if one were coming.
    await delay(7000);
    assert.deepEqual([countsIn([first, second], games), gaps.length, holdings(games)], [[2, 2], 2, before]);
    assert.ok(movedAt[1] - movedAt[0] > 1000 && Math.max(...gaps) < 2000, `${movedAt} ${gaps}`);
  });

  it("are not moved to a process that has no room for all their players", async () => {
    const args = [worldFolder(CROSSROADS), "--redis", redis.url, "--database", await postgres.newDatabase()];
    const first = await serve(...args);
    const [games, gaps] = [[...(await fourPlayers(first)), ...(await fourPlayers(first))], []];
    for (const game of games) watchGaps(game, gaps);
    const second = await serve(...args, "--max-connections", "1");
    // Long enough for a move, if one were coming.
    await delay(6000);
    assert.deepEqual(
      [countsIn([first, second], games), gaps, games.every(({ status }) => status === "connected")],
      [[8, 0], [], true],
    );
  });

  it("stay where they are while the process with the least load has no database", async () => {
    const database = await postgres.newDatabase();
    const [dir, relay] = [worldFolder(CROSSROADS), await relayTo(database)];
    const first = await serve(dir, "--redis", redis.url, "--database", database);
    await serve(dir, "--redis", redis.url, "--database", relay.url);
    afterTest(relay.freeze());
    const games = await fourPlayers(first);
    assert.deepEqual(countsIn([first], games), [4]);
  });

  it("lose nothing in a rolling deploy to new addresses, and players are back within 2 seconds", async () => {
    const args = [worldFolder(CROSSROADS), "--redis", redis.url, "--database", await postgres.newDatabase()];
    const servers = [await serve(...args), await serve(...args)];
    const games = await fourPlayers(servers[0]);
    const before = holdings(games);
    for (const server of [...servers]) {
      const displaced = games.filter(({ url }) => url === server.url);
      const began = performance.now();
      const stopped = server.stop();
      await Promise.all(displaced.map(nextRoom));
      const gap = performance.now() - began;
      assert.ok(displaced.length > 0 && gap < 2000, `${displaced.length} players were away for ${gap} ms`);
      assert.equal(await stopped, 0);
      await serve(...args);
    }
    assert.deepEqual(holdings(games), before);
  });

  /** The process with Ann's zone has a slow database, and has yet to save her last step when it loses Redis. */
  async function loseRedisBeforeSaving(lose, { isShared = false } = {}) {
    const database = await postgres.newDatabase();
    const [toRedis, toDatabase] = [await relayTo(redis.url), await relayTo(database)];
    const holder = await serve(savedWorld(), "--redis", toRedis.url, "--database", toDatabase.url);
    const ann = await join(holder, "ann");
    const other = await serve(savedWorld(), "--redis", isShared ? toRedis.url : redis.url, "--database", database);
    await ann.command("north");
    await ann.sync();
    const back = nextRoom(ann);
    const lost = holder.logged(/lost its lease/);
    await lose(toRedis, () => {
      const thaw = toDatabase.freeze();
      void lost.then(() => delay(2500)).then(thaw);
    });
    await lost;
    // He asks for the zone at once, and keeps asking.
    await Promise.all([back, join(other, "bob")]);
    assert.equal(ann.me.walk.slice(0, 4), "0504");
    assert.doesNotMatch(holder.log.join("\n"), /Another process has taken/);
  }

  it("wait for the last commit of a process that Redis has stopped answering", () =>
    loseRedisBeforeSaving(async (toRedis, slowDatabase) => {
      afterTest(toRedis.freeze());
      // The lease lasts for at least 2.5 seconds more.
      await delay(2300);
      slowDatabase();
    }));

  it("wait for the last commit of their process when Redis has been frozen for 5 seconds", () =>
    loseRedisBeforeSaving(
      async (toRedis, slowDatabase) => {
        void delay(5000).then(toRedis.freeze());
        await delay(2300);
        slowDatabase();
      },
      { isShared: true },
    ));

  it("wait for the last commit of a process whose Redis has restarted empty", () =>
    loseRedisBeforeSaving(async (_, slowDatabase) => {
      slowDatabase();
      await redis.stop();
      await redis.start();
    }));
});

describe("a zone of a cluster that is unloaded", () => {
  const redis = useRedis();
  const serve = useServers();

  it("leaves nothing in Redis", async () => {
    const server = await serve(SAVED_WORLD, { redis: redis.url, data: tempFolder() });
    const admin = new Redis(redis.url);
    afterTest(() => admin.disconnect());
    const loadIs = async (load) => {
      while ((await admin.zrange("populace:members", 0, -1, "WITHSCORES"))[1] !== `${load}`) await delay(20);
    };
    const entries = () => Promise.all([admin.hkeys("populace:zones"), admin.hlen("roomcaches")]);
    const ann = await server.join("ann");
    const room = matchMaker.getLocalRoomById(ann.room.roomId);
    await loadIs(2);
    assert.deepEqual(await entries(), [["here"], 1]);
    await ann.leave();
    await loadIs(0);
    await Promise.all([afterHook(room, "onDispose"), server.clock.advance(311)]);
    assert.deepEqual(await entries(), [[], 0]);
    assert.equal((await server.join("ann", { token: ann.token })).room.state.zone, "here");
  });
});

describe("a Redis that cannot serve a cluster", () => {
  useRedis();

  async function refusalOf(...settings) {
    const [port, bus] = [await freePort(), await freePort()];
    const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--cluster-port", `${bus}`, "--save", "", ...settings];
    const { stdout } = spawnForTest("redis-server", args, { cwd: tempFolder() });
    await new Promise((resolve) => stdout.on("data", (text) => /ready to accept/i.test(text) && resolve()));
    const flags = ["--port", "0", "--redis", `redis://127.0.0.1:${port}`];
    const { status, stderr } = await runProgram(process.execPath, [CLI, "serve", savedWorld(), ...flags]);
    assert.notEqual(status, 0);
    return stderr;
  }

  it("is refused at start if it is in cluster mode", async () => {
    assert.match(await refusalOf("--cluster-enabled", "yes"), /Cannot use Redis at redis:.*: it is in cluster mode/);
  });

  it("is refused at start if it runs no scripts", async () => {
    assert.match(await refusalOf("--rename-command", "EVAL", ""), /Cannot use Redis at redis:.*unknown command .eval/);
  });
});
