/** What a client needs to draw a zone: the reply to `GET /api/zones/ZONE`. Pixel sizes are the map's own. */
export interface Scenery {
  title: string;
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  orientation: "orthogonal" | "isometric";
  /** How many tiles a player sees. */
  view: number;
  diagonals: boolean;
  /** The time of day does not change its light. */
  indoors: boolean;
  /** How dark it is at any hour, from 0 to 100. */
  gloom: number;
  /** The ids of the items that some script answers the `use` of. */
  usableItems: string[];
  /** One character a tile, row by row: "1" is blocked and "0" is open. */
  blocked: string;
  tilesets: SceneryTileset[];
  /** The visible tile layers, lowest first. */
  layers: SceneryLayer[];
  doors: { name: string; leadsTo: string; x: number; y: number; width: number; height: number }[];
}

export interface SceneryTileset {
  firstGid: number;
  /** A path on the server. Absent where the image is missing. */
  image?: string;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  columns: number;
  /** By tile id within the tileset. Durations are milliseconds. */
  animations: Record<number, { tile: number; duration: number }[]>;
}

export interface SceneryLayer {
  name: string;
  /** Row by row. 0 is empty, and the top four bits are Tiled's flips. */
  gids: number[];
  opacity: number;
  /** Drawn over the creatures, because the layer has the property `above`. */
  above: boolean;
}
