import assert from "node:assert/strict";
import fs, { cpSync } from "node:fs";
import { mock } from "node:test";
import { loadContent } from "../../server/index.js";
import { tempFolder } from "../support/temp-folder.js";
import { worldFolder } from "../support/worlds.js";
import { snapshot, useEditor } from "./files-support.js";

const drawn = (type, name, value) => ({ id: 1, type, x: 64, y: 64, properties: [{ name, type: "string", value }] });
const chat = (actions) =>
  `<aiml>\n<category><pattern>HI</pattern><template>A hound!<do>${actions}</do></template></category>\n</aiml>`;

const CAVE = `<map orientation="orthogonal" width="2" height="2" tilewidth="32" tileheight="32">
 <objectgroup name="things">
  <object id="1" type="spawn" x="0" y="0">
   <properties><property name="npc" value="hound"/></properties>
  </object>
 </objectgroup>
</map>`;

const kennel = (files) =>
  worldFolder({
    places: { yard: [1, 1, 4, 4] },
    objects: [drawn("spawn", "npc", "hound")],
    zones: { wood: { objects: [drawn("door", "to", "here/yard")] } },
    items: { bone: {} },
    npcs: { hound: {}, ann: { routine: [{ at: "here/yard", from: "06:00", until: "18:00" }] } },
    dialogs: { chat: { nodes: { hi: { say: "hound", do: [{ "create mobile": "hound" }] } } } },
    quests: { feed: { giver: "ann", steps: [{ fetch: "bone", to: "hound" }, { reach: "here/yard" }] } },
    files: {
      "zones/cave/zone.lpml": { map: "map.tmx" },
      "zones/cave/map.tmx": CAVE,
      "npcs/pup.lpml": `\uFEFF{\r\n  type: '/mobs/Hound.lpml', // a hound\r\n  actions: "#./_tricks.lpml",\r\n}`,
      "npcs/twin.lpml": '"#./hound.lpml"',
      "npcs/_tricks.lpml": '[{ when: "death", do: [{ set plot: { hound: "sad", "here/yard": "empty" } }] }]',
      "personalities/inn.aiml": chat('create mobile: "hound"'),
      ...files,
    },
  });

describe("organising files in the editor", () => {
  const open = useEditor();

  it("says what uses a thing, and deletes only what nothing uses", async () => {
    const dir = kennel();
    const { get, post } = await open(dir);
    const before = snapshot(dir);
    const uses = await get("/uses", { file: "npcs/hound.lpml" });
    assert.deepEqual(
      uses.map(({ file, path }) => `${file} ${path.join(".")}`.trim()),
      [
        ...["dialogs/chat.lpml nodes.hi.do.0.createMobile", "npcs/_tricks.lpml 0.do.0.set plot.hound"],
        ...["npcs/pup.lpml type", "npcs/twin.lpml", "personalities/inn.aiml", "quests/feed.lpml steps.0.to"],
        ...["zones/cave/map.tmx", "zones/here/map.tmj"],
      ],
    );
    assert.equal((await post("/delete", { file: "npcs/hound.lpml" })).status, 422);
    const { body } = await post("/delete", { file: "quests/feed.lpml" });
    assert.equal(snapshot(dir)["quests/feed.lpml"], undefined);
    await post("/undo", body);
    assert.deepEqual(snapshot(dir), before);
  });

  it("renames every reference and nothing else, and can undo that", async () => {
    const dir = kennel();
    const { post } = await open(dir);
    const { "npcs/hound.lpml": own, ...before } = snapshot(dir);
    const { body } = await post("/rename", { file: "npcs/hound.lpml", id: "wolf" });
    const named = /(?<=(mobile"?|to"|value"): "|value="|mobs\/|#\.\/|plot: \{ )hound/gi;
    const wanted = Object.entries(before).map(([file, text]) => [file, text.replace(named, "wolf")]);
    const { "npcs/wolf.lpml": renamed, ...others } = snapshot(dir);
    assert.deepEqual(others, Object.fromEntries(wanted));
    assert.deepEqual(JSON.parse(renamed), { ...JSON.parse(own), formerly: "hound" });
    assert.equal(body.files[0], "npcs/wolf.lpml");
    await post("/undo", body);
    const { "npcs/hound.lpml": restored, ...rest } = snapshot(dir);
    assert.deepEqual([rest, JSON.parse(restored)], [before, { ...JSON.parse(own), formerly: "wolf" }]);
  });

  it("renames a zone, in doors, routines, quests and plots", async () => {
    const dir = kennel();
    const { post } = await open(dir);
    const renamed = (text) => text.replace(/\bhere\b/g, "farm");
    const wanted = Object.entries(snapshot(dir)).map((entry) => entry.map(renamed));
    assert.equal((await post("/rename", { file: "zones/here/zone.lpml", id: "farm" })).status, 200);
    const [after, own] = [snapshot(dir), "zones/farm/zone.lpml"];
    const expected = Object.fromEntries(wanted);
    assert.deepEqual(JSON.parse(after[own]), { ...JSON.parse(expected[own]), formerly: "here" });
    assert.deepEqual(after, { ...expected, [own]: after[own] });
    assert.deepEqual(
      loadContent(dir).warnings.filter(({ message }) => /not a zone/.test(message)),
      [],
    );
  });

  it("keeps the chain of former ids, which no copy or other thing may have", async () => {
    const dir = kennel({ "items/bone.lpml": '\uFEFF{\r\n  name: "bone", // dry\r\n}\r\n' });
    const { post, read } = await open(dir);
    const pastAfter = async (route, from, id) => {
      const { status, body } = await post(route, { file: `items/${from}.lpml`, id });
      assert.equal(status, 200, JSON.stringify(body));
      return loadContent(dir).items.get(id).formerly;
    };
    assert.deepEqual(await pastAfter("/rename", "bone", "rib"), ["bone"]);
    assert.equal(read("items/rib.lpml"), '\uFEFF{\r\n  name: "bone", // dry\r\n  formerly: "bone",\r\n}\r\n');
    assert.deepEqual(await pastAfter("/rename", "rib", "shin"), ["bone", "rib"]);
    assert.deepEqual(await pastAfter("/rename", "shin", "bone"), ["rib", "shin"]);
    assert.equal(await pastAfter("/duplicate", "bone", "skull"), undefined);
    assert.match((await post("/rename", { file: "items/skull.lpml", id: "rib" })).body, /"bone" was formerly "rib"/);
  });

  it("leaves a past with its own file, and not with one that includes it", async () => {
    const dir = kennel();
    const { post } = await open(dir);
    await post("/rename", { file: "npcs/hound.lpml", id: "wolf" });
    assert.equal((await post("/duplicate", { file: "npcs/twin.lpml", id: "triplet" })).status, 200);
    assert.equal(loadContent(dir).renames.idOf("npcs", "hound"), "wolf");
    assert.match((await post("/rename", { file: "npcs/twin.lpml", id: "double" })).body, /only includes another file/);
  });

  for (const id of ["spark", "ice_bolt_2"])
    it(`renames an ability to ${id} in the commands of decisions and scripts`, async () => {
      const mage = (ability) => ({
        abilities: [ability],
        decisions: [
          { name: "a", scores: 1, do: `use ${ability}` },
          { name: "b", scores: 1, do: ["say ice_bolt!", `cast ${ability} rat`, ability] },
        ],
        actions: ["use", "cast"].map((verb) => ({
          when: "combat",
          do: [{ "interpret command": `${verb} ${ability} {player}` }, { "interpret command": `${verb} ${ability}` }],
        })),
      });
      const abilities = { ice_bolt: { name: "Chill", effects: [{ stun: 1 }] } };
      const npcs = { mage: mage("ice_bolt"), witch: mage("ice bolt") };
      npcs.witch.decisions[1].do[2] = "ice_bolt";
      const { get, post } = await open(worldFolder({ abilities, npcs }));
      const { status, body } = await post("/rename", { file: "abilities/ice_bolt.lpml", id });
      assert.equal(status, 200, JSON.stringify(body));
      for (const name of Object.keys(npcs))
        assert.deepEqual(JSON.parse((await get("/file", { file: `npcs/${name}.lpml` })).text), { name, ...mage(id) });
    });

  it("warns of a script's `use` only if it names neither an ability nor an item", () => {
    const lines = ["use red apple", "use fruit", "use {player}", "use zap"];
    const actions = [{ when: "speech", do: lines.map((line) => ({ "interpret command": line })) }];
    const items = { apple: { adj: ["red"], "additional ids": ["fruit"] } };
    const { warnings } = loadContent(worldFolder({ items, npcs: { ann: { actions } } }));
    assert.deepEqual(
      warnings.map(({ message }) => /no ability or item "(.*?)"/.exec(message)?.[1]),
      ["zap"],
    );
  });

  it("renames nothing if a place must be changed by hand, or the id is taken", async () => {
    const dir = kennel({ "personalities/inn.aiml": chat('[{ say: "Go, hound!" }, { create mobile: "hound" }]') });
    const { post } = await open(dir);
    const before = snapshot(dir);
    const { status, body } = await post("/rename", { file: "npcs/hound.lpml", id: "wolf" });
    assert.deepEqual(
      [status, body.problems.map(({ file, line }) => `${file}:${line}`)],
      [422, ["personalities/inn.aiml:2"]],
    );
    assert.match((await post("/rename", { file: "npcs/hound.lpml", id: "PUP" })).body, /"pup" is taken/);
    assert.deepEqual(snapshot(dir), before);
  });

  it("changes no file if the disk refuses one of them", async () => {
    const dir = kennel();
    const { get, post } = await open(dir);
    const [before, { renameSync }] = [snapshot(dir), fs];
    const disk = mock.method(fs, "renameSync", (from, to) => {
      if (to.endsWith("feed.lpml")) throw Object.assign(new Error("full"), { code: "ENOSPC" });
      renameSync(from, to);
    });
    const { status } = await post("/rename", { file: "npcs/hound.lpml", id: "wolf" }).finally(() =>
      disk.mock.restore(),
    );
    assert.deepEqual([status, snapshot(dir), await get("/history")], [507, before, []]);
  });

  it("duplicates a file or a zone, and creates a zone", async () => {
    const dir = kennel({ "zones/wood/npcs/owl.lpml": { name: "owl" } });
    const { post, read, server } = await open(dir);
    const filesOf = async (route, body) => (await post(route, body)).body.files;
    assert.deepEqual(await filesOf("/duplicate", { file: "npcs/pup.lpml", id: "cub" }), ["npcs/cub.lpml"]);
    assert.equal(read("npcs/cub.lpml"), read("npcs/pup.lpml"));
    const copy = await filesOf("/duplicate", { file: "zones/wood/zone.lpml", id: "copse" });
    assert.deepEqual(copy, ["zones/copse/zone.lpml", "zones/copse/map.tmj"]);
    await post("/create-zone", { id: "moor", width: 9 });
    assert.equal((await server.room("moor")).zone.id, "moor");
    assert.equal(loadContent(dir).zones.get("moor").terrain.width, 9);
  });

  it("can save each file of the demo world unchanged, and rename each thing in it", async function () {
    const dir = tempFolder();
    cpSync(new URL("../../content", import.meta.url), dir, {
      recursive: true,
      filter: (name) => !name.includes(".populace"),
    });
    const { get, post } = await open(dir);
    const { files, builtIn } = await get("/catalog");
    // Each rename loads the whole world, so the time allowed grows with it.
    this.timeout(files.length * 15_000);
    for (const { file } of files) {
      const opened = await get("/file", { file });
      assert.equal((await post("/preview", opened)).body.text, opened.text, file);
    }
    const warnings = loadContent(dir).warnings.length;
    for (const [index, { kind, id }] of files.entries()) {
      const { file } = (await get("/catalog")).files.find((each) => each.kind === kind && each.id === id) ?? {};
      if (!file || kind === "world" || builtIn.races.includes(id)) continue;
      const { status, body } = await post("/rename", { file, id: `thing${index}` });
      assert.equal(status, 200, `${file}: ${JSON.stringify(body)}`);
    }
    assert.equal(loadContent(dir).warnings.length, warnings);
  });
});
