import type { Actor } from "./actor.js";
import type { Definitions } from "./content.js";
import type { EventType, ZoneEvent } from "./kernel/events.js";
import type { Outcome } from "./kernel/outcome.js";
import { Signal } from "./kernel/signal.js";
import { Listeners } from "./listeners.js";
import type { Character } from "./players.js";
import { reload } from "./reloading.js";
import { followRenames } from "./renaming.js";
import type { Question } from "./talk/questions.js";
import { ZoneParts } from "./zone-parts.js";

/**
 * The game on one map, as its host drives it: `advanceTo` moves its clock, and nothing else does.
 * `ZoneParts` lists what it is made of.
 */
export class Zone extends ZoneParts {
  /** The content has changed. */
  readonly reloaded = new Signal<void>();
  /** What it holds under former ids has been given the present ones. */
  readonly renamed = new Signal<void>();
  /** Those of a game's own code. */
  readonly listeners = new Listeners(this.kernel);
  /** Keeps the zone awake without a player in it. */
  isWatched = false;
  private newContent?: Definitions;
  private phase: "new" | "awake" | "asleep" = "new";

  /** Until it first wakes, it has no NPCs. */
  get isNew(): boolean {
    return this.phase === "new";
  }

  get isAwake(): boolean {
    return this.phase === "awake";
  }

  /** For a game's own code. It hears of each event in the same tick, once the step that caused it is complete. */
  on<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>, zone: Zone) => void): void {
    this.listeners.add(type, (event) => listener(event, this));
  }

  /** Runs the zone up to `time`, in milliseconds. A sleeping zone does nothing, and one that has emptied falls asleep. */
  advanceTo(time: number): void {
    if (!this.isAwake) return;
    this.kernel.scheduler.advanceTo(time);
    if (!this.isWatched && this.population.players.size === 0) this.fallAsleep();
  }

  /** Call after a change made from outside. It runs whatever that sets off at once, and no time passes. */
  settle(): void {
    this.advanceTo(this.kernel.now);
  }

  /** For a clock that was put forward. Whoever is here, the zone catches up as if it had slept until `time`. */
  skipTo(time: number): void {
    if (!this.isAwake) return;
    this.fallAsleep();
    this.wake(time);
  }

  private fallAsleep(): void {
    this.phase = "asleep";
    this.people.sleep();
    this.minds.sleep();
    this.scripts.sleep();
    // Listeners hear now of what falling asleep ended, and not when the zone next wakes.
    this.kernel.scheduler.advanceTo(this.kernel.now);
  }

  /** Brings the zone to `time`. Catching up costs the same however long it slept. */
  wake(time: number): void {
    const { scheduler } = this.kernel;
    if (this.isAwake) {
      scheduler.advanceTo(time);
      return;
    }
    scheduler.jumpTo(time);
    this.takeNewContent();
    if (this.phase === "new") {
      if (!this.content.renames.isEmpty) this.followRenames();
      this.spawner.populate(this.definition.spawns);
    }
    this.phase = "awake";
    this.minds.wake();
    this.people.wake();
    this.sides.wake();
    this.scripts.wake();
  }

  /** A sleeping zone takes new content when it wakes. If that lacks this zone, its players leave. */
  reload(content: Definitions): void {
    if (!content.zones.has(this.id)) {
      this.isWatched = false;
      this.players.evacuate(content);
    } else {
      this.newContent = content;
      if (this.isAwake) this.takeNewContent();
    }
    this.settle();
  }

  enter(character: Character, time: number): void {
    this.wake(time);
    this.players.enter(character);
    this.advanceTo(time);
  }

  /** Does nothing if the player is not here. Unless the server is the cause, they dodge no blow by going. */
  leave(name: string, { isForced = false } = {}): void {
    const player = this.population.players.get(name);
    if (player && !isForced) this.rounds.strikeAsTheyLeave(player);
    if (player?.present) this.players.leave(player);
    this.settle();
  }

  /** Runs a player's line, and whatever that sets off at once. */
  command(name: string, line: string): Outcome {
    const player = this.population.players.get(name);
    if (!player) return { ok: false, reason: "busy", message: "You are between zones." };
    const outcome = this.run(player, line);
    this.settle();
    return outcome;
  }

  /** Takes a responder's answer. Like a command, it is an input that comes between ticks. */
  answer(question: Question, { answer, failure }: { answer?: string; failure?: string }): void {
    const what = `the responder "${question.responder}"`;
    if (failure !== undefined) this.kernel.events.emit("failed", question.npc, { what, message: failure });
    this.questions.settle(question, answer);
    this.settle();
  }

  /** An NPC or a player of this zone, for a game's own code. */
  actor(id: string): Actor | undefined {
    const creature = this.population.get(id);
    return creature && this.handleOf(creature);
  }

  private followRenames(): void {
    followRenames(this, this.content.renames, this.worldVariables);
    this.renamed.emit();
  }

  private takeNewContent(): void {
    const [before, after] = [{ ...this.content }, this.newContent];
    if (!after) return;
    this.newContent = undefined;
    const hasRenames = !after.renames.isEmpty && after.renames.signature !== before.renames.signature;
    // A waiting script that is cut short pays its player in the ids that it knows.
    if (hasRenames) this.scripts.use(after.scripts);
    Object.assign(this.content, after);
    Object.assign(this.rules, after.world.rules);
    this.people.prune();
    if (hasRenames) this.followRenames();
    reload(this, before, after, this.scripts);
    this.reloaded.emit();
  }
}
