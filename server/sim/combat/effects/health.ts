import { defineEffect, roll, rolled } from "./effect.js";

/** An NPC heals only those who have less health than this. */
const WOUNDED = 70;

export const damage = defineEffect({
  intent: "harm",
  args: roll.describe("Hurts, by a number or `[least, most]`. Armour does not help."),
  isUseful: (_, { arena, target, ability }) => arena.stats.susceptibility(target, ability.damageType) > 0,
  apply(range, impact) {
    const { id, name, damageType } = impact.ability;
    const hit = { damage: rolled(range, impact), damageType, weapon: name, ability: id };
    impact.arena.wounds.inflict(impact.user, impact.target, hit);
  },
});

export const heal = defineEffect({
  intent: "help",
  args: roll.describe("Heals, by a number or `[least, most]`."),
  isUseful: (_, { arena, target }) => target.health.at(arena.kernel.now) < WOUNDED,
  apply: (range, impact) => impact.arena.wounds.heal(impact.user, impact.target, rolled(range, impact)),
});
