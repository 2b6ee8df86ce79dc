import { type Command, notCarried, notFound } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import { findCreature } from "../combat/targeting.js";
import { COINS } from "../items/bag.js";
import { obstacleToGivingUp } from "../items/commands.js";
import type { Item } from "../items/item.js";
import type { Offer } from "../items/offers.js";

function obstacleBetween(
  giver: Creature,
  receiver: Creature,
  { space, reach }: Services<"giving">,
): Refusal | undefined {
  if (receiver === giver || (receiver.dead && giver.isPlayer))
    return refuse("wrong-target", `${receiver.name} cannot take that.`);
  return space.terrain.isInReach(giver, receiver, reach)
    ? undefined
    : refuse("too-far", `${receiver.name} is too far away. Go closer.`);
}

function handOver({ giver, receiver, item }: Offer, { scripts, inventories }: Services<"giving">): Outcome {
  // Otherwise a potion could be drunk, and handed on before it is destroyed.
  scripts.finishWith(item);
  if (!inventories.bagOf(giver).items.has(item)) return refuse("not-found", `The ${item.definition.name} is used up.`);
  if (!giver.present || !receiver.present) return notFound(receiver.name);
  const refusal = inventories.requestGift(giver, receiver, [item.kind, 1]);
  if (refusal) return refusal;
  inventories.give(giver, receiver, item);
  return DONE;
}

/** Only between players is a gift limited by the receiver's room. */
function giveItem(giver: Creature, receiver: Creature, item: Item, zone: Services<"giving">): Outcome {
  const { inventories, stats, scripts } = zone;
  const gift = { giver, receiver, item };
  if (
    giver.isPlayer &&
    !receiver.isPlayer &&
    scripts.takesItem(receiver, zone.dialogs.inlineScriptsOf(receiver), item.kind)
  )
    return refuse("not-wanted", `Talk to ${receiver.name} about the ${item.definition.name} instead.`);
  const obstacle = obstacleToGivingUp(giver, item) ?? scripts.checkGift(item, giver, receiver);
  if (obstacle) return obstacle;
  if (!giver.isPlayer || !receiver.isPlayer) return handOver(gift, zone);
  const [bag, capacity] = [inventories.bagOf(receiver), stats.capacity(receiver)];
  const overload = bag.obstacleTo(item, capacity);
  if (overload) return refuse(overload.reason, `${receiver.name} cannot carry that.`);
  return bag.hasAmpleRoomFor(item, capacity) ? handOver(gift, zone) : inventories.offers.make(gift);
}

export const give: Command<Services<"giving">> = {
  words: ["give"],
  usage: "give ITEM to NAME, or give 5 copper to NAME",
  run(actor, text, zone) {
    const [, what, name] = /^(.+) to (.+)$/i.exec(text) ?? /^(.+) (\S+)$/.exec(text) ?? [];
    if (!what || !name) return undefined;
    const { inventories } = zone;
    const receiver = findCreature(actor, name, zone, "peaceful");
    if (!receiver) return notFound(name);
    const obstacle = obstacleBetween(actor, receiver, zone);
    if (obstacle) return obstacle;

    const [, count, metal] = /^([1-9]\d{0,8}) (\w+)(?: coins?)?$/i.exec(what) ?? [];
    const coin = COINS.find((coin) => coin === metal?.toLowerCase());
    if (coin) {
      const worth = Number(count) * zone.rules.coinValues[coin];
      return (
        zone.scripts.checkGift(worth, actor, receiver) ?? inventories.giveCoins(actor, receiver, coin, Number(count))
      );
    }
    const bag = inventories.bagOf(actor);
    const handedIn = zone.quests.handIn(actor, receiver, bag.named(what));
    if (handedIn) return handedIn;
    const [first] = bag.select(what).items;
    if (!first || what.toLowerCase() === "all") return notCarried(what);
    const isOffered = (item: Item) => inventories.offers.has(item, receiver);
    const another = isOffered(first) ? bag.named(what).find((item) => !isOffered(item)) : undefined;
    return giveItem(actor, receiver, another ?? first, zone);
  },
};

function takeUp(offer: Offer, zone: Services<"giving">): Outcome {
  const { inventories, stats } = zone;
  const { giver, receiver, item } = offer;
  if (!inventories.bagOf(giver).items.has(item)) {
    inventories.offers.close(offer);
    return refuse("gone", `${giver.name} no longer has the ${item.definition.name}.`);
  }
  const obstacle =
    obstacleBetween(receiver, giver, zone) ??
    obstacleToGivingUp(giver, item) ??
    inventories.bagOf(receiver).obstacleTo(item, stats.capacity(receiver));
  if (obstacle) return obstacle;
  inventories.offers.close(offer);
  return handOver(offer, zone);
}

export const accept: Command<Services<"giving">> = {
  words: ["accept"],
  usage: "accept [NAME]",
  isSharedWithScripts: true,
  run(actor, text, zone) {
    const name = text.replace(/^@/, "").toLowerCase();
    const offers = zone.inventories.offers.to(actor).filter(({ giver }) => !name || giver.id.toLowerCase() === name);
    const givers = new Set(offers.map(({ giver }) => giver.name));
    if (givers.size === 0) return refuse("not-found", "There is no such offer. It may have lapsed.");
    if (givers.size > 1) return refuse("bad-arguments", `Say whose offer you accept: ${[...givers].join(", ")}.`);
    return offers.map((offer) => takeUp(offer, zone)).find(({ ok }) => !ok) ?? DONE;
  },
};
