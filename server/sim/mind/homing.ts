import type { Creature } from "../body/creature.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import { Journey, type JourneyPlan } from "../space/journey.js";
import type { Activity } from "./activity.js";
import { stand } from "./duties.js";
import { type BuiltInDecision, fixedScore, type Mind } from "./mind.js";
import type { Surroundings } from "./surroundings.js";
import { isInHomeArea, wander, wanderRange } from "./wander.js";

/** Long enough for whoever nudged it aside to get by. */
const PAUSE_MS = 1000;

export const patrolKeys = {
  patrolPause: seconds.min(0.1).default(2).describe("How long it stands at each stop of its spawn's `patrol`."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof patrolKeys> {}
}

function walkAfter(delay: number, { npc, surroundings }: Mind, plan: JourneyPlan): Activity {
  let journey: Journey<Creature> | undefined;
  const pause = surroundings.kernel.scheduler.after(delay, () => {
    journey = new Journey(surroundings.walks, npc, plan);
  });
  return {
    stop() {
      pause.cancel();
      journey?.stop();
    },
  };
}

export const routeOf = (npc: Creature, { spawner }: Surroundings) => spawner.originOf(npc)?.patrol;

/** An NPC outside its area walks all the way to its spawn tile. */
const goHome: BuiltInDecision = {
  name: "go home",
  scores: fixedScore(20),
  isAtEase: true,
  condition: ({ npc, decision, surroundings }) =>
    decision?.name === goHome.name || !(isInHomeArea(npc) || routeOf(npc, surroundings)),
  start(mind) {
    const { npc, surroundings } = mind;
    const pause = Math.max(PAUSE_MS, surroundings.leashes.resets.waitOf(npc));
    return walkAfter(pause, mind, { to: npc.home, onEnd: () => mind.finish() });
  },
};

/** Walks to each stop in turn, and after the last to the first. After a break it makes for the same stop. */
const patrol: BuiltInDecision = {
  name: "patrol",
  scores: fixedScore(15),
  isAtEase: true,
  condition: ({ npc, surroundings }) => routeOf(npc, surroundings) !== undefined,
  start(mind) {
    const { npc, surroundings } = mind;
    const route = routeOf(npc, surroundings)!;
    const onEnd = () => {
      mind.waypoint = (mind.waypoint + 1) % route.length;
      mind.finish();
    };
    const stop = route[mind.waypoint % route.length]!;
    const to = surroundings.space.terrain.areJoined(npc.tile, stop.tile) ? stop : npc.home;
    return walkAfter(npc.traits.patrolPause * 1000, mind, { to, onEnd });
  },
};

/** Having given up a fight, an NPC walks back untouched and resets there. */
const retreat: BuiltInDecision = {
  name: "retreat",
  scores: fixedScore(1000),
  condition: ({ npc }) => npc.retreating,
  keepsRetreat: true,
  start(mind) {
    const { npc, surroundings } = mind;
    mind.replaceOrder(undefined);
    const onEnd = () => surroundings.leashes.resets.reset(npc);
    return new Journey(surroundings.walks, npc, { to: surroundings.leashes.anchorOf(npc), onEnd });
  },
};

/** Content may ask it of an NPC that has no `randomMovement`. */
const roam: BuiltInDecision = {
  ...wander,
  isAtEase: true,
  dependsOn: ["randomMovement", "solid"],
  start: (mind) => (wanderRange(mind.npc) > 0 ? wander.start(mind) : stand()),
};

export const decisions = [retreat, goHome, patrol, roam];
export const activities = { wander: roam.start, goHome: goHome.start };
