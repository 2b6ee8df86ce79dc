import { type Command, findNpc, isId, notCarried, notFound, tell } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import { type Outcome, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import type { Conversation } from "../dialog/conversations.js";
import { describeAmount } from "../items/bag.js";
import { named } from "../items/item.js";

/** Runs `trade` if the actor is talking to a keeper whose shop is open to them. */
function atCounter(actor: Creature, zone: Services<"shops">, trade: (conversation: Conversation) => Outcome): Outcome {
  const conversation = zone.conversations.of(actor);
  if (!conversation) return refuse("no-shop", "Talk to a shopkeeper first.");
  const { npc, isTrading } = conversation;
  if (isTrading) return trade(conversation);
  if (!zone.shops.concerns(npc)) return refuse("no-shop", `${npc.name} has no shop.`);
  return zone.conversations.snub(conversation, npc.traits.shop!.say) ?? trade(conversation);
}

export const shop: Command<Services<"shops">> = {
  words: ["shop", "list", "trade"],
  usage: "shop [NPC]",
  run(actor, text, zone) {
    const { shops, dialogs } = zone;
    if (text) {
      const npc = findNpc(actor, text.replace(/^with /i, ""), zone);
      if (!npc) return notFound(text);
      if (!npc.traits.shop) return refuse("no-shop", `${npc.name} has no shop.`);
      const outcome =
        zone.conversations.snub({ npc, player: actor }, npc.traits.shop.say) ?? dialogs.keepTalking(actor, npc);
      if (!outcome.ok) return outcome;
    }
    return atCounter(actor, zone, (conversation) => {
      if (!conversation.isTrading) shops.show(conversation);
      const wares = shops.listings(conversation).map(({ definition, value, count }) => {
        const left = count === undefined ? "" : ` (${count} left)`;
        return `${definition.name} for ${describeAmount(value, shops.coinValues)}${left}`;
      });
      return tell(actor, `For sale: ${wares.join("; ") || "nothing"}.`, zone);
    });
  },
};

export const buy: Command<Services<"shops">> = {
  words: ["buy"],
  usage: "buy ITEM [COUNT]",
  run(actor, text, zone) {
    if (!text) return undefined;
    return atCounter(actor, zone, (conversation) => {
      const listings = zone.shops.listings(conversation);
      // An item's own name may end in a number.
      const isName = named(listings, text).length > 0;
      const [, before, name = text, after] =
        (!isName && /^(?:([1-9]\d{0,2}) )?(.+?)(?: ([1-9]\d{0,2}))?$/.exec(text)) || [];
      const matching = named(listings, name);
      const listing = matching.find(({ count }) => count !== 0) ?? matching[0];
      const lack = isId(name) ? "no longer has that" : `sells no "${name}"`;
      if (!listing) return refuse("not-found", `${conversation.npc.name} ${lack}.`);
      return zone.shops.buy(conversation, listing, Number(after ?? before ?? 1));
    });
  },
};

export const sell: Command<Services<"shops">> = {
  words: ["sell"],
  usage: "sell ITEM",
  run(actor, text, zone) {
    if (!text || text.toLowerCase() === "all") return undefined;
    return atCounter(actor, zone, (conversation) => {
      const [item] = zone.inventories.bagOf(actor).select(text).items;
      return item ? zone.shops.sell(conversation, item) : notCarried(text);
    });
  },
};
