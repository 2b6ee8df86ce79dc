import { z } from "zod";
import type { Parsed } from "../kernel/vocabulary.js";
import type { Area } from "../space/area.js";
import type { Spot } from "../space/geometry.js";
import { DOOR, NPCS, PLAYERS, WALL } from "../space/occupancy.js";
import type { Space } from "../space/space.js";
import type { Creature, Traits } from "./creature.js";
import type { Population } from "./population.js";

const RANDOM_TRIES = 20;
const NO_ROOM_MS = 5000;
const TAKEN = WALL | DOOR | NPCS | PLAYERS;

export const spawnKeys = {
  shouldRespawn: z.boolean().default(true).describe("Whether it comes back after death, where its spawn does not say."),
};

declare module "./creature.js" {
  interface Traits extends Parsed<typeof spawnKeys> {}
}

export interface Spawn {
  npc: string;
  /** A tile, or an area to pick tiles from. */
  where: number | Area;
  count: number;
  /** Seconds from a death to the next NPC, or `false` for never. */
  respawn: number | false;
  /** The stops of a route that its NPCs walk round. */
  patrol?: readonly Spot[];
}

/** Makes a zone's NPCs, and replaces each one some time after it dies. */
export class Spawner {
  private readonly spawnOf = new Map<Creature, Spawn>();
  private readonly openTiles = new Map<Area, number[]>();
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly space: Space<Creature>,
    private readonly population: Population,
    private readonly npcs: ReadonlyMap<string, Traits>,
  ) {
    population.gone.on((npc) => this.replace(npc));
  }

  populate(spawns: readonly Spawn[]): void {
    // Those with a tile of their own come first, so that nobody from an area takes it.
    const hasTile = ({ where }: Spawn) => typeof where === "number";
    for (const spawn of [...spawns.filter(hasTile), ...spawns.filter((spawn) => !hasTile(spawn))]) {
      const { where, count } = spawn;
      const around = typeof where === "number" ? this.space.occupancy.freeTiles(where, NPCS) : undefined;
      for (let made = 0; made < count; made++) {
        this.spawn(spawn, typeof where === "number" ? (around?.next().value ?? where) : this.pickHome(where));
      }
    }
  }

  originOf(npc: Creature): Spawn | undefined {
    return this.spawnOf.get(npc);
  }

  private replace(npc: Creature): void {
    const spawn = this.spawnOf.get(npc);
    this.spawnOf.delete(npc);
    if (!spawn || spawn.respawn === false) return;
    this.space.kernel.scheduler.after(spawn.respawn * 1000, () =>
      this.spawn(spawn, typeof spawn.where === "number" ? npc.home.tile : this.pickHome(spawn.where)),
    );
  }

  private spawn(spawn: Spawn, home: number): void {
    if (this.space.occupancy.nearestFree(home, NPCS | PLAYERS) === undefined) {
      this.space.kernel.scheduler.after(NO_ROOM_MS, () => this.spawn(spawn, home));
      return;
    }
    const number = (this.counts.get(spawn.npc) ?? 0) + 1;
    this.counts.set(spawn.npc, number);
    const npc = this.population.create(`${spawn.npc}#${number}`, false, this.npcs.get(spawn.npc)!, home);
    this.spawnOf.set(npc, spawn);
    this.population.add(npc);
  }

  private pickHome(where: Area): number {
    const { occupancy, terrain, kernel } = this.space;
    const { left, top, right, bottom } = where.box;
    for (let tries = 0; tries < RANDOM_TRIES; tries++) {
      const spot = terrain.spotAt(
        left + kernel.random.below(right - left + 1),
        top + kernel.random.below(bottom - top + 1),
      );
      if (where.has(spot) && !occupancy.has(spot.tile, TAKEN)) return spot.tile;
    }
    // The area is mostly wall, or crowded.
    const open = this.openTiles.get(where) ?? [...where.openSpots()].map(({ tile }) => tile);
    this.openTiles.set(where, open);
    const first = kernel.random.below(open.length);
    for (let offset = 0; offset < open.length; offset++) {
      const tile = open[(first + offset) % open.length]!;
      if (!occupancy.has(tile, TAKEN)) return tile;
    }
    return open[first]!;
  }
}
