import { iconUrl } from "../pictures.js";
import type { BagState, ItemState } from "../protocol.js";
import { type CoinValues, describePrice } from "../session/money.js";
import { addressOf, isNpcId } from "../session/narrate.js";
import { ActionButton } from "./action-button.js";

export type Run = (command: string) => void;

export interface Receiver {
  id: string;
  name: string;
}

/** The items of one kind. */
export interface Stack {
  /** The key of the one to part with first, which is a spare one if there is any. */
  id: string;
  item: ItemState;
  count: number;
  /** The key of the one that is equipped. */
  equipped?: string;
}

const reluctance = ({ equipped, bound }: ItemState) => (bound ? 2 : equipped ? 1 : 0);

/** By kind. */
export function stacksOf({ items }: BagState, includes = (_key: string) => true): Map<string, Stack> {
  const stacks = new Map<string, Stack>();
  for (const [id, item] of items.entries()) {
    if (!includes(id)) continue;
    const stack = stacks.get(item.item) ?? { id, item, count: 0 };
    if (reluctance(item) < reluctance(stack.item)) Object.assign(stack, { id, item });
    if (item.equipped) stack.equipped = id;
    stack.count++;
    stacks.set(item.item, stack);
  }
  return stacks;
}

interface Props {
  stack: Stack;
  coinValues: CoinValues;
  /** The last of them has left the bag. */
  isGone?: boolean;
  /** Whom the item can be given to. */
  receiver?: Receiver;
  isUsable?: boolean;
  run: Run;
}

export const factsOf = ({ damage, armour, bonuses }: Pick<ItemState, "damage" | "armour" | "bonuses">) => [
  damage && `damage ${damage}`,
  armour && `armour ${armour}%`,
  bonuses,
];

export function ItemRow({ stack: { id, item, count, equipped }, coinValues, isGone, receiver, isUsable, run }: Props) {
  const { name, slot, mass, value, bound } = item;
  const worth = bound
    ? "cannot be parted with"
    : `worth ${describePrice(value, coinValues)}${count > 1 ? " each" : ""}`;
  const facts = [...factsOf(item), mass && `load ${mass}`, worth];
  // A quest may want a bound item handed to an NPC.
  const to = receiver && (!bound || isNpcId(receiver.id)) ? receiver : undefined;
  const action = (verb: string, command: string, label = `${verb} ${name}`) => (
    <ActionButton label={label} isOff={isGone} onPress={() => isGone || run(command)}>
      {verb}
    </ActionButton>
  );
  return (
    <li class={isGone ? "item gone" : equipped ? "item equipped" : "item"}>
      <img src={iconUrl(item)} alt="" />
      <span class="goods">
        {name}
        {(isGone || count > 1) && <b> ×{isGone ? 0 : count}</b>}
      </span>
      {isUsable && action("Use", `use ${id}`)}
      {slot && (equipped ? action("Remove", `remove ${equipped}`) : action("Equip", `equip ${id}`))}
      {to && action("Give", `give ${id} to ${addressOf(to.id)}`, `Give ${name} to ${to.name}`)}
      {!bound && action("Drop", `drop ${id}`)}
      <small class="faint">{facts.filter(Boolean).join(" · ")}</small>
    </li>
  );
}
