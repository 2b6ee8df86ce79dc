import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { readLpml } from "../../server/formats/lpml/index.js";
import { blockedTiles, readTiledMap } from "../../server/formats/tiled/index.js";
import { Folder } from "../../server/loading/folder.js";
import { describeWithData } from "../support/shared-data.js";

const expectedIn = (dir) => Object.entries(JSON.parse(readFileSync(path.join(dir, "expected.json"), "utf8")));

describeWithData("real LPML files", "lpml", (dir) => {
  for (const [name, expected] of expectedIn(dir)) {
    it(`${expected.refused ? "refuses" : "reads"} ${name}`, () => {
      const { document, problems } = readLpml(path.join(dir, name), new Folder(dir));
      assert.deepEqual(document?.value, expected.value);
      const errorLines = problems.filter(({ severity }) => severity === "error").map(({ line }) => line);
      assert.deepEqual(errorLines, expected.refused ? [expected.line] : []);
    });
  }
});

describeWithData("real Tiled maps", "tiled", (dir) => {
  for (const [name, expected] of expectedIn(dir)) {
    it(`${expected.refused ? "refuses" : "reads"} ${name}`, () => {
      const { map, problems } = readTiledMap(path.join(dir, name), new Folder(dir));
      if (expected.refused) {
        assert.equal(map, undefined);
        assert.match(problems[0].message, new RegExp(expected.refused.split(" ")[0]));
        return;
      }
      assert.deepEqual(problems, []);
      const { width, height } = map;
      const lines = [...blockedTiles(map)].flatMap((isBlocked, tile) =>
        isBlocked ? [`${tile % width},${Math.floor(tile / width)}\n`] : [],
      );
      const sha256 = createHash("sha256").update(lines.join("")).digest("hex");
      assert.deepEqual({ width, height, blocked: lines.length, sha256 }, expected);
    });
  }
});
