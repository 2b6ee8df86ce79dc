import type { Report } from "../report.js";
import { Budget } from "../report.js";

export const TILED_LIMITS = {
  /** Of a map, a tileset or a template. */
  fileBytes: 32 * 2 ** 20,
  nesting: 100,
  side: 4096,
  tiles: 4_194_304,

  // The rest are of a map together with its tilesets and templates.
  characters: 32 * 2 ** 20,
  /** XML tags and polygon corners, or JSON lists and objects. */
  elements: 250_000,
  /** XML attributes, or JSON keys. */
  keys: 750_000,
  /** Over all tile layers. */
  cells: 33_554_432,
  /** Tiles in the bounding boxes of all objects, with a charge for their corners and inherited properties. */
  objectWork: 67_108_864,
} as const;

const ALL_FILES = "The map, its tilesets and its templates have more than";

const EXCESSES = {
  characters: (limit: string) => `${ALL_FILES} ${limit} characters. Save the layers compressed.`,
  elements: (limit: string) => `${ALL_FILES} ${limit} elements. Save the layers as CSV, or split the map.`,
  keys: (limit: string) => `${ALL_FILES} ${limit} keys or attributes. Use fewer objects, or split the map.`,
  cells: (limit: string) => `The tile layers have more than ${limit} cells in all. Merge layers, or split the map.`,
  objectWork: (limit: string) =>
    `The objects amount to more than ${limit} tiles in all. Use fewer, smaller or simpler objects.`,
};

export type MapBudget = Budget<keyof typeof EXCESSES>;

export const mapBudget = (report: Report): MapBudget => new Budget(TILED_LIMITS, EXCESSES, report);

export const TOO_DEEP = `The file is nested more than ${TILED_LIMITS.nesting} deep. Use fewer groups inside groups.`;
