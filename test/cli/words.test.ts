import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import jsonService from "vscode-json-languageservice";
import { readLpml } from "../../server/formats/lpml/index.js";
import { Folder } from "../../server/loading/folder.js";
import { connect } from "../../server/protocol/index.js";
import { populace, whileServing } from "../support/cli.js";
import { on, scriptedFolder } from "../support/scripted.js";
import { tempFolder } from "../support/temp-folder.js";

const MODULE = `
import { defineAction, defineFeature, z } from "${pathToFileURL("dist/server/index.js")}";
export const howl = defineAction({
  name: "howlAloud",
  args: z.int().min(1).max(5),
  sentence: "Howl {value} times.",
  performer: "required",
  run: (times, { stage, performer }) => stage.run(performer, "say " + "Awoo! ".repeat(times)),
});`;
const moduleFile = (text = MODULE) => path.join(tempFolder({ "words.mjs": text }), "words.mjs");
const howling = (times) => scriptedFolder([on("speech", { "howl aloud": times }, { value: "moon" })]);

/** What VS Code's own JSON service says of a text, with the schema of that kind from `dir`. */
async function complaints(dir, kind, text) {
  const service = jsonService.getLanguageService({
    schemaRequestService: async (uri) => readFileSync(new URL(uri), "utf8"),
    workspaceContext: { resolveRelativePath: (relative, base) => new URL(relative, base).href },
  });
  service.configure({ schemas: [{ uri: pathToFileURL(`${dir}/${kind}.schema.json`).href, fileMatch: ["*.lpml"] }] });
  const document = jsonService.TextDocument.create("file:///thing.lpml", "jsonc", 1, text);
  const found = await service.doValidation(document, service.parseJSONDocument(document));
  return found.map(({ message }) => message);
}

const KINDS = {
  npcs: "npc",
  factions: "faction",
  quests: "quest",
  items: "item",
  abilities: "ability",
  dialogs: "dialog",
  races: "race",
  classes: "class",
  tables: "table",
  personalities: "personality",
};
const kindOf = (file) => KINDS[path.basename(path.dirname(file))] ?? path.basename(file, ".lpml");
const filesIn = (dir) => readdirSync(dir, { recursive: true }).filter((name) => /(^|\/)[^_/][^/]*\.lpml$/.test(name));

describe("a game's own word, named with --module", () => {
  it("is known to check, with its schema", () => {
    assert.match(populace("check", howling(2)).stdout, /howl aloud/);
    assert.match(populace("check", howling(2), "--module", moduleFile()).stdout, /^OK/);
    assert.match(populace("check", howling(9), "--module", moduleFile()).stdout, /host.lpml:\d+:\d+: .*5/);
  });

  it("runs under serve", () =>
    whileServing([howling(2), "--module", moduleFile()], async (url) => {
      const game = await connect(url, { name: "ann" });
      const howled = new Promise((resolve) => game.on("event", ({ who, text }) => who === "host#1" && resolve(text)));
      await game.command("say moon");
      assert.equal(await howled, "Awoo! Awoo!");
      await game.leave();
    }));

  it("is in the JSON Schema", async () => {
    const dir = tempFolder();
    populace("schemas", dir, "--module", moduleFile());
    const npc = (times) => JSON.stringify({ name: "wolf", actions: [on("random", { "howl aloud": times })] });
    assert.deepEqual(await complaints(dir, "npc", npc(2)), []);
    assert.match((await complaints(dir, "npc", npc(9))).join(), /maximum of 5/);
  });

  it("may be exported both by itself and in a feature", () => {
    const feature = 'export const wolves = defineFeature({ name: "wolves", words: [howl] });';
    assert.match(populace("check", howling(2), "--module", moduleFile(`${MODULE}\n${feature}`)).stdout, /^OK/);
  });

  it("is refused in one line if its module is broken or its name is taken", () => {
    for (const [text, cause] of [
      ["export const = 1", /Unexpected/],
      [MODULE.replace("howlAloud", "say"), /taken/],
    ]) {
      const { status, stderr } = populace("check", howling(2), "--module", moduleFile(text));
      assert.deepEqual([status, stderr.trim().split("\n").length], [1, 1]);
      assert.match(stderr, cause);
    }
  });
});

describe("the JSON Schemas", () => {
  it("are set up by init, and pass its files in VS Code's checker", async () => {
    const dir = `${tempFolder()}/world`;
    populace("init", dir);
    const settings = JSON.parse(readFileSync(`${dir}/.vscode/settings.json`, "utf8"));
    for (const file of filesIn(dir)) {
      assert.ok(settings["json.schemas"].some(({ url }) => url === `./.vscode/schemas/${kindOf(file)}.schema.json`));
      assert.deepEqual(
        await complaints(`${dir}/.vscode/schemas`, kindOf(file), readFileSync(`${dir}/${file}`, "utf8")),
        [],
        file,
      );
    }
  });

  it("ship in the package, pass the demo world, and refuse a misspelt key or action", async () => {
    const dir = path.resolve("dist/schemas");
    for (const file of filesIn("content")) {
      const { document } = readLpml(`content/${file}`, new Folder("content"));
      assert.deepEqual(await complaints(dir, kindOf(file), JSON.stringify(document.value)), [], file);
    }
    assert.match((await complaints(dir, "item", '{ "name": "a", "valeu": 1 }')).join(), /valeu/);
    assert.match(
      (await complaints(dir, "race", JSON.stringify({ actions: [on("random", { sya: "a" })] }))).join(),
      /sya/,
    );
  });
});
