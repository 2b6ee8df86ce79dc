import type { Creature } from "../body/creature.js";
import type { Item } from "../items/item.js";
import type { Clause } from "../kernel/clause.js";
import { DONE, type Outcome, type Refusal } from "../kernel/outcome.js";
import type { Director } from "../society/director.js";
import { Clockwork } from "./clockwork.js";
import { type Locator, ownerOfCreature } from "./locator.js";
import { shortfallIn } from "./prices.js";
import { Runner } from "./runner.js";
import type { Script, Scriptbook } from "./script.js";
import type { Stage } from "./stage.js";
import { fillText } from "./variables.js";
import type { Trigger } from "./words.js";

/** Connects a zone to the triggers that its content uses. A trigger that nothing uses has no listener. */
export class Scripts implements Director {
  readonly runner: Runner;
  private readonly clockwork: Clockwork;
  private readonly listening = new Set<Trigger>();
  private hasClocks = false;
  private isAwake = false;

  constructor(
    private readonly stage: Stage,
    private readonly locator: Locator,
  ) {
    this.runner = new Runner(stage, locator);
    this.clockwork = new Clockwork(stage, locator, this.runner);
    const { population, inventories, bodies } = stage;
    stage.abilities.landed.on(({ user, ability: { actions }, centre }) => {
      if (actions) this.runner.performSoon(actions as Script, ownerOfCreature(user), centre);
    });
    const isTicking = () => this.hasClocks && this.isAwake;
    population.arrived.on((creature) => isTicking() && this.clockwork.wind(locator.ownersOf(creature)));
    inventories.received.on(({ receiver }) => isTicking() && this.clockwork.wind(locator.ownersOf(receiver)));
    bodies.changed.on((body) => isTicking() && this.clockwork.wind(locator.ownersLyingWith(body)));
  }

  /** Call at first, and whenever the content changes. Scripts that are no longer in it end. */
  use(book: Scriptbook): void {
    this.runner.endWhere(({ script }) => !book.all.has(script));
    this.hasClocks = [...book.triggers.keys()].some(({ period }) => period);
    for (const trigger of book.triggers.keys()) {
      if (this.listening.has(trigger)) continue;
      this.listening.add(trigger);
      const raise: Parameters<NonNullable<Trigger["listen"]>>[1] = (owners, occasion) =>
        this.runner.raise(trigger, owners, occasion);
      this.stage.kernel.guard(this.locator.zone, `the trigger "${trigger.name}"`, () =>
        trigger.listen?.(this.stage, raise),
      );
    }
  }

  allows(clause: Clause | undefined, owner: Creature, other: Creature): boolean {
    return !clause || this.runner.allows(clause as Script, ownerOfCreature(owner), other);
  }

  perform(clause: Clause | undefined, owner: Creature, other: Creature): Outcome {
    return clause ? this.runner.perform(clause as Script, ownerOfCreature(owner), other) : DONE;
  }

  shortfallIn(clause: Clause | undefined, owner: Creature, other: Creature): Refusal | undefined {
    const cue = { stage: this.stage, owner: ownerOfCreature(owner), cause: other };
    return clause && shortfallIn((clause as Script).steps, cue);
  }

  fill(text: string, owner: Creature, other: Creature): string {
    return fillText({ stage: this.stage, owner: ownerOfCreature(owner), cause: other }, text, other);
  }

  finishWith(item: Item): void {
    this.runner.finishWhere(({ owner }) => owner.item === item);
  }

  finishFor(player: Creature): void {
    this.runner.finishWhere(({ owner }) => owner.creature === player);
  }

  wake(): void {
    this.isAwake = true;
    this.wind();
  }

  /** Starts each timer that is not running yet. */
  wind(): void {
    if (this.isAwake && this.hasClocks) this.clockwork.wind(this.locator.everyOwner());
  }

  sleep(): void {
    this.isAwake = false;
    this.clockwork.stop();
  }
}
