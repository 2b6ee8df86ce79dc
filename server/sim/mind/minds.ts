import type { Creature } from "../body/creature.js";
import { tilesApart } from "../space/geometry.js";
import { fight } from "./fight.js";
import { endRetreat, goHome, retreat } from "./homing.js";
import { type Decision, Mind, type Surroundings } from "./mind.js";
import { isInHomeArea, wander } from "./wander.js";

const listen: Decision = {
  name: "listen",
  score: 60,
  condition: ({ npc }) => npc.isHeldBy("dialog"),
  start: () => ({ stop() {} }),
};

const BUILT_IN = [retreat, fight, listen, goHome, wander];

/** The mind of every NPC in a zone. A mind thinks only when something happens to its NPC. */
export class Minds {
  private readonly minds = new Map<Creature, Mind>();
  private asleepSince?: number = 0;

  constructor(private readonly surroundings: Surroundings) {
    const { population, walks } = surroundings;
    population.arrived.on((npc) => {
      if (npc.isPlayer) return;
      this.minds.set(npc, new Mind(npc, surroundings, BUILT_IN));
      this.reconsider(npc);
    });
    population.gone.on((npc) => {
      this.minds.get(npc)?.rest();
      this.minds.delete(npc);
    });
    population.changed.on((npc) => this.reconsider(npc));
    walks.shoved.on((npc) => this.reconsider(npc));
  }

  /** The name of what an NPC is doing. */
  activityOf(npc: Creature): string {
    return this.minds.get(npc)?.decision?.name ?? "idle";
  }

  sleep(): void {
    this.asleepSince = this.surroundings.kernel.now;
    for (const mind of this.minds.values()) mind.rest();
  }

  /** Those who had time to walk home are found there. */
  wake(): void {
    const { kernel, population } = this.surroundings;
    const secondsSlept = (kernel.now - (this.asleepSince ?? kernel.now)) / 1000;
    for (const npc of this.minds.keys()) {
      const isAway = npc.retreating || !isInHomeArea(npc);
      if (!isAway || secondsSlept * npc.speed < 2 * tilesApart(npc, npc.home)) continue;
      population.teleport(npc, npc.home.tile);
      if (npc.retreating) endRetreat(npc, this.surroundings);
    }
    this.asleepSince = undefined;
    for (const mind of this.minds.values()) mind.reconsider();
  }

  private reconsider(npc: Creature): void {
    if (this.asleepSince === undefined && npc.present) this.minds.get(npc)?.reconsider();
  }
}
