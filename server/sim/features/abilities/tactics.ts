import type { Creature } from "../../core/creatures/creature.js";
import type { Needs, Services } from "../../core/needs.js";
import { own } from "../../core/vocabulary.js";
import { creaturesInSight } from "../combat/targeting.js";
import type { Abilities } from "./abilities.js";
import type { Ability } from "./ability.js";

export interface Option {
  ability: Ability;
  centre: Creature;
  likelihood: number;
}

/** How an NPC chooses an ability in its round. */
export class Tactics {
  constructor(
    private readonly zone: Needs<"abilities">,
    private readonly abilities: Abilities,
  ) {}

  knowsAny(npc: Creature): boolean {
    return npc.isAutonomous && this.abilities.knownBy(npc).length > 0;
  }

  /** What could be used now to some purpose: first what the enemy is weak to, and then by preference. */
  optionsFor(npc: Creature, enemy: Creature): Option[] {
    const { personality, abilities: ownPreferences } = npc.traits;
    const overrides = this.zone.content.personalities.get(personality ?? "")?.abilities;
    const options = this.abilities.knownBy(npc).flatMap((ability) => {
      const centre = this.candidates(npc, ability, enemy).find(
        (centre) =>
          !this.abilities.obstacle(npc, ability, centre, true) && this.abilities.isUseful(npc, ability, centre),
      );
      if (!centre) return [];
      const { preference, likelihood } = {
        ...ability,
        ...own(ownPreferences, ability.id),
        ...own(overrides, ability.id),
      };
      const exploits = ability.target === "enemy" && this.zone.stats.susceptibility(enemy, ability.damageType) > 1;
      return { ability, centre, likelihood, preference, exploits };
    });
    return options.sort((a, b) => Number(b.exploits) - Number(a.exploits) || b.preference - a.preference);
  }

  /** Rolls each one's likelihood until one goes off, and says whether any did. */
  tryInOrder(npc: Creature, options: readonly Option[]): boolean {
    const chosen = options.find(({ likelihood }) => this.zone.kernel.random.chance(likelihood));
    return chosen !== undefined && this.abilities.use(npc, chosen.ability, chosen.centre, true).ok;
  }

  /** Allies come in order of need. */
  private candidates(npc: Creature, ability: Ability, enemy: Creature): Creature[] {
    if (ability.target !== "ally") return [this.abilities.centreOf(npc, ability, enemy)!];
    const { now } = this.zone.kernel;
    const allies = creaturesInSight(this.zone, npc, ability.range * Math.SQRT2).filter((other) => npc.isAllyOf(other));
    return allies.sort((a, b) => a.health.at(now) - b.health.at(now));
  }
}

/** The abilities for an enemy, or for an ally, that it has the points for. */
export function affordableAbilities(
  npc: Creature,
  target: "enemy" | "ally",
  { abilities, kernel }: Services<"abilities">,
): Ability[] {
  const { sp, mp } = npc.sheet;
  return abilities
    .knownBy(npc)
    .filter((it) => it.target === target && sp.at(kernel.now) >= it.cost.sp && mp.at(kernel.now) >= it.cost.mp);
}
