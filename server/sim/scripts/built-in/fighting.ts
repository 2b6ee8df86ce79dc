import { z } from "zod";
import { FULL } from "../../body/vital.js";
import { canAttack } from "../../combat/abilities.js";
import type { Step } from "../../combat/effects/effect.js";
import { heal } from "../../combat/effects/health.js";
import { dispel } from "../../combat/effects/lasting.js";
import { type Refusal, refuse } from "../../kernel/outcome.js";
import { bounds, fits, percent, reference } from "../../kernel/vocabulary.js";
import { presentCause } from "../targets.js";
import { type Act, defineAction, defineCondition, defineTrigger } from "../words.js";

export const engageTrigger = defineTrigger({
  name: "engage",
  isOfFight: true,
  args: z.never().optional(),
  sentence: "When it is attacked or attacks. Only the start of a fight counts, not each enemy who joins.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ fights, locator }, raise) {
    fights.engaged.on(({ attacker, defender }) => {
      if (fights.threatTo(defender).size === 1) raise(locator.ownersOf(defender), { cause: attacker });
      if (fights.threatTo(attacker).size === 1) raise(locator.ownersOf(attacker), { cause: defender });
    });
  },
});

export const attackedTrigger = defineTrigger({
  name: "attacked",
  isOfFight: true,
  args: z.never().optional(),
  sentence: "When it is attacked. Unlike `engage`, not when it starts the fight itself.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ fights, locator }, raise) {
    fights.engaged.on(({ attacker, defender }) => {
      if (fights.threatTo(defender).size === 1) raise(locator.ownersOf(defender), { cause: attacker });
    });
  },
});

export const combatTrigger = defineTrigger({
  name: "combat",
  isOfFight: true,
  args: z.never().optional(),
  sentence: "Once a round, in a fight.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ rounds, locator }, raise) {
    rounds.taken.on(({ attacker, defender }) => raise(locator.ownersOf(attacker), { cause: defender }));
  },
});

export const healthBelowTrigger = defineTrigger({
  name: "healthBelow",
  isOfFight: true,
  args: percent.min(1),
  sentence: "When a blow takes its health below {value}.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ wounds, locator }, raise) {
    wounds.hurt.on(({ victim, attacker, before, after }) => {
      raise(locator.ownersOf(victim), { cause: attacker, matches: (level) => before >= level && after < level });
    });
  },
});

export const killedTrigger = defineTrigger({
  name: "killed",
  isEarned: true,
  args: z.never().optional(),
  sentence: "When it kills someone, who counts as having set the script off.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ wounds, locator }, raise) {
    wounds.died.on(({ victim, killer }) => raise(locator.ownersOf(killer), { cause: victim }));
  },
});

export const deathTrigger = defineTrigger({
  name: "death",
  isEarned: true,
  args: z.never().optional(),
  sentence: "When it is killed or destroyed. The script runs on at the body.",
  owners: ["creature", "item"],
  hasCause: true,
  outlivesOwner: true,
  listen({ wounds, destroyed, locator }, raise) {
    wounds.died.on(({ victim, killer }) => {
      raise(
        locator.ownersOf(victim).filter(({ item }) => !item),
        { cause: killer },
      );
    });
    destroyed.on((owner) => raise([owner], { cause: owner.item && owner.creature }));
  },
});

export const healthCondition = defineCondition({
  name: "health",
  args: bounds,
  sentence: "Their health is {value}: a number, or `{ above, below }`.",
  isAboutSomeone: true,
  test: (wanted, { stage, subject }) => fits(subject.health.at(stage.kernel.now), wanted),
});

export const attackAction = defineAction({
  name: "attack",
  args: z.literal(true),
  sentence: "Attack the target.",
  performer: "required",
  isForTheLiving: true,
  target: "cause",
  changes: "world",
  run(_, { stage, performer, target }) {
    if (canAttack(performer, target) && !target.isHidden) stage.fights.engage(performer, target);
  },
});

function aim(id: string, act: Act) {
  const { stage, performer, target } = act;
  const { abilities, fights } = stage;
  const ability = abilities.named(id);
  const enemy = () => fights.targetOf(performer) ?? presentCause(act);
  const centre = abilities.centreOf(performer, ability, target ?? (ability.target === "enemy" ? enemy() : undefined));
  return { ability, centre };
}

function obstacleToAbility(id: string, act: Act, isAfterWait: boolean): Refusal | undefined {
  const { stage, performer } = act;
  const { ability, centre } = aim(id, act);
  if (!centre) return isAfterWait ? undefined : refuse("wrong-target", `${ability.name} needs a target.`);
  const { effects, actions, area } = ability;
  const isIdle = ({ effect }: Step) =>
    effect === heal ? centre.health.at(stage.kernel.now) >= FULL : effect === dispel;
  if (!actions && area === 0 && effects.every(isIdle) && !stage.abilities.isUseful(performer, ability, centre))
    return refuse(
      "not-wanted",
      `${centre === act.cause ? "You have" : `${centre.name} has`} no need of that just now.`,
    );
  return isAfterWait ? undefined : stage.abilities.obstacle(performer, ability, centre, true);
}

/** A refusal, such as a cooldown or a want of spell points, only skips the action. */
function useAbility(id: string, act: Act): void {
  const { stage, performer } = act;
  const { ability, centre } = aim(id, act);
  if (centre && performer.present && !performer.dead) stage.abilities.use(performer, ability, centre, true);
}

export const castSpellAction = defineAction({
  name: "castSpell",
  args: reference("abilities"),
  sentence: "Cast {value}, known or not, at the target, or else at its enemy or whoever set the script off.",
  performer: "required",
  isForTheLiving: true,
  target: "optional",
  changes: "world",
  isService: true,
  obstacle: obstacleToAbility,
  run: useAbility,
});

export const useSkillAction = defineAction({
  name: "useSkill",
  args: reference("abilities"),
  sentence: "Use the skill {value}, in the same way as a spell.",
  performer: "required",
  isForTheLiving: true,
  target: "optional",
  changes: "world",
  isService: true,
  obstacle: obstacleToAbility,
  run: useAbility,
});
