import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import ts from "typescript";
import { fromGit, fromTarball, INSTALL_MS, manifest, run, tarball } from "./installs.js";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !name.startsWith("node_modules") && statSync(`${folder}/${name}`).isFile())
    .sort();

describe("the package", function () {
  this.timeout(INSTALL_MS);
  let root;
  before(async () => {
    root = `${await fromTarball()}/node_modules/populace`;
  });

  it("has no saves, sources or leftovers", async () => {
    const files = (await run(".", "tar", "-tzf", await tarball())).trim().split("\n");
    const isWanted = /^package\/(CHANGELOG|LICENSE|README|package\.json|content|dist|docs|examples|starter)/;
    const isLitter = /\.populace|node_modules|removed-long-ago|\.[jt]s\.map$|docs\/images/;
    assert.deepEqual(
      files.filter((file) => !isWanted.test(file) || isLitter.test(file)),
      [],
    );
  });

  it("is the same from a git URL, and has all of the demo and the starter", async () => {
    assert.deepEqual(filesIn(`${await fromGit()}/node_modules/populace`), filesIn(root));
    for (const world of ["content", "starter"]) {
      const sources = filesIn(world).filter((name) => !/(^|\/)\./.test(name));
      assert.deepEqual(filesIn(`${root}/${world}`), sources);
    }
  });

  it("declares every package that it imports, and no other", () => {
    const imported = filesIn(`${root}/dist/server`)
      .filter((name) => name.endsWith(".js"))
      .flatMap((name) => ts.preProcessFile(readFileSync(`${root}/dist/server/${name}`, "utf8")).importedFiles)
      .filter(({ fileName }) => !fileName.startsWith(".") && !isBuiltin(fileName))
      .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(manifest.imports[fileName]?.default ?? fileName)[0]);
    const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
    assert.deepEqual([...new Set(imported)].sort(), declared.sort());
  });
});
