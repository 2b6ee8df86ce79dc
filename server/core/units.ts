import type { Creature } from "../sim/core/creatures/creature.js";
import { FULL } from "../sim/core/creatures/sheet.js";
import type { Spot } from "../sim/core/space/geometry.js";
import type { Zone } from "../sim/zone.js";
import type { Npc, Point } from "./types.js";

export const isPoint = (point: Point | undefined) => Number.isFinite(point?.x) && Number.isFinite(point?.y);

/** Hides what floating point adds to a product. */
const roundOff = (value: number) => Math.round(value * 1e6) / 1e6;

/** Turns a game's positions and numbers into a zone's, and back. */
export class Units {
  constructor(
    private readonly zone: Zone,
    private readonly tileSize: number | undefined,
  ) {}

  /** In the game's units. */
  get tileSide(): number {
    return this.tileSize ?? 1;
  }

  /** A tile's middle has whole numbers. */
  toTiles({ x, y }: Point): Point {
    const { tileSize } = this;
    return tileSize ? { x: x / tileSize - 0.5, y: y / tileSize - 0.5 } : { x, y };
  }

  fromTiles({ x, y }: Point): Point {
    const { tileSize } = this;
    return tileSize ? { x: (x + 0.5) * tileSize, y: (y + 0.5) * tileSize } : { x, y };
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

  /** Its position is where clients draw it, which may be between two tiles. */
  describe(npc: Creature): Npc {
    const { id, kind, name, level, traits, steppedAt, readyAt } = npc;
    const { now } = this.zone.kernel;
    const from = this.zone.space.terrain.spot(npc.cameFrom);
    const left = now < readyAt ? Math.min(1, (readyAt - now) / (readyAt - steppedAt)) : 0;
    const position = this.fromTiles({ x: npc.x + (from.x - npc.x) * left, y: npc.y + (from.y - npc.y) * left });
    const [health, maxHealth] = [npc.health.at(now), FULL].map((share) => roundOff(share * traits.toughness));
    return { id, kind, name, level, ...position, health: health!, maxHealth: maxHealth!, data: traits.data };
  }
}
