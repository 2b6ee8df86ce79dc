import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { builtInFeatures } from "../../server/sim/content.js";
import { runProgram, spawnForTest } from "../support/cleanup.js";
import { freePort } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";

const EXAMPLE = "examples/host-game";
const read = (file) => readFileSync(file, "utf8");
const unindented = (text) => text.replace(/^ +/gm, "");

/** A folder from which the built package and Colyseus can be imported. */
function besidePopulace(files) {
  const folder = tempFolder(files);
  mkdirSync(`${folder}/node_modules`);
  const links = { populace: ".", "@colyseus": "node_modules/@colyseus", tsx: "node_modules/tsx" };
  for (const [name, target] of Object.entries(links))
    symlinkSync(realpathSync(target), `${folder}/node_modules/${name}`);
  return folder;
}

const WITH_DECORATORS = `
import { Room } from "@colyseus/core";
import { Schema, type } from "@colyseus/schema";
import { attachNpcs, ZoneState } from "populace";
import { testRoom } from "populace/testing";

class State extends Schema {
  @type(ZoneState) world = new ZoneState();
}
class Yard extends Room {
  state = new State();
  onCreate() {
    const content = { grid: [[0, 0]], npcs: { hen: { name: "hen" } }, spawns: [{ npc: "hen", at: [1, 0] }] };
    attachNpcs(this, { content, state: this.state.world, position: () => ({ x: 0, y: 0 }) });
  }
}
testRoom(Yard).then(async (game) => {
  console.log("sees", ...(await game.join()).state.world.npcs.keys());
  await game.close();
});
`;

describe("the library guide", () => {
  it("quotes the example game as it is", () => {
    const blocks = [...read("docs/library.md").matchAll(/^```ts\n\/\/ (\S+)\n(.*?)^```/gms)];
    assert.equal(blocks.length, read("docs/library.md").match(/^```ts/gm).length);
    for (const [, file, text] of blocks)
      assert.ok(unindented(read(`${EXAMPLE}/${file}`)).includes(unindented(text)), text);
  });

  it("has a page that lists every event", () => {
    const listed = read("docs/events.md")
      .match(/^\|[^|]+/gm)
      .join();
    assert.deepEqual(
      [...builtInFeatures.events.keys()].filter((type) => !listed.includes(`\`${type}\``)),
      [],
    );
  });

  it("holds for a CommonJS game with decorators", async () => {
    const cwd = besidePopulace({
      "package.json": { type: "commonjs" },
      "tsconfig.json": { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false } },
      "game.ts": WITH_DECORATORS,
    });
    const { status, stdout, stderr } = await runProgram(process.execPath, ["--import=tsx", "game.ts"], { cwd });
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^sees hen#1$/m);
  });

  it("has an example whose client meets the cook on its server", async () => {
    const cwd = besidePopulace();
    cpSync(EXAMPLE, cwd, { recursive: true, filter: (file) => !file.includes("node_modules") });
    const options = { cwd, env: { ...process.env, PORT: `${await freePort()}` } };
    await once(spawnForTest(process.execPath, ["--import=tsx", "src/server.ts"], options).stdout, "data");
    const { status, stdout, stderr } = await runProgram(process.execPath, ["--import=tsx", "src/client.ts"], options);
    assert.match(
      stdout + stderr,
      /^The cook is at 80, 48\.\nThe rat is at .*\ncook: Five coins for a rat's tail, Ann\.\n$/,
    );
    assert.equal(status, 0);
  });
});
