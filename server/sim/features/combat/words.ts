import { z } from "zod";
import { percent } from "../../core/vocabulary.js";
import { defineAction, defineTrigger } from "../scripts/word.js";
import { canAttack } from "./targeting.js";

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
  listen({ damage, locator }, raise) {
    damage.hurt.on(({ victim, attacker, before, after }) => {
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
  listen({ damage, locator }, raise) {
    damage.died.on(({ victim, killer }) => raise(locator.ownersOf(killer), { cause: victim }));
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
  listen({ damage, scripts, locator }, raise) {
    damage.died.on(({ victim, killer }) => {
      raise(
        locator.ownersOf(victim).filter(({ item }) => !item),
        { cause: killer },
      );
    });
    scripts.destroyed.on((owner) => raise([owner], { cause: owner.item && owner.creature }));
  },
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
