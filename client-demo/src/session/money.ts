import type { BagState, ShopState } from "../protocol.js";

export type CoinValues = ShopState["coinValues"];

/** An amount of copper as counts of coins, dearest first. */
export function inCoins(amount: number, values: CoinValues): [coin: string, count: number][] {
  const kinds = [...values.entries()].sort(([, one], [, other]) => other - one);
  const coins: [string, number][] = [];
  let left = amount;
  for (const [coin, value] of kinds) {
    if (left >= value) coins.push([coin, Math.floor(left / value)]);
    left %= value;
  }
  return coins.length > 0 ? coins : [[kinds.at(-1)?.[0] ?? "copper", 0]];
}

export const describePrice = (amount: number, values: CoinValues | undefined) =>
  values
    ? inCoins(amount, values)
        .map(([coin, count]) => `${count} ${coin}`)
        .join(", ")
    : `${amount} copper`;

/** What a bag's coins come to, in copper. */
export const wealthOf = ({ coins }: BagState, values: CoinValues) =>
  [...coins.entries()].reduce((sum, [coin, count]) => sum + count * (values.get(coin) ?? 0), 0);
