import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { on, scriptedFolder } from "./support/scripted.js";
import { tempFolder } from "./support/temp-folder.js";

/** A hunk with nothing to look for goes at the end. */
function patch(text, hunk) {
  const side = (marks) => hunk.replace(/^(.)(.*\n)/gm, (_, mark, rest) => (marks.includes(mark) ? rest : ""));
  const [before, after] = [side(" -"), side(" +")];
  assert.ok(text.includes(before), `the source no longer has:\n${before}`);
  return before ? text.replace(before, () => after) : text + after;
}

describe("the recipes of CONTRIBUTING.md, applied to a copy of the source", () => {
  const copy = tempFolder();
  const built = {};

  function node(...args) {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: copy, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  function play(actions, plan) {
    const world = built.testWorld(scriptedFolder(actions, plan));
    return { world, ann: world.join("ann"), host: world.npc("host#1") };
  }

  before(async function () {
    this.timeout(600_000);
    for (const name of ["server", "scripts", "package.json", "tsconfig.json"])
      cpSync(name, path.join(copy, name), { recursive: true });
    symlinkSync(realpathSync("node_modules"), path.join(copy, "node_modules"), "junction");
    for (const [, name, diff] of readFileSync("CONTRIBUTING.md", "utf8").matchAll(
      /^```diff\n--- (\S+)\n(.*?)^```/gms,
    )) {
      const file = path.join(copy, name);
      writeFileSync(file, diff.split("@@\n").reduce(patch, readFileSync(file, "utf8")));
    }
    node("node_modules/typescript/bin/tsc", "--declaration", "false");
    for (const name of [
      "testing/test-world",
      "loading/json-schemas",
      "host/editor/schemas",
      "sim/features/scripts/grammar",
      "sim/content",
    ])
      Object.assign(built, await import(pathToFileURL(path.join(copy, `dist/server/${name}.js`)).href));
  });

  it("give an action that runs", () => {
    const { world, ann } = play([on("speech", { soothe: 30 })]);
    ann.creature.health.set(10, 0);
    ann.command("say ouch");
    assert.deepEqual(
      world.eventsOf("healed").map(({ target, amount }) => [target, amount]),
      [["ann", 30]],
    );
  });

  it("give a behaviour that every NPC weighs", () => {
    const { world, ann, host } = play([], { host: { toughness: 1000 } });
    host.health.set(4, 0);
    world.zone().fights.engage(ann.creature, host);
    world.advance(0.6);
    assert.equal(world.actor("host#1").why().decision, "cower");
    assert.deepEqual(
      world.eventsOf("said").map(({ who, text }) => `${who}: ${text}`),
      ["host#1: Mercy!"],
    );
  });

  it("give keys that reach the game, in any spelling", () => {
    const { world, ann, host } = play([], {
      host: { "flee at": 50, flee_tiles: 3, inventory: ["key"] },
      items: { key: { "made by": "dwarves" } },
      "music track": "reel",
    });
    const zone = world.zone();
    host.health.set(20, 0);
    zone.fights.engage(host, ann.creature);
    zone.fights.aim(ann.creature, undefined);
    world.advance(3);
    assert.equal(Math.round(Math.hypot(host.x - 11, host.y - 10)), 3);
    assert.equal([...zone.inventories.carriedBy(host)][0].definition.madeBy, "dwarves");
    assert.equal(zone.definition.musicTrack, "reel");
  });

  it("are known to the validator, which suggests them", () => {
    const mistakes = [
      [{ host: { actions: [on("speech", { sooth: 1 })] } }, /host.lpml:\d+:\d+: .*Did you mean "soothe"/],
      [{ host: { actions: [on("speech", { soothe: 101 })] } }, /host.lpml:\d+:\d+: .*100/],
      [{ host: { "flee tile": 3 } }, /Did you mean "flee tiles"/],
      [{ items: { key: { "maid by": "me" } } }, /Did you mean "made by"/],
      [{ "music trak": "reel" }, /Did you mean "music track"/],
    ];
    for (const [plan, message] of mistakes) assert.throws(() => play([], plan), message);
  });

  it("are in the JSON Schema, and in what the editor makes its forms from", () => {
    const grammar = new built.Grammar(built.builtInFeatures);
    const [published, { files, words }] = [built.jsonSchemas(grammar), built.schemasOf(grammar)];
    for (const { npc, item, zone } of [published, files]) {
      assert.equal(npc.properties.fleeTiles.default, 7);
      assert.equal(item.properties.madeBy.description, "Who made it.");
      assert.equal(zone.properties.musicTrack.description, "What plays there.");
    }
    assert.match(JSON.stringify(published.script), /"soothe":/);
    assert.equal(words.find(({ name }) => name === "soothe").sentence, "Heal the target by {value}.");
  });

  it("are in the reference", () => {
    const reference = node("--import=tsx", "scripts/reference.ts");
    for (const name of ["soothe", "flee tiles", "made by", "music track"])
      assert.ok(reference.includes(`\`${name}\``), name);
  });
});
