import { COINS } from "../items/bag.js";
import { DONE, refuse } from "../kernel/outcome.js";
import { type Command, findCreature, mustKeep, notFound } from "./command.js";

export const give: Command = {
  words: ["give"],
  usage: "give ITEM to NAME, or give 5 copper to NAME",
  run(actor, text, scene) {
    const [, what, name] = /^(.+) to (.+)$/i.exec(text) ?? /^(.+) (\S+)$/.exec(text) ?? [];
    if (!what || !name) return undefined;
    const { inventories, space, reach, stats } = scene;
    const receiver = findCreature(actor, name, scene);
    if (!receiver) return notFound(name);
    if (receiver === actor || receiver.dead) return refuse("wrong-target", `${receiver.name} cannot take that.`);
    if (!space.terrain.isInReach(actor, receiver, reach)) return refuse("too-far", `${receiver.name} is too far away.`);

    const [, count, metal] = /^([1-9]\d{0,8}) (\w+)(?: coins?)?$/i.exec(what) ?? [];
    const coin = COINS.find((coin) => coin === metal?.toLowerCase());
    if (coin) return inventories.giveCoins(actor, receiver, coin, Number(count));
    if (scene.quests.handIn(actor, receiver, inventories.bagOf(actor).named(what))) return DONE;
    const [item] = inventories.bagOf(actor).select(what).items;
    if (!item || what.toLowerCase() === "all") return refuse("not-found", `You have no "${what}".`);
    if (item.parcelOf) return mustKeep(item);
    const obstacle = inventories.bagOf(receiver).obstacleTo(item, stats.capacity(receiver));
    if (obstacle) return refuse(obstacle.reason, `${receiver.name} cannot carry that.`);
    inventories.give(actor, receiver, item);
    return DONE;
  },
};
