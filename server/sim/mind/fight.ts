import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Ability } from "../combat/ability.js";
import type { Parsed } from "../kernel/vocabulary.js";
import type { Pursuit } from "../space/pursuits.js";
import type { Activity } from "./activity.js";
import { type Arms, affordableAbilities } from "./arms.js";
import { type BuiltInDecision, fixedScore, type Mind } from "./mind.js";

export const fightKeys = {
  keepRange: z
    .int()
    .min(2)
    .max(16)
    .optional()
    .describe("While it has a weapon or an ability that reaches, it fights from this many tiles and backs away."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof fightKeys> {}
}

/** How far off a healer looks for someone to stand behind. */
export const SUPPORT_RANGE = 16;

const longest = (abilities: Ability[]) => Math.max(0, ...abilities.map(({ range }) => range));

const strikingRange = (npc: Creature, arms: Arms) =>
  Math.max(arms.stats.weapon(npc).range, longest(affordableAbilities(npc, "enemy", arms)));

/** Whether an ally nearby is doing the fighting. Another healer who would hang back does not count. */
function hasChampion({ npc, surroundings }: Mind): boolean {
  const { space, fights } = surroundings;
  return space
    .near(npc, SUPPORT_RANGE)
    .some(
      (other) =>
        other !== npc &&
        npc.isAllyOf(other) &&
        fights.targetOf(other) !== undefined &&
        (other.traits.keepRange === undefined || strikingRange(other, surroundings) > 1),
    );
}

/** From how far an NPC would like to fight. */
export function fightingRange(mind: Mind): number {
  const { npc, surroundings } = mind;
  const { keepRange } = npc.traits;
  if (keepRange === undefined) return surroundings.stats.weapon(npc).range;
  const striking = strikingRange(npc, surroundings);
  const helping = longest(affordableAbilities(npc, "ally", surroundings));
  return Math.min(keepRange, helping > striking && hasChampion(mind) ? helping : striking);
}

/** Stays in range of the NPC's target. Its rounds do the striking. */
class Fight implements Activity {
  private pursuit?: Pursuit<Creature>;

  constructor(private readonly mind: Mind) {
    this.update();
  }

  update(): void {
    const { mind } = this;
    const { npc, surroundings } = mind;
    const target = surroundings.fights.targetOf(npc);
    const reach = fightingRange(mind);
    if (target === this.pursuit?.plan.target && reach === this.pursuit?.plan.reach) return;
    this.pursuit?.stop();
    // Either has taken a step, which may have brought the enemy too close.
    const onReach = npc.traits.keepRange ? () => mind.reconsider() : undefined;
    this.pursuit = target && surroundings.pursuits.start(npc, { target, reach, onReach });
    surroundings.leashes.noteChase(npc, this.pursuit?.plan.reach);
  }

  stop(): void {
    this.pursuit?.stop();
    this.mind.surroundings.leashes.noteChase(this.mind.npc, undefined);
  }
}

const fight: BuiltInDecision = {
  name: "fight",
  scores: fixedScore(40),
  condition: ({ npc }) => npc.isHeldBy("battle"),
  start: (mind) => new Fight(mind),
};

export const decisions = [fight];
export const activities = { fight: fight.start };
