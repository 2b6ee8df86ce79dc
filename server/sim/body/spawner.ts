import { z } from "zod";
import type { Parsed } from "../kernel/vocabulary.js";
import type { Area } from "../space/area.js";
import { DOOR, NPCS, PLAYERS, WALL } from "../space/occupancy.js";
import type { Space } from "../space/space.js";
import type { Creature, Traits } from "./creature.js";
import type { Population } from "./population.js";

const RANDOM_TRIES = 20;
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
}

/** Makes a zone's NPCs, and replaces each one some time after it dies. */
export class Spawner {
  private readonly spawnOf = new Map<Creature, Spawn>();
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
      for (let made = 0; made < spawn.count; made++) this.spawn(spawn, this.pickHome(spawn));
    }
  }

  private replace(npc: Creature): void {
    const spawn = this.spawnOf.get(npc);
    this.spawnOf.delete(npc);
    if (!spawn || spawn.respawn === false) return;
    this.space.kernel.scheduler.after(spawn.respawn * 1000, () =>
      this.spawn(spawn, typeof spawn.where === "number" ? npc.home.tile : this.pickHome(spawn)),
    );
  }

  private spawn(spawn: Spawn, home: number): void {
    const number = (this.counts.get(spawn.npc) ?? 0) + 1;
    this.counts.set(spawn.npc, number);
    const npc = this.population.create(`${spawn.npc}#${number}`, false, this.npcs.get(spawn.npc)!, home);
    this.spawnOf.set(npc, spawn);
    this.population.add(npc);
  }

  private pickHome({ where }: Spawn): number {
    const { occupancy, terrain, kernel } = this.space;
    if (typeof where === "number") return occupancy.nearestFree(where, NPCS) ?? where;
    const { left, top, right, bottom } = where.box;
    for (let tries = 0; tries < RANDOM_TRIES; tries++) {
      const spot = terrain.spotAt(
        left + kernel.random.below(right - left + 1),
        top + kernel.random.below(bottom - top + 1),
      );
      if (where.has(spot) && !occupancy.has(spot.tile, TAKEN)) return spot.tile;
    }
    const open = [...where.tiles()].filter((tile) => !terrain.blocked[tile]);
    const free = open.filter((tile) => !occupancy.has(tile, TAKEN));
    return kernel.random.pick(free.length > 0 ? free : open);
  }
}
