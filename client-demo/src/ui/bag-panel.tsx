import type { BagState, ItemState, SheetState } from "../protocol.js";
import { Coins } from "./coins.js";
import { ItemRow, type Receiver, type Run } from "./item-row.js";
import { Meter } from "./meter.js";

/** Items of one kind share a row, except the one that is equipped. */
export function stack(items: Iterable<[string, ItemState]>) {
  const stacks = new Map<string, { id: string; item: ItemState; count: number; value: number }>();
  for (const [key, item] of items) {
    const row = item.equipped ? key : item.item;
    const { id = key, count = 0, value = 0 } = stacks.get(row) ?? {};
    stacks.set(row, { id, item, count: count + 1, value: value + item.value });
  }
  return [...stacks.values()];
}

interface Props {
  bag: BagState;
  sheet: SheetState;
  receiver?: Receiver;
  /** The ids of the items that `use` does something with. */
  usable?: string[];
  run: Run;
}

export const BagPanel = ({ bag, sheet, receiver, usable, run }: Props) => (
  <section class="bag">
    <h2>Bag</h2>
    <Meter kind="load" label="Load" value={sheet.load} most={sheet.capacity} />
    {bag.items.size === 0 && <p class="faint">No items yet. Shops sell them, and foes drop them.</p>}
    <ul>
      {stack(bag.items.entries()).map((row) => (
        <ItemRow key={row.id} {...row} isUsable={usable?.includes(row.item.item)} receiver={receiver} run={run} />
      ))}
    </ul>
    <Coins coins={[...bag.coins.entries()]} />
  </section>
);
