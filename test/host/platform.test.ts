import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { Client } from "@colyseus/sdk";
import { WebSocket } from "ws";
import { runProgram, spawnForTest } from "../support/cleanup.js";
import { CLI } from "../support/cli.js";
import { useProcesses } from "../support/processes.js";
import { useProxy } from "../support/proxy.js";
import { freePort, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { worldFolder } from "../support/worlds.js";

/** Starts a process as PM2 does, and resolves when it says that it is ready. */
async function startAsPm2(args, variables) {
  const env = { ...process.env, ...variables };
  const child = spawnForTest(process.execPath, [CLI, ...args], { env, stdio: ["ignore", "ignore", "pipe", "ipc"] });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  // Colyseus sends PM2 messages of its own.
  const ready = new Promise((resolve) => child.on("message", (message) => message === "ready" && resolve(message)));
  assert.equal(await Promise.race([ready, child.closed]), "ready", log);
  return child;
}

async function askForSeat(protocol, options, headers) {
  const request = protocol.request({ ...options, method: "POST", path: "/matchmake/joinOrCreate/zone", headers });
  const [response] = await once(request.end(), "response");
  return { status: response.statusCode, ...JSON.parse(Buffer.concat(await response.toArray())) };
}

describe("a server under a process manager", function () {
  this.timeout(60_000);
  const redis = useRedis();

  it("adds PM2's instance number to PORT, and a bare SDK reaches its zone through either process", async () => {
    const [low, high] = [await freePort(), await freePort()].sort((a, b) => a - b);
    const args = ["serve", worldFolder(), "--redis", redis.url, "--public-address", "127.0.0.1:{port}"];
    const children = [];
    for (const port of [low, high])
      children.push(await startAsPm2(args, { PORT: `${low}`, NODE_APP_INSTANCE: `${port - low}` }));
    const hellos = [];
    for (const port of [low, high]) {
      const options = hellos[0] ? { token: hellos[0].session.token } : { name: "ann" };
      const room = await new Client(`http://127.0.0.1:${port}`).joinOrCreate("zone", options);
      room.onMessage("events", () => {});
      hellos.push(await room.request("hello"));
      await room.leave();
    }
    assert.deepEqual([hellos[1].id, hellos[1].peers.sort()], ["ann", [`127.0.0.1:${low}`, `127.0.0.1:${high}`].sort()]);
    for (const child of children) child.kill("SIGINT");
    assert.deepEqual(await Promise.all(children.map(({ closed }) => closed)), [0, 0]);
  });

  it("takes Colyseus Cloud's socket, Redis, address and variables, and believes its proxy", async () => {
    const folder = tempFolder({ ".env.cloud": "POPULACE_GUESTS_PER_HOUR=1" });
    const site = { COLYSEUS_CLOUD: "1", SUBDOMAIN: "game", SERVER_NAME: "example", NODE_APP_INSTANCE: "1" };
    const cloud = { ...site, REDIS_URI: redis.url, UNIX_SOCK_PATH: `${folder}/`, APP_ROOT_PATH: folder };
    const [args, socketPath] = [["serve", worldFolder()], `${folder}/2568.sock`];
    const killed = await startAsPm2(args, cloud);
    killed.kill("SIGKILL");
    await killed.closed;
    assert.ok(existsSync(socketPath));
    const child = await startAsPm2(args, cloud);

    const run = (...given) => runProgram(process.execPath, [CLI, ...given], { env: { ...process.env, ...cloud } });
    assert.match((await run("serve", worldFolder())).stderr, /Cannot listen on .*2568.sock \(EADDRINUSE\)/);
    assert.match((await run("cluster", worldFolder())).stderr, /Use serve/);

    const page = { host: "game.example", origin: "https://game.example" };
    const seats = [];
    for (const hops of ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"])
      seats.push(await askForSeat(http, { socketPath }, { ...page, "x-forwarded-for": hops }));
    const [{ publicAddress, processId, roomId, sessionId }] = seats;
    assert.deepEqual([publicAddress, ...seats.map(({ status }) => status)], ["game.example/2568", 200, 200, 429]);
    const socket = new WebSocket(`ws+unix:${socketPath}:/${processId}/${roomId}?sessionId=${sessionId}`);
    await once(socket, "message");
    socket.terminate();
    child.kill("SIGINT");
    assert.deepEqual([await child.closed, existsSync(socketPath)], [0, false]);
  });
});

describe("a server behind deploy/nginx.conf", function () {
  this.timeout(60_000);
  const startProxy = useProxy();
  const { serve } = useProcesses();

  it("limits each player by their own address, whatever they say that it is", async () => {
    const { url, flags } = await startProxy();
    await serve(worldFolder(), "--guests-per-hour", "1", ...flags[0]);
    const proxy = { host: "127.0.0.1", port: new URL(url).port, rejectUnauthorized: false };
    const statuses = [];
    for (const [index, localAddress] of ["127.0.0.2", "127.0.0.3", "127.0.0.2"].entries()) {
      const claim = { "x-forwarded-for": `192.0.2.${index}:50000` };
      statuses.push((await askForSeat(https, { ...proxy, localAddress }, claim)).status);
    }
    assert.deepEqual(statuses, [200, 200, 429]);
  });
});
