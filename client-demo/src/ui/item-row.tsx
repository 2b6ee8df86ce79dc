import { iconUrl } from "../pictures.js";
import type { ItemState } from "../protocol.js";
import { keepFocus } from "./hooks.js";

export type Run = (command: string) => void;

interface Props {
  /** The item's key in the bag. */
  id: string;
  item: ItemState;
  /** How many the row stands for, and what they are worth together. */
  count?: number;
  value?: number;
  run: Run;
}

export function ItemRow({ id, item, count = 1, value = item.value, run }: Props) {
  const { name, slot, damage, armour, equipped } = item;
  const facts = [damage && `damage ${damage}`, armour && `armour ${armour}%`, `worth ${value}`];
  const action = (verb: string) => (
    <button type="button" aria-label={`${verb} ${name}`} onMouseDown={keepFocus} onClick={() => run(`${verb} ${id}`)}>
      {verb}
    </button>
  );
  return (
    <li class={equipped ? "item equipped" : "item"}>
      <img src={iconUrl(item)} alt="" />
      <span class="goods">
        {name}
        {count > 1 && <b> ×{count}</b>}
        <small class="faint">{facts.filter(Boolean).join(" · ")}</small>
      </span>
      {slot && action(equipped ? "Remove" : "Equip")}
      {!equipped && action("Drop")}
    </li>
  );
}
