export const TILED_LIMITS = {
  /** Of a map, a tileset or a template. */
  fileBytes: 64 * 2 ** 20,
  /** Of a map together with its tilesets and templates. */
  characters: 128 * 2 ** 20,
  /** XML tags and polygon corners, or JSON lists and objects, in a map together with its tilesets and templates. */
  elements: 1_000_000,
  nesting: 100,
  side: 4096,
  tiles: 4_194_304,
  /** Over all tile layers. */
  cells: 33_554_432,
  /** Tiles in the bounding boxes of all objects, with a charge for their corners and inherited properties. */
  objectWork: 268_435_456,
  zstdWindowBytes: 16 * 2 ** 20,
  zstdSeconds: 5,
} as const;
