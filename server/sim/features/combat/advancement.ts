import { z } from "zod";
import { type Creature, MAX_LEVEL } from "../../core/creatures/creature.js";
import type { Population } from "../../core/creatures/population.js";
import type { Kernel } from "../../core/kernel.js";
import type { Parsed } from "../../core/vocabulary.js";
import { type Damage, weightOf } from "./damage.js";
import type { Stats } from "./stats.js";

const points = z.number().min(0).max(1e9);

export const advancementKeys = {
  experience: points.optional().describe("What killing it is worth. From its level, unless given."),
};

export const advancementRules = {
  experiencePerLevel: points
    .default(20)
    .describe("A kill is worth this times the NPC's level, shared by damage done and help given."),
  experienceToAdvance: points
    .min(1)
    .default(100)
    .describe("The next level takes this times the present one, to the power 1.5."),
  trainingPerUse: z.number().min(0).max(100).default(0.05).describe("What each use adds to a player's skill."),
  trainingPerLevel: points.default(2).describe("Use can add at most this times their level to a skill."),
};

/** Players' experience, levels and trained skills. NPCs have none of it: their level sets their skills. */
export class Advancement {
  constructor(
    private readonly kernel: Kernel,
    private readonly population: Population,
    private readonly stats: Stats,
    damage: Damage,
    private readonly rules: Parsed<typeof advancementRules>,
  ) {
    damage.died.on(({ victim, hurtBy }) => {
      const worth = victim.traits.experience ?? victim.level * rules.experiencePerLevel;
      let unshared = Math.round(worth);
      let weights = [...hurtBy.values()].reduce((sum, share) => sum + weightOf(share), 0);
      // The least goes first and gets at least 1. Each takes from what is left, so rounding makes no experience.
      for (const [identity, share] of [...hurtBy].sort(([, a], [, b]) => weightOf(a) - weightOf(b))) {
        const part = Math.min(unshared, Math.max(1, Math.round((unshared * weightOf(share)) / weights)));
        const player = population.playerWith(identity);
        unshared -= part;
        weights -= weightOf(share);
        if (player) this.award(player, part);
      }
    });
  }

  neededAt(level: number): number {
    return Math.round(this.rules.experienceToAdvance * level ** 1.5);
  }

  award(player: Creature, experience: number): void {
    if (!(experience > 0)) return;
    const { sheet } = player;
    sheet.experience += experience;
    this.kernel.events.emit("earned", player, { experience });
    while (player.level < MAX_LEVEL && sheet.experience >= this.neededAt(player.level)) {
      sheet.experience -= this.neededAt(player.level++);
      this.kernel.events.emit("advanced", player, { level: player.level });
    }
    this.population.changed.emit(player);
  }

  train(creature: Creature, skill: string): void {
    if (!creature.isPlayer) return;
    const { trained } = creature.sheet;
    const before = trained.get(skill) ?? 0;
    const gained = Math.round((before + this.rules.trainingPerUse) * 1e6) / 1e6;
    trained.set(skill, Math.min(gained, creature.level * this.rules.trainingPerLevel));
    if (Math.floor(trained.get(skill)!) === Math.floor(before)) return;
    this.kernel.events.emit("trained", creature, { skill, level: Math.floor(this.stats.skill(creature, skill)) });
    this.population.changed.emit(creature);
  }
}
