import type { Traits } from "../../core/creatures/creature.js";
import type { Area } from "../../core/space/area.js";
import type { Spot } from "../../core/space/geometry.js";
import type { Atlas, Point } from "./timetables/atlas.js";
import type { Timetable } from "./timetables/legs.js";

/** An NPC of whom there is one in the world, whichever zones are running. */
export interface Person {
  /** Such as `christine#1`. */
  readonly id: string;
  readonly kind: string;
  readonly traits: Traits;
  /** Seconds from a death to their return, or `false` for never. */
  readonly respawn: number | false;
  readonly usual: Timetable;
  /** By the stage of their world plot. */
  readonly others: ReadonlyMap<string, Timetable>;
  /** Their own tile in each place. */
  readonly posts: ReadonlyMap<Area, Spot>;
}

export interface PeopleIndex {
  readonly atlas: Atlas;
  readonly byId: ReadonlyMap<string, Person>;
  readonly byKind: ReadonlyMap<string, readonly Person[]>;
  /** Those who have `routines`, by the key of their world plot. */
  readonly byPlot: ReadonlyMap<string, readonly Person[]>;
  /** Those whom some routine takes into each zone. */
  readonly byZone: ReadonlyMap<string, readonly Person[]>;
}

export const spotOf = ({ posts }: Person, { area, spot }: Point): Spot => (area && posts.get(area)) ?? spot;
