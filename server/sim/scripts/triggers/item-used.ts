import { reference } from "../../kernel/vocabulary.js";
import { defineTrigger } from "../words.js";

export const itemUsedTrigger = defineTrigger({
  name: "itemUsed",
  args: reference("items").optional(),
  sentence: "When a player runs `use` on this item. For other owners, on any item nearby, or on {value}.",
  hasCause: true,
  listen({ inventories, whereabouts }, raise) {
    inventories.used.on(({ user, item }) => {
      const owners = whereabouts.ownersAround(user).filter((owner) => (owner.item ?? item) === item);
      raise(owners, { cause: user, matches: (value) => value === undefined || value === item.kind });
    });
  },
});
