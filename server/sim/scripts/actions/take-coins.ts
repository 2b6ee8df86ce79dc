import { someCoins } from "../../items/bag.js";
import { pay, wealthOf, worthOf } from "../../items/money.js";
import { defineAction } from "../words.js";

export const takeCoinsAction = defineAction({
  name: "takeCoins",
  args: someCoins,
  sentence: "Take the worth of {value} from the target, and give change. If they have less, the script stops.",
  target: "cause",
  run(coins, { stage: { inventories, shops, kernel }, target, stop }) {
    const [bag, price] = [inventories.bagOf(target), worthOf(coins, shops.coinValues)];
    if (wealthOf(bag, shops.coinValues) < price) return stop();
    pay(bag, price, shops.coinValues);
    kernel.events.emit("paid", target, { price });
  },
});
