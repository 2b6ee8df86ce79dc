import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { positionAt } from "../../server/protocol/walk.js";
import { afterTest, spawnForTest } from "../support/cleanup.js";
import { freePort } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { env, INSTALL_MS, manifest, run, shared, tarball, write } from "./installs.js";

const EXAMPLE = "examples/meadow";
const TILE = 32;
const PATIENCE_MS = 120_000;

/** Packed from the build that the whole package was packed from. */
const coreTarball = shared(async () => {
  const folder = tempFolder();
  await run(path.dirname(await tarball()), "node", "scripts/pack-core.mjs", folder);
  return `${folder}/populace-core-${manifest.version}.tgz`;
});

/** The packages and the program that the example's README gives for a version. */
function recipeFor(version) {
  const row = readFileSync(`${EXAMPLE}/README.md`, "utf8").split(`\n| ${version} |`)[1];
  const [, packages, , start] = row.split("`");
  return { packages: packages.split(" "), program: start.split(" ")[1] };
}

async function install(version, ...more) {
  const folder = tempFolder();
  cpSync(EXAMPLE, folder, { recursive: true });
  const archive = (name) => (name.startsWith("populace-core") ? coreTarball() : tarball());
  const names = recipeFor(version).packages;
  const packages = await Promise.all(names.map((name) => (name.endsWith(".tgz") ? archive(name) : name)));
  // The real one, which `colyseus` asks for, would be fetched from GitHub.
  const transport = `@colyseus/uwebsockets-transport@npm:@colyseus/ws-transport@${version}`;
  await run(folder, "npm", "install", ...packages, ...(version === "0.15" ? [] : [transport]), ...more);
  const core = JSON.parse(readFileSync(`${folder}/node_modules/@colyseus/core/package.json`, "utf8"));
  assert.ok(core.version.startsWith(`${version}.`), core.version);
  const sdk = names[1].replace(/@[\d.]+$/, "");
  const follow = version === "0.18" ? 'export { followNpcs } from "populace/client";' : "";
  write(folder, { "sdk.js": `export { Client } from "${sdk}"; ${follow}` });
  return { folder, sdk: await import(pathToFileURL(`${folder}/sdk.js`)) };
}

/** Resolves once it has printed `greeting`. */
async function serve(folder, args, port, greeting = "The meadow is open.") {
  const options = { cwd: folder, env: { ...env, PORT: port, NODE_ENV: "development" } };
  const server = Object.assign(spawnForTest(process.execPath, args, options), { output: "" });
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (server.output += text));
  await until("the server has started", () => {
    assert.equal(server.exitCode, null, server.output);
    return server.output.includes(greeting);
  });
  return server;
}

/** These servers run on the real clock. */
async function until(what, isSo) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!isSo()) {
    assert.ok(Date.now() < deadline, `It never came about that ${what}.`);
    await setTimeout(50);
  }
}

/** A player on a real SDK, who knows only what the room sends. */
async function join({ Client, followNpcs }, port) {
  const room = await new Client(`ws://127.0.0.1:${port}`).joinOrCreate("meadow");
  // Otherwise the SDK gives up on a room that it joined under 5 seconds ago.
  if (room.reconnection) room.reconnection.minUptime = 0;
  afterTest(() => {
    if (room.reconnection) room.reconnection.enabled = false;
    room.connection.close();
  });
  const player = { room, news: [], dialog: null, clock: await followNpcs?.(room) };
  room.onMessage("news", (line) => player.news.push(line));
  room.onMessage("dialog", (dialog) => Object.assign(player, { dialog }));
  await until("the state has come", () => room.state?.players?.has(room.sessionId));

  const me = () => room.state.players.get(room.sessionId);
  function npc(id) {
    if (!player.clock) return room.state.npcs.get(id)?.toJSON();
    const seen = room.state.world.npcs?.get(id);
    const pose = seen && positionAt(seen, player.clock.now());
    return seen && { x: (pose.x + 0.5) * TILE, y: (pose.y + 0.5) * TILE, health: seen.points };
  }
  /** Steers towards an NPC, and says whether it is close. */
  function approach(id) {
    const towards = (axis) => Math.trunc(((npc(id) ?? me())[axis] - me()[axis]) / TILE);
    const way = { x: towards("x"), y: towards("y") };
    room.send("steer", way);
    return way.x === 0 && way.y === 0;
  }
  return Object.assign(player, { npc, approach });
}

async function seeSheepMove(player) {
  await until("a sheep is seen", () => player.npc("sheep#1"));
  const first = player.npc("sheep#1");
  await until(
    "it has moved",
    () => Math.hypot(player.npc("sheep#1").x - first.x, player.npc("sheep#1").y - first.y) > TILE / 2,
  );
}

async function play(ann, bob) {
  await Promise.all([seeSheepMove(ann), seeSheepMove(bob)]);
  assert.deepEqual([ann.npc("shepherd#1").x, ann.npc("shepherd#1").y], [2.5 * TILE, 1.5 * TILE]);

  await until("a dialog has opened", () => {
    if (!ann.dialog && ann.approach("shepherd#1")) ann.room.send("talk", "shepherd#1");
    return ann.dialog;
  });
  assert.deepEqual([ann.dialog.text, ann.dialog.choices], ["A wolf is after my sheep.", ["Where?", "Not now."]]);
  ann.room.send("answer", { number: 1, turn: ann.dialog.turn });
  await until("the shepherd has answered", () => ann.dialog?.text === "To the east.");
  assert.equal(bob.dialog, null);

  const seenByBob = () => bob.room.state.players.get(ann.room.sessionId);
  await until("the wolf has bitten", () => ann.approach("wolf#1") && seenByBob().hp < 100);
  await until("the wolf is dead", () => {
    if (ann.npc("wolf#1") && ann.approach("wolf#1")) ann.room.send("swing");
    return !bob.npc("wolf#1") && bob.news.includes("The wolf is dead.");
  });
}

/** `save` restarts the server's code. The SDK comes back by itself. */
async function carryOn(players, save, newcomer) {
  const reconnections = players.map(({ room }) => new Promise((resolve) => room.onReconnect.once(resolve)));
  await save();
  await Promise.all(reconnections);
  const late = await newcomer();
  assert.equal(late.room.roomId, players[0].room.roomId);
  await until("the others see the newcomer", () =>
    players.every(({ room }) => room.state.players.has(late.room.sessionId)),
  );
  for (const player of [late, ...players]) {
    await seeSheepMove(player);
    assert.ok(player.npc("shepherd#1"));
    assert.ok(![...player.room.state.world.npcs.values()].some(({ name }) => name === "wolf"));
  }
  await late.room.leave();
}

describe("the meadow, with real clients", function () {
  this.timeout(INSTALL_MS);
  const installs = {};

  before(async () => {
    const vite = `vite@${manifest.devDependencies.vite}`;
    for (const version of ["0.15", "0.16", "0.17"]) installs[version] = install(version);
    installs["0.18"] = install("0.18", vite);
    await Promise.allSettled(Object.values(installs));
  });

  for (const version of ["0.15", "0.16", "0.17"])
    it(`is played on Colyseus ${version} with populace-core`, async () => {
      const [{ folder, sdk }, port] = [await installs[version], await freePort()];
      await serve(folder, [recipeFor(version).program], port);
      await play(await join(sdk, port), await join(sdk, port));
    });

  it("is played on Colyseus 0.18 with attachNpcs, and carries on after a restart in devMode", async () => {
    const [{ folder, sdk }, port] = [await installs["0.18"], await freePort()];
    const start = () => serve(folder, [recipeFor("0.18").program], port);
    const server = await start();
    const newcomer = () => join(sdk, port);
    const players = [await newcomer(), await newcomer()];
    await play(...players);
    await carryOn(
      players,
      async () => {
        server.kill("SIGTERM");
        await once(server, "close");
        await start();
      },
      newcomer,
    );
    await Promise.all(players.map(({ room }) => room.leave()));
  });

  it("carries on when a file is saved under the Vite plugin", async () => {
    const [{ folder, sdk }, port] = [await installs["0.18"], await freePort()];
    const program = readFileSync(`${folder}/with-attach.js`, "utf8");
    write(folder, {
      // The rooms that another test has left.
      ".devmode.json": {},
      "vite-entry.js": program.split("await server.listen")[0].replace("const server", "export const server"),
      "vite.config.js": `import { colyseus } from "colyseus/vite";
        export default { plugins: [colyseus({ serverEntry: "/vite-entry.js" })] };`,
    });
    const args = ["node_modules/vite/bin/vite.js", "--host=127.0.0.1", `--port=${port}`];
    await serve(folder, args, port, 'Room defined: "meadow"');
    const newcomer = () => join(sdk, port);
    const players = [await newcomer(), await newcomer()];
    await play(...players);
    for (let saves = 0; saves < 2; saves++)
      await carryOn(players, () => appendFileSync(`${folder}/game.js`, "// Saved.\n"), newcomer);
  });
});
