import { createHash } from "node:crypto";
import { inRanges, type Steps } from "../formats/steps.js";
import type { Content } from "../loading/load-content.js";
import type { LoadedZone } from "../loading/zones/loader.js";
import type { Scenery } from "../protocol/messages.js";
import { itemUsedTrigger } from "../sim/features/items/words.js";

const doorsOf = ({ doors }: LoadedZone, content: Content) =>
  doors.map(({ name, to, area: { box } }) => ({
    name,
    leadsTo: content.zones.get(to.zone)!.title,
    x: box.left,
    y: box.top,
    width: box.right - box.left + 1,
    height: box.bottom - box.top + 1,
  }));

function usableItemsOf({ items, scripts }: Content): string[] {
  const usable = new Set<string>();
  const ownerOf = new Map([...scripts.items].flatMap(([id, own]) => own.map((script) => [script, id] as const)));
  for (const script of scripts.all) {
    if (script.trigger.name !== itemUsedTrigger.name) continue;
    const item = ownerOf.get(script) ?? (script.value as string | undefined);
    if (item === undefined) return [...items.keys()];
    usable.add(item);
  }
  return [...usable];
}

/** What a browser needs to draw a zone, but for its tiles. Spawns and other objects stay on the server. */
export function clientMapOf(zone: LoadedZone, content: Content): Omit<Scenery, "blocked" | "layers"> {
  const { id, title, map, images, terrain, view, indoors, gloom } = zone;
  const { width, height, tileWidth, tileHeight, orientation } = map;
  return {
    title,
    width,
    height,
    tileWidth,
    tileHeight,
    orientation,
    view,
    diagonals: terrain.diagonals,
    indoors,
    gloom,
    usableItems: usableItemsOf(content),
    tilesets: map.tilesets.map(({ firstGid, tileWidth, tileHeight, margin, spacing, columns, animations }, index) => {
      const image = images[index] && `/api/zones/${encodeURIComponent(id)}/tilesets/${index}`;
      return { firstGid, image, tileWidth, tileHeight, margin, spacing, columns, animations };
    }),
    doors: doorsOf(zone, content),
  };
}

/** The whole `Scenery` as JSON, with its entity tag. `JSON.stringify` would take seconds over millions of tiles. */
export function* sceneryOf(zone: LoadedZone, content: Content): Steps<{ json: Buffer; etag: string }> {
  const [pieces, hash] = [[] as Buffer[], createHash("sha1")];
  const write = (text: string) => {
    pieces.push(Buffer.from(text));
    hash.update(pieces.at(-1)!);
  };
  const writeUnclosed = (object: object) => write(JSON.stringify(object).slice(0, -1));
  const writeTiles = (tiles: Uint8Array | Uint32Array, separator: string) =>
    inRanges(tiles.length, (start, end) =>
      write((start > 0 ? separator : "") + tiles.subarray(start, end).join(separator)),
    );

  writeUnclosed(clientMapOf(zone, content));
  write(',"blocked":"');
  yield* writeTiles(zone.terrain.blocked, "");
  write('","layers":[');
  const layers = zone.map.tileLayers.filter(({ visible }) => visible);
  for (const [index, { name, gids, opacity, properties }] of layers.entries()) {
    if (index > 0) write(",");
    writeUnclosed({ name, opacity, above: `${properties.get("above")}` === "true" });
    write(',"gids":[');
    yield* writeTiles(gids, ",");
    write("]}");
  }
  write("]}");
  return { json: Buffer.concat(pieces), etag: `"${hash.digest("base64url")}"` };
}

/** Whether browsers must fetch a zone's map again. */
export function hasMapChanged(id: string, before: Content, after: Content): boolean {
  const [old, next] = [before.zones.get(id), after.zones.get(id)];
  if (!old || !next) return false;
  const outline = (zone: LoadedZone, content: Content) =>
    JSON.stringify([zone.title, zone.view, zone.indoors, zone.gloom, usableItemsOf(content), doorsOf(zone, content)]);
  return old.map !== next.map || !old.terrain.equals(next.terrain) || outline(old, before) !== outline(next, after);
}
