import { z } from "zod";
import { zoneKeys } from "../../sim/core/definitions.js";
import type { Checked } from "../../sim/core/load.js";
import { finds, formerlyKeys, label, part, reference, scriptKeys, seconds } from "../../sim/core/vocabulary.js";

export const MAX_NPCS_PER_ZONE = 200_000;

const coordinate = z.int().min(0);
const side = z.int().min(1);
const [x, y] = [part("x", coordinate), part("y", coordinate)];
// Zod's own list has room for 17 numbers, and a zone may keep 100,000 of them.
const tile = z.tuple([x, y]).overwrite(([x, y]): [number, number] => [x, y]);
const placeName = label.meta(finds("places"));
const rectangle = z
  .tuple([x, y, part("width", side).optional(), part("height", side).optional()])
  .refine(
    ([, , width, height]) => (width === undefined) === (height === undefined),
    "must be [x, y] or [x, y, width, height]",
  );
const where = z.union([placeName, rectangle]);

/** A tile, a rectangle, or the name of a place. */
export type Where = z.output<typeof where>;

export const doorKeys = {
  to: z
    .string()
    .min(1)
    .meta(finds("zone doors", "zone places"))
    .describe("`zone/place` or `zone/door`. A zone alone means its first start tile."),
};

export const spawnKeys = {
  npc: reference("npcs").describe("Who appears."),
  count: z.int().min(0).max(MAX_NPCS_PER_ZONE).default(1).describe("How many."),
  respawn: z
    .union([seconds, z.literal(false)])
    .optional()
    .describe("Seconds from a death to the next one, or `false` for never."),
};

const spawn = z
  .strictObject({
    ...spawnKeys,
    at: z.union([placeName, tile]).optional().describe("A tile, or a place, which means its middle."),
    patrol: z
      .array(z.union([placeName, tile]))
      .min(2)
      .max(1000)
      .optional()
      .describe("Tiles and places that its NPCs walk to in turn, round and round."),
    area: where.optional().describe("A place or a rectangle. Each NPC gets a random tile of it."),
  })
  .refine(({ at, area }) => (at === undefined) !== (area === undefined), 'needs either "at" or "area"');

const place = z.union([
  rectangle.transform((at) => ({ at, actions: [], formerly: undefined })),
  z.strictObject({
    at: rectangle.optional().describe("Left out for a place that is drawn in Tiled."),
    ...scriptKeys,
    ...formerlyKeys,
  }),
]);

export const zoneSchema = z.strictObject({
  title: label.optional().describe("The name that players see. The folder's name, unless given."),
  ...formerlyKeys,
  map: z.string().min(1).meta(finds("maps")).describe("A Tiled map, as JSON or TMX."),
  ...zoneKeys,
  start: z
    .union([tile.transform((only) => [only]), z.array(tile)])
    .default([])
    .describe("Tiles that new players take in turn. The open tile nearest the middle, unless given or drawn."),
  places: z
    .record(label, place)
    .default({})
    .describe(
      "Named tiles, `[x, y]`, and rectangles, `[x, y, width, height]`, or `{ at, actions }` for one with scripts.",
    ),
  ...scriptKeys,
  doors: z
    .record(label, z.strictObject({ at: where.describe("A tile, a rectangle or a place."), ...doorKeys }))
    .default({})
    .describe("Ways to other zones, by name."),
  spawns: z.array(spawn).default([]).describe("The zone's NPCs."),
  collisions: z
    .strictObject({
      layers: z
        .array(label)
        .optional()
        .describe("The collision layers and groups, by name, instead of the default ones."),
      properties: z
        .array(label)
        .optional()
        .describe("The properties that mark a thing as solid, instead of the default ones."),
      shapes: z.boolean().default(true).describe("Whether a tile with a collision shape in its tileset blocks."),
      block: z.array(where).default([]).describe("Tiles, rectangles and places to block as well."),
      open: z.array(where).default([]).describe("Those to open, whatever else blocks them."),
      seeThrough: z.array(where).default([]).describe("Those where blocked tiles, such as water, do not block sight."),
    })
    .prefault({})
    .describe("Changes to the default rule for blocked tiles."),
});

export type ZoneFile = Checked<z.output<typeof zoneSchema>>;
