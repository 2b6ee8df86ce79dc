import type { Creature } from "../creatures/creature.js";
import type { Saved } from "../saving.js";
import type { Due } from "../scheduler.js";
import { Journey, type JourneyPlan } from "../space/journey.js";
import type { Activity } from "./activity.js";
import type { Mind } from "./mind.js";

/** Long enough for whoever nudged it aside to get by. */
const PAUSE_MS = 1000;

interface SavedWalkAfter {
  due?: Due;
  journey?: Saved<Journey<Creature>>;
}

export function walkAfter(delay: number, { npc, zone }: Mind, plan: JourneyPlan, saved?: SavedWalkAfter): Activity {
  const { scheduler } = zone.kernel;
  let journey = saved?.journey && new Journey(zone.walks, npc, plan, saved.journey);
  const pause = scheduler.after(delay, () => {
    journey = new Journey(zone.walks, npc, plan);
  });
  if (saved) scheduler.resume(pause, saved.due);
  return {
    save: (): SavedWalkAfter => ({ due: scheduler.dueOf(pause), journey: journey?.save() }),
    stop() {
      pause.cancel();
      journey?.stop();
    },
  };
}

/** All the way to its home tile, after a pause of `wait` milliseconds at least. */
export function walkHome(mind: Mind, saved?: SavedWalkAfter, wait = 0): Activity {
  const { npc } = mind;
  const plan: JourneyPlan = {
    to: npc.home,
    onEnd(arrived) {
      // A big body may fit only beside that tile.
      if (arrived && npc.size > 1) npc.home = plan.to;
      mind.finish();
    },
  };
  return walkAfter(Math.max(PAUSE_MS, wait), mind, plan, saved);
}
