import { someCoins } from "../../items/bag.js";
import { defineAction } from "../words.js";

export const giveCoinsAction = defineAction({
  name: "giveCoins",
  args: someCoins,
  sentence: "Give the target {value}, such as `{ silver: 5 }`.",
  target: "cause",
  run: (coins, { stage, target }) => stage.inventories.grantCoins(target, coins),
});
