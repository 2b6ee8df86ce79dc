import type { Creature } from "../body/creature.js";
import { FULL } from "../body/vital.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import { Journey, type JourneyPlan } from "../space/journey.js";
import { type Activity, type Decision, fixedScore, type Mind, type Surroundings } from "./mind.js";
import { isInHomeArea } from "./wander.js";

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
export const goHome: Decision = {
  name: "go home",
  scores: fixedScore(20),
  condition: ({ npc, decision, surroundings }) =>
    decision?.name === goHome.name || !(isInHomeArea(npc) || routeOf(npc, surroundings)),
  start: (mind) => walkAfter(PAUSE_MS, mind, { to: mind.npc.home, onEnd: () => mind.finish() }),
};

/** Walks to each stop in turn, and after the last to the first. After a break it makes for the same stop. */
export const patrol: Decision = {
  name: "patrol",
  scores: fixedScore(15),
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

export function endRetreat(npc: Creature, { kernel, wounds, population }: Surroundings): void {
  npc.retreating = false;
  npc.health.set(FULL, kernel.now);
  wounds.forgive(npc);
  population.changed.emit(npc);
}

/** Having given up a fight, an NPC walks back untouched and heals there. */
export const retreat: Decision = {
  name: "retreat",
  scores: fixedScore(1000),
  condition: ({ npc }) => npc.retreating,
  keepsRetreat: true,
  start(mind) {
    const { npc, surroundings } = mind;
    mind.order = undefined;
    const onEnd = () => endRetreat(npc, surroundings);
    return new Journey(surroundings.walks, npc, { to: surroundings.leashes.anchorOf(npc), onEnd });
  },
};
