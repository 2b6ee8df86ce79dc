import { someCoins } from "../../items/bag.js";
import { wealthOf, worthOf } from "../../items/money.js";
import { defineCondition } from "../words.js";

export const hasCoinsCondition = defineCondition({
  name: "hasCoins",
  args: someCoins,
  sentence: "They carry the worth of {value}, such as `{ silver: 5 }`, in any coins.",
  isAboutSomeone: true,
  test: (coins, { stage: { inventories, shops }, subject }) =>
    wealthOf(inventories.bagOf(subject), shops.coinValues) >= worthOf(coins, shops.coinValues),
});
