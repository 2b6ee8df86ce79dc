import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { ContentError, loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { tempFolder } from "./temp-folder.js";

export const DEMO = fileURLToPath(new URL("../../content", import.meta.url));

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
 * A name is the thing's id, unless given.
 */
export function worldFolder({ zones = {}, world = {}, files = {}, ...rest } = {}) {
  const { npcs, items, abilities, classes, races, tables, personalities, dialogs, factions, quests, ...here } = rest;
  const all = { "world.lpml": { "start zone": "here", ...world } };
  for (const [id, { rows = field(20), objects, ...zone }] of Object.entries({ here, ...zones })) {
    all[`zones/${id}/map.tmj`] = tiledMap(rows, objects);
    all[`zones/${id}/zone.lpml`] = { map: "map.tmj", ...zone };
  }
  for (const [kind, things = {}] of Object.entries({ npcs, items, abilities, classes, quests })) {
    for (const [id, keys] of Object.entries(things)) all[`${kind}/${id}.lpml`] = { name: id, ...keys };
  }
  for (const [kind, things = {}] of Object.entries({ races, tables, personalities, dialogs, factions })) {
    for (const [id, keys] of Object.entries(things)) all[`${kind}/${id}.lpml`] = keys;
  }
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

/** Enough health for thousands of rounds, and blows that hardly count. */
export const TIRELESS = { toughness: 1000, damage: 0.1 };

/**
 * One NPC, `foe#1`, at (10, 10) in a wide field, and a player, `ann`, beside it unless `at` says otherwise.
 * Every blow lands, unless `rules` are given.
 */
export function duel(foe, { player, rules = SURE_HITS, at = [11, 10], operator, seed, inCode, ...plan } = {}) {
  const folder = worldFolder({
    rows: field(60, 21),
    start: [at],
    world: { rules, player },
    ...plan,
    npcs: { foe, ...plan.npcs },
    spawns: [{ npc: "foe", at: [10, 10], ...plan.spawn }, ...(plan.spawns ?? [])],
    spawn: undefined,
  });
  const world = testWorld(loadContent(folder, { npcs: inCode }), { seed });
  const ann = world.join("ann", { operator });
  return { world, ann, foe: world.npc("foe#1"), healthOf: ({ id }) => world.actor(id).vitals.hp };
}
