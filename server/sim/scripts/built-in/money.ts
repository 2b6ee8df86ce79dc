import { z } from "zod";
import { someCoins } from "../../items/bag.js";
import { pay, tooPoorFor, wealthOf, worthOf } from "../../items/money.js";
import { checkPrice } from "../prices.js";
import { defineAction, defineCondition, defineTrigger } from "../words.js";

export const receiveMoneyTrigger = defineTrigger({
  name: "receiveMoney",
  args: z.int().min(1).default(1),
  sentence: "When it is given coins worth at least {value} copper.",
  owners: ["creature"],
  hasCause: true,
  listen({ inventories, locator }, raise) {
    inventories.received.on(({ receiver, giver, worth = 0 }) => {
      raise(locator.ownersOf(receiver), { cause: giver, matches: (least) => worth >= least });
    });
  },
});

export const hasCoinsCondition = defineCondition({
  name: "hasCoins",
  args: someCoins,
  sentence: "They carry the worth of {value}, such as `{ silver: 5 }`, in any coins.",
  isAboutSomeone: true,
  test: (coins, { stage: { inventories, shops }, subject }) =>
    wealthOf(inventories.bagOf(subject), shops.coinValues) >= worthOf(coins, shops.coinValues),
});

export const giveCoinsAction = defineAction({
  name: "giveCoins",
  args: someCoins,
  sentence: "Give the target {value}, such as `{ silver: 5 }`.",
  target: "cause",
  run: (coins, { stage, target }) => stage.inventories.grantCoins(target, coins),
});

export const takeCoinsAction = defineAction({
  name: "takeCoins",
  args: someCoins,
  sentence: "Take the worth of {value} from the target, and give change. If they have less, the script stops.",
  target: "cause",
  check: (_, usage) => checkPrice(usage),
  shortfall: (coins, payer, { inventories, shops: { coinValues } }) =>
    tooPoorFor(inventories.bagOf(payer), worthOf(coins, coinValues), coinValues),
  run(coins, { stage: { inventories, shops, kernel }, target }) {
    const price = worthOf(coins, shops.coinValues);
    pay(inventories.bagOf(target), price, shops.coinValues);
    kernel.events.emit("paid", target, { price });
  },
});

export const openShopAction = defineAction({
  name: "openShop",
  args: z.literal(true),
  sentence: "Show the target its shop, if they are talking to it.",
  performer: "required",
  target: "cause",
  run(_, { stage: { conversations, shops }, performer, target }) {
    const conversation = conversations.of(target);
    if (!performer.traits.shop) throw new Error(`${performer.name} has no "shop"`);
    if (conversation?.npc === performer) shops.open(conversation);
  },
});
