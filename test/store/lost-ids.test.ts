import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { populace } from "../support/cli.js";
import { edit, remove } from "../support/editing.js";
import { useProcesses } from "../support/processes.js";
import { renamedPlan } from "../support/renaming.js";
import { SAVED_WORLD, savedWorld } from "../support/saved-world.js";
import { tempFolder } from "../support/temp-folder.js";
import { worldFolder } from "../support/worlds.js";

const IDS = { gem: "jewel", easy: "simple", spirits: "ghosts", genie: "djinn" };
const lostIn = (lines) => lines.flatMap((line) => /The save holds the (\w+ ".*?")/.exec(line)?.[1] ?? []);

function dataFolder() {
  const data = tempFolder();
  copyFileSync("test/fixtures/format-1.db", `${data}/save.db`);
  return data;
}

describe("ids that a save holds and the content has lost", () => {
  const { serve } = useProcesses();

  it("are named by check, which leaves the save as it was", () => {
    const data = dataFolder();
    const check = (dir) => populace("check", dir, "--data", data);
    const { stdout, status } = check(worldFolder(renamedPlan(SAVED_WORLD, IDS, { saysFormerly: false })));
    assert.deepEqual(
      [status, lostIn(stdout.split("\n"))],
      [0, ['faction "spirits"', 'item "gem"', 'NPC "genie"', 'quest "easy"']],
    );
    assert.match(stdout, /give it the key formerly: "gem"/);
    for (const dir of [savedWorld(), worldFolder(renamedPlan(SAVED_WORLD, IDS))])
      assert.doesNotMatch(check(dir).stdout, /save/);
    assert.deepEqual(readdirSync(data), ["save.db"]);
    assert.deepEqual(readFileSync(`${data}/save.db`), readFileSync("test/fixtures/format-1.db"));
  });

  it("are not looked for where there is no save, and a save that cannot be read is named", () => {
    const dir = savedWorld();
    const before = readdirSync(dir);
    assert.match(populace("check", dir).stdout, /^OK/m);
    assert.deepEqual(readdirSync(dir), before);
    assert.match(populace("check", dir, "--database", `${dir}/world.lpml`).stdout, /world\.lpml was not compared/);
  });

  it("are named by serve as it starts, and once more is lost by a reload", async () => {
    const dir = worldFolder(renamedPlan(SAVED_WORLD, { gem: "jewel" }, { saysFormerly: false }));
    const server = await serve(dir, "--data", dataFolder());
    await server.logged(/item \\"gem/);
    edit(dir, { "world.lpml": { player: {} } });
    remove(dir, "items/sword.lpml");
    await server.logged(/item \\"sword/);
    assert.deepEqual(lostIn(server.log.map((line) => JSON.parse(line).msg)), ['item "gem"', 'item "sword"']);
  });
});
