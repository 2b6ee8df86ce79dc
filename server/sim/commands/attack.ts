import { MELEE_REACH } from "../combat/combat.js";
import { DONE, refuse } from "../kernel/outcome.js";
import { type Command, findNpc, notFound } from "./command.js";

export const attack: Command = {
  words: ["attack", "kill"],
  usage: "attack NPC",
  run(actor, text, scene) {
    if (!text) return undefined;
    const { combat, errands, pursuits, space } = scene;
    const target = findNpc(actor, text, scene);
    if (!target) return notFound(text);
    if (target.retreating) return refuse("evading", `${target.name} has given up the fight and evades you.`);
    if (!space.terrain.areJoined(actor.tile, target.tile)) {
      return refuse("unreachable", `There is no way to get to ${target.name}.`);
    }
    combat.aim(actor, target);
    const shouldGoOn = () => combat.targetOf(actor) === target;
    errands.start(actor, () => pursuits.start(actor, { target, reach: MELEE_REACH, shouldGoOn }));
    return DONE;
  },
};
