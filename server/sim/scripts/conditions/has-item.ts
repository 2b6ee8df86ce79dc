import { someItems } from "../../items/item.js";
import { defineCondition } from "../words.js";

export const hasItemCondition = defineCondition({
  name: "hasItem",
  args: someItems,
  sentence: "They carry {value}: an item, or `{ item, count }`.",
  isAboutSomeone: true,
  test: ({ item, count }, { stage, subject }) =>
    [...stage.inventories.carriedBy(subject)].filter(({ kind, parcelOf }) => kind === item && !parcelOf).length >=
    count,
});
