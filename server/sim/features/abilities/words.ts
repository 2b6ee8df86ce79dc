import { FULL } from "../../core/creatures/sheet.js";
import { type Refusal, refuse } from "../../core/events.js";
import { reference } from "../../core/vocabulary.js";
import { presentCause } from "../scripts/targets.js";
import { type Act, defineAction } from "../scripts/word.js";
import type { Step } from "./effects.js";
import { dispel, heal } from "./effects.js";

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
