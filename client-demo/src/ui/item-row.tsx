import { iconUrl } from "../pictures.js";
import type { ItemState } from "../protocol.js";
import { ActionButton } from "./action-button.js";

export type Run = (command: string) => void;

export interface Receiver {
  id: string;
  name: string;
}

interface Props {
  /** The item's key in the bag. */
  id: string;
  item: ItemState;
  /** How many the row stands for, and what they are worth together. */
  count?: number;
  value?: number;
  /** Whom the item can be given to. */
  receiver?: Receiver;
  isUsable?: boolean;
  run: Run;
}

export const factsOf = ({ damage, armour }: Pick<ItemState, "damage" | "armour">) => [
  damage && `damage ${damage}`,
  armour && `armour ${armour}%`,
];

export function ItemRow({ id, item, count = 1, value = item.value, receiver, isUsable, run }: Props) {
  const { name, slot, equipped } = item;
  const facts = [...factsOf(item), `worth ${value}`];
  const action = (verb: string, to?: Receiver) => {
    const label = `${verb} ${name}${to ? ` to ${to.name}` : ""}`;
    const command = `${verb} ${id}${to ? ` to ${to.id}` : ""}`;
    return (
      <ActionButton label={label} onPress={() => run(command)}>
        {verb}
      </ActionButton>
    );
  };
  return (
    <li class={equipped ? "item equipped" : "item"}>
      <img src={iconUrl(item)} alt="" />
      <span class="goods">
        {name}
        {count > 1 && <b> ×{count}</b>}
        <small class="faint">{facts.filter(Boolean).join(" · ")}</small>
      </span>
      {isUsable && action("Use")}
      {slot && action(equipped ? "Remove" : "Equip")}
      {!equipped && receiver && action("Give", receiver)}
      {!equipped && action("Drop")}
    </li>
  );
}
