import type { MapSchema } from "@colyseus/schema";
import {
  type BagState,
  DialogState,
  ItemState,
  type LootState,
  NpcState,
  type PlayerState,
} from "../protocol/state.js";
import { encodeWalk } from "../protocol/walk.js";
import type { Creature } from "../sim/body/creature.js";
import type { Bag } from "../sim/items/bag.js";
import type { Body } from "../sim/items/bodies.js";
import { type Conversation, canTalk } from "../sim/talk/conversations.js";
import type { Zone } from "../sim/zone.js";

// Everything that clients can learn of the simulation's state is written here. A schema ignores an unchanged value.

function statusOf(creature: Creature): string | undefined {
  if (creature.dead) return "ghost";
  if (creature.retreating) return "retreating";
  if (creature.isHeldBy("battle")) return "fighting";
  return creature.isHeldBy("dialog") ? "talking" : undefined;
}

export function writeWalk(state: NpcState | PlayerState, creature: Creature, { walks, space }: Zone): void {
  const { tiles, start } = walks.ahead(creature);
  state.walk = encodeWalk(tiles, space.terrain.width, start);
}

export function writeCreature(state: NpcState | PlayerState, creature: Creature, zone: Zone): void {
  state.name = creature.name;
  state.sprite = creature.traits.sprite;
  state.level = creature.level;
  state.health = Math.ceil(creature.health.at(zone.kernel.now));
  state.speed = creature.speed;
  state.status = statusOf(creature);
  state.target = zone.combat.targetOf(creature)?.id;
  writeWalk(state, creature, zone);
  if (!(state instanceof NpcState)) return;
  state.talks = canTalk(creature) || undefined;
  state.aggressive = creature.traits.isAggressive || undefined;
}

function dropOthers<T>(map: MapSchema<T>, keep: { has(key: never): boolean }): void {
  for (const key of [...map.keys()]) if (!keep.has(key as never)) map.delete(key);
}

export function writeGoods({ items, coins }: BagState | LootState, bag: Bag): void {
  dropOthers(items, new Set([...bag.items].map(({ key }) => key)));
  for (const { key, kind, definition, value } of bag.items) {
    if (!items.has(key))
      items.set(key, new ItemState({ item: kind, name: definition.name, icon: definition.icon, value }));
  }
  dropOthers(coins, bag.coins);
  for (const [coin, count] of bag.coins) coins.set(coin, count);
}

export function writeLoot(state: LootState, { name, sprite, x, y, decayed, goods }: Body): void {
  Object.assign(state, { name, sprite, x, y, decayed: decayed || undefined });
  writeGoods(state, goods);
}

export function dialogState({ npc, node, turn }: Conversation): DialogState {
  const state = new DialogState({ npc, text: node.say, turn });
  state.choices.push(...node.choices.map(({ say }) => say));
  return state;
}
