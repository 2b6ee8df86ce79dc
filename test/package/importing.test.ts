import assert from "node:assert/strict";
import { build } from "vite";
import { attempt, fromGit, fromTarball, INSTALL_MS, run, write } from "./installs.js";

const ENTRIES = ["populace", "populace/client", "populace/testing"];

// Colyseus and zod set a few globals of their own, which a host game has already.
const IMPORTS_ALL = `
import assert from "node:assert/strict";
import { createHook } from "node:async_hooks";
import { Room } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import "@colyseus/sdk";
import { z } from "zod";

const own = (object) => Object.entries(Object.getOwnPropertyDescriptors(object)).map(([key, { value }]) => [key, value]);
const snapshot = () => ({
  globals: Object.getOwnPropertyNames(globalThis),
  objects: [Object.prototype, Array.prototype, Promise, Error, console, process.env, Room, Room.prototype, Encoder].map(own),
  process: [process.emit, process.eventNames()],
  zod: { ...z.config() },
});
void [process.stdout, process.stderr]; // Node opens these at their first use
const started = [];
const isLasting = /Timeout|TCP|UDP|PIPE|PROCESS|WORKER|FSEVENT|SIGNAL|ADDRINFO/;
createHook({ init: (id, type) => isLasting.test(type) && started.push(type) }).enable();

z.object({}).parse({});
const before = snapshot();
for (const entry of ${JSON.stringify(ENTRIES)}) await import(entry);
assert.deepEqual([snapshot(), started], [before, []]);
`;

// A type that had decayed to `any` would leave an expected error unused.
const USES_TYPES = `
import { createServer, loadContent, ZoneRoom } from "populace";
import { connect, positionAt } from "populace/client";
import { testWorld } from "populace/testing";

export class MyRoom extends ZoneRoom {}

export async function main(): Promise<number> {
  const server = createServer({ content: loadContent("world"), room: MyRoom });
  // @ts-expect-error
  server.on("died", ({ killer }) => killer);
  // @ts-expect-error
  testWorld("world").advance("an hour");
  const game = await connect(await server.listen(0));
  // @ts-expect-error
  game.me?.mana;
  return positionAt(game.me!, game.now()).x;
}
`;

const PLAYS = `
const assert = require("node:assert/strict");
const { matchMaker, Room } = require("colyseus");
const { createServer, loadContent, ZoneRoom } = require("populace");
const { connect } = require("populace/client");

async function main() {
  assert.ok(ZoneRoom.prototype instanceof Room);
  const server = createServer({ content: loadContent("../node_modules/populace/starter"), database: ":memory:" });
  const game = await connect(await server.listen(0), { name: "ann" });
  assert.ok(matchMaker.getLocalRoomById(game.room.roomId) instanceof ZoneRoom);
  console.log("sees", game.room.state.npcs.get("farmer#1").name);
  await game.leave();
  await server.close();
}
main();
`;

describe("the installed library", function () {
  this.timeout(INSTALL_MS);

  it("starts nothing, prints nothing and changes nothing when it is imported", async () => {
    const folder = await fromTarball();
    write(folder, { "imports-all.js": IMPORTS_ALL });
    assert.deepEqual(await attempt(folder, "node", "imports-all.js"), { status: 0, stdout: "", stderr: "" });
  });

  for (const [resolution, type, module, skipLibCheck] of [
    ["nodenext", "module", "nodenext", false],
    ["bundler", "module", "esnext", true],
    ["node10", "commonjs", "commonjs", true],
  ]) {
    it(`has strict types under ${resolution} resolution`, async () => {
      const folder = `${await fromGit()}/${resolution}`;
      const checks = { strict: true, skipLibCheck, noEmit: true, ignoreDeprecations: "6.0" };
      const compilerOptions = { ...checks, module, moduleResolution: resolution, target: "es2022", types: ["node"] };
      write(folder, { "package.json": { type }, "tsconfig.json": { compilerOptions }, "game.ts": USES_TYPES });
      const { stdout, stderr } = await attempt(folder, "node", "../node_modules/typescript/bin/tsc");
      // Colyseus's own declarations have errors, so its users set skipLibCheck. Ours must add none.
      const errors = stdout
        .split("\n")
        .filter((line) => /^\S/.test(line) && !/^\S*node_modules\/@?colyseus/.test(line));
      assert.deepEqual([errors, stderr], [[], ""]);
    });
  }

  for (const [runner, ...command] of [
    ["node", "game.js"],
    ["node", "--import=tsx", "game.ts"],
  ]) {
    it(`shares Colyseus with a CommonJS game: ${runner} ${command.join(" ")}`, async () => {
      const folder = `${await fromGit()}/commonjs`;
      write(folder, { "package.json": { type: "commonjs" }, [command.at(-1)]: PLAYS });
      assert.match(await run(folder, runner, ...command), /^sees Hob$/m);
    });
  }

  it("has a client that bundles for a browser with no server code", async () => {
    const root = await fromTarball();
    write(root, { "page.js": 'export * from "populace/client";' });
    const lib = { entry: "page.js", formats: ["es"] };
    const [{ output }] = await build({ root, configFile: false, logLevel: "silent", build: { lib, write: false } });
    const modules = output.flatMap(({ moduleIds }) => moduleIds).map((id) => id.split("node_modules/").at(-1));
    const isClient = /^(populace\/dist\/server\/protocol|@colyseus\/(sdk|schema|shared-types)|msgpackr|ws\/browser)/;
    assert.ok(output[0].exports.includes("connect"));
    assert.deepEqual(
      modules.filter((id) => !isClient.test(id) && !id.startsWith("\0") && !id.endsWith("page.js")),
      [],
    );
  });
});
