import { type Command, notFound } from "../../core/commands/command.js";
import { DONE, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import { canAttack, chooseToStrike, findCreature, objectionToAttack } from "../combat/targeting.js";

export const attack: Command<Services<"fighting">> = {
  words: ["attack", "kill", "murder"],
  usage: "attack NPC, or murder NPC",
  run(actor, text, zone, word) {
    if (!text) return undefined;
    const { fights, moveOrders, pursuits, space, stats } = zone;
    const target = findCreature(actor, text, zone);
    if (!target) return notFound(text);
    if (target.retreating || actor.retreating) return refuse("evading", `${target.name} cannot be fought just now.`);
    if (!canAttack(actor, target)) return refuse("wrong-target", `You cannot attack ${target.name}.`);
    const isMeant = word === "murder" || target.remembers(actor);
    const objection = !isMeant && objectionToAttack(actor, target, zone);
    if (objection) return objection;
    const { range } = stats.weapon(actor);
    if (!space.terrain.areJoined(actor.tile, target.tile) && !space.terrain.isInReach(actor, target, range)) {
      return refuse("unreachable", `There is no way to get to ${target.name}.`);
    }
    moveOrders.setChase(actor, (onEnd) => {
      if (canAttack(actor, target) && !target.isHidden) {
        chooseToStrike(actor, target);
        fights.aim(actor, target);
      }
      const shouldGoOn = () => fights.targetOf(actor) === target;
      const pursuit = pursuits.start(actor, { target, reach: stats.weapon(actor).range, shouldGoOn, onEnd });
      return {
        stop() {
          pursuit.stop();
          // An attack that is called off before its first blow must not go off later, in passing.
          if (!shouldGoOn() || fights.areEnemies(actor, target)) return;
          if (actor.isAutonomous) fights.retarget(actor);
          else fights.aim(actor, undefined);
        },
      };
    });
    return DONE;
  },
};
