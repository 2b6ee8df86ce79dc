import { z } from "zod";
import type { Activity } from "../../core/behaviours/activity.js";
import { type Behaviour, fixedScore, type Mind } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";
import { nearest, type Spot, squaredDistance } from "../../core/space/geometry.js";
import { Journey } from "../../core/space/journey.js";
import type { WalkOwner } from "../../core/space/mover.js";
import type { Pursuit } from "../../core/space/pursuits.js";
import type { Ability } from "../abilities/ability.js";
import { affordableAbilities } from "../abilities/tactics.js";
import type { Clash } from "../combat/fights.js";

export const fightKeys = {
  keepRange: z
    .int()
    .min(2)
    .max(16)
    .optional()
    .describe("While it has a weapon or an ability that reaches, it fights from this many tiles and backs away."),
};

/** How far off a healer looks for someone to stand behind. */
export const SUPPORT_RANGE = 16;

const longest = (abilities: Ability[]) => Math.max(0, ...abilities.map(({ range }) => range));

const strikingRange = (npc: Creature, arms: Needs<"fighting">) =>
  Math.max(arms.stats.weapon(npc).range, longest(affordableAbilities(npc, "enemy", arms)));

/** Whether an ally nearby is doing the fighting. Another healer who would hang back does not count. */
function hasFightingAlly({ npc, zone }: Mind): boolean {
  const { space, fights } = zone;
  return space
    .near(npc, SUPPORT_RANGE)
    .some(
      (other) =>
        other !== npc &&
        npc.isAllyOf(other) &&
        fights.targetOf(other) !== undefined &&
        (other.traits.keepRange === undefined || strikingRange(other, zone) > 1),
    );
}

/** From how far an NPC would like to fight. */
export function fightingRange(mind: Mind): number {
  const { npc, zone } = mind;
  const { keepRange } = npc.traits;
  if (keepRange === undefined) return zone.stats.weapon(npc).range;
  const striking = strikingRange(npc, zone);
  const helping = longest(affordableAbilities(npc, "ally", zone));
  return Math.min(keepRange, helping > striking && hasFightingAlly(mind) ? helping : striking);
}

/** Stays in range of the NPC's target. Its rounds do the striking. */
class Fight implements Activity {
  private pursuit?: Pursuit<Creature>;

  constructor(
    private readonly mind: Mind,
    saved?: Saved<Fight>,
  ) {
    if (saved?.pursuit) this.chase(saved.pursuit.target, saved.pursuit.reach, saved);
    else if (!saved) this.update();
  }

  save() {
    const { npc, zone } = this.mind;
    return { pursuit: this.pursuit?.save(), since: zone.leashes.chasingSince(npc) };
  }

  update(): void {
    const { mind } = this;
    const { npc, zone } = mind;
    const target = zone.fights.targetOf(npc);
    const reach = fightingRange(mind);
    if (target === this.pursuit?.plan.target && reach === this.pursuit?.plan.reach) return;
    this.stop();
    if (target) this.chase(target, reach);
  }

  stop(): void {
    this.pursuit?.stop();
    this.pursuit = undefined;
    this.mind.zone.leashes.noteChase(this.mind.npc, undefined);
  }

  private chase(target: Spot, reach: number, saved?: Saved<Fight>): void {
    const { mind } = this;
    const { npc, zone } = mind;
    // Either has taken a step, which may have brought the enemy too close.
    const onReach = npc.traits.keepRange ? () => mind.reconsider() : undefined;
    this.pursuit = zone.pursuits.start(npc, { target, reach, onReach }, saved?.pursuit);
    zone.leashes.noteChase(npc, reach, saved?.since);
  }
}

export const fight: Behaviour = {
  name: "fight",
  scores: fixedScore(40),
  condition: ({ npc }) => npc.isHeldBy("battle"),
  start: (mind, saved) => new Fight(mind, saved),
};

/** Stands still until its blow lands. Only a stun, a script, an operator or giving up comes first. */
export const windUp: Behaviour = {
  name: "wind up",
  scores: fixedScore(400),
  condition: ({ npc, zone }) => zone.windups.has(npc),
  start: () => ({ stop() {} }),
};

const UNATTENDED: WalkOwner = { walkEnded() {} };

/** A chase ends on a tile in reach, which may be a diagonal one. One step more reaches a player in its far corner. */
export function stepCloser({ attacker: npc, defender }: Clash, { minds, space, walks }: Needs<"fighting">): void {
  if (!npc.isAutonomous || minds.activityOf(npc) !== fight.name) return;
  const { terrain, occupancy } = space.of(npc);
  const [dx, dy] = [Math.sign(defender.x - npc.x), Math.sign(defender.y - npc.y)];
  const steps = [[dx, 0] as const, [0, dy] as const]
    .filter(([across, down]) => terrain.canStep(npc, across, down))
    .map(([across, down]) => ({ ...terrain.spotAt(npc.x + across, npc.y + down), size: npc.size }))
    .filter((spot) => squaredDistance(spot, defender) < squaredDistance(npc, defender))
    .filter((spot) => !occupancy.has(spot.tile, npc.stoppedBy) && terrain.canSee(spot, defender));
  const step = nearest(defender, steps);
  if (step) walks.start(npc, [step.tile], UNATTENDED);
}

/** An NPC that has given up a fight walks home, cannot be hurt on the way, and resets there. */
export const retreat: Behaviour = {
  name: "retreat",
  scores: fixedScore(1000),
  condition: ({ npc }) => npc.retreating,
  keepsRetreat: true,
  start(mind, saved) {
    const { npc, zone } = mind;
    if (!saved) mind.replaceOrder(undefined);
    const onEnd = () => zone.leashes.resets.reset(npc);
    return new Journey(zone.walks, npc, { to: zone.leashes.anchorOf(npc), onEnd }, saved);
  },
};
