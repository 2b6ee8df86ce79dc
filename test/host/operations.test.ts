import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { useProcesses } from "../support/processes.js";
import { savedWorld } from "../support/saved-world.js";
import { useServers } from "../support/servers.js";
import { freePort } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { field, worldFolder } from "../support/worlds.js";

const bearer = ({ token }) => ({ authorization: `Bearer ${token}` });

describe("the operator's routes", () => {
  const serve = useServers();

  it("are for their roles alone, and never for another site's page", async () => {
    const server = await serve({});
    const [player, builder, operator] = await Promise.all(
      ["player", "builder", "operator"].map((role) => server.join(role, { role })),
    );
    const askers = [
      {},
      { authorization: `Basic ${btoa("operator:")}` },
      bearer(player),
      bearer(builder),
      bearer(operator),
      { ...bearer(operator), "sec-fetch-site": "cross-site" },
    ];
    const statuses = (route, method) =>
      Promise.all(askers.map(async (headers) => (await fetch(server.url + route, { method, headers })).status));
    for (const route of ["/metrics", "/monitor/", "/monitor/api", "/MONITOR/api"])
      assert.deepEqual(await statuses(route), [401, 401, 403, 403, 200, 403], route);
    assert.deepEqual(await statuses("/api/reload", "POST"), [401, 401, 403, 204, 204, 403]);
  });

  it("list each room in the monitor by its zone", async () => {
    const server = await serve({ zones: { wood: {} } });
    const op = await server.join("op", { role: "operator" });
    await server.room("wood");
    const { columns, rooms } = await (await fetch(`${server.url}/monitor/api`, { headers: bearer(op) })).json();
    assert.deepEqual(
      rooms.map(({ metadata }) => metadata[columns[0].metadata]),
      ["here", "wood"],
    );
  });

  it("count ticks, awake zones, NPCs, searches and script errors", async () => {
    const rows = field(20).map((row, y) => (y === 7 ? `..${"#".repeat(10)}${row.slice(12)}` : row));
    const actions = [{ when: "speech", value: "oops", do: [{ "change opinion": 1 }] }];
    const logger = { ...console, error() {} };
    const server = await serve(
      {
        rows,
        start: [[5, 5]],
        zones: { asleep: {} },
        npcs: { imp: { actions } },
        spawns: [{ npc: "imp", at: [4, 4] }],
      },
      { logger },
    );
    const op = await server.join("op", { role: "operator" });
    await server.room("asleep");
    for (const line of ["say oops", "goto 5 9"]) await op.command(line);
    const text = await (await fetch(`${server.url}/metrics`, { headers: bearer(op) })).text();
    const read = (name) => Number(new RegExp(`^${name} (.*)$`, "m").exec(text)[1]);
    const names = [
      "zones",
      "awake_zones",
      "npcs",
      "players",
      "connections",
      "path_searches_total",
      "script_errors_total",
    ];
    assert.deepEqual(
      names.map((name) => read(`populace_${name}`)),
      [2, 1, 1, 1, 1, 1, 1],
    );
    for (const name of ["populace_tick_seconds_count", "populace_save_seconds_count", "process_resident_memory_bytes"])
      assert.ok(read(name) > 0, name);
    assert.equal(read("nodejs_eventloop_lag_min_seconds"), 0, "nothing has been sampled yet");
  });
});

describe("populace serve's settings", () => {
  const { start, join } = useProcesses();
  const serving = (flags, variables) =>
    start(["serve", savedWorld(), ...flags], { env: { ...process.env, POPULACE_PORT: "0", ...variables } });

  it("come from the environment, unless a flag says otherwise", async () => {
    await assert.rejects(join(await serving([], { POPULACE_GUESTS: "no", POPULACE_REDIS: "" }), "ann"), /no guests/);
    assert.equal((await join(await serving(["--guests", "yes"], { POPULACE_GUESTS: "no" }), "ann")).id, "ann");
  });

  it("are checked at the start, and a message never shows a password", async () => {
    const nobody = `127.0.0.1:${await freePort()}`;
    const cases = [
      [
        ["--max-connections", "many", "--origins", "game.example"],
        /--origins \(POPULACE_ORIGINS\): must be like https.*\n--max-connections .*whole number/,
      ],
      [["--trust-proxy", "everyone"], /--trust-proxy .*must be addresses/],
      [["--database", "mysql://me:hunter2@db/game"], /must be a file or a postgres/],
      [
        ["--database", `postgres://me:hunter2@${nobody}/game`],
        /Cannot use the database postgres:\/\/127.0.0.1:\d+\/game: .*ECONNREFUSED/,
      ],
      [["--redis", `redis://:hunter2@${nobody}`], /Cannot use Redis at redis:\/\/127.0.0.1:\d+: .*ECONNREFUSED/],
    ];
    for (const [flags, cause] of cases) {
      const { message } = await serving(flags).catch((error) => error);
      assert.match(message, cause);
      assert.doesNotMatch(message, /hunter2|\n +at /);
    }
  });

  it("never give the demo the save of the world in whose folder it is started", async () => {
    const cwd = savedWorld();
    for (const command of ["serve", "cluster"])
      await assert.rejects(start([command, "--port", "0"], { cwd }), /Add "." to run this world/);
    assert.equal(existsSync(`${cwd}/.populace`), false);
    await start(["serve", "--port", "0", "--data", "demo"], { cwd });
  });

  it("leave content's warnings, and the causes that Colyseus gives, in the log as JSON lines", async () => {
    const dir = worldFolder({ npcs: { imp: { runOnAction: true } } });
    const core = import.meta.resolve("@colyseus/core");
    const code = `import { logger } from "${core}"; export const identify = () => void logger.warn("It failed:", "no reason");`;
    const server = await start([
      "serve",
      dir,
      "--port",
      "0",
      "--module",
      `${tempFolder({ "game.mjs": code })}/game.mjs`,
    ]);
    await assert.rejects(join(server, { credential: "x" }), { status: 401 });
    await server.stop();
    const warnings = server.log.map((line) => JSON.parse(line)).filter(({ level }) => level === "warn");
    assert.match(warnings[0].msg, /imp.lpml:\d+:\d+: warning: /);
    assert.equal(warnings[1].msg, "It failed: no reason");
  });

  it("are reported in a log of JSON lines if they are misspelt, and no secret is logged", async () => {
    const dir = savedWorld();
    const server = await start(["serve", dir, "--port", "0"], { env: { ...process.env, POPULACE_DATABSE: "x" } });
    await server.stop();
    const entries = server.log.map((line) => JSON.parse(line));
    assert.deepEqual(
      entries.map(({ level }) => level),
      ["warn", "info"],
    );
    assert.match(entries[0].msg, /Did you mean "POPULACE_DATABASE"/);
    assert.ok(!server.log.join().includes(readFileSync(`${dir}/.populace/operator-password`, "utf8").trim()));
  });
});
