import { RecordParts } from "../facts.js";
import type { Kernel } from "../kernel.js";
import { Signal } from "../signal.js";
import type { Spot } from "../space/geometry.js";
import type { Space } from "../space/space.js";
import type { Walks } from "../space/walks.js";
import { Creature, differsIn, type Hold, type Identity, type Traits } from "./creature.js";
import type { Faction } from "./faction.js";
import type { CharacterClass, Race } from "./race.js";
import { type CreatureRecord, overridesIn, recordOfCreature, restoreCreature } from "./records.js";

/** Everyone in a zone, and the one way in which they come and go. */
export class Population {
  readonly npcs = new Map<string, Creature>();
  readonly players = new Map<string, Creature>();
  /** An NPC has been made, and is about to arrive. */
  readonly created = new Signal<Creature>();
  /** `spawned` has been raised, perhaps not for the first time, and a game's listeners have yet to hear it. */
  readonly announced = new Signal<Creature>();
  readonly arrived = new Signal<Creature>();
  /** A creature has died or left. Whatever it owned or was part of must end. */
  readonly gone = new Signal<Creature>();
  /** Its holds, health, target or state changed. */
  readonly changed = new Signal<Creature>();
  /** An NPC is whole again after a fight that it survived. Whatever that fight changed must be undone. */
  readonly reset = new Signal<Creature>();
  /** It has come out of hiding. */
  readonly revealed = new Signal<Creature>();
  /** A hosted player should be somewhere else. They stay where they are until their game has moved them. */
  readonly moveAsked = new Signal<{ player: Creature; zone: string; x: number; y: number }>();
  /** What features keep in an NPC's record. When one changes, call `Spawner.noteChange`. */
  readonly recordParts = new RecordParts<Creature>();
  /** Its grudges have changed, or code has altered its traits. */
  readonly recordChanged = new Signal<Creature>();
  readonly kernel: Kernel;
  private readonly playersByIdentity = new Map<Identity, Creature>();
  private readonly space: Space<Creature>;

  constructor(
    private readonly walks: Walks<Creature>,
    private readonly kinds: {
      races: ReadonlyMap<string, Race>;
      classes: ReadonlyMap<string, CharacterClass>;
      factions: ReadonlyMap<string, Faction>;
      renames: { overridesOf(overrides: Partial<Traits>): Partial<Traits> };
    },
  ) {
    this.space = walks.space;
    this.kernel = walks.space.kernel;
  }

  get(id: string): Creature | undefined {
    return this.npcs.get(id) ?? this.players.get(id);
  }

  everyone(): Creature[] {
    return [...this.npcs.values(), ...this.players.values()];
  }

  playerWith(identity: Identity): Creature | undefined {
    return this.playersByIdentity.get(identity);
  }

  /** Those of some players who are still here. */
  playersAmong(players: ReadonlyMap<Identity, unknown>): Creature[] {
    return [...players.keys()].flatMap((identity) => this.playerWith(identity) ?? []);
  }

  /** Rolls what the traits leave to chance. */
  create(id: string, isPlayer: boolean, traits: Traits, home: Spot, random = this.kernel.random): Creature {
    const [level, gender] = [this.rollLevel(traits.level, random), random.oneOf(traits.gender)];
    const creature = this.build(id, isPlayer, traits, level, gender, home);
    if (!isPlayer) this.created.emit(creature);
    return creature;
  }

  recordOf(creature: Creature): CreatureRecord {
    const record = recordOfCreature(creature);
    if (!creature.isPlayer) record.parts = this.recordParts.save(creature);
    return record;
  }

  /** Makes a saved creature, on no map. The record is laid over whatever `prepare` does to it. */
  rebuild(
    record: CreatureRecord,
    traits: Traits,
    { isPlayer = false, prepare = (npc: Creature) => this.created.emit(npc) } = {},
  ): Creature {
    const { id, level, gender, at, home } = record;
    const overrides = overridesIn(record);
    const { terrain } = this.space;
    // A snapshot's creatures come back before its changes to the map do.
    const spotOf = ([x, y]: readonly [number, number]) =>
      this.kernel.restoring?.isMapSame ? terrain.spotAt(x, y) : terrain.passableBy(traits).openNear({ x, y });
    const creature = this.build(id, isPlayer, traits, level, gender, spotOf(home));
    Object.assign(creature, spotOf(at), { renamedTo: record.renamedTo });
    prepare(creature);
    if (overrides) this.alter(creature, this.stillValid(overrides));
    restoreCreature(creature, record);
    const { level: levels } = creature.traits;
    const [lowest, highest] = typeof levels === "number" ? [levels, levels] : levels;
    if (!isPlayer && record.levels !== `${levels}`) creature.level = Math.min(Math.max(level, lowest), highest);
    this.recordParts.restore(creature, record.parts);
    return creature;
  }

  /** Changes one creature's traits, and leaves the others of its kind alone. */
  alter(creature: Creature, changes: Partial<Traits>): void {
    const traits = { ...creature.traits, ...changes };
    const [race, calling] = [this.kinds.races.get(traits.race), this.kinds.classes.get(traits.class ?? "")];
    if (!race) throw new Error(`there is no race "${traits.race}"`);
    if (traits.class !== undefined && !calling) throw new Error(`there is no class "${traits.class}"`);
    const faction = this.factionOf(traits);
    if (traits.faction !== undefined && !faction) throw new Error(`there is no faction "${traits.faction}"`);
    Object.assign(creature, {
      faction,
      traits,
      race,
      characterClass: calling,
      overrides: { ...creature.overrides, ...changes },
    });
    if (changes.level) creature.level = this.rollLevel(changes.level);
    if (changes.gender) creature.gender = this.kernel.random.oneOf(changes.gender);
    creature.updateRegeneration(this.kernel.now);
    this.takeShape(creature);
    if (!creature.present) return;
    this.recordChanged.emit(creature);
    this.changed.emit(creature);
  }

  /** Gives a creature what its file says now. It keeps its place, its health, its fights and what code has changed. */
  rebase(creature: Creature, base: Traits): void {
    const { races, classes } = this.kinds;
    const { traits: was, overrides } = creature;
    const traits = overrides ? { ...base, ...overrides } : base;
    const differs = (key: "level" | "gender") => !creature.isPlayer && differsIn(key, was, traits);
    if (differs("level")) creature.level = this.rollLevel(traits.level);
    if (differs("gender")) creature.gender = this.kernel.random.oneOf(traits.gender);
    creature.traits = traits;
    creature.baseTraits = base;
    creature.race = races.get(traits.race) ?? creature.race;
    creature.characterClass = classes.get(traits.class ?? "");
    creature.faction = this.factionOf(traits);
    if (was.speed !== traits.speed) this.setSpeed(creature, traits.speed);
    creature.updateRegeneration(this.kernel.now);
    this.takeShape(creature);
    if (was.solid !== traits.solid) this.teleport(creature, creature.tile);
    this.changed.emit(creature);
  }

  setSpeed(creature: Creature, speed: number): void {
    const { readyAt, steppedAt } = creature;
    if (speed === creature.speed) return;
    // Clients work out the step in progress from its start and the speed.
    creature.steppedAt = Math.max(0, readyAt - ((readyAt - steppedAt) * creature.speed) / speed);
    creature.speed = speed;
    if (creature.present) this.walks.changed.emit(creature);
  }

  /** One who becomes solid on a tile that is taken moves to the nearest that is free. */
  setSolid(creature: Creature, solid: boolean): void {
    const { occupancy, terrain } = this.space;
    if (solid === creature.footprint > 0) return;
    occupancy.add(creature, -creature.footprint);
    creature.setSolid(solid);
    const isTaken = terrain.spotsUnder(creature).some(({ tile }) => occupancy.has(tile, creature.stoppedBy));
    occupancy.add(creature, creature.footprint);
    if (isTaken) this.teleport(creature, creature.tile);
    else if (solid) this.walks.wakeUps.forChange(creature);
  }

  /** Puts a creature on or beside a tile, and tells nobody. */
  place(creature: Creature, tile: number): void {
    this.space.put(creature, tile);
    (creature.isPlayer ? this.players : this.npcs).set(creature.id, creature);
    if (creature.isPlayer) this.playersByIdentity.set(creature.identity, creature);
  }

  /** Has a creature arrive on or beside a tile. */
  add(creature: Creature, tile = creature.home.tile): void {
    const { events } = this.kernel;
    this.place(creature, tile);
    // A spawn picks one tile, where a big body may not fit.
    if (creature.size > 1 && tile === creature.home.tile) creature.home = this.space.terrain.spot(creature.tile);
    if (creature.isPlayer) events.emit("joined", creature, { x: creature.x, y: creature.y });
    else this.announce(creature);
    this.arrived.emit(creature);
    this.walks.announceArrival(creature);
  }

  /** Raises `spawned`. */
  announce(npc: Creature): void {
    const { x, y, level, gender } = npc;
    this.kernel.events.emit("spawned", npc, { x, y, level, gender });
    this.announced.emit(npc);
  }

  remove(creature: Creature): void {
    this.walks.stop(creature);
    this.space.lift(creature);
    (creature.isPlayer ? this.players : this.npcs).delete(creature.id);
    this.playersByIdentity.delete(creature.identity);
    this.gone.emit(creature);
  }

  /** Moves a creature at once, to a tile or beside it. */
  teleport(creature: Creature, tile: number): void {
    if (creature.hosting && tile !== creature.tile) {
      const { x, y } = this.space.terrain.spot(tile);
      this.moveAsked.emit({ player: creature, zone: this.kernel.zoneId, x, y });
      return;
    }
    this.walks.stop(creature);
    this.space.lift(creature);
    creature.setSolid(creature.traits.solid && !creature.dead && creature.possessing === undefined);
    this.space.put(creature, tile);
    this.walks.changed.emit(creature);
    this.walks.announceArrival(creature);
  }

  /** An NPC leaves the zone, and a player stays as a ghost whom others walk through. */
  markDead(creature: Creature): void {
    creature.dead = true;
    creature.health.set(0, this.kernel.now);
    creature.updateRegeneration(this.kernel.now);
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
    creature.updateRegeneration(this.kernel.now);
    this.changed.emit(creature);
  }

  release(creature: Creature, { kind, owner }: Hold): void {
    creature.holds = creature.holds.filter((hold) => hold.kind !== kind || hold.owner !== owner);
    creature.updateRegeneration(this.kernel.now);
    this.changed.emit(creature);
  }

  /** Gives an NPC the size and the way of moving of its traits, unless there is no room for that. */
  private takeShape(npc: Creature): void {
    const { space, walks } = this;
    const { traits, present, size, moves } = npc;
    if (npc.isPlayer || (size === traits.size && moves === traits.moves)) return;
    if (!present) {
      space.setShape(npc, traits);
      return;
    }
    walks.interrupt(npc);
    space.lift(npc);
    space.setShape(npc, traits);
    if (space.roomFor(npc, npc, npc.stoppedBy) === undefined) space.setShape(npc, { size, moves });
    space.put(npc, npc.tile);
    if (!space.hasWay(npc, npc.home, 0) || space.terrain.stops(npc, npc.home.tile))
      npc.home = space.terrain.spot(npc.tile);
    walks.changed.emit(npc);
    walks.announceArrival(npc);
  }

  private build(id: string, isPlayer: boolean, traits: Traits, level: number, gender: string, home: Spot): Creature {
    const { races, classes } = this.kinds;
    const [race, calling] = [races.get(traits.race)!, classes.get(traits.class ?? "")];
    const creature = new Creature(id, isPlayer, traits, race, calling, level, gender, home, this.recordChanged);
    creature.faction = this.factionOf(traits);
    creature.updateRegeneration(this.kernel.now);
    return creature;
  }

  /** Saved overrides in today's ids, less any race, class or faction that has gone from the content. */
  private stillValid(saved: Partial<Traits>): Partial<Traits> {
    const { races, classes, factions, renames } = this.kinds;
    const overrides = renames.overridesOf(saved);
    for (const [key, known] of [
      ["race", races],
      ["class", classes],
      ["faction", factions],
    ] as const) {
      const id = overrides[key];
      if (id !== undefined && !known.has(id)) delete overrides[key];
    }
    return overrides;
  }

  private factionOf({ faction }: Traits): Faction | undefined {
    return faction === undefined ? undefined : this.kinds.factions.get(faction);
  }

  private rollLevel(range: Traits["level"], random = this.kernel.random): number {
    return typeof range === "number" ? range : range[0] + random.below(range[1] - range[0]);
  }
}
