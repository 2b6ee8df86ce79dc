import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { tempFolder } from "../support/temp-folder.js";
import { assertOneColyseus, INSTALL_MS, manifest, run, tarball } from "./installs.js";

describe("Populace beside the colyseus package", function () {
  this.timeout(INSTALL_MS);

  it("installs by the README's line, on Node 20 too", async () => {
    const [line] = /npm install colyseus@[^`\n]*/.exec(readFileSync("README.md", "utf8"));
    // The real one, which `colyseus` leads to, would be fetched from GitHub.
    const overrides = { "uWebSockets.js": `npm:ws@${manifest.dependencies.ws}` };
    const folder = tempFolder({
      "package.json": { name: "my-game", private: true, type: "module", overrides },
      "game.js": `import { Room } from "colyseus"; import { ZoneRoom } from "populace";
        console.log(ZoneRoom.prototype instanceof Room);`,
    });
    await run(folder, "sh", "-ec", line.replace(/\S+\.tgz/, await tarball()));
    await assertOneColyseus(folder);
    assert.match(await run(folder, "node", "game.js"), /^true$/m);
  });
});
