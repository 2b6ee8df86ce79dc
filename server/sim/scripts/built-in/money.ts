import { z } from "zod";
import { someCoins } from "../../items/bag.js";
import { pay, receive, tooPoorFor, wealthOf, worthOf } from "../../items/money.js";
import { defineAction, defineCondition, defineTrigger } from "../words.js";

export const receiveMoneyTrigger = defineTrigger({
  name: "receiveMoney",
  args: z.int().min(1).default(1),
  sentence: "When it is given coins worth at least {value} copper.",
  owners: ["creature"],
  hasCause: true,
  isEarned: true,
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
  defer: (coins) => coins,
  dryRun: (coins, { stage: { inventories, shops }, target }) =>
    receive(inventories.bagOf(target), worthOf(coins, shops.coinValues), shops.coinValues),
  run: (coins, { stage, target }) => stage.inventories.grantCoins(target, coins),
});

export const takeCoinsAction = defineAction({
  name: "takeCoins",
  args: someCoins,
  sentence: "Take the worth of {value} from the target, and give change. If they have less, none of the script runs.",
  target: "cause",
  shortfall: (coins, payer, { inventories, shops: { coinValues } }) =>
    tooPoorFor(inventories.bagOf(payer), worthOf(coins, coinValues), coinValues),
  dryRun: (coins, { stage: { inventories, shops }, target }) =>
    pay(inventories.bagOf(target), worthOf(coins, shops.coinValues), shops.coinValues),
  run(coins, { stage: { inventories, shops, kernel }, target, paid }) {
    const price = worthOf(coins, shops.coinValues);
    pay(inventories.bagOf(target), price, shops.coinValues);
    if (paid) receive(paid, price, shops.coinValues);
    kernel.events.emit("paid", target, { price });
  },
});

export const openShopAction = defineAction({
  name: "openShop",
  args: z.literal(true),
  sentence: "Show the target its shop, if they are talking to it.",
  performer: "required",
  changes: "world",
  target: "cause",
  run(_, { stage: { conversations, shops }, performer, target }) {
    const conversation = conversations.of(target);
    if (!performer.traits.shop) throw new Error(`${performer.name} has no "shop"`);
    if (conversation?.npc === performer) shops.open(conversation);
  },
});
