import type { Creature } from "../sim/core/creatures/creature.js";
import type { Spot } from "../sim/core/space/geometry.js";
import { wealthOf } from "../sim/features/items/bag.js";
import type { Body } from "../sim/features/items/bodies.js";
import type { Zone } from "../sim/zone.js";
import { describeNpc } from "./describe-npc.js";
import type { Loot, Npc, Point } from "./types.js";

export const isPoint = (point: Point | undefined) => Number.isFinite(point?.x) && Number.isFinite(point?.y);

/** Turns a game's positions and numbers into a zone's, and back. */
export class Units {
  /** In the game's units. */
  readonly tileSide: number;
  /** The game's position of the middle of the first tile. */
  private readonly first: Point;

  constructor(
    private readonly zone: Zone,
    { tileSize, origin = { x: 0, y: 0 } }: { tileSize?: number; origin?: Point },
  ) {
    const half = (tileSize ?? 0) / 2;
    this.tileSide = tileSize ?? 1;
    this.first = { x: origin.x + half, y: origin.y + half };
  }

  /** A tile's middle has whole numbers. */
  toTiles({ x, y }: Point): Point {
    return { x: (x - this.first.x) / this.tileSide, y: (y - this.first.y) / this.tileSide };
  }

  fromTiles({ x, y }: Point): Point {
    return { x: x * this.tileSide + this.first.x, y: y * this.tileSide + this.first.y };
  }

  /** For a distance or a speed. */
  lengthToTiles(length: number): number {
    return length / this.tileSide;
  }

  lengthFromTiles(tiles: number): number {
    return tiles * this.tileSide;
  }

  /** The map's nearest tile, open or not, however far off it the position is. */
  nearestSpot(position: Point): Spot {
    const { terrain } = this.zone.space;
    const { x, y } = this.toTiles(position);
    const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, Math.round(value)));
    return terrain.spotAt(within(x, terrain.width), within(y, terrain.height));
  }

  /**
   * The tile on which a position counts as standing. One that cuts into a wall or is just off the map counts as the
   * nearest open tile beside it. Deeper in, it is the blocked tile itself, and further out it is none.
   */
  spotAt(position: Point): Spot | undefined {
    const { terrain } = this.zone.space;
    const exact = this.toTiles(position);
    const [x, y] = [Math.round(exact.x), Math.round(exact.y)];
    if (terrain.isOpen(x, y)) return terrain.spotAt(x, y);
    const beside = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: x + dx, y: y + dy })));
    const distance = (tile: Point) => Math.hypot(tile.x - exact.x, tile.y - exact.y);
    const [open] = beside.filter(({ x, y }) => terrain.isOpen(x, y)).sort((a, b) => distance(a) - distance(b));
    if (open) return terrain.spotAt(open.x, open.y);
    return x >= 0 && y >= 0 && x < terrain.width && y < terrain.height ? terrain.spotAt(x, y) : undefined;
  }

  describeLoot({ id, name, sprite, x, y, decayed, goods }: Body): Loot {
    const items = Array.from(goods.items, ({ kind, definition, value }) => ({
      item: kind,
      name: definition.name,
      value,
    }));
    const coins = wealthOf(goods, this.zone.rules.coinValues);
    return { id, name, sprite, ...this.fromTiles({ x, y }), decayed, items, coins };
  }

  describe(npc: Creature, time = this.zone.kernel.now): Npc {
    return describeNpc(npc, this.zone, this, time);
  }
}
