import type { Boons } from "../body/boons.js";
import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import type { Kernel } from "../kernel/kernel.js";
import type { Space } from "../space/space.js";
import type { Walks } from "../space/walks.js";
import type { Advancement } from "./advancement.js";
import type { Fights } from "./fights.js";
import type { Stats } from "./stats.js";
import type { Wounds } from "./wounds.js";

/** What a blow or an ability can act on. */
export interface Arena {
  readonly kernel: Kernel;
  readonly space: Space<Creature>;
  readonly walks: Walks<Creature>;
  readonly population: Population;
  readonly boons: Boons;
  readonly stats: Stats;
  readonly fights: Fights;
  readonly wounds: Wounds;
  readonly advancement: Advancement;
}

/** Everyone alive within a circle, with a clear line to its centre, hidden or not. */
export function creaturesInSight({ space }: Pick<Arena, "space">, centre: Creature, radius: number): Creature[] {
  const near = space.near(centre, radius);
  return near.filter((other) => !other.dead && other.possessing === undefined && space.terrain.canSee(centre, other));
}
