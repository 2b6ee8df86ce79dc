import { type Command, isId, notCarried, splits } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import { nearest } from "../../core/space/geometry.js";
import { looseKey } from "../../core/vocabulary.js";
import { MONEY, worthIn } from "../items/bag.js";
import { type Body, PLAYER_LIMITS } from "../items/bodies.js";
import { findBody, obstacleToGivingUp } from "../items/commands.js";

/** Reads `[BODY] [ITEM]` or `ITEM from BODY`. With no body named, it is the nearest with the goods, and by choice one's own. */
function findGoods(actor: Creature, line: string, zone: Services<"loot">): { body?: Body; what?: string } {
  const { bodies, view, space, reach } = zone;
  const text = line.replace(/^(.+) from (.+)$/i, "$2 $1").replace(/\b(copper|silver|gold|platinum) coins?$/i, "$1");
  const what = text || undefined;
  const holders = bodies.index.near(actor, view).filter(({ goods }) => {
    const { items, coins } = goods.select(what);
    return items.length + coins.length > 0;
  });
  const isOwn = (body: Body) => body.owners.has(actor.identity) || body.dropper === actor.identity;
  const holder =
    nearest(
      actor,
      holders.filter((body) => isOwn(body) && space.terrain.isInReach(actor, body, reach)),
    ) ??
    nearest(
      actor,
      holders.filter((body) => bodies.mayTake(actor, body)),
    ) ??
    nearest(actor, holders);
  const isItemId = holder?.goods.select(what).items[0]?.kind === text;
  const whole = what && !isItemId && findBody(actor, what, zone);
  if (whole) return { body: whole };
  if (holder || !what) return { body: holder, what };
  const readings = splits(text).map(([name, rest]) => ({ body: findBody(actor, name, zone), what: rest }));
  return readings.find(({ body }) => body) ?? {};
}

export const take: Command<Services<"loot">> = {
  words: ["take", "loot", "get"],
  usage: "take, take ITEM, or take BODY ITEM",
  run(actor, text, zone) {
    const { space, reach, bodies, inventories, stats } = zone;
    const { body, what } = findGoods(actor, text, zone);
    if (!body && isId(text)) return refuse("gone", "It is gone. Someone may have taken it.");
    if (!body)
      return refuse("gone", text ? `There is no "${text}" here. It may be gone.` : "There is nothing to take.");
    if (!space.terrain.isInReach(actor, body, reach)) return refuse("too-far", "That is too far away. Go closer.");
    return bodies.take(actor, inventories.bagOf(actor), stats.capacity(actor), body, what);
  },
};

export const drop: Command<Services<"loot">> = {
  words: ["drop"],
  usage: "drop ITEM",
  run(actor, text, { inventories, bodies, scripts, rules }) {
    if (!text) return undefined;
    const bag = inventories.bagOf(actor);
    if (looseKey(text) === "all" && bag.stacked.size > 0) {
      if (bag.items.size + [...bag.stacked.values()].reduce((a, b) => a + b) > PLAYER_LIMITS.items)
        return refuse("not-allowed", `You cannot drop more than ${PLAYER_LIMITS.items} things at once.`);
      for (const kind of bag.stacked.keys()) bag.unstack(kind, PLAYER_LIMITS.items);
    }
    const { items: named, coins } = bag.select(text);
    const loose = named.filter((item) => !obstacleToGivingUp(actor, item));
    if (loose.length + coins.length === 0) return named[0] ? obstacleToGivingUp(actor, named[0]) : notCarried(text);
    // Otherwise a potion could be drunk, and dropped for another before it is destroyed.
    for (const item of loose) scripts.finishWith(item);
    if (!actor.present) return refuse("gone", `${actor.name} is not in the zone.`);
    const chosen = {
      items: loose.filter((item) => bag.items.has(item)),
      coins: coins.filter((coin) => bag.coins.has(coin)),
    };
    if (chosen.items.length + chosen.coins.length === 0) return refuse("not-found", "That is used up.");
    const losses = chosen.items.map(({ kind }) => [kind, -1] as const);
    const refusal = bag.request(...losses, [MONEY, -worthIn(bag, chosen.coins, rules.coinValues)]);
    if (refusal) return refusal;
    for (const item of chosen.items) inventories.unequip(actor, item);
    bodies.putDown(actor, bag, chosen);
    return DONE;
  },
};
