import { Actor } from "./api/actor.js";
import type * as api from "./api/types.js";
import { Creature } from "./core/creatures/creature.js";
import type { Definitions } from "./core/definitions.js";
import type { EventFields, EventType, Outcome, ZoneEvent } from "./core/events.js";
import type { Lifecycle } from "./core/feature.js";
import { Listeners } from "./core/kernel.js";
import type { FeatureServices } from "./core/needs.js";
import { givenCode } from "./core/saving.js";
import type { Timer } from "./core/scheduler.js";
import { TICK_MS } from "./core/scheduler.js";
import { Signal } from "./core/signal.js";
import { complete, type Steps } from "./core/steps.js";
import { announceChange, exactly, listenersTo, type Value } from "./core/variables.js";
import { looseKey } from "./core/vocabulary.js";
import { ZoneCore, type ZoneOptions } from "./core/zone-core.js";
import type { Character } from "./features/players/character.js";
import { ownerOfCreature } from "./features/scripts/locator.js";
import type { Holder } from "./features/scripts/stage.js";
import { reload } from "./reloading.js";
import { followRenames } from "./renaming.js";
import { Snapshot, writeSnapshot } from "./snapshot/snapshot.js";

const LIFECYCLE = [
  ...["start", "open", "wake", "sleep", "beforeReload", "reload", "responsesTo", "save", "restore"],
] as const satisfies (keyof Lifecycle)[];

export interface Zone extends FeatureServices {}

/** The game on one map: the core, with the content's features. `advanceTo` moves its clock, and nothing else does. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor installs what the interface declares
export class Zone extends ZoneCore implements api.Zone {
  /** The content has changed. */
  readonly reloaded = new Signal<void>();
  /** What it holds under former ids has been given the present ones. */
  readonly renamed = new Signal<void>();
  /** It was awake when its snapshot was taken, and now runs again from this time. */
  readonly resumed = new Signal<number>();
  /** Those of a game's own code. */
  readonly listeners = new Listeners(this.kernel);
  /** Keeps the zone awake without a player in it. */
  isWatched = false;
  /** A variable of the world has changed elsewhere. A host whose zones each have a clock replaces this. */
  onVariableChanged = (key: string) => this.respondTo(key);
  private readonly ownTimers = new Set<Timer>();
  private opening?: Steps;
  private isInOpeningStep = false;
  private newContent?: Definitions;
  private phase: "new" | "awake" | "asleep" | "paused" = "new";
  private readonly features = new Map<string, Lifecycle>();

  constructor(content: Definitions, options: ZoneOptions) {
    super(
      content,
      options,
      () => this,
      (creature) => new Actor(creature, this, this.content),
    );
    const core = this.with({});
    const given = new Map<string, object>();
    for (const { name, needs, install } of content.features.list) {
      const needed = Object.assign({}, ...needs.map((other) => given.get(other)));
      const service: Record<string, unknown> = { ...install(core.with(needed) as never) };
      this.features.set(name, Object.fromEntries(LIFECYCLE.map((call) => [call, service[call]])));
      for (const call of LIFECYCLE) delete service[call];
      given.set(name, { ...needed, ...service });
      Object.assign(this, service);
    }
    this.memory.changed.on(({ holder, key }) => {
      if (holder !== "world") return;
      this.respondTo(key);
      announceChange(this.worldVariables, key, this);
    });
    for (const feature of this.features.values()) feature.start?.();
  }

  /** It has never woken, and has no NPCs but those that `prepare` has made. */
  get isNew(): boolean {
    return this.phase === "new";
  }

  get isAwake(): boolean {
    return this.phase === "awake";
  }

  /** Whether a game has timers here, or has given an NPC functions. A snapshot would lose those. */
  get holdsCode(): boolean {
    return this.ownTimers.size > 0 || [...this.population.npcs.values()].some((npc) => givenCode.has(npc));
  }

  /** In seconds. */
  get now(): number {
    return this.kernel.now / 1000;
  }

  /** For a game's own code. It hears of each event in the same tick, once the step that caused it is complete. */
  on<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>, zone: Zone) => void): void {
    this.content.features.requireEvent(type);
    this.listeners.add(type, (event) => listener(event, this));
    if (type === "walked") this.space.lookAtAll();
  }

  /** Runs the zone up to `time`, in milliseconds. A sleeping zone does nothing, and one that has emptied falls asleep. */
  advanceTo(time: number): void {
    if (!this.isAwake) return;
    this.kernel.scheduler.advanceTo(time);
    if (!this.isWatched && this.population.players.size === 0 && !this.attention.isNeeded) this.fallAsleep();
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
    listenersTo(this.worldVariables).delete(this);
    for (const feature of [...this.features.values()].reverse()) feature.sleep?.();
    this.minds.sleep();
    // Listeners hear now of what falling asleep ended, and not when the zone next wakes.
    this.kernel.scheduler.advanceTo(this.kernel.now);
  }

  /** Brings the zone to `time`. Catching up costs the same however long it slept. */
  wake(time: number): void {
    // An NPC's `setup` may call something that wakes the zone.
    if (this.isInOpeningStep) return;
    const { scheduler } = this.kernel;
    if (this.isAwake) {
      scheduler.advanceTo(time);
      return;
    }
    if (this.phase === "paused") {
      this.resume(time);
      return;
    }
    if (this.phase === "new") {
      complete(this.prepare(time));
      // What new NPCs have set off waits until they are awake, and the first player is in.
      if (time >= scheduler.now + TICK_MS) scheduler.setClock(time);
    } else scheduler.jumpTo(time);
    this.takeNewContent();
    this.phase = "awake";
    listenersTo(this.worldVariables).add(this);
    this.minds.wake();
    for (const feature of this.features.values()) feature.wake?.();
  }

  /** Makes a new zone's NPCs ahead of its first `wake`, which does whatever steps are left. */
  *prepare(time: number): Steps {
    while (this.isNew) {
      this.opening ??= this.open(time);
      this.isInOpeningStep = true;
      try {
        if (this.opening.next().done) return;
      } catch (error) {
        this.opening = undefined;
        throw error;
      } finally {
        this.isInOpeningStep = false;
      }
      yield;
    }
  }

  private *open(time: number): Steps {
    this.kernel.scheduler.jumpTo(time);
    this.takeNewContent();
    if (!this.content.renames.isEmpty) this.followRenames();
    for (const feature of this.features.values()) feature.open?.();
    yield* this.spawner.populate(this.definition.spawns);
    // Saved NPCs have only now come back.
    if (!this.content.renames.isEmpty) this.followRenames();
  }

  private resume(time: number): void {
    const { scheduler } = this.kernel;
    this.phase = "awake";
    listenersTo(this.worldVariables).add(this);
    this.takeNewContent();
    if (time >= scheduler.now + TICK_MS) {
      scheduler.jumpTo(time);
      // Other zones have run meanwhile.
      for (const key of [...this.worldVariables.keys()]) this.respondTo(key);
    }
    this.resumed.emit(time);
  }

  /** The whole zone, as lines of text. It must not run until the last has been taken. */
  snapshot(): Generator<string> {
    return writeSnapshot(this, this.features, this.phase !== "asleep");
  }

  /** Takes up a snapshot in a new zone, which then waits for `wake`. If it throws, this zone is of no use. */
  restore(text: string): void {
    complete(this.restoreInSteps(text));
  }

  /** The same. Nothing else may use the zone until the last step. */
  *restoreInSteps(text: string): Steps {
    const snapshot = yield* Snapshot.read(text);
    yield* snapshot.restore(this, this.features);
    this.phase = snapshot.isAwake ? "paused" : "asleep";
    if (!this.content.renames.isEmpty) this.followRenames();
    yield* this.spawner.populate(this.definition.spawns);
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

  override run(creature: api.Creature, line: string): Outcome {
    if (!(creature instanceof Creature)) throw new Error("`run` needs a creature, as from `population.get(id)`.");
    return super.run(creature, line);
  }

  /** Runs a player's line, and whatever that sets off at once. */
  command(name: string, line: string): Outcome {
    const player = this.population.players.get(name);
    if (!player) return { ok: false, reason: "busy", message: "You are between zones." };
    const outcome = this.run(player, line);
    this.settle();
    return outcome;
  }

  /** Whether a variable of the world bears on anyone here. */
  isConcernedBy(key: string): boolean {
    return [...this.features.values()].some((feature) => feature.responsesTo?.(key).length);
  }

  /** Call when a variable of the world has changed, here or anywhere. */
  respondTo(key: string): void {
    for (const feature of this.features.values()) for (const respond of feature.responsesTo?.(key) ?? []) respond();
  }

  /** An NPC or a player of this zone, for a game's own code. */
  actor(id: string): Actor | undefined {
    const creature = this.population.get(id);
    return creature && this.handleOf(creature);
  }

  emit<Type extends EventType>(type: Type, who: api.Creature, fields: EventFields[Type]): void {
    this.content.features.requireEvent(type);
    const reserved = ["t", "type", "zone", "who"].find((key) => Object.hasOwn(fields ?? {}, key));
    if (reserved) throw new Error(`Every event has "${reserved}" already. Choose another name for that field.`);
    if (typeof who?.id !== "string") throw new Error(`The event "${type}" needs a creature as its \`who\`.`);
    this.kernel.events.emit(type, who, plainCopy(type, fields));
  }

  after(seconds: number, action: () => void): () => void {
    if (!(Number.isFinite(seconds) && seconds >= 0)) throw new Error(`A timer cannot wait ${seconds} seconds.`);
    const delay = Math.max(TICK_MS, seconds * 1000);
    const end = () => {
      timer.cancel();
      this.ownTimers.delete(timer);
    };
    const timer = this.kernel.scheduler.after(delay, () => {
      end();
      this.kernel.guard(this, "a timer", action);
    });
    this.ownTimers.add(timer);
    return end;
  }

  every(seconds: number, action: () => void): () => void {
    const repeat = () => {
      cancel = this.after(seconds, repeat);
      // It may read any NPC's position.
      this.space.lookAtAll();
      action();
    };
    let cancel = this.after(seconds, repeat);
    return () => cancel();
  }

  getVariable(holder: api.VariableHolder, name: string): Value | undefined {
    return this.memory.read(...this.variable(holder, name), exactly);
  }

  setVariable(holder: api.VariableHolder, name: string, value: Value): void {
    if (!Number.isFinite(value) && typeof value !== "string" && typeof value !== "boolean")
      throw new Error(`The variable "${name}" can hold a number, text, true or false, and not ${value}.`);
    this.memory.write(...this.variable(holder, name), { to: value });
  }

  addToVariable(holder: api.VariableHolder, name: string, amount: number): number {
    if (!Number.isFinite(amount)) throw new Error(`Only a number can be added to "${name}", and not ${amount}.`);
    this.memory.write(...this.variable(holder, name), { add: amount });
    return Number(this.memory.read(...this.variable(holder, name)));
  }

  /** The holder and the key under which scripts know a variable. */
  private variable(holder: api.VariableHolder, name: string): [Holder, string] {
    if (typeof name !== "string" || !/^[\p{L}\p{N} _-]+$/u.test(name))
      throw new Error(`"${name}" cannot name a variable. Use letters, digits, spaces, _ and -.`);
    if (holder === "world") return [holder, looseKey(name)];
    if (holder === "zone") return [this.locator.zoneOwner, looseKey(name)];
    if (!(holder instanceof Creature)) throw new Error(`The variable "${name}" needs a creature, "zone" or "world".`);
    return [ownerOfCreature(holder), looseKey(name)];
  }

  private followRenames(): void {
    followRenames(this, this.content.renames, this.worldVariables);
    this.kernel.facts.allChanged.emit();
    this.renamed.emit();
  }

  private takeNewContent(): void {
    const [before, after] = [{ ...this.content }, this.newContent];
    if (!after) return;
    this.newContent = undefined;
    const hasRenames = !after.renames.isEmpty && after.renames.signature !== before.renames.signature;
    // A waiting script that is cut short pays its player in the ids that it knows.
    if (hasRenames) this.scripts.interruptAllBut(after.scripts);
    Object.assign(this.content, after);
    Object.assign(this.rules, after.world.rules);
    for (const feature of this.features.values()) feature.beforeReload?.(after);
    if (hasRenames) this.followRenames();
    reload(this, [...this.features.values()], before, after);
    this.reloaded.emit();
  }
}

/** Clients are sent events later and whole. A creature in one would show them its secrets, or never finish encoding. */
function plainCopy<Fields>(type: string, fields: Fields): Fields {
  const onlyPlain = (key: string, value: unknown) => {
    const isObject = Object(value) === value && !Array.isArray(value);
    if (isObject && ![Object.prototype, null].includes(Object.getPrototypeOf(value)))
      throw new Error(
        `The event "${type}" can hold only plain data, and "${key}" is not. For a creature, give its id.`,
      );
    return value;
  };
  return JSON.parse(JSON.stringify({ ...fields }, onlyPlain));
}
