import { z } from "zod";
import type { Creature } from "../body/creature.js";
import { MELEE_REACH } from "../combat/combat.js";
import { Timer } from "../kernel/scheduler.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import { isWithin, type Spot } from "../space/geometry.js";
import type { Pursuit } from "../space/pursuits.js";
import type { Activity, Decision, Mind } from "./mind.js";
import { wanderRange } from "./wander.js";

export const fightKeys = {
  leash: z.number().min(0).max(4096).default(12).describe("How far from its spawn tile it chases before it gives up."),
  patience: seconds.min(1).default(30).describe("It also gives up after this long without a blow from either side."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof fightKeys> {}
}

/** Stays in reach of the NPC's target. Its timer is the moment at which patience may run out. */
class Fight extends Timer implements Activity {
  private readonly anchor: Spot;
  private pursuit?: Pursuit<Creature>;

  constructor(private readonly mind: Mind) {
    super();
    const { npc, surroundings } = mind;
    // One who roams widely may be past its leash before any fight, so that is measured from where the fight began.
    this.anchor = wanderRange(npc) > npc.traits.leash / 2 ? surroundings.space.terrain.spot(npc.tile) : npc.home;
    this.update();
    surroundings.kernel.scheduler.schedule(this, surroundings.kernel.now + npc.traits.patience * 1000);
  }

  update(): void {
    const { npc, surroundings } = this.mind;
    const target = surroundings.combat.targetOf(npc);
    if (target === this.pursuit?.plan.target) return;
    this.pursuit?.stop();
    const shouldGoOn = () => isWithin(npc, this.anchor, npc.traits.leash) || this.giveUp();
    this.pursuit = target && surroundings.pursuits.start(npc, { target, reach: MELEE_REACH, shouldGoOn });
  }

  stop(): void {
    this.cancel();
    this.pursuit?.stop();
  }

  fire(): void {
    const { npc, surroundings } = this.mind;
    const { kernel, combat } = surroundings;
    const deadline = combat.lastBlowAt(npc) + npc.traits.patience * 1000;
    if (kernel.now < deadline) kernel.scheduler.schedule(this, deadline);
    else this.giveUp();
  }

  private giveUp(): false {
    const { npc, surroundings } = this.mind;
    npc.retreating = true;
    surroundings.kernel.events.emit("retreated", npc, { x: npc.x, y: npc.y });
    surroundings.population.changed.emit(npc);
    return false;
  }
}

export const fight: Decision = {
  name: "fight",
  score: 80,
  condition: ({ npc }) => npc.isHeldBy("battle"),
  start: (mind) => new Fight(mind),
};
