import { atOnce, inRanges, type Steps } from "../steps.js";
import { forEachRun } from "./coverage.js";
import type { Layer, Properties, Tile, TiledMap } from "./map.js";
import { findTile, withoutFlips } from "./map.js";

/** Each field that is given replaces that part of the default rule. Names match in any letter case. */
interface BlockedRule {
  /** The collision layers or groups, instead of those that are marked or have a telling name. */
  layers?: readonly string[];
  /** The properties that mark a layer, a tile or an object. */
  properties?: readonly string[];
  /** False ignores the collision shapes of tilesets. */
  shapes?: boolean;
}

const MARKING_PROPERTIES = ["collides", "collide", "collision", "ge_collide", "solid", "blocked"];
const COLLISION_NAME = /collision|collide|blocked/i;

const [OPEN, BLOCKING] = [1, 2];

const inLowerCase = (names: readonly string[]) => names.map((name) => name.toLowerCase());

/** One byte for each tile, row by row. 1 is blocked. */
export function* blockedTilesInSteps(map: TiledMap, rule: BlockedRule = {}): Steps<Uint8Array> {
  const marks = inLowerCase(rule.properties ?? MARKING_PROPERTIES);
  const chosenLayers = rule.layers && new Set(inLowerCase(rule.layers));
  const isMarked = (properties: Properties) =>
    marks.some((name) => properties.get(name) === true || properties.get(name) === "true");
  const isCollisionLayer = remembering(({ name, properties, group }: Layer): boolean => {
    const isItself = chosenLayers?.has(name.toLowerCase()) ?? (COLLISION_NAME.test(name) || isMarked(properties));
    return isItself || (group !== undefined && isCollisionLayer(group));
  });
  const tileBlocks = remembering(
    (tile: Tile) => isMarked(tile.properties) || (tile.hasCollisionShape && rule.shapes !== false),
  );

  // Each gid is looked for in the tilesets only once.
  const verdicts = new Uint8Array((yield* highestGid(map)) + 1);
  const verdictOn = (gid: number) => {
    const { tile } = findTile(map.tilesets, gid);
    verdicts[gid] = tile && tileBlocks(tile) ? BLOCKING : OPEN;
    return verdicts[gid];
  };

  const blocked = new Uint8Array(map.width * map.height);
  for (const layer of map.tileLayers) {
    const { gids } = layer;
    const anyTileBlocks = isCollisionLayer(layer);
    yield* inRanges(gids.length, (start, end) => {
      for (let index = start; index < end; index++) {
        const gid = withoutFlips(gids[index]!);
        if (gid !== 0 && (anyTileBlocks || (verdicts[gid] || verdictOn(gid)) === BLOCKING)) blocked[index] = 1;
      }
    });
  }
  for (const { layer, properties, shape } of map.objects) {
    if (isCollisionLayer(layer) || isMarked(properties))
      forEachRun(map, shape, (start, end) => blocked.fill(1, start, end));
    yield;
  }
  return blocked;
}

export const blockedTiles = atOnce(blockedTilesInSteps);

function* highestGid({ tileLayers }: TiledMap): Steps<number> {
  let highest = 0;
  for (const { gids } of tileLayers) {
    yield* inRanges(gids.length, (start, end) => {
      for (let index = start; index < end; index++) highest = Math.max(highest, withoutFlips(gids[index]!));
    });
  }
  return highest;
}

function remembering<Key>(decide: (key: Key) => boolean): (key: Key) => boolean {
  const known = new Map<Key, boolean>();
  return (key) => {
    if (!known.has(key)) known.set(key, decide(key));
    return known.get(key)!;
  };
}
