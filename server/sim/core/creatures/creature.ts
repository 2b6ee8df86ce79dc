import { z } from "zod";
import { NONE } from "../lists.js";
import type { AllDeclared } from "../needs.js";
import type { Signal } from "../signal.js";
import type { Spot } from "../space/geometry.js";
import { Mover } from "../space/mover.js";
import { MAX_SIZE, MOVES } from "../space/shape.js";
import { label, namingKeys, oneOf, type Parsed, part, reference, term } from "../vocabulary.js";
import { type Band, isBelow, NEUTRAL } from "./bands.js";
import { type Faction, memberKeys } from "./faction.js";
import { type Grudge, isSettled, NO_FACTION, pardonsOf } from "./grudge.js";
import { attributeTable, resistanceKeys, skillTable } from "./modifiers.js";
import type { CharacterClass } from "./race.js";
import { HEARTBEAT_MS, type Race } from "./race.js";
import { type Boon, Sheet, UNCONSCIOUS, Vital } from "./sheet.js";

export const MAX_LEVEL = 1000;
const level = z.int().min(1).max(MAX_LEVEL);

export const bodyKeys = {
  ...namingKeys,
  race: reference("races").default("human").describe("A file in `races/`, or the built-in `human` or `ghost`."),
  class: reference("classes").optional().describe("A file in `classes/`."),
  level: z
    .union([
      level,
      z
        .tuple([part("lowest", level), part("highest", level)])
        .refine(([low, high]) => low <= high, "must have the lower level first"),
    ])
    .default(1)
    .describe("A level, or `[min, max]`, which leaves out `max` unless both are equal."),
  gender: oneOf(label).default("neuter").describe("A word, a list to pick from, or words with weights."),
  attributes: attributeTable.describe("Sets attributes, whatever its race and class."),
  skills: skillTable.describe("Sets skills, such as `melee` and `defense`, whatever its level."),
  ...resistanceKeys,
  ...memberKeys,
  pack: term.optional().describe("NPCs with the same word here are allies, and help and heal each other."),
  isAggressive: z.boolean().default(false).describe("Whether it attacks players on sight."),
  speed: z.number().min(0.1).max(50).default(4).describe("Tiles a second."),
  solid: z.boolean().default(true).describe("Whether others must walk round it."),
  size: z
    .int()
    .min(1)
    .max(MAX_SIZE)
    .default(1)
    .describe("The side of its body in tiles. Its place is the top left one."),
  moves: z.enum(MOVES).default("walk").describe("`fly` passes over what is `see through`, and `phase` through walls."),
  sprite: reference("pictures").optional().describe("A sprite sheet in `pictures/`."),
};

/** What a creature's file says of it. It has the keys of every feature. */
export interface Traits extends Parsed<typeof bodyKeys & AllDeclared<"npc">> {}

/** A creature as a game's own code sees it. `api/` adds the methods. */
export interface Handle {
  readonly id: string;
}

/** Stops an NPC from wandering or keeping its routine. `owner` is the id of whoever caused it. */
export interface Hold {
  kind: "dialog" | "battle";
  owner: string;
}

/** The same for a player in every zone and after any reconnection, and never that of a later player with their name. */
export type Identity = string | object;

/** Set for a player in a game's own room. That game moves them, and the simulation does not. */
export interface Hosting {
  /** Their id is their connection's, so this is what NPCs call them. */
  readonly name: string;
  /** The game also deals their blows, keeps their health, and says when they die and revive. */
  readonly keepsHealth: boolean;
}

const MAX_GRUDGES = 200;

/** An NPC or a player. Most NPCs only ever wander, so what the rest need is made on demand. */
export class Creature extends Mover {
  readonly health = new Vital(0);
  holds: readonly Hold[] = NONE;
  /** A dead NPC is gone. A dead player is a ghost. */
  dead = false;
  /** It has given up a fight and cannot be hurt until it is home. */
  retreating = false;
  /** The end of the round of its latest blow. */
  nextBlowAt = 0;
  /** The id of whoever it follows or escorts, and fights for. */
  ward: string | undefined = undefined;
  hasHadFollower = false;
  faction: Faction | undefined = undefined;
  /** The ids of an NPC's operator, and of the NPC that an operator is in. */
  possessor: string | undefined = undefined;
  possessing: string | undefined = undefined;
  isOperator = false;
  hosting: Hosting | undefined = undefined;
  /** What a player or a person is known by in every zone. */
  lastingId: string | undefined = undefined;
  /** What a person's routine has them doing. */
  activity: string | undefined = undefined;
  isAsleep = false;
  /** Its kind, if that has been renamed in its lifetime. */
  renamedTo: string | undefined = undefined;
  /** It refuses to talk before this time. */
  hurriedUntil = 0;
  /** What content says of it, and what code has changed. `traits` is the second laid over the first. */
  baseTraits: Traits;
  overrides: Partial<Traits> | undefined = undefined;
  /** Says whether a guard would offer a player a fine in place of a fight. */
  law: { wouldFine(guard: Creature, player: Creature): boolean } | undefined = undefined;
  /** Whether a player spares each NPC of their present fight, or has chosen to strike it. */
  mercy: Map<Creature, boolean> | undefined = undefined;
  /** The players that it has fought, or that a guard has heard accused. Oldest first. */
  grudges: readonly Grudge[] = NONE;
  /** Absent until `sheet` is first asked for. */
  ownSheet: Sheet | undefined = undefined;
  /** Only `Minds` and `Posts` use these. They are quicker and smaller than a map. */
  mind: object | undefined = undefined;
  post: object | undefined = undefined;
  /** Cut from its id when first asked for. A game may ask it of every NPC at every update. */
  private firstKind: string | undefined = undefined;

  constructor(
    id: string,
    isPlayer: boolean,
    public traits: Traits,
    public race: Race,
    public characterClass: CharacterClass | undefined,
    public level: number,
    public gender: string,
    public home: Spot,
    private readonly recordChanged: Signal<Creature>,
  ) {
    super(id, isPlayer, traits.speed);
    this.setSolid(traits.solid);
    this.size = traits.size;
    this.moves = traits.moves;
    this.baseTraits = traits;
  }

  get name(): string {
    return this.isPlayer ? (this.hosting?.name ?? this.id) : this.traits.name;
  }

  /** The id of an NPC's file. */
  get kind(): string {
    this.firstKind ??= this.isPlayer ? this.id : this.id.slice(0, this.id.lastIndexOf("#"));
    return this.renamedTo ?? this.firstKind;
  }

  get sheet(): Sheet {
    if (!this.ownSheet) this.adopt(new Sheet(), 0);
    return this.ownSheet!;
  }

  get identity(): Identity {
    return this.lastingId ?? this;
  }

  get boons(): Iterable<Boon> {
    return this.ownSheet?.boons.values() ?? NONE;
  }

  get isStunned(): boolean {
    return this.isInState("stunned");
  }

  /** When it comes round, if it is knocked out. */
  get wakesAt(): number | undefined {
    return this.ownSheet?.boons.get(UNCONSCIOUS)?.until;
  }

  get isUnconscious(): boolean {
    return this.wakesAt !== undefined;
  }

  get isHidden(): boolean {
    return this.possessing !== undefined || this.isInState("hidden");
  }

  /** Whether it hid to escape a fight, and so must start none. One that hid before a fight may ambush. */
  get isHidingFromFight(): boolean {
    return this.ownSheet?.boons.get("hidden")?.isEscape ?? false;
  }

  /** Whether it can be in a fight at all. */
  get isVulnerable(): boolean {
    return this.present && !this.dead && !this.retreating && this.possessing === undefined;
  }

  /** Whether it acts by itself. */
  get isAutonomous(): boolean {
    return !this.isPlayer && this.possessor === undefined;
  }

  /** Whether there is any player whom it would attack on sight. */
  get isWatchful(): boolean {
    return this.traits.isAggressive || this.grudges.length > 0;
  }

  wouldAttack(other: Creature): boolean {
    if (this.isAllyOf(other)) return false;
    if (other.isPlayer && (this.traits.isAggressive || (this.remembers(other) && !this.wouldFine(other)))) return true;
    return isBelow(this.bandTowards(other) ?? NEUTRAL, "hostile");
  }

  wouldFine(other: Creature): boolean {
    return other.isPlayer && (this.law?.wouldFine(this, other) ?? false);
  }

  spares(other: Creature): boolean {
    return this.mercy?.get(other) ?? (this.isPlayer && other.isCivilTo(this));
  }

  /** Whether it would be peaceful towards a player if it had no grudge against them. */
  isCivilTo(player: Creature): boolean {
    if (this.side === undefined || this.traits.isAggressive) return false;
    return !isBelow(this.bandTowards(player) ?? NEUTRAL, "unfriendly");
  }

  /** The faction whose pardon ends its grudges. Monsters have none. */
  get side(): string | undefined {
    if (this.isPlayer) return undefined;
    return this.faction?.id ?? (this.lastingId !== undefined || this.traits.isGuard ? NO_FACTION : undefined);
  }

  /** Whether a player who attacked it would be a murderer. */
  isAtPeaceWith(other: Creature): boolean {
    const band = other.isPlayer ? this.bandTowards(other) : undefined;
    return band !== undefined && !isBelow(band, "distrustful") && !this.wouldAttack(other);
  }

  /** Whether a player who attacked it would be a criminal. A person need have no faction for that. */
  isInnocentOf(other: Creature): boolean {
    const isLonePerson = !this.faction && !this.isPlayer && this.lastingId !== undefined;
    return this.isAtPeaceWith(other) || (isLonePerson && other.isPlayer && !this.wouldAttack(other));
  }

  /** Nothing, unless it has a faction and the other is a player or has one too. */
  bandTowards(other: Creature): Band | undefined {
    return this.faction && other.bandWith(this.faction);
  }

  bandWith(faction: Faction): Band | undefined {
    if (this.isPlayer) return faction.bandAt(faction.opinionIn(this.sheet.story.opinions));
    return this.faction && faction.bandAt(faction.opinionOfFaction(this.faction));
  }

  /** The players against whom it has a grudge, including any pardoned since it last saw them. */
  get remembered(): Identity[] {
    return [...new Set(this.grudges.map(({ identity }) => identity))];
  }

  /** Adds a grudge against a player who has fought it. */
  remember(player: Creature): void {
    const { side } = this;
    this.bear({ identity: player.identity, side, pardons: pardonsOf(player, side) });
  }

  bear(grudge: Grudge): void {
    const same = this.grudges.find(({ identity, side }) => identity === grudge.identity && side === grudge.side);
    if (same && same.pardons >= grudge.pardons) return;
    this.grudges = [...this.grudges.filter((other) => other !== same), grudge].slice(-MAX_GRUDGES);
    this.recordChanged.emit(this);
  }

  forget(player: Creature): void {
    this.grudges = this.grudges.filter(({ identity }) => identity !== player.identity);
    this.recordChanged.emit(this);
  }

  grudgesAgainst(player: Creature): Grudge[] {
    return this.grudges.filter((grudge) => grudge.identity === player.identity && !isSettled(grudge, player));
  }

  remembers(player: Creature): boolean {
    return this.grudges.length > 0 && this.grudgesAgainst(player).length > 0;
  }

  adopt(sheet: Sheet, now: number): void {
    this.ownSheet = sheet;
    sheet.sp.setRate(this.race.regeneration.sp / HEARTBEAT_MS, now);
    sheet.mp.setRate(this.race.regeneration.mp / HEARTBEAT_MS, now);
  }

  /** Call when its race changes, or it dies, or a fight begins or ends. */
  updateRegeneration(now: number): void {
    const rests = !this.dead && !this.isHeldBy("battle") && !this.hosting?.keepsHealth;
    this.health.setRate(rests ? this.race.regeneration.hp / HEARTBEAT_MS : 0, now);
    if (this.ownSheet) this.adopt(this.ownSheet, now);
  }

  isHeldBy(kind: Hold["kind"]): boolean {
    return this.holds.length > 0 && this.holds.some((hold) => hold.kind === kind);
  }

  /** Players are all on one side. An NPC stands by its pack, its faction and the factions to which that is friendly. */
  isAllyOf(other: Creature): boolean {
    if (this === other || this.ward === other.id || other.ward === this.id) return true;
    if (this.isPlayer || other.isPlayer) return this.isPlayer === other.isPlayer;
    if (this.traits.pack !== undefined && this.traits.pack === other.traits.pack) return true;
    return !isBelow(this.bandTowards(other) ?? NEUTRAL, "friendly");
  }

  /** An NPC in a fight neither gives way nor pushes past a player. A dialog may not close a corridor for long. */
  givesWayTo(walker: Creature, isStuck: boolean): boolean {
    if (this.isPlayer) return !this.hosting && !walker.isHeldBy("battle");
    return this.holds.every(({ kind, owner }) => kind === "dialog" && (isStuck || owner === walker.id));
  }

  /** A hosted player stands where their game says, whoever else is there. */
  override setSolid(solid: boolean): void {
    super.setSolid(solid);
    if (this.hosting) this.stoppedBy = 0;
  }

  private isInState(state: Boon["state"]): boolean {
    if (this.ownSheet) for (const boon of this.ownSheet.boons.values()) if (boon.state === state) return true;
    return false;
  }
}

/** Whether a key says something else in two versions of an NPC's file. */
export const differsIn = (key: keyof Traits, was: Traits, now: Traits) =>
  was[key] !== now[key] && textOf(was[key]) !== textOf(now[key]);

/** A reload compares the same values for every NPC of a kind. */
const texts = new WeakMap<object, string>();

function textOf(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return typeof value === "function" ? undefined : value;
  return texts.get(value) ?? texts.set(value, JSON.stringify(value)).get(value);
}
