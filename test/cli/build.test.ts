import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createNpcs, loadContent } from "../../server/core/index.js";
import { populace } from "../support/cli.js";
import { tempFolder } from "../support/temp-folder.js";
import { worldFolder } from "../support/worlds.js";

function built(folder, ...args) {
  const out = `${tempFolder()}/made/world.json`;
  const { status, stderr } = populace("build", folder, "--out", out, ...args);
  assert.equal(status, 0, stderr);
  return JSON.parse(readFileSync(out, "utf8"));
}

describe("populace build", () => {
  it("writes what the loader reads, through links and in any letter case, and nothing else", () => {
    const folder = worldFolder({
      files: {
        "zones/here/zone.lpml": { map: "MAP.tmj", spawns: [{ npc: "bat", at: [0, 0] }] },
        "_drafts/bat.lpml": '{ name: "bat", sprite: "monster-bat" }',
        "npcs/notes.txt": "secret",
        "pictures/rat.png": "secret",
        ".populace/secrets.json": "secret",
        "keys.json": "secret",
      },
    });
    symlinkSync(`${folder}/_drafts/bat.lpml`, `${folder}/npcs/bat.lpml`);
    const content = built(folder);
    assert.doesNotMatch(JSON.stringify(content), /secret/);
    assert.equal(createNpcs({ content }).get("bat#1").sprite, "monster-bat");
  });

  it("takes a game's words as a --module, which `loadContent` is then given too", async () => {
    const library = pathToFileURL("dist/server/core/index.js");
    const module = `${tempFolder({
      "words.mjs": `import { defineAction, z } from "${library}";
        export const howl = defineAction({ name: "howl", args: z.number(), sentence: "Howl.", run() {} });`,
    })}/words.mjs`;
    const content = built(worldFolder({ actions: [{ when: "speech", do: [{ howl: 1 }] }] }), "--module", module);
    assert.throws(() => loadContent(content), /zone.lpml:\d+:\d+: unknown key "howl"/);
    assert.equal(loadContent(content, { words: [(await import(module)).howl] }).scripts.all.size, 1);
  });

  it("writes nothing for content with errors, and never over the content", () => {
    const out = `${tempFolder()}/world.json`;
    const { status, stderr } = populace("build", worldFolder({ npcs: { rat: { levle: 1 } } }), "--out", out);
    assert.deepEqual([status, existsSync(out)], [1, false]);
    assert.match(stderr, /rat.lpml:\d+:\d+: unknown key "levle"/);
    const folder = worldFolder({ files: { "npcs/rat.json": { name: "rat" } } });
    assert.match(populace("build", folder, "--out", `${folder}/npcs/rat.json`).stderr, /a file of the content itself/);
  });

  it("is asked for again if what it wrote is damaged, or of another version", () => {
    for (const content of [{ populace: 2, files: {} }, { populace: 1 }, { populace: 1, files: { "world.lpml": 1 } }])
      assert.throws(() => createNpcs({ content }), /Build the content folder again/);
  });
});
