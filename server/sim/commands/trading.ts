import type { Creature } from "../body/creature.js";
import { named } from "../items/item.js";
import { describeAmount } from "../items/money.js";
import { type Outcome, refuse } from "../kernel/outcome.js";
import type { Conversation } from "../talk/conversations.js";
import { type Command, findNpc, isId, notCarried, notFound, type Scene, tell } from "./command.js";

/** Runs `trade` if the actor is talking to a keeper whose shop is open to them. */
function atCounter(actor: Creature, scene: Scene, trade: (conversation: Conversation) => Outcome): Outcome {
  const conversation = scene.conversations.of(actor);
  if (!conversation) return refuse("no-shop", "Talk to a shopkeeper first.");
  const { npc, isTrading } = conversation;
  if (isTrading) return trade(conversation);
  if (!scene.shops.concerns(npc)) return refuse("no-shop", `${npc.name} has no shop.`);
  return scene.conversations.snub(conversation, npc.traits.shop!.say) ?? trade(conversation);
}

export const shop: Command = {
  words: ["shop", "list", "trade"],
  usage: "shop [NPC]",
  run(actor, text, scene) {
    const { shops, dialogs } = scene;
    if (text) {
      const npc = findNpc(actor, text.replace(/^with /i, ""), scene);
      if (!npc) return notFound(text);
      if (!npc.traits.shop) return refuse("no-shop", `${npc.name} has no shop.`);
      const outcome =
        scene.conversations.snub({ npc, player: actor }, npc.traits.shop.say) ?? dialogs.keepTalking(actor, npc);
      if (!outcome.ok) return outcome;
    }
    return atCounter(actor, scene, (conversation) => {
      if (!conversation.isTrading) shops.show(conversation);
      const wares = shops.listings(conversation).map(({ definition, value, count }) => {
        const left = count === undefined ? "" : ` (${count} left)`;
        return `${definition.name} for ${describeAmount(value, shops.coinValues)}${left}`;
      });
      return tell(actor, `For sale: ${wares.join("; ") || "nothing"}.`, scene);
    });
  },
};

export const buy: Command = {
  words: ["buy"],
  usage: "buy ITEM [COUNT]",
  run(actor, text, scene) {
    if (!text) return undefined;
    return atCounter(actor, scene, (conversation) => {
      const listings = scene.shops.listings(conversation);
      // An item's own name may end in a number.
      const isName = named(listings, text).length > 0;
      const [, before, name = text, after] =
        (!isName && /^(?:([1-9]\d{0,2}) )?(.+?)(?: ([1-9]\d{0,2}))?$/.exec(text)) || [];
      const matching = named(listings, name);
      const listing = matching.find(({ count }) => count !== 0) ?? matching[0];
      const lack = isId(name) ? "no longer has that" : `sells no "${name}"`;
      if (!listing) return refuse("not-found", `${conversation.npc.name} ${lack}.`);
      return scene.shops.buy(conversation, listing, Number(after ?? before ?? 1));
    });
  },
};

export const sell: Command = {
  words: ["sell"],
  usage: "sell ITEM",
  run(actor, text, scene) {
    if (!text || text.toLowerCase() === "all") return undefined;
    return atCounter(actor, scene, (conversation) => {
      const [item] = scene.inventories.bagOf(actor).select(text).items;
      return item ? scene.shops.sell(conversation, item) : notCarried(text);
    });
  },
};
