import type { Creature } from "../body/creature.js";
import { type Body, select } from "../items/bodies.js";
import { refuse } from "../kernel/outcome.js";
import { nearest } from "../space/geometry.js";
import { type Command, findNamed, type Scene } from "./command.js";

export function findBody(actor: Creature, text: string, { bodies, view }: Scene): Body | undefined {
  const inView = bodies.index.near(actor, view);
  const withGoods = inView.filter(({ goods }) => !goods.isEmpty);
  const namesOf = ({ names }: Body) => names;
  return findNamed(actor, withGoods, text, namesOf) ?? findNamed(actor, inView, text, namesOf);
}

/** Reads `[BODY] [ITEM]`. With no body named, it is the nearest that has the goods, and by choice one's own. */
function findGoods(actor: Creature, text: string, scene: Scene): { body?: Body; what?: string } {
  const { bodies, view } = scene;
  const [first = "", ...rest] = text.split(" ");
  const what = text || undefined;
  const holders = bodies.index.near(actor, view).filter(({ goods }) => {
    const { items, coins } = select(goods, what);
    return items.length + coins.length > 0;
  });
  const holder =
    nearest(
      actor,
      holders.filter((body) => bodies.mayTake(actor, body)),
    ) ?? nearest(actor, holders);
  if (holder || !what) return { body: holder, what };
  const whole = findBody(actor, text, scene);
  return whole ? { body: whole } : { body: findBody(actor, first, scene), what: rest.join(" ") };
}

export const take: Command = {
  words: ["take", "loot", "get"],
  usage: "take, take ITEM, or take BODY ITEM",
  run(actor, text, scene) {
    const { body, what } = findGoods(actor, text, scene);
    if (!body)
      return refuse("gone", text ? `There is no "${text}" here. It may be gone.` : "There is nothing to take.");
    if (!scene.space.terrain.isInReach(actor, body, scene.reach)) return refuse("too-far", "That is too far away.");
    return scene.bodies.take(actor, scene.bagOf(actor), body, what);
  },
};
