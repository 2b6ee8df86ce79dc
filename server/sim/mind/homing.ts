import type { Creature } from "../body/creature.js";
import { FULL } from "../body/vital.js";
import { Journey } from "../space/journey.js";
import type { Decision, Surroundings } from "./mind.js";
import { isInHomeArea } from "./wander.js";

/** Long enough for whoever nudged it aside to get by. */
const PAUSE_MS = 1000;

/** An NPC outside its area walks all the way to its spawn tile. */
export const goHome: Decision = {
  name: "go home",
  score: 30,
  condition: ({ npc, decision }) => decision === goHome || !isInHomeArea(npc),
  start(mind) {
    const { npc, surroundings } = mind;
    let journey: Journey<Creature> | undefined;
    const pause = surroundings.kernel.scheduler.after(PAUSE_MS, () => {
      journey = new Journey(surroundings.walks, npc, { to: npc.home, onEnd: () => mind.finish() });
    });
    return {
      stop() {
        pause.cancel();
        journey?.stop();
      },
    };
  },
};

export function endRetreat(npc: Creature, { kernel, combat, population }: Surroundings): void {
  npc.retreating = false;
  npc.health.set(FULL, kernel.now);
  combat.forgive(npc);
  population.changed.emit(npc);
}

/** Having given up a fight, an NPC walks home untouched and heals there. */
export const retreat: Decision = {
  name: "retreat",
  score: 100,
  condition: ({ npc }) => npc.retreating,
  start(mind) {
    const { npc, surroundings } = mind;
    surroundings.combat.withdraw(npc);
    return new Journey(surroundings.walks, npc, { to: npc.home, onEnd: () => endRetreat(npc, surroundings) });
  },
};
