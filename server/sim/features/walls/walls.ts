import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { Area } from "../../core/space/area.js";
import { SIDES } from "../../core/space/direct-path.js";
import { type Box, contains, nearest, overlap } from "../../core/space/geometry.js";
import { DOOR, WALL } from "../../core/space/occupancy.js";
import type { Terrain, TileKind } from "../../core/space/terrain.js";

/** Tiles side by side in one row, which are not as the map has them. */
type Run = [left: number, right: number, kind: TileKind];
type Row = [y: number, runs: Run[]];

/** Blocks and opens the tiles of one zone. What it changes stays so through a restart, and through a reload of the map. */
export class Walls {
  /** Those in which a tile has been changed. */
  private readonly rows = new Set<number>();
  /** Kept here, because the space has lost both by the time that it tells of a new map. */
  private changed?: { map: Terrain; terrain: Terrain };
  private readonly noteRow: (name: string) => void;

  constructor(private readonly zone: Needs<"walls">) {
    this.noteRow = zone.kernel.facts.define<Run>("walls", {
      names: () => Array.from(this.rows, String),
      save: (y) => this.runsIn(Number(y)),
      restore: (y, runs) => this.restore([[Number(y), runs]]),
    });
    zone.reshaped.on(() => {
      const rows = this.save();
      this.changed = undefined;
      this.lay(rows);
      for (const [y] of rows) this.noteRow(`${y}`);
    });
  }

  /**
   * The box must be on the map. A blocked tile stops sight, unless it is `seeThrough`. If that is not given, it is as
   * the map has it, so that water which was bridged becomes water again.
   */
  set(box: Box, isBlocked: boolean, seeThrough?: boolean): Outcome {
    const { space } = this.zone;
    if (isBlocked && !this.isAnyOpenOutside(box)) return refuse("blocked", "That would leave no open tile on the map.");
    const kindOf = (tile: number): TileKind => {
      if (!isBlocked) return "open";
      return (seeThrough ?? space.map.kindAt(tile) === "seeThrough") ? "seeThrough" : "wall";
    };
    const { width } = space.terrain;
    const across = box.right - box.left + 1;
    const before: TileKind[] = [];
    let [hasChanged, hasOpened] = [false, false];
    for (let y = box.top; y <= box.bottom; y++) {
      for (let tile = y * width + box.left; tile <= y * width + box.right; tile++) {
        const [old, kind] = [space.terrain.kindAt(tile), kindOf(tile)];
        before.push(old);
        hasChanged ||= old !== kind;
        hasOpened ||= old !== kind && (old === "wall" || kind === "open");
      }
    }
    if (!hasChanged) return DONE;
    const was = (tile: number) => {
      const { x, y } = space.terrain.spot(tile);
      return contains(box, x, y) ? before[(y - box.top) * across + x - box.left]! : space.terrain.kindAt(tile);
    };
    this.setTiles(box, kindOf);
    for (let y = box.top; y <= box.bottom; y++) this.noteRow(`${y}`);
    if (isBlocked) this.clear(box, was);
    space.tilesChanged.emit({ box, hasOpened });
    return DONE;
  }

  save(): Row[] {
    return Array.from(this.rows, (y): Row => [y, this.runsIn(y)]).filter(([, runs]) => runs.length > 0);
  }

  restore(rows: Row[]): void {
    const { kernel, space } = this.zone;
    const boxes = this.lay(rows);
    if (kernel.restoring?.isMapSame) return;
    for (const box of boxes) {
      this.clear(box, (tile) => space.map.kindAt(tile));
      space.tilesChanged.emit({ box, hasOpened: false });
    }
  }

  /** Makes saved changes again, as far as they fit a map that may be another. Gives the boxes that it has blocked. */
  private lay(rows: Row[]): Box[] {
    const { bounds } = this.zone.space.terrain;
    const runs = rows.flatMap(([y, runs]) =>
      runs.map(([left, right, kind]) => ({ box: overlap({ left, right, top: y, bottom: y }, bounds), kind })),
    );
    const onMap = runs.filter(({ box }) => box.left <= box.right && box.top <= box.bottom);
    for (const { box, kind } of onMap) if (kind === "open") this.setTiles(box, () => kind);
    return onMap.flatMap(({ box, kind }) => {
      if (kind === "open" || !this.isAnyOpenOutside(box)) return [];
      this.setTiles(box, () => kind);
      return box;
    });
  }

  private setTiles(box: Box, kindOf: (tile: number) => TileKind): void {
    const { space } = this.zone;
    space.setTiles(box, kindOf);
    this.changed = { map: space.map, terrain: space.terrain };
    for (let y = box.top; y <= box.bottom; y++) this.rows.add(y);
  }

  private runsIn(y: number): Run[] {
    const runs: Run[] = [];
    if (!this.changed || y >= this.changed.map.height) return runs;
    const { map, terrain } = this.changed;
    for (let x = 0; x < map.width; x++) {
      const kind = terrain.kindAt(y * map.width + x);
      if (kind === map.kindAt(y * map.width + x)) continue;
      const last = runs.at(-1);
      if (last?.[1] === x - 1 && last[2] === kind) last[1] = x;
      else runs.push([x, x, kind]);
    }
    return runs;
  }

  private isAnyOpenOutside(box: Box): boolean {
    const { blocked, width } = this.zone.space.terrain;
    for (let tile = blocked.indexOf(0); tile >= 0; tile = blocked.indexOf(0, tile + 1))
      if (!contains(box, tile % width, Math.floor(tile / width))) return true;
    return false;
  }

  /** Stops those on their way through new walls, and moves those who are in them. `was` gives the former tiles. */
  private clear(box: Box, was: (tile: number) => TileKind): void {
    const { space, walks, population, spawner, kernel } = this.zone;
    walks.interruptAt(box);
    for (const creature of space.within(box)) {
      if (!creature.present || !space.terrain.stops(creature, creature.tile)) continue;
      const tile = this.wayOut(creature, was);
      walks.interrupt(creature);
      if (tile === undefined && !creature.isPlayer) spawner.dismiss(creature);
      else population.teleport(creature, tile ?? space.terrain.openNear(creature).tile);
      if (!creature.present || creature.hosting) continue;
      kernel.events.emit("teleported", creature, { x: creature.x, y: creature.y });
      population.changed.emit(creature);
    }
  }

  /** The nearest room that it could have walked to before the change, by choice on the same side as its home. */
  private wayOut(creature: Creature, was: (tile: number) => TileKind): number | undefined {
    const { space } = this.zone;
    const { terrain, occupancy } = space.of(creature);
    const avoid = WALL | DOOR | creature.stoppedBy;
    const wasPassable = (tile: number) => {
      const kind = was(tile);
      return kind === "open" || (kind === "seeThrough" && creature.moves === "fly");
    };
    const reached = new Set([creature.tile]);
    for (let ring = [creature.tile]; ring.length > 0; ) {
      const free = ring.filter((tile) => !occupancy.has(tile, avoid));
      if (free.length > 0) return free.find((tile) => terrain.areJoined(tile, creature.home.tile)) ?? free[0];
      ring = ring.flatMap((tile) => {
        const { x, y } = terrain.spot(tile);
        const beside = SIDES.filter(([dx, dy]) => contains(terrain.bounds, x + dx, y + dy));
        const next = beside.map(([dx, dy]) => tile + dy * terrain.width + dx);
        return next.filter((each) => wasPassable(each) && !reached.has(each) && reached.add(each));
      });
    }
    // All the room that it had is filled.
    const open = new Area(terrain, terrain.bounds).openSpots();
    return nearest(
      creature,
      [...open].filter(({ tile }) => !occupancy.has(tile, avoid)),
    )?.tile;
  }
}
