import type { Kernel } from "../kernel/kernel.js";
import { Signal } from "../kernel/signal.js";
import type { Space } from "../space/space.js";
import type { Walks } from "../space/walks.js";
import { Creature, type Hold, type Traits } from "./creature.js";
import type { Race } from "./race.js";

/** Everyone in a zone, and the one way in which they come and go. */
export class Population {
  readonly npcs = new Map<string, Creature>();
  readonly players = new Map<string, Creature>();
  readonly arrived = new Signal<Creature>();
  /** A creature has died or left. Whatever it owned or was part of must end. */
  readonly gone = new Signal<Creature>();
  /** Its holds, health, target or state changed. */
  readonly changed = new Signal<Creature>();
  private readonly space: Space<Creature>;
  private readonly kernel: Kernel;

  constructor(
    private readonly walks: Walks<Creature>,
    private readonly races: ReadonlyMap<string, Race>,
  ) {
    this.space = walks.space;
    this.kernel = walks.space.kernel;
  }

  get(id: string): Creature | undefined {
    return this.npcs.get(id) ?? this.players.get(id);
  }

  /** Rolls what the traits leave to chance. */
  create(id: string, isPlayer: boolean, traits: Traits, home: number): Creature {
    const { random } = this.kernel;
    const { level: range } = traits;
    const level = typeof range === "number" ? range : range[0] + random.below(range[1] - range[0]);
    const race = this.races.get(traits.race)!;
    return new Creature(id, isPlayer, traits, race, level, random.oneOf(traits.gender), this.space.terrain.spot(home));
  }

  /** Puts a creature on or beside its home tile. */
  add(creature: Creature): void {
    const { events } = this.kernel;
    this.space.put(creature, creature.home.tile);
    (creature.isPlayer ? this.players : this.npcs).set(creature.id, creature);
    const { x, y, level, gender } = creature;
    if (creature.isPlayer) events.emit("joined", creature, { x, y });
    else events.emit("spawned", creature, { x, y, level, gender });
    this.arrived.emit(creature);
    this.walks.announceArrival(creature);
  }

  remove(creature: Creature): void {
    this.walks.stop(creature);
    this.space.lift(creature);
    (creature.isPlayer ? this.players : this.npcs).delete(creature.id);
    this.gone.emit(creature);
  }

  /** Moves a creature at once, to a tile or beside it. */
  teleport(creature: Creature, tile: number): void {
    this.walks.stop(creature);
    this.space.lift(creature);
    creature.setSolid(creature.traits.solid && !creature.dead);
    this.space.put(creature, tile);
    this.walks.changed.emit(creature);
    this.walks.announceArrival(creature);
  }

  /** An NPC leaves the zone, and a player stays as a ghost whom others walk through. */
  markDead(creature: Creature): void {
    creature.dead = true;
    creature.health.set(0, this.kernel.now);
    creature.health.setRate(0, this.kernel.now);
    if (!creature.isPlayer) {
      this.remove(creature);
      return;
    }
    this.gone.emit(creature);
    this.teleport(creature, creature.tile);
    this.changed.emit(creature);
  }

  hold(creature: Creature, hold: Hold): void {
    creature.holds = [...creature.holds, hold];
    this.changed.emit(creature);
  }

  release(creature: Creature, { kind, owner }: Hold): void {
    creature.holds = creature.holds.filter((hold) => hold.kind !== kind || hold.owner !== owner);
    this.changed.emit(creature);
  }
}
