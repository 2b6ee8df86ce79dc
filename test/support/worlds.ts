import assert from "node:assert/strict";
import { ContentError, loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { tempFolder } from "./temp-folder.js";

export const field = (width, height = width) => Array.from({ length: height }, () => ".".repeat(width));

/** A Tiled map from rows of text, in which `#` is a wall. */
export function tiledMap(rows, objects = []) {
  const size = { width: rows[0].length, height: rows.length };
  const data = [...rows.join("")].map((char) => (char === "#" ? 1 : 0));
  return {
    type: "map",
    orientation: "orthogonal",
    ...size,
    tilewidth: 32,
    tileheight: 32,
    tilesets: [{ firstgid: 1, name: "walls", tilewidth: 32, tileheight: 32, tilecount: 1 }],
    layers: [
      { type: "tilelayer", name: "collisions", ...size, data },
      { type: "objectgroup", name: "things", objects },
    ],
  };
}

/**
 * Writes a content folder. Its start zone, `here`, has `rows` as its map and the remaining keys as its zone file.
 * An NPC's or item's name is its id, unless given.
 */
export function worldFolder({ npcs = {}, items = {}, dialogs = {}, zones = {}, world = {}, files = {}, ...here } = {}) {
  const all = { "world.lpml": { "start zone": "here", ...world } };
  for (const [id, { rows = field(20), objects, ...zone }] of Object.entries({ here, ...zones })) {
    all[`zones/${id}/map.tmj`] = tiledMap(rows, objects);
    all[`zones/${id}/zone.lpml`] = { map: "map.tmj", ...zone };
  }
  for (const [id, npc] of Object.entries(npcs)) all[`npcs/${id}.lpml`] = { name: id, ...npc };
  for (const [id, item] of Object.entries(items)) all[`items/${id}.lpml`] = { name: id, ...item };
  for (const [id, dialog] of Object.entries(dialogs)) all[`dialogs/${id}.lpml`] = dialog;
  return tempFolder({ ...all, ...files });
}

export const makeWorld = (plan, seed = 1) => testWorld(worldFolder(plan), { seed });

/** The lines that a folder is refused with, with paths from the folder. */
export function problemsOf(dir) {
  try {
    loadContent(dir);
  } catch (error) {
    assert.ok(error instanceof ContentError, error);
    return error.message.replaceAll(`${dir}/`, "").split("\n");
  }
  assert.fail("the folder loaded");
}

export const where = ({ x, y }) => [x, y];

/** Rules under which every blow lands. */
export const SURE_HITS = { "min hit chance": 100, "max hit chance": 100 };
export const RESTLESS = { maxTiles: 3, minDelay: 500, maxDelay: 1000 };

/** That `count` of `trials` is within four standard deviations of `chance`. */
export function assertRate(count, trials, chance, what = "rate") {
  const slack = 4 * Math.sqrt(trials * chance * (1 - chance));
  assert.ok(
    Math.abs(count - trials * chance) <= slack,
    `${what}: ${count} of ${trials}, expected about ${chance * trials}`,
  );
}
