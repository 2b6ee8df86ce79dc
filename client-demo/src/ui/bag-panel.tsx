import { coinUrl, iconUrl } from "../pictures.js";
import type { BagState, ItemState } from "../protocol.js";

/** Items of one kind share a row. */
function stack(items: Iterable<ItemState>) {
  const stacks = new Map<string, { sample: ItemState; count: number; value: number }>();
  for (const item of items) {
    const { count = 0, value = 0 } = stacks.get(item.item) ?? {};
    stacks.set(item.item, { sample: item, count: count + 1, value: value + item.value });
  }
  return [...stacks.values()];
}

export const BagPanel = ({ bag }: { bag: BagState }) => (
  <section class="bag panel">
    <h2>Bag</h2>
    {bag.items.size === 0 && <p class="faint">No items yet. Defeat something, then click what it drops.</p>}
    <ul class="items">
      {stack(bag.items.values()).map(({ sample, count, value }) => (
        <li key={sample.item}>
          <img src={iconUrl(sample)} alt="" />
          <span class="goods">
            {sample.name}
            {count > 1 && <b> ×{count}</b>}
          </span>
          <small class="faint">worth {value}</small>
        </li>
      ))}
    </ul>
    <ul class="coins">
      {[...bag.coins.entries()].map(([coin, count]) => (
        <li key={coin}>
          <img src={coinUrl(coin)} alt="" />
          {count} {coin}
        </li>
      ))}
    </ul>
  </section>
);
