import type { Creature } from "../body/creature.js";
import type { Abilities } from "../combat/abilities.js";
import type { Ability } from "../combat/ability.js";
import type { Arena } from "../combat/arena.js";

export type Arms = Pick<Arena, "kernel" | "stats"> & { abilities: Abilities };

/** The abilities for an enemy, or for an ally, that it has the points for. */
export function affordableAbilities(npc: Creature, target: "enemy" | "ally", { abilities, kernel }: Arms): Ability[] {
  const { sp, mp } = npc.sheet;
  return abilities
    .knownBy(npc)
    .filter((it) => it.target === target && sp.at(kernel.now) >= it.cost.sp && mp.at(kernel.now) >= it.cost.mp);
}
