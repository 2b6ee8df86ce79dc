import assert from "node:assert/strict";
import fc from "fast-check";
import { save } from "../support/editing.js";
import { worldFolder } from "../support/worlds.js";
import { ask, snapshot, useEditor } from "./files-support.js";

const [HERE, THERE, RAT] = ["zones/here/zone.lpml", "zones/there/zone.lpml", "npcs/rat.lpml"];
const created = (file, value) => ({ file, text: "", value });

describe("saving several files in the editor", () => {
  const open = useEditor();

  async function withDoors() {
    const dir = worldFolder({ zones: { there: {} } });
    const editor = await open(dir);
    const door = async (file, name, to) => {
      const { text, version, value } = await editor.get("/file", { file });
      return { file, text, version, value: { ...value, doors: { [name]: { at: [2, 2], to } } } };
    };
    const edits = [await door(HERE, "down", "there/up"), await door(THERE, "up", "here/down")];
    return { ...editor, dir, edits, before: snapshot(dir) };
  }

  it("writes two doors that lead to each other as one change, once, with one undo", async () => {
    const { post, get, dir, edits, before } = await withDoors();
    for (const _time of [1, 2]) assert.equal((await post("/save-all", { edits })).status, 200);
    const { zones } = await get("/catalog");
    assert.deepEqual([zones.here.doors, zones.there.doors], [["down"], ["up"]]);
    const [change, ...others] = await get("/history");
    assert.deepEqual([change.files, others], [[HERE, THERE], []]);
    await post("/undo", change);
    assert.deepEqual(snapshot(dir), before);
  });

  it("writes nothing if one file has an error or a conflict, and says which", async () => {
    const { post, dir, edits, before } = await withDoors();
    const refusal = async (last) => {
      const { status, body } = await post("/save-all", { edits: [...edits, last] });
      return [status, body.file];
    };
    assert.deepEqual(await refusal(created(RAT, { name: "rat", speed: "fast" })), [422, RAT]);
    assert.deepEqual(await refusal({ ...created(RAT, { name: "rat" }), version: "old" }), [409, RAT]);
    assert.deepEqual(await refusal(created("npcs/player.lpml", { name: "x" })), [422, "npcs/player.lpml"]);
    assert.deepEqual(await refusal(edits[0]), [400, undefined]);
    assert.deepEqual(snapshot(dir), before);
  });

  it("previews and draws a file with the other drafts", async () => {
    const { post, edits } = await withDoors();
    const errors = async (drafts) =>
      (await post("/preview", { ...edits[0], drafts })).body.problems.filter(({ severity }) => severity === "error");
    assert.deepEqual([(await errors([])).length, await errors([edits[1]])], [1, []]);

    const drafts = [
      created(RAT, {
        name: "rat",
        actions: [{ when: "death", do: [{ setVariable: { name: "world.rats", add: 1 } }] }],
      }),
    ];
    const { body } = await post("/preview", { ...created("items/x.lpml", { name: "x" }), drafts });
    assert.deepEqual(body.coined.variables, ["world.rats"]);

    const [draft, other] = await Promise.all(edits.map(async (edit) => (await post("/preview", edit)).body));
    const problem = async (drafts) => (await post("/pictures/factions", { draft, drafts })).body.problem;
    assert.deepEqual([await problem([]), await problem([other])], [`${HERE} has an error`, undefined]);
  });

  it("names the drafts that one file needs, and those that they need, and no others", async () => {
    const { post, edits } = await withDoors();
    const rat = created(RAT, { name: "rat", follows: "cat" });
    const needed = [
      created("items/fish.lpml", { name: "fish" }),
      created("npcs/cat.lpml", { name: "cat", loot: "fish" }),
    ];
    const unrelated = [...edits, created("items/broken.lpml", { name: 5 }), created("npcs/con.lpml", {})];
    const { status, body } = await post("/save", { ...rat, drafts: [...unrelated, ...needed] });
    assert.deepEqual([status, body.needs], [422, ["npcs/cat.lpml", "items/fish.lpml"]]);
    assert.deepEqual((await post("/save", { ...edits[0], drafts: [edits[1], ...needed] })).body.needs, [THERE]);
    assert.equal((await post("/save", { ...rat, drafts: unrelated })).body.needs, undefined);
    assert.equal((await post("/save-all", { edits: [rat, ...needed], drafts: unrelated })).status, 200);
  });

  it("says that the game has not taken a save while another file has an error", async () => {
    const dir = worldFolder({ npcs: { rat: {} } });
    const { server, edit, get, post } = await open(dir);
    await server.reload(save(dir, { "items/broken.lpml": "{" }));
    assert.equal((await edit("/save", RAT, { name: "vole" })).body.isWaiting, true);
    assert.equal((await get("/file", { file: HERE })).isWaiting, undefined);
    assert.equal((await get("/catalog")).heldBack[0].file, "items/broken.lpml");
    await post("/delete", { file: "items/broken.lpml" });
    const { isWaiting, name } = await get("/file", { file: RAT });
    assert.deepEqual([isWaiting, name, (await get("/catalog")).heldBack], [undefined, "vole", undefined]);
  });

  it("undoes a change once, until that undo is undone", async () => {
    const { edit, get, post } = await open(worldFolder({ npcs: { rat: {} } }));
    await edit("/save", RAT, { level: 3 });
    const [change] = await get("/history");
    const { body: undoing } = await post("/undo", change);
    const marks = async () => (await get("/history")).map(({ isUndone = false }) => isUndone);
    assert.deepEqual([(await post("/undo", change)).status, await marks()], [409, [false, true]]);
    await post("/undo", undoing);
    assert.deepEqual([await marks(), (await post("/undo", change)).status], [[false, true, false], 200]);
  });

  it("refuses a page that was opened for another world", async () => {
    const { id } = await (await open(worldFolder())).get("/owner");
    const { url, token, get } = await open(worldFolder());
    const saveAs = async (owner) =>
      (
        await ask(url, "/save", {
          token,
          headers: { "populace-draft-owner": owner },
          body: created(RAT, { name: "rat" }),
        })
      ).status;
    assert.deepEqual([await saveAs(id), await saveAs((await get("/owner")).id)], [412, 200]);
  });

  it("says what to do about a bad value in plain words", async () => {
    const { post } = await open(worldFolder());
    const refusal = async (zone) => (await post("/create-zone", zone)).body;
    assert.equal(await refusal({ id: "a", width: 5000 }), "Check the width: use at most 512.");
    assert.equal(await refusal({ id: "a", height: 2.5 }), "Check the height: use a whole number.");
    assert.equal(await refusal({}), "Check the id: fill this in.");
  });
});

describe("two edits of one file", () => {
  const open = useEditor();

  /** What the editor offers for `mine`, when the file has become `theirs` since it was `base`. */
  async function merged({ post }, dir, [base, mine, theirs], file = RAT) {
    const { version } = (await post("/preview", { file, text: base })).body;
    save(dir, { [file]: theirs });
    return (await post("/save", { file, version, base, text: mine })).body.conflict?.regions ?? [theirs];
  }

  const BASE = '{\n  name: "rat",\n  level: 1,\n  speed: 2,\n}\n';
  const swap = (from, to) => (text) => text.replace(from, to);
  const cases = {
    "on neighbouring lines": [BASE, swap("level: 1,", "level: 4, // strong"), swap("speed: 2,", "speed: 3, // quick")],
    "beside a line that is removed": [BASE, swap("  level: 1,\n", ""), swap("speed: 2", "speed: 3")],
    "on one line": ['{ name: "rat", level: 1 } // small\n', swap("rat", "vole"), swap("1", "4")],
    "that are both added at the end": [BASE, swap("\n}", "\n  damage: 2,\n}"), swap("\n}", '\n  long: "Grey.",\n}')],
  };
  for (const [where, [base, mine, theirs]] of Object.entries(cases))
    it(`keeps different keys ${where}, in a save and in an undo`, async () => {
      const dir = worldFolder({ files: { [RAT]: base } });
      const editor = await open(dir);
      const both = mine(theirs(base));
      assert.equal((await merged(editor, dir, [base, mine(base), theirs(base)])).join(""), both);

      save(dir, { [RAT]: base });
      await editor.post("/save", { ...(await editor.get("/file", { file: RAT })), value: undefined, text: mine(base) });
      save(dir, { [RAT]: both });
      await editor.post("/undo", (await editor.get("/history"))[0]);
      assert.equal(editor.read(RAT), theirs(base));
    });

  it("asks when one has moved the entry of a list that the other has changed", async () => {
    const dir = worldFolder();
    const zone = (...spawns) => `${JSON.stringify({ map: "map.tmj", spawns })}\n`;
    const [rat, cat] = [{ npc: "rat" }, { npc: "cat" }];
    const [base, mine, theirs] = [zone(rat, cat), zone(cat, rat), zone({ ...rat, count: 2 }, cat)];
    assert.deepEqual(await merged(await open(dir), dir, [base, mine, theirs], HERE), [{ mine, theirs }]);
  });

  it("keeps every change, addition and removal of a key that only one has touched", async () => {
    const dir = worldFolder();
    const editor = await open(dir);
    const fate = fc.record({
      by: fc.constantFrom("mine", "theirs"),
      before: fc.option(fc.nat(2)),
      after: fc.option(fc.nat(2)),
    });
    const property = fc.asyncProperty(
      fc.array(fate, { maxLength: 6 }),
      fc.constantFrom(0, 2),
      async (fates, indent) => {
        const madeBy = (...sides) => {
          const entries = fates.map(({ by, before, after }, index) => [
            `k${index}`,
            sides.includes(by) ? after : before,
          ]);
          return { name: "rat", ...Object.fromEntries(entries.filter(([, value]) => value !== null)) };
        };
        const texts = [madeBy(), madeBy("mine"), madeBy("theirs")].map(
          (value) => `${JSON.stringify(value, null, indent)}\n`,
        );
        fc.pre(texts[0] !== texts[2]);
        const text = (await merged(editor, dir, texts)).join("");
        assert.deepEqual((await editor.post("/preview", { file: RAT, text })).body.value, madeBy("mine", "theirs"));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 60) });
  });
});
