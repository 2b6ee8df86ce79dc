import { z } from "zod";
import { bodyKeys, type Creature, MAX_LEVEL, type Traits } from "../../core/creatures/creature.js";
import { hasExit, placeOn } from "../../core/creatures/placement.js";
import type { Population } from "../../core/creatures/population.js";
import { FULL } from "../../core/creatures/sheet.js";
import type { Definitions, ZoneDefinition } from "../../core/definitions.js";
import type { Kernel } from "../../core/kernel.js";
import { Random } from "../../core/random.js";
import { type Saved, savable } from "../../core/saving.js";
import type { Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import type { Spot } from "../../core/space/geometry.js";
import { reference, seconds } from "../../core/vocabulary.js";
import type { Inventories } from "../items/inventories.js";
import type { Doors } from "../movement/doors.js";
import { Character } from "./character.js";
import { recordOfCharacter, restoreCharacter } from "./records.js";

export const MAX_NAME_LENGTH = 24;
const NAME = new RegExp(`^\\p{L}[\\p{L}\\p{M}\\p{N}_-]{0,${MAX_NAME_LENGTH - 1}}$`, "u");

/** What is wrong with a player's name, if anything. It can never look like an NPC's id. */
export const nameProblem = (name: string) =>
  NAME.test(name) ? undefined : `A name is 1 to ${MAX_NAME_LENGTH} letters, digits, _ or -, and begins with a letter.`;

/** What a snapshot keeps of a player, besides what it keeps of any creature. */
export type PlayerRecord = ReturnType<Players["recordOf"]>;

const revive = savable(
  "revival",
  ({ players }: { players: Players }, ghost: Creature) =>
    () =>
      players.revive(ghost),
);

/** How players come into a zone and leave it: by choice, by a door, or by dying and reviving. */
export class Players {
  /** A character has left for `character.zone`, and the host must take them there. */
  readonly departed = new Signal<Character>();
  /** A player is about to leave the zone, and is still in it. */
  readonly leaving = new Signal<Creature>();
  private readonly characters = new Map<Creature, Character>();
  private readonly revivals = new Map<Creature, Timer>();
  private startsTaken = 0;
  private blank?: Traits;

  constructor(
    private readonly kernel: Kernel,
    private readonly population: Population,
    private readonly inventories: Inventories,
    doors: Doors,
    private readonly content: Definitions,
  ) {
    doors.entered.on(({ player, door: { to } }) => this.send(player, to.zone, to));
    population.gone.on((player) => {
      if (player.isPlayer && player.present && !player.hosting?.keepsHealth) this.awaitRevival(player);
    });
  }

  traitsOf(name: string): Traits {
    const { player } = this.content.world;
    this.blank ??= this.content.features.schemas.npc.parse({ name: "player" });
    return { ...this.blank, ...player, sprite: new Random(name).pick(player.sprites) };
  }

  enter(character: Character): Creature {
    const { name, health, hosting } = character;
    if (this.population.players.has(name)) throw new Error(`${name} is in ${this.kernel.zoneId} already.`);
    if (!this.content.renames.isEmpty) this.content.renames.followCharacter(character);
    const spot = this.arrivalOf(character);
    const player = this.population.create(name, true, this.traitsOf(name), spot);
    player.hosting = hosting;
    const { overrides } = character;
    // It fails only if their race, class or faction has gone from the content.
    if (overrides)
      this.kernel.guard(player, "restoring what code had set", () => this.population.alter(player, overrides));
    player.setSolid(player.traits.solid);
    player.updateRegeneration(this.kernel.now);
    player.health.set(health, this.kernel.now);
    player.dead = health === 0;
    player.nextBlowAt = character.nextBlowAt;
    player.isOperator = character.isOperator;
    player.lastingId = character.id;
    player.adopt(character.sheet, this.kernel.now);
    this.inventories.refresh(this.inventories.assign(player, character.bag), player);
    if (character.level === undefined) this.inventories.outfit(player, character.bag);
    character.level = player.level = character.level ?? player.level;
    this.characters.set(player, character);
    this.population.add(player);
    if (player.dead) this.population.markDead(player);
    return player;
  }

  /** A player's character, with their present position and health. */
  characterOf(player: Creature): Character {
    const character = this.characters.get(player)!;
    character.at = { x: player.x, y: player.y, hasExit: hasExit(this.zone, player) };
    character.level = player.level;
    if (player.overrides) {
      const { level, loot, coins, ...lasting } = player.overrides;
      character.overrides = { ...lasting, ...(lasting.gender && { gender: player.gender }) };
    }
    character.nextBlowAt = player.nextBlowAt;
    character.health = player.health.at(this.kernel.now);
    return character;
  }

  leave(player: Creature, destination?: string): Character {
    this.leaving.emit(player);
    const character = this.characterOf(player);
    this.kernel.events.emit("left", player, destination ? { for: destination } : {});
    this.population.remove(player);
    this.characters.delete(player);
    this.revivals.get(player)?.cancel();
    this.revivals.delete(player);
    return character;
  }

  /** Takes a player to a tile of any zone, or with none to its start. */
  send(player: Creature, zone: string, at: Character["at"]): void {
    if (player.hosting) {
      const { x, y } = at ?? this.content.zones.get(zone)!.start[0]!;
      this.population.moveAsked.emit({ player, zone, x, y });
      return;
    }
    const character = this.leave(player, zone);
    character.zone = zone;
    character.at = at;
    if (zone === this.kernel.zoneId) this.enter(character);
    else this.departed.emit(character);
  }

  /** For a zone that the content has lost. If it was renamed they stay on their tile, and otherwise go to the start. */
  evacuate({ renames, world }: Definitions): void {
    const heir = renames.idOf("zones", this.kernel.zoneId);
    for (const player of [...this.population.players.values()]) {
      if (heir === this.kernel.zoneId) this.send(player, world.startZone, undefined);
      else this.send(player, heir, this.characterOf(player).at);
    }
  }

  /** Gives a ghost a new body where they stand, and returns it. */
  reviveInPlace(ghost: Creature, health: number): Creature {
    this.heal(ghost, health);
    return this.enter(this.leave(ghost, this.kernel.zoneId));
  }

  revive(ghost: Creature): void {
    if (!ghost.hosting) this.heal(ghost, FULL);
    this.send(ghost.hosting ? this.reviveInPlace(ghost, FULL) : ghost, this.content.world.startZone, undefined);
  }

  /** One who has gone has taken their character with them. */
  recordOf(player: Creature) {
    const { id, lastingId, hosting, isOperator, present } = player;
    const character = present ? this.characterOf(player) : new Character(id, this.kernel.zoneId, lastingId);
    return { id: character.id, hosting, isOperator, character: recordOfCharacter(character, this.kernel.now) };
  }

  /** Gives a creature from a snapshot its character. */
  restorePlayer(player: Creature, saved: PlayerRecord, isPresent: boolean): void {
    const { id, hosting, isOperator } = saved;
    const character = Object.assign(new Character(player.id, this.kernel.zoneId, id), { hosting, isOperator });
    const { now } = this.kernel;
    const at = saved.character.at && { ...saved.character.at, zone: character.zone };
    restoreCharacter(character, { ...saved.character, at }, this.inventories.definitions, now);
    Object.assign(player, { hosting, isOperator });
    player.adopt(character.sheet, now);
    this.inventories.refresh(this.inventories.assign(player, character.bag), player);
    if (isPresent) this.characters.set(player, character);
  }

  save() {
    return { revivals: this.revivals, startsTaken: this.startsTaken };
  }

  restore({ revivals, startsTaken }: Saved<Players>): void {
    for (const [ghost, timer] of revivals) this.revivals.set(ghost, timer);
    this.startsTaken = startsTaken;
  }

  private get zone(): ZoneDefinition {
    return this.content.zones.get(this.kernel.zoneId)!;
  }

  private arrivalOf({ at, hosting }: Character): Spot {
    const { zone } = this;
    const { terrain, start } = zone;
    if (at && hosting) return terrain.spotAt(at.x, at.y);
    // One who was shut in stays so, though their own tile has become a wall.
    if (at && (terrain.isOpen(at.x, at.y) || at.hasExit === false)) return placeOn(zone, at, at.hasExit === true);
    return start[this.startsTaken++ % start.length]!;
  }

  private heal(ghost: Creature, health: number): void {
    ghost.health.set(health, this.kernel.now);
    this.kernel.events.emit("revived", ghost, {});
  }

  private awaitRevival(player: Creature): void {
    const delay = this.content.world.rules.reviveAfter * 1000;
    this.revivals.set(player, this.kernel.scheduler.after(delay, revive({ players: this }, player)));
  }
}

export const playerKeys = {
  level: z.int().min(1).max(MAX_LEVEL).default(1).describe("A new player's level."),
  race: bodyKeys.race,
  class: bodyKeys.class,
  speed: bodyKeys.speed.unwrap().default(5).describe("Tiles a second."),
  sprites: z.array(reference("pictures")).default([]).describe("Sprite sheets. A player's name picks one."),
};

export const playerRules = { reviveAfter: seconds.default(10).describe("For how long a dead player is a ghost.") };
