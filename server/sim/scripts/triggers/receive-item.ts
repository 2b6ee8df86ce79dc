import { reference } from "../../kernel/vocabulary.js";
import { defineTrigger } from "../words.js";

export const receiveItemTrigger = defineTrigger({
  name: "receiveItem",
  args: reference("items").optional(),
  sentence: "When it is given an item, or the item {value}. For an item, when someone gets it.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ inventories, whereabouts }, raise) {
    inventories.received.on(({ receiver, giver, item }) => {
      if (!item) return;
      const owners = whereabouts.ownersOf(receiver);
      const matches = (value?: string) => value === undefined || value === item.kind;
      if (giver)
        raise(
          owners.filter((owner) => !owner.item),
          { cause: giver, matches },
        );
      raise(
        owners.filter((owner) => owner.item === item),
        { cause: receiver, matches },
      );
    });
  },
});
