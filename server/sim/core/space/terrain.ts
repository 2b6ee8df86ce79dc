import { digest } from "../random.js";
import { Signal } from "../signal.js";
import type { Steps } from "../steps.js";
import { Bitboard } from "./bitboard.js";
import { type Box, grow, overlap, type Spot, tilesApart } from "./geometry.js";
import { Regions } from "./regions.js";
import { isPlain, type Shape } from "./shape.js";

/** Not a literal: V8 would see the spots of spawns outlive a load, and then put every later one in its old space. */
class TileSpot implements Spot {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly tile: number,
  ) {}
}

export interface TerrainPlan {
  width: number;
  height: number;
  /** Row by row; 1 where nobody can walk. */
  blocked: Uint8Array;
  /** Row by row; 1 where nobody can see through. The blocked tiles, by default. */
  opaque?: Uint8Array;
  diagonals?: boolean;
}

export type TileKind = "open" | "wall" | "seeThrough";

/** Four tiles at a time, since a reload compares whole maps. */
function isSame(a: Uint8Array, b: Uint8Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  const [one, other] = [new DataView(a.buffer, a.byteOffset), new DataView(b.buffer, b.byteOffset)];
  const whole = a.length - (a.length % 4);
  for (let tile = 0; tile < whole; tile += 4) if (one.getInt32(tile, true) !== other.getInt32(tile, true)) return false;
  return a.subarray(whole).every((tile, index) => tile === b[whole + index]);
}

/** The walls of a map. The content's is shared by every zone with that map, so only a `copy` may be changed. */
export class Terrain {
  /** Tiles in this box have been opened or blocked. */
  readonly changed = new Signal<Box>();
  readonly width: number;
  readonly height: number;
  readonly bounds: Box;
  readonly blocked: Uint8Array;
  readonly diagonals: boolean;
  private readonly opaque: Uint8Array;
  private regions: Regions;
  private rowBits?: Bitboard;
  private columnBits?: Bitboard;
  private readonly derived = new Map<string, { shape: Shape; terrain: Terrain }>();
  private original?: Terrain;
  private checksum?: number;

  constructor({ width, height, blocked, opaque = blocked, diagonals = false }: TerrainPlan) {
    this.width = width;
    this.height = height;
    this.bounds = { left: 0, top: 0, right: width - 1, bottom: height - 1 };
    this.blocked = blocked;
    this.opaque = opaque;
    this.diagonals = diagonals;
    this.regions = new Regions(this);
  }

  /** The same for two maps that are equal as they were drawn. */
  get digest(): number {
    if (this.original) return this.original.digest;
    this.checksum ??= digest(this.opaque, digest(this.blocked, digest(`${this.width} ${this.diagonals}`)));
    return this.checksum;
  }

  get rows(): Bitboard {
    this.rowBits ??= new Bitboard(this, "rows");
    return this.rowBits;
  }

  get columns(): Bitboard {
    this.columnBits ??= new Bitboard(this, "columns");
    return this.columnBits;
  }

  copy(opaque = this.opaque.slice()): Terrain {
    const { width, height, blocked, diagonals, regions } = this;
    const copy = new Terrain({ width, height, blocked: blocked.slice(), opaque, diagonals });
    copy.original = this.original ?? this;
    copy.rowBits = this.rowBits && new Bitboard(copy, "rows", this.rowBits);
    copy.columnBits = this.columnBits && new Bitboard(copy, "columns", this.columnBits);
    copy.regions = new Regions(copy, regions);
    for (const [key, { shape, terrain }] of this.derived)
      copy.derived.set(key, { shape, terrain: terrain.copy(opaque) });
    return copy;
  }

  kindAt(tile: number): TileKind {
    return !this.blocked[tile] ? "open" : this.opaque[tile] ? "wall" : "seeThrough";
  }

  /** The box must be on the map. */
  set(box: Box, kindOf: (tile: number) => TileKind): void {
    this.update(box, (tile) => {
      const kind = kindOf(tile);
      this.opaque[tile] = kind === "wall" ? 1 : 0;
      return kind !== "open";
    });
    for (const { shape, terrain } of this.derived.values())
      terrain.update(overlap(grow(box, shape.size - 1, 0), this.bounds), (tile) => this.stops(shape, tile));
  }

  /** The map as a body finds it: a tile is open if the body can have its top left there. Made when first asked for. */
  for(shape: Shape): Terrain {
    if (isPlain(shape)) return this;
    const { size, moves } = shape;
    const key = moves + size;
    if (!this.derived.has(key)) {
      const { width, height, opaque, diagonals } = this;
      const terrain = new Terrain({ width, height, blocked: this.everyStop(shape), opaque, diagonals });
      this.derived.set(key, { shape: { size, moves }, terrain });
    }
    return this.derived.get(key)!.terrain;
  }

  /** Works out ahead, in steps, what a body's first use of the map would at once. */
  *prepare(shape: Shape): Steps {
    const terrain = this.for(shape);
    yield;
    yield* terrain.regions.prepare();
    if (terrain.diagonals) terrain.columnBits ??= new Bitboard(terrain, "columns");
    yield;
  }

  /** The map as any one tile of a body finds it. */
  passableBy({ moves }: Pick<Shape, "moves">): Terrain {
    return this.for({ size: 1, moves });
  }

  /** Whether a body would be off the map, or on a wall that it cannot pass, with its top left at a tile. */
  stops({ size, moves }: Shape, tile: number): boolean {
    const { width } = this;
    if ((tile % width) + size > width || tile + (size - 1) * width >= this.blocked.length) return true;
    if (moves === "phase") return false;
    const walls = moves === "fly" ? this.opaque : this.blocked;
    for (let row = tile; row < tile + size * width; row += width)
      for (let under = row; under < row + size; under++) if (walls[under]) return true;
    return false;
  }

  spot(tile: number): Spot {
    return this.spotAt(tile % this.width, tile / this.width);
  }

  spotAt(x: number, y: number): Spot {
    // One whole number that V8 holds as a float would spread to every path, and slow each step by half.
    return new TileSpot(x | 0, y | 0, (y | 0) * this.width + (x | 0));
  }

  isOpen(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height && !this.blocked[y * this.width + x];
  }

  /** Whether one step is allowed. A diagonal never cuts a corner. */
  canStep({ x, y }: Spot, dx: number, dy: number): boolean {
    if (!this.isOpen(x + dx, y + dy)) return false;
    return dx === 0 || dy === 0 || (this.diagonals && this.isOpen(x + dx, y) && this.isOpen(x, y + dy));
  }

  /** Calls `visit` with each open tile that shares an edge with `tile`. */
  forEachNeighbour(tile: number, visit: (neighbour: number) => void): void {
    const { width, blocked } = this;
    const x = tile % width;
    if (tile >= width && !blocked[tile - width]) visit(tile - width);
    if (x + 1 < width && !blocked[tile + 1]) visit(tile + 1);
    if (tile + width < blocked.length && !blocked[tile + width]) visit(tile + width);
    if (x > 0 && !blocked[tile - 1]) visit(tile - 1);
  }

  /** Open tiles have the same label, from 1 up, exactly when a walk joins them. Blocked tiles have 0. */
  regionOf(tile: number): number {
    return this.regions.labelOf(tile);
  }

  /** In tiles. It is 0 for a label that no region has. */
  sizeOfRegion(label: number): number {
    return this.regions.sizeOf(label);
  }

  /** Whether both tiles are open, and a walk joins them. */
  areJoined(from: number, to: number): boolean {
    return !this.blocked[from] && this.regionOf(from) === this.regionOf(to);
  }

  /** The tiles that a body covers. */
  spotsUnder({ x, y, size = 1 }: Spot): Spot[] {
    return Array.from({ length: size * size }, (_, index) => this.spotAt(x + (index % size), y + index / size));
  }

  /** Whether any tile of one body can be seen from any of another. It is the same from either end. */
  canSee(from: Spot, to: Spot): boolean {
    return this.isInReach(from, to, Number.POSITIVE_INFINITY);
  }

  /** Whether someone at `from` can touch or talk to `to`. */
  isInReach(from: Spot, to: Spot, reach: number): boolean {
    if (tilesApart(from, to) > reach) return false;
    if ((from.size ?? 1) === 1 && (to.size ?? 1) === 1) return this.isLineClear(from, to);
    const ends = this.spotsUnder(to);
    return this.spotsUnder(from).some((start) => ends.some((end) => this.isInReach(start, end, reach)));
  }

  /** Between two tiles' centres. */
  private isLineClear(from: Spot, to: Spot): boolean {
    const across = Math.abs(to.x - from.x);
    const down = Math.abs(to.y - from.y);
    const stepX = Math.sign(to.x - from.x);
    const stepY = Math.sign(to.y - from.y) * this.width;
    let lead = across - down;
    for (let tile = from.tile; tile !== to.tile; ) {
      // Exactly through a corner, the line is cut only if walls meet there from both sides.
      if (lead === 0 && this.opaque[tile + stepX] && this.opaque[tile + stepY]) return false;
      const movesX = lead >= 0;
      const movesY = lead <= 0;
      tile += (movesX ? stepX : 0) + (movesY ? stepY : 0);
      lead += (movesY ? 2 * across : 0) - (movesX ? 2 * down : 0);
      if (this.opaque[tile] && tile !== to.tile) return false;
    }
    return true;
  }

  equals(other: Terrain): boolean {
    const isAlike = this.width === other.width && this.diagonals === other.diagonals;
    return this === other || (isAlike && isSame(this.blocked, other.blocked) && isSame(this.opaque, other.opaque));
  }

  /** The open tile closest to a position, which may be off the map. The map must have one that is allowed. */
  openNear(position: { x: number; y: number }, isAllowed?: (spot: Spot) => boolean): Spot {
    const [x, y] = [Math.min(position.x, this.width - 1), Math.min(position.y, this.height - 1)];
    for (let ring = 0; ring <= this.width + this.height; ring++) {
      for (let dx = -ring; dx <= ring; dx++) {
        const dy = ring - Math.abs(dx);
        for (const row of [y - dy, y + dy]) {
          const spot = this.isOpen(x + dx, row) && this.spotAt(x + dx, row);
          if (spot && isAllowed?.(spot) !== false) return spot;
        }
      }
    }
    throw new Error("every tile of the map is blocked");
  }

  /** What `stops` says of every tile. Asking it of each would stall the zones of a large map. */
  private everyStop({ size, moves }: Shape): Uint8Array {
    const { width, blocked, opaque } = this;
    // Tiles are taken four at a time, so the last may run over.
    const words = new DataView(new ArrayBuffer(blocked.length + 4));
    const stops = new Uint8Array(words.buffer, 0, blocked.length);
    if (moves !== "phase") stops.set(moves === "fly" ? opaque : blocked);
    const lastRow = stops.length - width;
    const pairAt = (tile: number) => words.getInt32(tile) | words.getInt32(tile + 1);
    // Each round makes the body one tile wider and taller.
    for (let round = 1; round < size; round++) {
      for (let tile = 0; tile < lastRow; tile += 4) words.setInt32(tile, pairAt(tile) | pairAt(tile + width));
      for (let tile = width - 1; tile < lastRow; tile += width) stops[tile] = 1;
      stops.fill(1, lastRow);
    }
    return stops;
  }

  private update(box: Box, isBlocked: (tile: number) => boolean): void {
    const { blocked, width } = this;
    let hasChanged = false;
    for (let y = box.top; y <= box.bottom; y++) {
      for (let tile = y * width + box.left; tile <= y * width + box.right; tile++) {
        const value = isBlocked(tile) ? 1 : 0;
        hasChanged ||= value !== blocked[tile];
        blocked[tile] = value;
      }
    }
    if (!hasChanged) return;
    this.rowBits?.mend(box);
    this.columnBits?.mend(box);
    this.regions.forget(box);
    this.changed.emit(box);
  }
}
