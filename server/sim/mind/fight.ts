import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Parsed } from "../kernel/vocabulary.js";
import type { Pursuit } from "../space/pursuits.js";
import { type Activity, type Decision, fixedScore, type Mind } from "./mind.js";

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

/** From how far an NPC would like to fight. */
export function fightingRange({ npc, surroundings }: Mind): number {
  const { stats, abilities, kernel } = surroundings;
  const { keepRange } = npc.traits;
  const { range } = stats.weapon(npc);
  if (keepRange === undefined) return range;
  const affordable = abilities
    .knownBy(npc)
    .filter(
      ({ target, cost }) =>
        target !== "self" && npc.sheet.sp.at(kernel.now) >= cost.sp && npc.sheet.mp.at(kernel.now) >= cost.mp,
    );
  return Math.min(keepRange, Math.max(range, ...affordable.map((ability) => ability.range)));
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
  }

  stop(): void {
    this.pursuit?.stop();
  }
}

export const fight: Decision = {
  name: "fight",
  scores: fixedScore(40),
  condition: ({ npc }) => npc.isHeldBy("battle"),
  start: (mind) => new Fight(mind),
};
