import type { Creature } from "../body/creature.js";
import type { Body } from "../items/bodies.js";
import { DONE, refuse } from "../kernel/outcome.js";
import { nearest } from "../space/geometry.js";
import { type Command, findNamed, isId, notCarried, obstacleToParting, type Scene, splits } from "./command.js";

export function findBody(actor: Creature, text: string, { bodies, view }: Scene): Body | undefined {
  const inView = bodies.index.near(actor, view);
  const withGoods = inView.filter(({ id, goods }) => id === text || !goods.isEmpty);
  const namesOf = ({ names }: Body) => names;
  return findNamed(actor, withGoods, text, namesOf) ?? findNamed(actor, inView, text, namesOf);
}

/** Reads `[BODY] [ITEM]` or `ITEM from BODY`. With no body named, it is the nearest with the goods, and by choice one's own. */
function findGoods(actor: Creature, line: string, scene: Scene): { body?: Body; what?: string } {
  const { bodies, view, space, reach } = scene;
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
  const whole = what && !isItemId && findBody(actor, what, scene);
  if (whole) return { body: whole };
  if (holder || !what) return { body: holder, what };
  const readings = splits(text).map(([name, rest]) => ({ body: findBody(actor, name, scene), what: rest }));
  return readings.find(({ body }) => body) ?? {};
}

export const take: Command = {
  words: ["take", "loot", "get"],
  usage: "take, take ITEM, or take BODY ITEM",
  run(actor, text, scene) {
    const { space, reach, bodies, inventories, stats } = scene;
    const { body, what } = findGoods(actor, text, scene);
    if (!body && isId(text)) return refuse("gone", "It is gone. Someone may have taken it.");
    if (!body)
      return refuse("gone", text ? `There is no "${text}" here. It may be gone.` : "There is nothing to take.");
    if (!space.terrain.isInReach(actor, body, reach)) return refuse("too-far", "That is too far away. Go closer.");
    return bodies.take(actor, inventories.bagOf(actor), stats.capacity(actor), body, what);
  },
};

export const drop: Command = {
  words: ["drop"],
  usage: "drop ITEM",
  run(actor, text, { inventories, bodies, director }) {
    if (!text) return undefined;
    const bag = inventories.bagOf(actor);
    const { items: named, coins } = bag.select(text);
    const loose = named.filter((item) => !obstacleToParting(actor, item));
    if (loose.length + coins.length === 0) return named[0] ? obstacleToParting(actor, named[0]) : notCarried(text);
    // Or a potion could be drunk, and dropped for another before it is destroyed.
    for (const item of loose) director.finishWith(item);
    if (!actor.present) return refuse("gone", `${actor.name} is not in the zone.`);
    const chosen = {
      items: loose.filter((item) => bag.items.has(item)),
      coins: coins.filter((coin) => bag.coins.has(coin)),
    };
    if (chosen.items.length + chosen.coins.length === 0) return refuse("not-found", "That is used up.");
    for (const item of chosen.items) inventories.unequip(actor, item);
    bodies.putDown(actor, bag, chosen);
    return DONE;
  },
};
