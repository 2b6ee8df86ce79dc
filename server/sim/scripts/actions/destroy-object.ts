import type { Body } from "../../items/bodies.js";
import type { Item } from "../../items/item.js";
import { nearest } from "../../space/geometry.js";
import { destroyItem } from "../creations.js";
import { itemOrCorpse } from "../values.js";
import { defineAction } from "../words.js";

export const destroyObjectAction = defineAction({
  name: "destroyObject",
  args: itemOrCorpse,
  sentence: "Destroy one {value} in the room, or else in its own bag. A `corpse` leaves its goods behind.",
  run(thing, { stage, owner }) {
    const { bodies, whereabouts, inventories } = stage;
    const find = (items: Iterable<Item>) => [...items].find(({ kind }) => kind === thing);
    const holds = ({ decayed, goods }: Body) => (thing === "corpse" && !decayed) || find(goods.items);
    const body = nearest(
      owner.spot,
      [...bodies.byId.values()].filter((body) => whereabouts.surrounds(owner, body) && holds(body)),
    );
    const item = find(body?.goods.items ?? (owner.creature ? inventories.carriedBy(owner.creature) : []));
    if (item) destroyItem(stage, item, body ?? owner.creature!);
    else if (body) bodies.decay(body);
  },
});
