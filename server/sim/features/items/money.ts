import { type Refusal, refuse } from "../../core/outcome.js";
import { type Bag, COINS, type Coin, type SomeCoins } from "./bag.js";

/** What each coin is worth, in copper. */
export type CoinValues = Readonly<Record<Coin, number>>;

const cheapestFirst = (values: CoinValues) => COINS.toSorted((a, b) => values[a] - values[b]);

export const worthOf = (coins: SomeCoins, values: CoinValues) =>
  COINS.reduce((total, coin) => total + (coins[coin] ?? 0) * values[coin], 0);

export const wealthOf = ({ coins }: Bag, values: CoinValues) => worthOf(Object.fromEntries(coins), values);

/** An amount in the largest coins. What no coin is small enough for is left out. */
function inCoins(amount: number, values: CoinValues): [Coin, number][] {
  let left = amount;
  return cheapestFirst(values)
    .reverse()
    .flatMap((coin): [Coin, number][] => {
      const count = Math.floor(left / values[coin]);
      left -= count * values[coin];
      return count > 0 ? [[coin, count]] : [];
    });
}

export const describeAmount = (amount: number, values: CoinValues) =>
  inCoins(amount, values)
    .map(([coin, count]) => `${count} ${coin}`)
    .join(", ") || "nothing";

export const tooPoorFor = (bag: Bag, price: number, values: CoinValues): Refusal | undefined =>
  wealthOf(bag, values) < price
    ? refuse("too-poor", `That costs ${describeAmount(price, values)}, which you do not have.`)
    : undefined;

export function receive(bag: Bag, amount: number, values: CoinValues): void {
  for (const [coin, count] of inCoins(amount, values)) bag.addCoins(coin, count);
}

/** Pays with the smallest coins, and takes change. The bag must hold enough. */
export function pay(bag: Bag, price: number, values: CoinValues): void {
  let owed = price;
  for (const coin of cheapestFirst(values))
    if (owed > 0) owed -= bag.takeCoins(coin, Math.ceil(owed / values[coin])) * values[coin];
  receive(bag, -owed, values);
}
