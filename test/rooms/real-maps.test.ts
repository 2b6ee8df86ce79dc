import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { positionAt } from "../../server/protocol/index.js";
import { useServers } from "../support/servers.js";
import { describeWithData } from "../support/shared-data.js";
import { tempFolder } from "../support/temp-folder.js";

describeWithData("NPCs on real maps", "tiled", (dir) => {
  const serve = useServers();
  const expected = JSON.parse(readFileSync(`${dir}/expected.json`, "utf8"));

  for (const [map, { width, height, refused }] of Object.entries(expected)) {
    if (refused) continue;
    it(`wander on open tiles of ${map}, for a connected client`, async () => {
      const spawns = [{ npc: "deer", area: [0, 0, width, height], count: 20 }];
      const world = tempFolder({
        "world.lpml": { "start zone": "real" },
        "zones/real/zone.lpml": { map: `/${map}`, view: 64, spawns },
        "npcs/deer.lpml": { name: "deer", randomMovement: {} },
      });
      const source = map.split("/")[0];
      // The copy must be writable, so that it can be removed.
      for (const file of readdirSync(`${dir}/${source}`, { recursive: true, withFileTypes: true })) {
        if (!file.isFile()) continue;
        const from = path.join(file.parentPath, file.name);
        const to = path.join(world, path.relative(dir, from));
        mkdirSync(path.dirname(to), { recursive: true });
        writeFileSync(to, readFileSync(from));
      }
      const server = await serve(world);
      const ann = await server.join("ann");
      const { blocked } = await (await fetch(`${server.url}/api/zones/real`)).json();
      const walkers = new Set();
      for (let turn = 0; turn < 40; turn++) {
        await server.advance(0.5);
        for (const [id, npc] of ann.room.state.npcs) {
          const { x, y, moving } = positionAt(npc, ann.now());
          assert.equal(blocked[Math.round(y) * width + Math.round(x)], "0");
          if (moving) walkers.add(id);
        }
      }
      assert.ok(walkers.size >= 10, `${walkers.size} walked`);
    });
  }
});
