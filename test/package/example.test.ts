import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { blockOf } from "../protocol/page.js";
import { tempFolder } from "../support/temp-folder.js";
import { assertOneColyseus, INSTALL_MS, run, tarball, write } from "./installs.js";

describe("an empty folder, set up as docs/library.md says", function () {
  this.timeout(INSTALL_MS);

  it("runs the guide's first room", async () => {
    const guide = readFileSync("docs/library.md", "utf8");
    const [install, room] = ["sh", "js"].map((language) => guide.split(`\`\`\`${language}\n`)[1].split("```")[0]);
    const folder = tempFolder({ "yard.js": room });
    await run(folder, "sh", "-ec", install.replace(/\S+\.tgz/, await tarball()));
    await assertOneColyseus(folder);
    await run(folder, "node", "yard.js");
  });
});

describe("the example game, outside the checkout with the packed Populace", function () {
  this.timeout(INSTALL_MS);
  const folder = tempFolder();
  const assertPasses = (report) => assert.match(report, /^ +[1-9]\d* passing/m);

  before(async () => {
    cpSync("examples/host-game", folder, { recursive: true, filter: (file) => !/node_modules|-lock/.test(file) });
    await run(folder, "npm", "install", await tarball());
  });

  it("has one copy of Colyseus", () => assertOneColyseus(folder));

  it("passes its type check", () => run(folder, "npm", "run", "typecheck"));

  it("passes its tests", async () => assertPasses(await run(folder, "npm", "test")));

  it("has its C# generated as docs/protocol.md says", async () => {
    await run(folder, "sh", "-ec", blockOf("A game's own room", "sh"));
    assert.match(readFileSync(`${folder}/Schema/GameState.cs`, "utf8"), /public ZoneState world/);
    assert.match(readFileSync(`${folder}/Schema/ZoneState.cs`, "utf8"), /MapSchema<NpcState> npcs/);
  });

  it("passes its tests when compiled to CommonJS", async () => {
    const compilerOptions = { module: "commonjs", noEmit: false, noCheck: true, rootDir: "..", outDir: "." };
    const project = { extends: "../tsconfig.json", compilerOptions, include: ["../test"], exclude: [] };
    write(`${folder}/compiled`, { "package.json": { type: "commonjs" }, "tsconfig.json": project });
    await run(folder, "npx", "tsc", "--project", "compiled");
    assertPasses(await run(folder, "npx", "mocha", "--timeout=180000", "compiled/test"));
  });

  it("passes its tests as a CommonJS game under tsx", async () => {
    for (const name of ["src", "test"]) cpSync(`${folder}/${name}`, `${folder}/commonjs/${name}`, { recursive: true });
    write(`${folder}/commonjs`, { "package.json": { type: "commonjs" } });
    assertPasses(await run(folder, "npx", "mocha", "--require=tsx", "--timeout=180000", "commonjs/test/*.test.ts"));
  });
});
