import { ALWAYS, type Command, findNamed, isId, notCarried, tell } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Refusal, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import type { Body } from "./bodies.js";
import { type Item, named } from "./item.js";

export const mustKeep = ({ definition }: Item): Refusal =>
  refuse("not-yours", `The ${definition.name} is for you to deliver. To be rid of it, abandon the quest.`);

/** Why someone cannot drop an item or give it away, if they cannot. */
export function obstacleToGivingUp(holder: Creature, item: Item): Refusal | undefined {
  if (item.parcelOf) return mustKeep(item);
  const { isBound, name } = item.definition;
  return isBound && holder.isPlayer ? refuse("not-allowed", `You cannot part with the ${name}.`) : undefined;
}

export function findBody(actor: Creature, text: string, { bodies, view }: Services<"items">): Body | undefined {
  const inView = bodies.index.near(actor, view);
  const withGoods = inView.filter(({ id, goods }) => id === text || !goods.isEmpty);
  const namesOf = ({ names }: Body) => names;
  return findNamed(actor, withGoods, text, namesOf) ?? findNamed(actor, inView, text, namesOf);
}

export const equip: Command<Services<"items">> = {
  words: ["equip", "wield", "wear"],
  usage: "wield ITEM, or wear ITEM",
  run(actor, text, { inventories }) {
    if (!text) return undefined;
    const [item] = inventories.bagOf(actor).select(text).items;
    if (item?.parcelOf) return mustKeep(item);
    return item ? inventories.equip(actor, item) : notCarried(text);
  },
};

export const remove: Command<Services<"items">> = {
  words: ["remove", "unwield", "unequip"],
  usage: "remove ITEM",
  run(actor, text, { inventories }) {
    if (!text) return undefined;
    const [item] = named(inventories.bagOf(actor).equipped.values(), text);
    if (!item) return isId(text) ? notCarried(text) : refuse("not-found", `You have no "${text}" equipped.`);
    inventories.unequip(actor, item);
    return DONE;
  },
};

export const bag: Command<Services<"items">> = {
  words: ["bag", "inventory", "i"],
  usage: "bag",
  ...ALWAYS,
  run: (actor, _text, zone) => tell(actor, `You carry ${zone.inventories.bagOf(actor).describe()}.`, zone),
};
