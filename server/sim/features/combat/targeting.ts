import { findNamed, findNpc, namesOf } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import { type Refusal, refuse } from "../../core/events.js";
import type { Core, Services } from "../../core/needs.js";
import type { Savable } from "../../core/saving.js";
import { nearest } from "../../core/space/geometry.js";

/**
 * `@NAME` is that player and nothing else. A player's exact name wins over an NPC's, but unless the intent is peaceful
 * it takes nothing from a monster. `player` names the nearest one.
 */
export function findCreature(
  actor: Creature,
  text: string,
  zone: Services<"combat">,
  intent: "any" | "peaceful" = "any",
): Creature | undefined {
  const word = text.toLowerCase();
  const nearby = zone.space.players.near(actor, zone.view);
  // An NPC's line may have been filled in with any player's name, and what it hands them must reach them.
  const isFavour = !actor.isPlayer && intent === "peaceful";
  const seen = nearby.filter((other) => other === actor || !other.isHidden);
  const withId = (id: string) => (isFavour ? nearby : seen).find((other) => other.id === id);
  if (text.startsWith("@")) return withId(text.slice(1)) ?? seen.find(({ id }) => id.toLowerCase() === word.slice(1));
  const exact = withId(text);
  if (exact && isFavour) return exact;
  if (word === "me" || word === "self") return actor;
  if (word === "target") return zone.fights.targetOf(actor);
  const others = seen.filter((other) => other !== actor);
  const npc = findNpc(actor, text, zone);
  if (word === "player") return npc ?? nearest(actor, others);
  const isMonster = npc && actor.isPlayer && intent === "any" && !objectionToAttack(actor, npc, zone);
  if (exact && exact !== actor && !isMonster) return exact;
  return npc ?? findNamed(actor, others, text, namesOf);
}

/** Players cannot hurt each other. */
export const canAttack = (one: Creature, other: Creature) =>
  one !== other && !(one.isPlayer && other.isPlayer) && other.isVulnerable;

/** Refuses an attack on a peaceful NPC unless it is clearly meant. */
export function objectionToAttack(
  attacker: Creature,
  target: Creature,
  { fights }: Services<"combat">,
): Refusal | undefined {
  const isMeant = fights.areEnemies(attacker, target) || fights.targetOf(attacker) === target;
  if (isMeant || !target.isAtPeaceWith(attacker)) return undefined;
  return refuse(
    "peaceful",
    `${target.name} means you no harm. To attack anyway, type "/murder ${target.traits.name}".`,
  );
}

/** Everyone alive within a circle, with a clear line to its centre, hidden or not. */
export function creaturesInSight({ space }: Core, centre: Creature, radius: number): Creature[] {
  const near = space.near(centre, radius);
  return near.filter((other) => !other.dead && other.possessing === undefined && space.terrain.canSee(centre, other));
}

/** A player has chosen to strike an NPC, and does not spare it for the rest of their fight. */
export function chooseToStrike(player: Creature, npc: Creature): void {
  if (player.isPlayer) player.mercy = (player.mercy ?? new Map()).set(npc, false);
}

export const savedMercy = ({ population }: Core): Savable => ({
  save: () => [...population.players.values()].flatMap((player) => (player.mercy ? [[player, player.mercy]] : [])),
  restore(saved: [Creature, Creature["mercy"]][]) {
    for (const [player, mercy] of saved) player.mercy = mercy;
  },
});
