import type { MapSchema } from "@colyseus/schema";
import type { Stance } from "../../protocol/messages.js";
import {
  type BagState,
  ItemState,
  type JournalState,
  type LootState,
  NpcState,
  type PlayerState,
} from "../../protocol/state.js";
import { encodeWalk } from "../../protocol/walk.js";
import { type Band, isBelow } from "../../sim/core/creatures/bands.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { WEAPON_SLOT } from "../../sim/core/creatures/race.js";
import type { Bag } from "../../sim/features/items/bag.js";
import type { Body } from "../../sim/features/items/bodies.js";
import type { Item, ItemDefinition } from "../../sim/features/items/item.js";
import { signOf, stateOf } from "../../sim/features/routines/routine.js";
import type { Zone } from "../../sim/zone.js";

// Everything that clients can learn of the simulation's state is written here. A schema ignores an unchanged value.

function statusOf(creature: Creature, { minds }: Zone): string | undefined {
  if (creature.dead) return "ghost";
  if (creature.isHidden) return "hidden";
  if (creature.isStunned && !creature.isUnconscious) return "stunned";
  if (creature.retreating) return "retreating";
  const state = stateOf(creature, minds);
  // The walk and the sign show the rest.
  return ["idle", "walking", "working"].includes(state) ? undefined : state;
}

export function walkOf(creature: Creature, { walks, space }: Zone): string {
  const { tiles, start } = walks.ahead(creature);
  return encodeWalk(tiles, space.terrain.width, start);
}

/** What a client needs besides the walk, to draw a creature on it. */
export function writePace(state: NpcState | PlayerState, creature: Creature): void {
  state.speed = creature.speed;
  state.facing = creature.walk ? undefined : creature.facing;
}

export function writeCreature(state: NpcState | PlayerState, creature: Creature, zone: Zone): void {
  state.name = creature.name;
  state.sprite = creature.traits.sprite;
  state.level = creature.level;
  state.health = Math.ceil(creature.health.at(zone.kernel.now));
  state.status = statusOf(creature, zone);
  state.target = zone.fights.targetOf(creature)?.id;
  state.effects = [...creature.boons].map(({ name, curse }) => `${curse ? "-" : "+"}${name}`).join("\n") || undefined;
  state.weapon = zone.inventories.equipmentOf(creature)?.get(WEAPON_SLOT)?.definition.icon;
  writePace(state, creature);
  state.walk = walkOf(creature, zone);
  if (!(state instanceof NpcState)) return;
  state.size = creature.size > 1 ? creature.size : undefined;
  state.moves = creature.moves === "walk" ? undefined : creature.moves;
  state.talks = zone.dialogs.canTalk(creature) || undefined;
  state.trades = zone.shops?.concerns(creature) || undefined;
  state.sign = signOf(creature, zone.minds);
  state.faction = creature.faction?.id;
  state.aggressive = creature.traits.isAggressive || undefined;
  const { faction, traits } = creature;
  const stance = stanceBy(traits.isAggressive, faction?.bandAt(faction.traits.defaultOpinion), state);
  state.stance = stance === "prey" ? undefined : stance;
}

function stanceBy(attacks: boolean, band: Band | undefined, { talks }: NpcState): Stance {
  if (attacks || (band && isBelow(band, "unfriendly"))) return "foe";
  return (band ? band !== "unfriendly" : talks) ? "friend" : "prey";
}

/** Only what differs from the `shown` NPC's stance, so that most NPCs cost nothing. One out of view is not shown. */
export function writeOwnStance({ ownStances }: JournalState, player: Creature, npc: Creature, shown?: NpcState): void {
  const stance =
    shown && stanceBy(shown.target === player.id || npc.wouldAttack(player), npc.bandTowards(player), shown);
  if (stance && stance !== (shown.stance ?? "prey")) ownStances.set(npc.id, stance);
  else if (ownStances.size > 0) ownStances.delete(npc.id);
}

export function dropOthers<T>(map: MapSchema<T>, keep: { has(key: never): boolean }): void {
  for (const key of [...map.keys()]) if (!keep.has(key as never)) map.delete(key);
}

/** The entry with that key, which is made if it is missing. */
export const entryOf = <T>(map: MapSchema<T>, key: string, State: new () => T) =>
  map.get(key) ?? map.set(key, new State()).get(key)!;

/** Makes a map of plain values the same as `wanted`. */
export function writeMap<T>(map: MapSchema<T>, wanted: ReadonlyMap<string, T>): void {
  dropOthers(map, wanted);
  for (const [key, value] of wanted) map.set(key, value);
}

function bonusesOf({ attributes, skills, resistances }: ItemDefinition): string | undefined {
  const signed = (amount: number) => (amount > 0 ? `+${amount}` : `${amount}`);
  const bonuses = [
    ...[...Object.entries(attributes), ...Object.entries(skills)].map(([name, amount]) => `${signed(amount)} ${name}`),
    ...Object.entries(resistances).map(([type, amount]) => `${signed(amount)}% ${type} resistance`),
  ];
  return bonuses.join(", ") || undefined;
}

export function itemFields({ kind, definition, value }: Item) {
  const { name, icon, mass, slot, damage, armour } = definition;
  const bonuses = bonusesOf(definition);
  return { item: kind, name, icon, value, slot, damage, bonuses, mass: mass || undefined, armour: armour || undefined };
}

export function writeGoods({ items, coins }: BagState | LootState, bag: Bag): void {
  dropOthers(items, new Set([...bag.items].map(({ key }) => key)));
  for (const item of bag.items)
    Object.assign(entryOf(items, item.key, ItemState), itemFields(item), {
      equipped: bag.isEquipped(item) || undefined,
      bound: item.definition.isBound || item.parcelOf !== undefined || undefined,
    });
  writeMap(coins, bag.coins);
}

export function writeLoot(state: LootState, { name, sprite, x, y, decayed, goods }: Body): void {
  Object.assign(state, { name, sprite, x, y, decayed: decayed || undefined });
  writeGoods(state, goods);
}
