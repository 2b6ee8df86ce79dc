import type { Kernel } from "../kernel.js";
import { savable } from "../saving.js";
import type { Creature } from "./creature.js";
import type { Population } from "./population.js";
import type { Boon } from "./sheet.js";

declare module "./sheet.js" {
  interface Boon {
    /** Milliseconds left of a curse while its player is offline, so that they cannot wait it out by leaving. */
    readonly left?: number;
  }
}

const doSame = (one: Omit<Boon, "until">, other: Boon) =>
  one.curse === other.curse &&
  one.state === other.state &&
  JSON.stringify(one.modifiers) === JSON.stringify(other.modifiers);

const wearOff = savable(
  "boon ends",
  ({ boons }: { boons: Boons }, creature: Creature, name: string, until: number) =>
    () => {
      if (creature.present) boons.lift(creature, (boon) => boon.name === name && boon.until === until);
    },
);

/** Puts boons and curses on creatures, and takes them off when their time is up. */
export class Boons {
  constructor(
    private readonly kernel: Kernel,
    private readonly population: Population,
  ) {
    population.arrived.on((creature) => {
      for (const { left, ...boon } of creature.boons)
        if (left !== undefined) creature.sheet.boons.set(boon.name, { ...boon, until: kernel.now + left });
      for (const boon of creature.boons) this.awaitEnd(creature, boon);
    });
    population.gone.on((creature) => {
      if (creature.dead) this.lift(creature, () => true);
      else if (creature.isPlayer) this.suspendCurses(creature);
    });
  }

  /** It replaces one of the same name, but never cuts short one that does the same. */
  grant(creature: Creature, { seconds: given, ...rest }: Omit<Boon, "until"> & { seconds: number }): void {
    const { now } = this.kernel;
    const old = creature.sheet.boons.get(rest.name);
    const seconds = old && doSame(rest, old) ? Math.max(given, (old.until - now) / 1000) : given;
    const boon = { ...rest, until: now + seconds * 1000 };
    creature.sheet.boons.set(boon.name, boon);
    this.kernel.events.emit("affected", creature, { effect: boon.name, curse: boon.curse, seconds });
    this.awaitEnd(creature, boon);
    this.population.changed.emit(creature);
  }

  stun(creature: Creature, seconds: number): void {
    this.grant(creature, { name: "stunned", curse: true, state: "stunned", seconds });
  }

  lift(creature: Creature, which: (boon: Boon) => boolean): void {
    const lifted = [...creature.boons].filter(which);
    for (const { name } of lifted) creature.sheet.boons.delete(name);
    if (lifted.length === 0 || !creature.present) return;
    for (const { name } of lifted) this.kernel.events.emit("faded", creature, { effect: name });
    this.population.changed.emit(creature);
    // Whoever comes out of hiding may be noticed.
    if (lifted.some(({ state }) => state === "hidden")) this.population.revealed.emit(creature);
  }

  reveal(creature: Creature): void {
    this.lift(creature, ({ state }) => state === "hidden");
  }

  private suspendCurses({ sheet }: Creature): void {
    for (const boon of sheet.boons.values())
      if (boon.curse) sheet.boons.set(boon.name, { ...boon, left: boon.until - this.kernel.now });
  }

  private awaitEnd(creature: Creature, boon: Boon): void {
    this.kernel.scheduler.after(
      boon.until - this.kernel.now,
      wearOff({ boons: this }, creature, boon.name, boon.until),
    );
  }
}
