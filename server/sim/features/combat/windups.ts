import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, type Savable, savable } from "../../core/saving.js";
import { Alarm, type Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";

export interface Swing {
  npc: Creature;
  target: Creature;
  /** It ends in the free strikes of an NPC that remembers. */
  isFree: boolean;
}

const endOf = savable(
  "windup",
  ({ windups }: { windups: Windups }, npc: Creature) =>
    () =>
      windups.finish(npc),
);

/** The blows that have begun and have yet to land. */
export class Windups {
  /** One has run its course. Its target may have left reach. */
  readonly finished = new Signal<Swing>();
  private readonly swings = new Map<Creature, Swing & { timer: Timer }>();
  readonly saved: Savable = keep({ swings: this.swings });

  constructor(private readonly zone: Needs<"combat", "fights">) {
    const { population, space, fights } = zone;
    // It stands still meanwhile, so any move is a push, a teleport or an order.
    space.moved.on((npc) => this.interrupt(npc));
    population.changed.on((npc) => this.has(npc) && npc.isStunned && this.interrupt(npc));
    fights.lostEnemy.on(({ creature, enemy }) => this.targetOf(creature) === enemy && this.interrupt(creature));
  }

  has(npc: Creature): boolean {
    return this.swings.size > 0 && this.swings.has(npc);
  }

  targetOf(npc: Creature): Creature | undefined {
    return this.swings.get(npc)?.target;
  }

  begin(swing: Swing, seconds: number): void {
    const { kernel, fights, population } = this.zone;
    const { npc, target } = swing;
    fights.clash(npc, target);
    if (!fights.areEnemies(npc, target)) return;
    const timer = new Alarm(endOf({ windups: this }, npc));
    kernel.scheduler.schedule(timer, kernel.now + seconds * 1000);
    this.swings.set(npc, { ...swing, timer });
    kernel.events.emit("windup", npc, { target: target.id, seconds });
    population.changed.emit(npc);
  }

  finish(npc: Creature): void {
    this.finished.emit(this.take(npc));
    if (npc.present) this.zone.population.changed.emit(npc);
  }

  private interrupt(npc: Creature): void {
    if (!this.has(npc)) return;
    const { target } = this.take(npc);
    if (!npc.present) return;
    this.zone.kernel.events.emit("missed", npc, { target: target.id, interrupted: true });
    // Whatever interrupted it finishes first.
    this.zone.kernel.scheduler.after(0, () => npc.present && this.zone.population.changed.emit(npc));
  }

  private take(npc: Creature): Swing {
    const swing = this.swings.get(npc)!;
    swing.timer.cancel();
    this.swings.delete(npc);
    return swing;
  }
}
