import type { Creature } from "../body/creature.js";
import type { Body } from "../items/bodies.js";
import { refuse } from "../kernel/outcome.js";
import { nearest } from "../space/geometry.js";
import { type Command, findNamed, mustKeep, type Scene, splits } from "./command.js";

export function findBody(actor: Creature, text: string, { bodies, view }: Scene): Body | undefined {
  const inView = bodies.index.near(actor, view);
  const withGoods = inView.filter(({ goods }) => !goods.isEmpty);
  const namesOf = ({ names }: Body) => names;
  return findNamed(actor, withGoods, text, namesOf) ?? findNamed(actor, inView, text, namesOf);
}

/** Reads `[BODY] [ITEM]` or `ITEM from BODY`. With no body named, it is the nearest with the goods, and by choice one's own. */
function findGoods(actor: Creature, line: string, scene: Scene): { body?: Body; what?: string } {
  const { bodies, view } = scene;
  const text = line.replace(/^(.+) from (.+)$/i, "$2 $1").replace(/\b(copper|silver|gold|platinum) coins?$/i, "$1");
  const what = text || undefined;
  const holders = bodies.index.near(actor, view).filter(({ goods }) => {
    const { items, coins } = goods.select(what);
    return items.length + coins.length > 0;
  });
  const holder =
    nearest(
      actor,
      holders.filter((body) => bodies.mayTake(actor, body)),
    ) ?? nearest(actor, holders);
  const whole = what && findBody(actor, what, scene);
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
    if (!body)
      return refuse("gone", text ? `There is no "${text}" here. It may be gone.` : "There is nothing to take.");
    if (!space.terrain.isInReach(actor, body, reach)) return refuse("too-far", "That is too far away.");
    return bodies.take(actor, inventories.bagOf(actor), stats.capacity(actor), body, what);
  },
};

export const drop: Command = {
  words: ["drop"],
  usage: "drop ITEM",
  run(actor, text, { inventories, bodies }) {
    if (!text) return undefined;
    const bag = inventories.bagOf(actor);
    const { items } = bag.select(text);
    if (items[0]?.parcelOf) return mustKeep(items[0]);
    for (const item of items) inventories.unequip(actor, item);
    return bodies.putDown(actor, bag, text);
  },
};
