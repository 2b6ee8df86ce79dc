import type { Creature } from "../body/creature.js";
import { COINS } from "../items/bag.js";
import type { Item } from "../items/item.js";
import type { Offer } from "../items/offers.js";
import { DONE, type Outcome, type Refusal, refuse } from "../kernel/outcome.js";
import { type Command, findCreature, notCarried, notFound, obstacleToParting, type Scene } from "./command.js";

function obstacleBetween(giver: Creature, receiver: Creature, { space, reach }: Scene): Refusal | undefined {
  if (receiver === giver || (receiver.dead && giver.isPlayer))
    return refuse("wrong-target", `${receiver.name} cannot take that.`);
  return space.terrain.isInReach(giver, receiver, reach)
    ? undefined
    : refuse("too-far", `${receiver.name} is too far away. Go closer.`);
}

function handOver({ giver, receiver, item }: Offer, { director, inventories }: Scene): Outcome {
  // Or a potion could be drunk, and handed on before it is destroyed.
  director.finishWith(item);
  if (!inventories.bagOf(giver).items.has(item)) return refuse("not-found", `The ${item.definition.name} is used up.`);
  if (!giver.present || !receiver.present) return notFound(receiver.name);
  inventories.give(giver, receiver, item);
  return DONE;
}

/** Only between players is a gift limited by the receiver's room. */
function giveItem(giver: Creature, receiver: Creature, item: Item, scene: Scene): Outcome {
  const { inventories, stats, director } = scene;
  const gift = { giver, receiver, item };
  if (giver.isPlayer && !receiver.isPlayer && director.takesItem(receiver, item.kind))
    return refuse("not-wanted", `Talk to ${receiver.name} about the ${item.definition.name} instead.`);
  const obstacle = obstacleToParting(giver, item) ?? director.checkGift(item, giver, receiver);
  if (obstacle) return obstacle;
  if (!giver.isPlayer || !receiver.isPlayer) return handOver(gift, scene);
  const [bag, capacity] = [inventories.bagOf(receiver), stats.capacity(receiver)];
  const overload = bag.obstacleTo(item, capacity);
  if (overload) return refuse(overload.reason, `${receiver.name} cannot carry that.`);
  return bag.hasAmpleRoomFor(item, capacity) ? handOver(gift, scene) : inventories.offers.make(gift);
}

export const give: Command = {
  words: ["give"],
  usage: "give ITEM to NAME, or give 5 copper to NAME",
  run(actor, text, scene) {
    const [, what, name] = /^(.+) to (.+)$/i.exec(text) ?? /^(.+) (\S+)$/.exec(text) ?? [];
    if (!what || !name) return undefined;
    const { inventories } = scene;
    const receiver = findCreature(actor, name, scene, "peaceful");
    if (!receiver) return notFound(name);
    const obstacle = obstacleBetween(actor, receiver, scene);
    if (obstacle) return obstacle;

    const [, count, metal] = /^([1-9]\d{0,8}) (\w+)(?: coins?)?$/i.exec(what) ?? [];
    const coin = COINS.find((coin) => coin === metal?.toLowerCase());
    if (coin) {
      const worth = Number(count) * scene.shops.coinValues[coin];
      return (
        scene.director.checkGift(worth, actor, receiver) ?? inventories.giveCoins(actor, receiver, coin, Number(count))
      );
    }
    const bag = inventories.bagOf(actor);
    if (scene.quests.handIn(actor, receiver, bag.named(what))) return DONE;
    const [first] = bag.select(what).items;
    if (!first || what.toLowerCase() === "all") return notCarried(what);
    const isOffered = (item: Item) => inventories.offers.has(item, receiver);
    const another = isOffered(first) ? bag.named(what).find((item) => !isOffered(item)) : undefined;
    return giveItem(actor, receiver, another ?? first, scene);
  },
};

function takeUp(offer: Offer, scene: Scene): Outcome {
  const { inventories, stats } = scene;
  const { giver, receiver, item } = offer;
  if (!inventories.bagOf(giver).items.has(item)) {
    inventories.offers.close(offer);
    return refuse("gone", `${giver.name} no longer has the ${item.definition.name}.`);
  }
  const obstacle =
    obstacleBetween(receiver, giver, scene) ??
    obstacleToParting(giver, item) ??
    inventories.bagOf(receiver).obstacleTo(item, stats.capacity(receiver));
  if (obstacle) return obstacle;
  inventories.offers.close(offer);
  return handOver(offer, scene);
}

export const accept: Command = {
  words: ["accept"],
  usage: "accept [NAME]",
  run(actor, text, scene) {
    const name = text.replace(/^@/, "").toLowerCase();
    const offers = scene.inventories.offers.to(actor).filter(({ giver }) => !name || giver.id.toLowerCase() === name);
    const givers = new Set(offers.map(({ giver }) => giver.name));
    if (givers.size === 0) return refuse("not-found", "There is no such offer. It may have lapsed.");
    if (givers.size > 1) return refuse("bad-arguments", `Say whose offer you accept: ${[...givers].join(", ")}.`);
    return offers.map((offer) => takeUp(offer, scene)).find(({ ok }) => !ok) ?? DONE;
  },
};
