import { z } from "zod";
import type { Creature } from "../../../core/creatures/creature.js";
import type { Needs } from "../../../core/needs.js";
import { part } from "../../../core/vocabulary.js";

/** One ability reaching one creature. */
export interface Impact {
  zone: Needs<"abilities">;
  user: Creature;
  target: Creature;
  ability: { id: string; name: string; damageType: string };
  isHostile: boolean;
  /** What the user's attribute multiplies amounts by. */
  power: number;
  /** 1, or a half after a saving throw. It scales amounts and times. */
  share: number;
}

/** One word of an ability's `effects`. */
export interface Effect<Args> {
  args: z.ZodType<Args>;
  /** Whether it is good or bad for its target, if it is always one or the other. */
  intent?: "help" | "harm";
  /** Whether an NPC would think it worth a turn. */
  isUseful(args: Args, impact: Impact): boolean;
  apply(args: Args, impact: Impact): void;
}

/** An effect as one ability has it. */
export interface Step {
  effect: Effect<never>;
  args: never;
}

export const defineEffect = <Args>(effect: Effect<Args>) => effect;

const points = z.number().min(0).max(1e6);

/** A number, or `[least, most]`. */
export const roll = z.union([
  points.transform((exact): [number, number] => [exact, exact]),
  z
    .tuple([part("least", points), part("most", points)])
    .refine(([least, most]) => least <= most, "must have the lower number first"),
]);

export const rolled = ([least, most]: [number, number], { zone, power, share }: Impact) =>
  zone.kernel.random.between(least, most) * power * share;

export const duration = z.number().positive().max(86_400);
