import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createNpcs, loadContent } from "../../server/core/index.js";
import { logged } from "../core/games.js";
import { problemsOf, tiledMap, worldFolder } from "../support/worlds.js";

const bats = (sprite, files = {}) =>
  worldFolder({ npcs: { bat: { sprite } }, spawns: [{ npc: "bat", at: [0, 0] }], files });
const PICTURES = { "pictures/bat.png": "" };

describe("the name of a picture", () => {
  for (const sprite of ["monster-bat", "atlas/Bat 2.png"]) {
    it(`passes through as written in a world with no pictures: ${sprite}`, () => {
      assert.equal(loadContent(bats(sprite)).npcs.get("bat").sprite, sprite);
    });

    it(`passes through for a game's own NPCs, whatever pictures the folder has: ${sprite}`, () => {
      assert.equal(createNpcs({ content: bats(sprite, PICTURES) }).get("bat#1").sprite, sprite);
    });
  }

  it("is the picture's id if there is one", () => {
    assert.equal(createNpcs({ content: bats("pictures/Bat.png", PICTURES) }).get("bat#1").sprite, "bat");
  });

  it("must be that of a picture in a world that has some", () => {
    assert.match(problemsOf(bats("batt", PICTURES)).join(), /there is no picture "batt". Did you mean "bat"/);
    assert.match(problemsOf(bats("r", PICTURES)).join(), /there is no picture "r".*add pictures\/r.png/);
  });

  it("is checked by the reload that finds the first picture", () => {
    const folder = bats("batt", { "pictures/notes.txt": "" });
    const content = loadContent(folder);
    writeFileSync(`${folder}/pictures/bat.png`, "");
    assert.throws(() => content.reload([`${folder}/pictures/bat.png`]), /there is no picture "batt"/);
  });
});

describe("the folder of a game that draws for itself", () => {
  it("needs no image of a tileset, though a world that is served is warned", () => {
    const lines = logged();
    const map = tiledMap(["...."]);
    map.tilesets[0].image = "../art/walls.png";
    const folder = bats("bat", { "zones/here/map.tmj": map });
    assert.deepEqual([createNpcs({ content: folder }).all().length, lines], [1, []]);
    assert.match(loadContent(folder).warnings[0].message, /walls.png" does not exist/);
  });

  it("is told what its world file holds, as the core alone has no init", () => {
    assert.throws(() => createNpcs({ content: `${bats("bat")}/npcs` }), /world.lpml.*missing.*\{ start zone: /);
  });

  it("is not the path of a prebuilt file", () => {
    const folder = bats("bat", { "content.json": { populace: 1, files: {} } });
    assert.throws(() => createNpcs({ content: `${folder}/content.json` }), /this is a file.*import it/);
  });
});
