import { defineEffect, roll, rolled } from "./effect.js";

/** An NPC heals only those who have less health than this. */
const WOUNDED = 70;

export const damage = defineEffect({
  intent: "harm",
  args: roll.describe("Hurts, by a number or `[least, most]`. Armour does not help."),
  isUseful: (_, { zone, target, ability }) => zone.stats.susceptibility(target, ability.damageType) > 0,
  apply(range, impact) {
    const { id, name, damageType } = impact.ability;
    const hit = { damage: rolled(range, impact), damageType, weapon: name, ability: id };
    impact.zone.damage.inflict(impact.user, impact.target, hit);
  },
});

export const heal = defineEffect({
  intent: "help",
  args: roll.describe("Heals, by a number or `[least, most]`."),
  isUseful: (_, { zone, target }) => target.health.at(zone.kernel.now) < WOUNDED,
  apply: (range, impact) => impact.zone.damage.heal(impact.user, impact.target, rolled(range, impact)),
});
