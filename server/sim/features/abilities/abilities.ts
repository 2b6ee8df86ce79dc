import type { Creature } from "../../core/creatures/creature.js";
import type { Attribute } from "../../core/creatures/modifiers.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { Signal } from "../../core/signal.js";
import { tilesApart } from "../../core/space/geometry.js";
import { canAttack, creaturesInSight, objectionToAttack } from "../combat/targeting.js";
import { type Ability, fillIn } from "./ability.js";
import type { Impact, Step } from "./effects.js";
import { damage, heal, hide } from "./effects.js";

/** The least time between any two abilities of one creature. */
const RECOVERY_MS = 1000;
/** The damage that a boon, a stun or the like is worth when a kill is shared. */
const EFFECT_HELP = 5;

/** The skills that every fighter uses. */
export const COMMON_SKILLS = ["melee", "defense", "willpower"];

const isAimedAtOthers = ({ target, range }: Ability) => target !== "self" && range > 0;

/** The one routine that runs every spell and skill, for players and NPCs alike. */
export class Abilities {
  /** An ability has had its effects, and whoever it was aimed at did not escape it. */
  readonly landed = new Signal<{ user: Creature; ability: Ability; centre: Creature }>();

  constructor(private readonly zone: Needs<"abilities">) {}

  knownBy({ traits, characterClass, level }: Creature): Ability[] {
    const learned = Object.entries(characterClass?.abilities ?? {}).filter(([, from]) => from <= level);
    const ids = new Set([...learned.map(([id]) => id), ...Object.keys(traits.abilities)]);
    return [...ids].flatMap((id) => this.zone.content.abilities.get(id) ?? []);
  }

  named(id: string): Ability {
    return this.zone.content.abilities.get(id)!;
  }

  /** The skills that it has any use for. */
  skillsOf(creature: Creature): string[] {
    return [...new Set([...COMMON_SKILLS, ...this.knownBy(creature).map(({ skill }) => skill)])];
  }

  /** Where an ability lands if it is used on `chosen`. */
  centreOf(user: Creature, ability: Ability, chosen: Creature | undefined): Creature | undefined {
    return isAimedAtOthers(ability) ? (chosen ?? (ability.target === "ally" ? user : undefined)) : user;
  }

  readyAt({ sheet }: Creature, { id }: Ability): number {
    return Math.max(sheet.cooldowns.get(id) ?? 0, sheet.busyUntil);
  }

  /** Why it cannot be used now, if it cannot. An NPC's own rounds pace it, so it need not wait to recover. */
  obstacle(user: Creature, ability: Ability, centre: Creature, inRound = false): Refusal | undefined {
    const { kernel, space } = this.zone;
    const { name, cost, range, sight, target } = ability;
    const { sp, mp, cooldowns } = user.sheet;
    const wait = (inRound ? (cooldowns.get(ability.id) ?? 0) : this.readyAt(user, ability)) - kernel.now;
    if (user.isStunned) return refuse("stunned", "You are stunned.");
    if (user.retreating && target === "enemy") return refuse("evading", "You have given up the fight.");
    if (wait > 0) return refuse("cooldown", `${name} is ready in ${Math.ceil(wait / 1000)} s.`);
    if (sp.at(kernel.now) < cost.sp) return refuse("too-costly", `${name} needs ${cost.sp} spell points.`);
    if (mp.at(kernel.now) < cost.mp) return refuse("too-costly", `${name} needs ${cost.mp} move points.`);
    if (!isAimedAtOthers(ability)) return undefined;
    if (centre.retreating) return refuse("evading", `${centre.name} has given up the fight and evades you.`);
    const isFitting = target === "ally" ? this.mayHelp(user, centre) && !centre.dead : canAttack(user, centre);
    if (!isFitting) return refuse("wrong-target", `${name} is for an ${target}, not for ${centre.name}.`);
    const objection = target === "enemy" && objectionToAttack(user, centre, this.zone);
    if (objection) return objection;
    if (!worksOn(ability, centre)) return refuse("wrong-target", `${name} does nothing to ${centre.name}.`);
    if (tilesApart(user, centre) > range) return refuse("too-far", `${centre.name} is too far away for ${name}.`);
    // Nobody could strike back at a ghost that is deep in a wall.
    const isInWall = user.moves === "phase" && space.terrain.stops({ size: user.size, moves: "fly" }, user.tile);
    return (sight || isInWall) && !space.terrain.canSee(user, centre)
      ? refuse("no-sight", `You have no clear line to ${centre.name}.`)
      : undefined;
  }

  /** Whether it would do anything at all. */
  isUseful(user: Creature, ability: Ability, centre: Creature): boolean {
    if (ability.actions) return true;
    return this.reachedBy(user, ability, centre).some((target) => {
      const impact = this.impact(user, ability, target, 1);
      return ability.effects.some(({ effect, args }) => effect.isUseful(args, impact));
    });
  }

  use(user: Creature, ability: Ability, centre: Creature, inRound = false): Outcome {
    const obstacle = this.obstacle(user, ability, centre, inRound);
    if (obstacle) return obstacle;
    const { kernel, population, advancement, boons } = this.zone;
    const { now } = kernel;
    const { id, cost, cooldown, damageType, area } = ability;
    const { sheet } = user;
    sheet.sp.set(sheet.sp.at(now) - cost.sp, now);
    sheet.mp.set(sheet.mp.at(now) - cost.mp, now);
    sheet.cooldowns.set(id, now + cooldown * 1000);
    sheet.busyUntil = now + RECOVERY_MS;
    // First, so that onlookers are told of the use.
    if (user.isHidden && this.givesAway(user, ability, centre)) boons.reveal(user);
    const text = tell(ability, "use", user, centre);
    kernel.events.emit("used", user, { ability: id, target: centre.id, damageType, area, text });
    const escaped = this.reachedBy(user, ability, centre).filter((target) => !this.land(user, ability, target));
    if (!escaped.includes(centre)) this.landed.emit({ user, ability, centre });
    advancement.train(user, ability.skill);
    population.changed.emit(user);
    return DONE;
  }

  /** An NPC may be told to help a player who is not its enemy, as a healer for hire is. */
  private mayHelp(user: Creature, other: Creature): boolean {
    return user.isAllyOf(other) || (!user.isPlayer && other.isPlayer && !this.zone.fights.areEnemies(user, other));
  }

  /** Someone stays hidden only while they act on themselves, or hide their friends. */
  private givesAway(user: Creature, ability: Ability, centre: Creature): boolean {
    if (ability.target === "enemy") return true;
    const onlyHides = ability.effects.every(({ effect }) => effect === hide);
    return !onlyHides && this.reachedBy(user, ability, centre).some((other) => other !== user);
  }

  private reachedBy(user: Creature, ability: Ability, centre: Creature): Creature[] {
    const isCaught = (other: Creature) =>
      ability.target === "enemy"
        ? canAttack(user, other) &&
          (other === centre || !(this.zone.population.players.get(user.ward ?? "") ?? user).spares(other)) &&
          (other === centre ||
            this.zone.fights.areEnemies(user, other) ||
            user.wouldAttack(other) ||
            other.wouldAttack(user))
        : user.isAllyOf(other) || (other === centre && this.mayHelp(user, other));
    const around = ability.area > 0 ? creaturesInSight(this.zone, centre, ability.area) : [];
    return [...new Set([centre, ...around])].filter((other) => isCaught(other) && worksOn(ability, other));
  }

  /** Says whether any of it got through. */
  private land(user: Creature, ability: Ability, target: Creature): boolean {
    if (ability.target === "enemy" && !target.isVulnerable) return false;
    const share = ability.target === "enemy" ? this.contest(user, ability, target) : 1;
    const impact = this.impact(user, ability, target, share);
    // A friend cannot fight back, and harming one would be no crime.
    const isSpared = user.isPlayer && target !== user && !impact.isHostile;
    for (const { effect, args } of share > 0 ? ability.effects : []) {
      if (target.dead || (isSpared && effect.intent === "harm")) continue;
      if (effect !== damage && effect !== heal && effect.isUseful(args, impact)) this.creditHelp(effect, impact);
      effect.apply(args, impact);
    }
    return share > 0;
  }

  /** Credits an effect that hinders an enemy or aids an ally in a fight. `Damage` credits damage and healing. */
  private creditHelp({ intent }: Step["effect"], { user, target, isHostile }: Impact): void {
    const { fights, damage } = this.zone;
    if (target === user || intent === (isHostile ? "help" : "harm")) return;
    for (const npc of isHostile ? [target] : fights.enemiesOf(target)) damage.creditHelp(user, npc, EFFECT_HELP);
  }

  /** How much of a hostile ability gets through: all, half or none. */
  private contest(user: Creature, ability: Ability, target: Creature): number {
    const { kernel, fights, stats, advancement } = this.zone;
    const { id, kind, skill, save } = ability;
    const wins = (attribute: Attribute, against: string, resisting: Attribute) =>
      kernel.random.chance(
        stats.hitChance(stats.contestScore(user, skill, attribute), stats.contestScore(target, against, resisting)),
      );
    fights.clash(user, target);
    if (kind === "skill" && !wins("dexterity", "defense", "dexterity")) {
      kernel.events.emit("missed", user, { target: target.id, ability: id });
      return 0;
    }
    if (save === "none") return 1;
    const isOvercome = wins(attributeOf(ability), "willpower", "wisdom");
    advancement.train(target, "willpower");
    if (isOvercome) return 1;
    kernel.events.emit("resisted", target, { ability: id, by: user.id, text: tell(ability, "save", user, target) });
    return save === "half" ? 0.5 : 0;
  }

  private impact(user: Creature, ability: Ability, target: Creature, share: number): Impact {
    const { zone } = this;
    const power = zone.stats.factor(user, attributeOf(ability));
    return { zone, user, target, ability, share, power, isHostile: ability.target === "enemy" };
  }
}

const attributeOf = ({ kind }: Ability) => (kind === "spell" ? "intelligence" : "strength");

const worksOn = ({ against }: Ability, { race, traits }: Creature) =>
  against?.some((tag) => race.tags.includes(tag) || traits.tags.includes(tag)) ?? true;

const tell = ({ messages, name }: Ability, which: keyof Ability["messages"], user: Creature, target: Creature) =>
  fillIn(messages[which], { user: user.name, target: target.name, ability: name });
