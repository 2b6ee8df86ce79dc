import type { Creature } from "../../core/creatures/creature.js";
import type { Core, Needs } from "../../core/needs.js";
import { savable } from "../../core/saving.js";
import type { Alarm } from "../../core/scheduler.js";

/** The rest of the step in progress is at the new speed, so that the NPC is not seen to jump. */
export function changeSpeed({ kernel, population }: Core, npc: Creature, speed: number): void {
  const { walk, readyAt } = npc;
  const delay = Math.max(0, readyAt - kernel.now) * (npc.speed / speed - 1);
  npc.steppedAt += delay;
  npc.readyAt += delay;
  if (walk && delay !== 0 && walk.nextStepAt <= Math.max(readyAt, npc.readyAt)) {
    walk.nextStepAt = npc.readyAt;
    kernel.scheduler.schedule(walk, walk.nextStepAt);
  }
  population.setSpeed(npc, speed);
}

const wearOff = savable(
  "speed ends",
  ({ speeds }: { speeds: Speeds }, npc: Creature) =>
    () =>
      speeds.endTemporary(npc),
);

/** The speeds that a game has given NPCs. A temporary one lies over the lasting one. */
export class Speeds {
  /** With no `lasting` speed, an NPC goes back to that of its file. */
  readonly temporary = new Map<Creature, { lasting?: number; end: Alarm }>();

  constructor(private readonly zone: Needs<"steering", "attention" | "pushes">) {
    zone.population.gone.on((npc) => {
      this.temporary.get(npc)?.end.cancel();
      this.temporary.delete(npc);
    });
  }

  set(npc: Creature, speed: number, seconds?: number): void {
    const { kernel, attention } = this.zone;
    const earlier = this.temporary.get(npc);
    if (seconds !== undefined) {
      earlier?.end.cancel();
      const end = kernel.scheduler.after(seconds * 1000, wearOff({ speeds: this }, npc));
      this.temporary.set(npc, { lasting: earlier ? earlier.lasting : npc.overrides?.speed, end });
      attention.keepUntil(end.dueAt!);
    } else if (earlier) {
      earlier.lasting = speed;
      return;
    }
    this.apply(npc, speed);
  }

  endTemporary(npc: Creature): void {
    const { lasting } = this.temporary.get(npc)!;
    this.temporary.delete(npc);
    this.apply(npc, lasting);
  }

  private apply(npc: Creature, given: number | undefined): void {
    const { population, minds, pushes } = this.zone;
    const speed = given ?? npc.baseTraits.speed;
    // A push and a routine each set their own pace, and take up the NPC's when they end.
    if (!pushes.paths.has(npc) && !minds.of(npc)!.isOnDuty) changeSpeed(this.zone, npc, speed);
    population.alter(npc, { speed });
    if (given === undefined) delete npc.overrides!.speed;
  }
}
