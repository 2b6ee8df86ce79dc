import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import type { Combat } from "../combat/combat.js";
import type { Kernel } from "../kernel/kernel.js";
import type { Pursuits } from "../space/pursuits.js";
import type { Space } from "../space/space.js";
import type { Walks } from "../space/walks.js";

/** What an NPC can act on. */
export interface Surroundings {
  readonly kernel: Kernel;
  readonly space: Space<Creature>;
  readonly walks: Walks<Creature>;
  readonly pursuits: Pursuits<Creature>;
  readonly population: Population;
  readonly combat: Combat;
}

/** Something that an NPC does for a while. */
export interface Activity {
  /** Something changed, and this is still the best thing to do. */
  update?(): void;
  /** The only way in which it ends. It must leave no timer or walk behind. */
  stop(): void;
}

export interface Decision {
  name: string;
  condition(mind: Mind): boolean;
  score: number;
  start(mind: Mind): Activity;
}

/** Chooses an NPC's one activity: the highest score whose condition holds, and the first listed of equals. */
export class Mind {
  decision: Decision | undefined = undefined;
  private activity: Activity | undefined = undefined;
  private isDeciding = false;
  private mustDecideAgain = false;

  constructor(
    readonly npc: Creature,
    readonly surroundings: Surroundings,
    private readonly decisions: readonly Decision[],
  ) {}

  reconsider(): void {
    // Starting an activity can change the NPC, which asks again. That waits until the activity has started.
    this.mustDecideAgain = true;
    if (this.isDeciding) return;
    this.isDeciding = true;
    try {
      while (this.mustDecideAgain) {
        this.mustDecideAgain = false;
        this.decide();
      }
    } finally {
      this.isDeciding = false;
    }
  }

  /** The activity has run its course. */
  finish(): void {
    this.rest();
    this.reconsider();
  }

  rest(): void {
    const { activity } = this;
    this.activity = this.decision = undefined;
    activity?.stop();
  }

  private decide(): void {
    let best: Decision | undefined;
    for (const decision of this.decisions) {
      if ((!best || decision.score > best.score) && decision.condition(this)) best = decision;
    }
    if (best === this.decision) {
      this.activity?.update?.();
      return;
    }
    this.rest();
    this.decision = best;
    this.activity = best?.start(this);
  }
}
