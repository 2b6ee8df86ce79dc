import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { finish } from "../../server/formats/steps.js";
import { loadContent } from "../../server/index.js";
import { Reloader } from "../../server/loading/reloader.js";
import { edit, remove } from "../support/editing.js";
import { field, worldFolder } from "../support/worlds.js";

const QUIET = { info() {}, warn() {}, error() {} };
const HERE = "zones/here/zone.lpml";
const namesIn = ({ npcs }) => `${npcs.get("rat").name} ${npcs.get("cat").name}`;

describe("a reload in steps", () => {
  const start = () => {
    const dir = worldFolder({ npcs: { rat: {}, cat: {} } });
    const rename = (rat, cat) => edit(dir, { "npcs/rat.lpml": { name: rat }, "npcs/cat.lpml": { name: cat } });
    return { dir, rename, reloader: new Reloader(loadContent(dir), QUIET) };
  };

  it("shows the old content or the new between any two steps", () => {
    const { rename, reloader } = start();
    const seen = new Set();
    for (const _ of reloader.reload(rename("mouse", "lion"))) seen.add(namesIn(reloader.content));
    assert.deepEqual([...seen, namesIn(reloader.content)], ["rat cat", "mouse lion"]);
  });

  it("keeps the old content if it fails, and loses none of its changes", () => {
    const { dir, rename, reloader } = start();
    const changed = [...rename("mouse", "lion"), ...edit(dir, { "npcs/cat.lpml": { level: "high" } })];
    assert.deepEqual([finish(reloader.reload(changed)), namesIn(reloader.content)], [false, "rat cat"]);
    finish(reloader.reload(edit(dir, { "npcs/cat.lpml": { level: 2 } })));
    assert.equal(namesIn(reloader.content), "mouse lion");
  });

  it("ends with the latest files, at whichever step they are saved again", () => {
    const { rename, reloader } = start();
    for (let at = 0, isOver = false; !isOver; at += 3) {
      const steps = reloader.reload(rename("mouse", "lion"));
      for (let step = 0; step < at; step++) isOver ||= steps.next().done;
      const changed = rename(`vole${at}`, "lynx");
      finish(steps);
      finish(reloader.reload(changed));
      assert.equal(namesIn(reloader.content), `vole${at} lynx`);
    }
  });

  it("is over before a synchronous reload begins", async () => {
    const { rename, reloader } = start();
    const waiting = reloader.queue.add(reloader.reload(rename("mouse", "lion")));
    const later = reloader.content.reload([]);
    assert.deepEqual([namesIn(reloader.content), namesIn(later), await waiting], ["mouse lion", "mouse lion", true]);
  });
});

describe("a long list of spawns, which is checked in parts", () => {
  const spawns = Array.from({ length: 450 }, (_, index) => ({ npc: "Rat", at: [index % 30, Math.floor(index / 30)] }));
  const folder = () => worldFolder({ rows: field(30), npcs: { rat: {} }, spawns });

  it("keeps its order, and follows the files that it names", () => {
    const dir = folder();
    const content = loadContent(dir);
    assert.deepEqual(
      content.zones.get("here").spawns.map(({ npc, where }) => [npc, where.tile]),
      spawns.map((_, index) => ["rat", index]),
    );
    assert.throws(() => content.reload(remove(dir, "npcs/rat.lpml")), /there is no NPC "Rat"/);
  });

  for (const [mistake, message] of [
    [{ count: -1 }, "must be"],
    [{ at: [99, 0] }, "outside the map"],
  ])
    it(`has the line of ${JSON.stringify(mistake)}`, () => {
      const dir = folder();
      const lines = spawns.map((spawn, index) => JSON.stringify(index === 420 ? { ...spawn, ...mistake } : spawn));
      const { map } = JSON.parse(readFileSync(path.join(dir, HERE), "utf8"));
      writeFileSync(path.join(dir, HERE), `{ map: "${map}", Spawns: [\n${lines.join(",\n")}] }`);
      assert.throws(
        () => loadContent(dir),
        ({ problems: [first, ...more] }) => first.line === 422 && first.message.includes(message) && more.length === 0,
      );
    });
});
