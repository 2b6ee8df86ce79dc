// These use the built package, as a game does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { readLpml } from "../../server/formats/lpml/index.js";
import { loadContent } from "../../server/loading/load-content.js";
import { tempFolder } from "../support/temp-folder.js";
import { DEMO } from "../support/worlds.js";

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const STRICT = "--ignoreConfig --noEmit --strict --skipLibCheck --target es2022 --module nodenext --types node";
const typeCheck = (file) => node("node_modules/typescript/bin/tsc", ...STRICT.split(" "), file);

describe("the public types", () => {
  const report = readFileSync("API-REPORT.md", "utf8");

  it("have a report that is up to date: npm run api-report", () => {
    assert.equal(node("--import=tsx", "scripts/api-report.ts"), report);
  });

  it("lead to no class that an entry point does not export, but for errors", () => {
    assert.match(report, /^export class Actor /m);
    assert.deepEqual(report.match(/^class \w+ (?!extends Error )/gm) ?? [], []);
  });

  it("take a game's own fields for an NPC's data", () => void typeCheck("test/fixtures/typed-data.ts"));

  it("allow all that the first manual shows, which still runs", () => {
    typeCheck("test/fixtures/first-manual.ts");
    node("--import=tsx", "test/fixtures/first-manual.ts");
  });
});

describe("content in code", () => {
  it("does not compile with a misspelt word or kind of NPC, and does with any that loads", async () => {
    typeCheck("test/fixtures/typed-content.ts");
    const { valid, words } = await import("../fixtures/typed-content.js");
    valid("orc", [], words);
  });

  it("compiles with each built-in word, and with all the scripts and dialogs of the demo", () => {
    const { grammar, folder, survey } = loadContent(DEMO);
    const filesOf = (kind) =>
      survey()
        .catalog.entries(kind)
        .map(({ id, file }) => [id, readLpml(file, folder).document.value]);
    const npcs = Object.fromEntries(filesOf("npcs").map(([id, { actions }]) => [id, { actions }]));
    const clauses = [];
    JSON.stringify(filesOf("dialogs"), (key, value) => {
      if (key === "if" || key === "do") clauses.push({ [key]: value });
      return value;
    });
    const actions = [
      ...clauses,
      ...grammar.triggers.map(({ name }) => ({ when: name })),
      ...grammar.conditions.map(({ name }) => ({ if: { [name]: 1 } })),
      ...grammar.actions.map(({ name }) => ({ do: [{ [name]: 1 }] })),
    ];
    const source = `import { defineContent } from ${JSON.stringify(path.resolve("dist/server/core/index.js"))};
      defineContent(${JSON.stringify({ grid: ["."], npcs, actions }, null, 1)});`;
    typeCheck(`${tempFolder({ "demo.mts": source })}/demo.mts`);
  });
});

describe("the example feature", () => {
  it("passes its type check", () => void typeCheck("examples/hunger/hunger.ts"));

  it("gives the command line its keys, as a --module", () => {
    const folder = tempFolder({ "npcs/pig.lpml": "{ name: 'pig', appetite: 5 }" });
    cpSync("starter", folder, { recursive: true });
    const check = ["--import=tsx", "dist/server/cli/main.js", "check", folder];
    assert.match(node(...check, "--module", "examples/hunger/hunger.ts"), /^OK/m);
    assert.throws(() => node(...check), /appetite/);
  });

  it("passes its tests", () => {
    assert.match(node("node_modules/mocha/bin/mocha.js", "examples/hunger/hunger.test.ts"), /^ +[1-9]\d* passing/m);
  });
});
