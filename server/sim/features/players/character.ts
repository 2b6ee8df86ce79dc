import type { Hosting, Traits } from "../../core/creatures/creature.js";
import { FULL, Sheet } from "../../core/creatures/sheet.js";
import { Bag } from "../items/bag.js";

/** What a player takes from zone to zone. The zone that they are in brings it up to date when they leave. */
export class Character {
  readonly bag = new Bag(true);
  readonly sheet = new Sheet();
  /** Absent until they first enter a zone, which gives them the world's level and starting items. */
  level?: number;
  /** 0 for a ghost. */
  health = FULL;
  /** Kept so that leaving and coming back earns no early blow. */
  nextBlowAt = 0;
  /** Absent for the zone's next start tile. With `hasExit`, a later map that walls them in has to let them out. */
  at?: { x: number; y: number; hasExit?: boolean };
  isOperator = false;
  /** What a game's code has changed with `set`. */
  overrides?: Partial<Traits>;
  hosting?: Hosting;

  constructor(
    readonly name: string,
    public zone: string,
    /** Never that of a later character with the same name. */
    readonly id = name,
  ) {}
}
