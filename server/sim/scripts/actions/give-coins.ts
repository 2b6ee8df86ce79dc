import { z } from "zod";
import { COINS } from "../../items/bag.js";
import { defineAction } from "../words.js";

export const giveCoinsAction = defineAction({
  name: "giveCoins",
  args: z
    .partialRecord(z.enum(COINS), z.int().min(1).max(1e9))
    .refine((coins) => Object.keys(coins).length > 0, "needs a coin, as in { silver: 5 }"),
  sentence: "Give the target {value}, such as `{ silver: 5 }`.",
  target: "cause",
  run(coins, { stage, target }) {
    for (const coin of COINS) if (coins[coin]) stage.inventories.grantCoins(target, coin, coins[coin]);
  },
});
