import { type Box, boxOfTiles, contains, nearest, type Spot } from "./geometry.js";
import type { Terrain } from "./terrain.js";

/** A part of a map: a box, or some of the tiles in one. */
export class Area {
  constructor(
    readonly terrain: Terrain,
    readonly box: Box,
    private readonly shape?: ReadonlySet<number>,
  ) {}

  static ofTiles(terrain: Terrain, tiles: readonly number[]): Area {
    const box = boxOfTiles(tiles, terrain.width);
    const isWholeBox = tiles.length === (box.right - box.left + 1) * (box.bottom - box.top + 1);
    return new Area(terrain, box, isWholeBox ? undefined : new Set(tiles));
  }

  /** The same tiles, as a body that passes other walls finds them. */
  on(terrain: Terrain): Area {
    return terrain === this.terrain ? this : new Area(terrain, this.box, this.shape);
  }

  has({ x, y, tile }: Spot): boolean {
    return contains(this.box, x, y) && (this.shape?.has(tile) ?? true);
  }

  get size(): number {
    const { left, top, right, bottom } = this.box;
    return this.shape?.size ?? (right - left + 1) * (bottom - top + 1);
  }

  *tiles(): Generator<number> {
    const { left, top, right, bottom } = this.box;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const tile = y * this.terrain.width + x;
        if (this.shape?.has(tile) ?? true) yield tile;
      }
    }
  }

  *openSpots(): Generator<Spot> {
    for (const tile of this.tiles()) if (!this.terrain.blocked[tile]) yield this.terrain.spot(tile);
  }

  /** The open tile nearest its centre. */
  middle(): Spot | undefined {
    const { left, top, right, bottom } = this.box;
    const centre = this.terrain.spotAt((left + right) >> 1, (top + bottom) >> 1);
    return this.has(centre) && !this.terrain.blocked[centre.tile] ? centre : nearest(centre, this.openSpots());
  }
}
