import assert from "node:assert/strict";
import { z } from "zod";
import { defineAction } from "../../server/index.js";
import { save } from "../support/editing.js";
import { tempFolder } from "../support/temp-folder.js";
import { worldFolder } from "../support/worlds.js";
import { snapshot, useEditor } from "./files-support.js";

const FILE = "npcs/guard.lpml";
const GUARD = `// Stands at the gate.
{
  type: "Watch Man",
  name: "guard", // not "sentry"
  weapon_name: "pike",

  loot: [["/obj/sword.loot", 25]],
  actions: [{ when: "player_exit", do: [{ prevent_action: true }] }],
}
`;

const town = (files) =>
  worldFolder({
    npcs: { watchman: { type: "person", level: 4 }, person: { level: 1, speed: 3 } },
    items: { sword: {} },
    spawns: [{ npc: "guard", at: [3, 3] }],
    files: { [FILE]: GUARD, ...files },
  });

async function guardIn({ server }) {
  const room = await server.room();
  room.zone.isWatched = true;
  room.act(() => room.zone.population.npcs.size > 0 || room.zone.wake(room.zone.kernel.now));
  return room.zone.population.get("guard#1");
}

describe("the editor's files", () => {
  const open = useEditor();

  it("lists and finds files, and gives the schemas with a game's own words", async () => {
    const howl = defineAction({ name: "howl", args: z.int().max(5), sentence: "Howl {value} times", run() {} });
    const { get, edit } = await open(town(), { additions: { words: [howl] } });
    const [{ files, builtIn }, schemas] = [await get("/catalog"), await get("/schemas")];
    assert.deepEqual(
      files.find(({ id }) => id === "guard"),
      { file: FILE, kind: "npc", id: "guard", name: "guard" },
    );
    assert.deepEqual(builtIn.races, ["human", "ghost"]);
    assert.deepEqual(schemas.files.npc.properties.faction.refersTo, ["factions"]);
    assert.equal(schemas.words.find(({ name }) => name === "howl").args.maximum, 5);
    const found = async (text) => (await get("/search", { text })).map(({ id }) => id);
    assert.deepEqual([await found("WATCH man"), await found("halberd")], [["watchman", "guard"], []]);
    await edit("/save", FILE, { weaponName: "halberd" });
    assert.deepEqual(await found("halberd"), ["guard"]);
  });

  it("opens a file in one spelling, with what it inherits", async () => {
    const { value, inherited } = await (await open(town())).get("/file", { file: FILE });
    assert.deepEqual(value, {
      ...{ type: "watchman", name: "guard", weaponName: "pike", loot: [["sword", 25]] },
      actions: [{ when: "playerExit", do: [{ preventAction: true }] }],
    });
    assert.deepEqual(
      [inherited.level, inherited.speed],
      [
        { value: 4, from: "watchman" },
        { value: 3, from: "person" },
      ],
    );
  });

  it("saves only the change, in the file's spelling, and the game has it at once", async () => {
    const editor = await open(town());
    assert.equal((await guardIn(editor)).traits.name, "guard");
    const keys = { name: "sentry", loot: [["sword", 50]], randomMovement: { maxTiles: 2 } };
    const { body } = await editor.edit("/save", FILE, keys);
    const wanted = GUARD.replace('"guard"', '"sentry"')
      .replace("25", "50")
      .replace(/\}\n$/, "  random_movement: { max_tiles: 2 },\n}\n");
    assert.deepEqual([body.text, editor.read(FILE)], [wanted, wanted]);
    assert.equal((await guardIn(editor)).traits.name, "sentry");
  });

  it("applies a save once, though the folder is watched", async () => {
    const dir = town();
    const { log, post, get } = await open(dir, { watch: true });
    await post("/save", { file: "races/big/ogre.lpml", text: "", value: {} });
    // The watcher reports in order, so once it has seen this file it has seen the save.
    save(dir, { "items/broken.lpml": "{" });
    while ((await get("/file", { file: FILE })).problems.length === 0);
    assert.equal(log.filter((line) => line === "The content was reloaded.").length, 1);
  });

  it("previews and refuses with each error at its field, and changes nothing", async () => {
    const dir = town();
    const editor = await open(dir);
    const [before, { traits }] = [snapshot(dir), await guardIn(editor)];
    const keys = { name: "ghost", speed: "fast", actions: [{ when: "death", do: [{ createMobile: "hownd" }] }] };
    const [preview, refusal] = [await editor.edit("/preview", FILE, keys), await editor.edit("/save", FILE, keys)];
    assert.deepEqual(
      preview.body.problems.map(({ path }) => path),
      [["actions", 0, "do", 0, "createMobile"], ["speed"]],
    );
    assert.deepEqual([refusal.status, refusal.body.problems], [422, preview.body.problems]);
    assert.deepEqual((await editor.edit("/preview", FILE, { name: "ghost" })).body.problems, []);
    await editor.server.reload([]);
    assert.equal((await guardIn(editor)).traits, traits);
    assert.deepEqual(snapshot(dir), before);
  });

  it("refuses a save that breaks another file, and lets two broken files be mended in turn", async () => {
    const dir = town();
    const editor = await open(dir);
    const { body } = await editor.edit("/save", "npcs/person.lpml", { type: "guard" });
    assert.match(body.problems[0].message, /circle/);
    await editor.server.reload(save(dir, { "items/a.lpml": "{", "items/b.lpml": "{" }));
    const mend = async (file) =>
      (await editor.post("/save", { ...(await editor.get("/file", { file })), text: '{ name: "x" }' })).body.problems;
    assert.deepEqual(
      (await mend("items/a.lpml")).map(({ file }) => file),
      ["items/b.lpml"],
    );
    assert.deepEqual(await mend("items/b.lpml"), []);
  });

  it("checks and saves AIML as text", async () => {
    const file = "personalities/inn.aiml";
    const { post, read } = await open(town());
    const aiml = "<aiml><category><pattern>HI</pattern><template>Hello.</template></category></aiml>";
    assert.equal((await post("/save", { file, text: aiml.replace("</pattern>", "") })).status, 422);
    assert.deepEqual([(await post("/save", { file, text: aiml })).body.kind, read(file)], ["aiml", aiml]);
  });

  it("tells of an outside edit, and offers both edits if they are on different lines", async () => {
    const dir = town();
    const { get, post, read } = await open(dir);
    const opened = await get("/file", { file: FILE });
    const theirs = GUARD.replace("25", "75");
    save(dir, { [FILE]: theirs });
    const asForm = await post("/save", { ...opened, value: { ...opened.value, name: "sentry" } });
    const asText = await post("/save", {
      ...opened,
      value: undefined,
      base: GUARD,
      text: GUARD.replace('"guard"', '"sentry"'),
    });
    const clash = await post("/save", { ...opened, value: { ...opened.value, loot: [] } });
    for (const { status, body } of [asForm, asText])
      assert.deepEqual(
        [status, body.conflict.theirs.text, body.conflict.regions.join("")],
        [409, theirs, theirs.replace('"guard"', '"sentry"')],
      );
    assert.deepEqual(
      [clash.status, clash.body.conflict.regions[1]],
      [409, { mine: "  loot: [],\n", theirs: '  loot: [["/obj/sword.loot", 75]],\n' }],
    );
    assert.equal((await post("/save", { file: FILE, text: '{ name: "new" }' })).status, 409);
    assert.equal(read(FILE), theirs);
  });

  it("undoes after a restart, and never takes out a later edit", async () => {
    const [dir, data] = [town(), tempFolder()];
    const before = await open(dir, { data });
    for (const keys of [{ name: "sentry" }, { loot: [["sword", 1]] }, { loot: [["sword", 2]] }])
      await before.edit("/save", FILE, keys);
    const editor = await open(dir, { data });
    const [third, second, first] = await editor.get("/history");
    assert.deepEqual([first.summary, first.by, first.files], [`Saved ${FILE}`, "operator", [FILE]]);
    const undo = async (change) => (await editor.post("/undo", change)).status;
    assert.deepEqual([await undo(second), await undo(first), await undo(first)], [409, 200, 409]);
    assert.equal(editor.read(FILE), GUARD.replace("25", "2"));
    assert.equal((await guardIn(editor)).traits.name, "guard");
    assert.deepEqual([await undo(third), await undo(second), editor.read(FILE)], [200, 200, GUARD]);
  });
});
