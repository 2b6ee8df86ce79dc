import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import { refuse } from "../../core/events.js";
import { savable } from "../../core/saving.js";
import { Alarm } from "../../core/scheduler.js";
import { nearest } from "../../core/space/geometry.js";
import { reference } from "../../core/vocabulary.js";
import { createItem, destroyItem, leaveItem } from "../scripts/creations.js";
import type { Stage } from "../scripts/stage.js";
import { itemOrCorpse } from "../scripts/values.js";
import { defineAction, defineCondition, defineTrigger } from "../scripts/word.js";
import { MAX_BAG_ITEMS, pay, receive, someCoins, tooPoorFor, wealthOf, worthOf } from "./bag.js";
import type { Body } from "./bodies.js";
import { type Item, someItems } from "./item.js";

const SOON_MS = 100;
const AGAIN_MS = 5000;
/** A gift may overfill a bag, but one that can be had again and again must stop somewhere. */
const MAX_OVERLOAD = 2 * MAX_BAG_ITEMS;

const takeBack = savable(
  "takeBack",
  ({ inventories }: Stage, npc: Creature, item: Item) =>
    () =>
      inventories.remove(npc, item),
);

export const objectInRoomTrigger = defineTrigger({
  name: "objectInRoom",
  args: itemOrCorpse,
  sentence: "When the item {value}, or a `corpse`, lies in its room, and every 5 seconds while it does.",
  listen(stage, raise) {
    const { bodies, locator, kernel } = stage;
    const sweep = new Alarm(() => {
      const wanted = new Set(stage.scripts.valuesOf("objectInRoom"));
      const lying = [...bodies.byId.values()].flatMap((body) => {
        const things = [...(body.decayed ? [] : ["corpse"]), ...[...body.goods.items].map(({ kind }) => kind)];
        return things.filter((thing) => wanted.has(thing)).map((thing) => ({ body, thing }));
      });
      if (lying.length === 0) return;
      kernel.scheduler.schedule(sweep, kernel.now + AGAIN_MS);
      const rooms = new Set(lying.map(({ body }) => locator.roomAt(body.tile)));
      const places = new Map(
        lying.flatMap(({ body }) => locator.placesAt(body)).map((place) => [place.identity, place]),
      );
      for (const owner of [
        ...[...rooms].flatMap((room) => locator.ownersIn(room, "objectInRoom")),
        ...places.values(),
        locator.zoneOwner,
      ]) {
        raise([owner], {
          matches: (value) => lying.some(({ body, thing }) => thing === value && locator.surrounds(owner, body)),
        });
      }
    });
    // Not at once, or a script that makes the thing it waits for would never let the tick end.
    const sweepSoon = () =>
      kernel.scheduler.schedule(sweep, Math.min(sweep.dueAt ?? Number.POSITIVE_INFINITY, kernel.now + SOON_MS));
    bodies.changed.on(() => kernel.restoring || sweepSoon());
    sweepSoon();
    return sweep;
  },
});

export const receiveItemTrigger = defineTrigger({
  name: "receiveItem",
  args: reference("items").optional(),
  sentence: "When it is given an item, or the item {value}. For an item, when someone gets it.",
  owners: ["creature", "item"],
  hasCause: true,
  isEarned: true,
  listen({ inventories, locator }, raise) {
    inventories.received.on(({ receiver, giver, item }) => {
      if (!item) return;
      const owners = locator.ownersOf(receiver);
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

export const itemUsedTrigger = defineTrigger({
  name: "itemUsed",
  args: reference("items").optional(),
  sentence: "When a player runs `use` on this item. For other owners, on any item nearby, or on {value}.",
  hasCause: true,
  listen({ inventories, locator }, raise) {
    inventories.used.on(({ user, item }) => {
      const owners = locator.ownersAround(user, "itemUsed").filter((owner) => (owner.item ?? item) === item);
      raise(owners, { cause: user, matches: (value) => value === undefined || value === item.kind });
    });
  },
});

export const hasItemCondition = defineCondition({
  name: "hasItem",
  args: someItems,
  sentence: "They carry {value}: an item, or `{ item, count }`.",
  isAboutSomeone: true,
  test({ item, count }, { stage, subject }) {
    const bag = stage.inventories.findBag(subject);
    const spare = [...(bag?.items ?? [])].filter(({ kind, parcelOf }) => kind === item && !parcelOf);
    return spare.length + (bag?.stacked.get(item) ?? 0) >= count;
  },
});

export const createObjectAction = defineAction({
  name: "createObject",
  args: someItems,
  sentence: "Create {value} on the ground: an item, or `{ item, count }`.",
  run({ item, count }, act) {
    for (let made = 0; made < count; made++) leaveItem(act.stage, act.owner.spot, createItem(act, item));
  },
});

export const destroyObjectAction = defineAction({
  name: "destroyObject",
  args: itemOrCorpse,
  sentence: "Destroy one {value} in the room, or else in its own bag. A `corpse` leaves its goods behind.",
  changes: "world",
  usesUpOwner: (thing, { owner }) => owner.item?.kind === thing,
  run(thing, { stage, owner }) {
    const { bodies, locator, inventories } = stage;
    const find = (items: Iterable<Item>) => [...items].find(({ kind }) => kind === thing);
    const holds = ({ decayed, goods }: Body) => (thing === "corpse" && !decayed) || find(goods.items);
    const body = nearest(
      owner.spot,
      [...bodies.byId.values()].filter((body) => locator.surrounds(owner, body) && holds(body)),
    );
    const item = find(body?.goods.items ?? (owner.creature ? inventories.carriedBy(owner.creature) : []));
    if (item) destroyItem(stage, item, body ?? owner.creature!);
    else if (body) bodies.decay(body);
  },
});

export const giveObjectAction = defineAction({
  name: "giveObject",
  args: someItems,
  sentence:
    "Give the target a new {value}: an item, or `{ item, count }`. It goes into a player's bag even if that overloads it.",
  target: "cause",
  defer: (goods) => goods,
  dryRun({ item: kind, count }, { stage: { inventories }, target }) {
    const definition = inventories.definitions.get(kind)!;
    for (let given = 0; given < count; given++)
      inventories.bagOf(target).items.add({ key: "", kind, definition, value: 0 });
  },
  run({ item: kind, count }, act) {
    const { stage, owner, target } = act;
    const { inventories, stats } = stage;
    const bag = inventories.bagOf(target);
    if (!inventories.definitions.has(kind)) throw new Error(`there is no longer an item "${kind}"`);
    if (target.isPlayer && !bag.isBottomless && bag.items.size + count > MAX_OVERLOAD)
      throw new Error(`${target.name} carries ${MAX_OVERLOAD} items, and can be given no more`);
    for (let given = 0; given < count; given++) {
      const item = target.isPlayer ? inventories.make(kind, owner.creature?.level ?? 1) : createItem(act, kind);
      if (target.isPlayer || !bag.obstacleTo(item, stats.capacity(target))) inventories.grant(target, item);
      else leaveItem(stage, target, item);
      if (target === owner.creature && !target.isPlayer && bag.items.has(item))
        act.atUndo(takeBack(stage, target, item));
    }
  },
});

export const takeItemAction = defineAction({
  name: "takeItem",
  args: someItems,
  sentence:
    "Take {value} from the target, for good: an item, or `{ item, count }`. If they have less, none of the script runs.",
  target: "cause",
  shortfall({ item, count }, payer, { inventories }) {
    if (inventories.bagOf(payer).sparesFirst(item).length >= count) return undefined;
    return refuse(
      "not-found",
      `You have ${count > 1 ? `fewer than ${count} of the` : "no"} ${inventories.nameOf(item)}.`,
    );
  },
  dryRun({ item: wanted, count }, { stage, target }) {
    const bag = stage.inventories.bagOf(target);
    for (const item of bag.sparesFirst(wanted).slice(0, count)) bag.discard(item);
  },
  run({ item: wanted, count }, { stage: { inventories }, owner, target, paid, outliveOwner }) {
    for (const item of inventories.bagOf(target).sparesFirst(wanted).slice(0, count)) {
      if (item === owner.item) outliveOwner();
      inventories.remove(target, item);
      paid?.items.add(item);
    }
  },
});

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
  test: (coins, { stage: { inventories, rules }, subject }) =>
    wealthOf(inventories.bagOf(subject), rules.coinValues) >= worthOf(coins, rules.coinValues),
});

export const giveCoinsAction = defineAction({
  name: "giveCoins",
  args: someCoins,
  sentence: "Give the target {value}, such as `{ silver: 5 }`.",
  target: "cause",
  defer: (coins) => coins,
  dryRun: (coins, { stage: { inventories, rules }, target }) =>
    receive(inventories.bagOf(target), worthOf(coins, rules.coinValues), rules.coinValues),
  run: (coins, { stage, target }) => stage.inventories.grantCoins(target, coins),
});

export const takeCoinsAction = defineAction({
  name: "takeCoins",
  args: someCoins,
  sentence: "Take the worth of {value} from the target, and give change. If they have less, none of the script runs.",
  target: "cause",
  shortfall: (coins, payer, { inventories, rules: { coinValues } }) =>
    tooPoorFor(inventories.bagOf(payer), worthOf(coins, coinValues), coinValues),
  dryRun: (coins, { stage: { inventories, rules }, target }) =>
    pay(inventories.bagOf(target), worthOf(coins, rules.coinValues), rules.coinValues),
  run(coins, { stage: { inventories, rules, kernel }, target, paid }) {
    const price = worthOf(coins, rules.coinValues);
    pay(inventories.bagOf(target), price, rules.coinValues);
    if (paid) receive(paid, price, rules.coinValues);
    kernel.events.emit("paid", target, { price });
  },
});
