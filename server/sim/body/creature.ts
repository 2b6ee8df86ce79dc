import { z } from "zod";
import { label, namingKeys, oneOf, type Parsed, reference } from "../kernel/vocabulary.js";
import type { Spot } from "../space/geometry.js";
import { Mover } from "../space/mover.js";
import { HEARTBEAT_MS, type Race } from "./race.js";
import { Vital } from "./vital.js";

const level = z.int().min(1).max(1000);

export const bodyKeys = {
  ...namingKeys,
  race: reference("races").default("human").describe("A file in `races/`, or the built-in `human` or `ghost`."),
  level: z
    .union([level, z.tuple([level, level]).refine(([low, high]) => low <= high, "must have the lower level first")])
    .default(1)
    .describe("A level, or `[min, max]`, which leaves out `max` unless both are equal."),
  gender: oneOf(label).default("neuter").describe("A word, a list to pick from, or words with weights."),
  speed: z.number().min(0.1).max(50).default(4).describe("Tiles a second."),
  solid: z.boolean().default(true).describe("Whether others must walk round it."),
  sprite: reference("pictures").optional().describe("A sprite sheet in `pictures/`."),
};

/** What a creature's file says of it. Each feature adds its own keys to this interface. */
export interface Traits extends Parsed<typeof bodyKeys> {}

/** Keeps an NPC from going about its business. `owner` is the id of whoever caused it. */
export interface Hold {
  kind: "dialog" | "battle";
  owner: string;
}

const NO_HOLDS: readonly Hold[] = [];

/** An NPC or a player. */
export class Creature extends Mover {
  readonly health: Vital;
  holds = NO_HOLDS;
  /** A dead NPC is gone. A dead player is a ghost. */
  dead = false;
  /** It has given up a fight and cannot be hurt until it is home. */
  retreating = false;
  /** The end of the round of its latest blow. */
  nextBlowAt = 0;

  constructor(
    id: string,
    isPlayer: boolean,
    readonly traits: Traits,
    readonly race: Race,
    readonly level: number,
    readonly gender: string,
    readonly home: Spot,
  ) {
    super(id, isPlayer, traits.speed);
    this.setSolid(traits.solid);
    this.health = new Vital(this.restingRate);
  }

  get name(): string {
    return this.isPlayer ? this.id : this.traits.name;
  }

  get restingRate(): number {
    return this.race.regeneration.hp / HEARTBEAT_MS;
  }

  isHeldBy(kind: Hold["kind"]): boolean {
    return this.holds.some((hold) => hold.kind === kind);
  }

  /** An NPC in a fight neither gives way nor pushes past a player. A dialog may not close a corridor for long. */
  givesWayTo(walker: Creature, isStuck: boolean): boolean {
    if (this.isPlayer) return !walker.isHeldBy("battle");
    return this.holds.every(({ kind, owner }) => kind === "dialog" && (isStuck || owner === walker.id));
  }
}
