import assert from "node:assert/strict";
import { FARMER, villageFolder } from "../support/village.js";
import { useEditor } from "./files-support.js";

const ASKS = {
  zone: { zone: "here", npcs: ["hob"] },
  routine: { npc: "hob", day: 0, times: [], days: [] },
  everyone: { day: 0, minute: 180 },
  factions: {},
  loot: { kind: "npc", id: "hob" },
};

describe("the routes of the editor's pictures", () => {
  const open = useEditor();

  async function asker() {
    const { post } = await open(villageFolder({ hob: FARMER }));
    return (route, keys) => post(`/pictures/${route}`, { ...ASKS[route], ...keys });
  }

  it("refuse a bad request, and name the key", async () => {
    const ask = await asker();
    const tooMany = new Array(20_001).fill("x");
    for (const [route, key, value] of [
      ["zone", "zone", null],
      ["zone", "npcs", tooMany],
      ["routine", "day", 7],
      ["routine", "times", tooMany],
      ["everyone", "minute", 1440],
      ["factions", "draft", "text"],
      ["loot", "kind", "item"],
    ]) {
      const { status, body } = await ask(route, { [key]: value });
      assert.deepEqual([status, /^Check the (\w+):/.exec(body)[1]], [400, key]);
    }
  });

  it("draw nothing for an id that nothing has", async () => {
    const ask = await asker();
    assert.deepEqual((await ask("zone", { zone: "constructor", npcs: ["x"] })).body.picture, {
      drawn: [],
      figures: [],
    });
    assert.deepEqual((await ask("routine", { npc: "x" })).body.picture.stretches, []);
    for (const kind of ["npc", "table"])
      assert.deepEqual((await ask("loot", { kind, id: "x" })).body.picture.drops, []);
  });

  it("take a draft only of a content file within the limit, and fall back on the saved files", async () => {
    const ask = await asker();
    for (const route of Object.keys(ASKS)) {
      const withDraft = (file, text) => ask(route, { draft: { file, text } });
      for (const file of ["npcs/../../x.lpml", "game.mjs", ".populace/x.lpml"])
        assert.equal((await withDraft(file, "{}")).status, 400);
      assert.equal((await withDraft("npcs/hob.lpml", " ".repeat(3e6))).status, 413);
      const problem = "npcs/hob.lpml has an error";
      assert.deepEqual((await withDraft("npcs/hob.lpml", "{")).body, { ...(await ask(route)).body, problem });
    }
  });
});
