import type { MoveOrder } from "../../core/behaviours/activity.js";
import { type Command, notFound } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import { savable } from "../../core/saving.js";
import { canAttack, chooseToStrike, findCreature, objectionToAttack } from "../combat/targeting.js";

const attacking = savable(
  "attack",
  ({ fights, pursuits, stats }: Services<"fighting">, actor: Creature, target: Creature): MoveOrder =>
    (onEnd, saved) => {
      if (!saved && canAttack(actor, target) && !target.isHidden) {
        chooseToStrike(actor, target);
        fights.aim(actor, target);
      }
      const shouldGoOn = () => fights.targetOf(actor) === target;
      const pursuit = pursuits.start(actor, { target, reach: stats.weapon(actor).range, shouldGoOn, onEnd }, saved);
      return {
        save: () => pursuit.save(),
        stop() {
          pursuit.stop();
          // An attack that is called off before its first blow must not go off later, in passing.
          if (!shouldGoOn() || fights.areEnemies(actor, target)) return;
          if (actor.isAutonomous) fights.retarget(actor);
          else fights.aim(actor, undefined);
        },
      };
    },
);

export const attack: Command<Services<"fighting">> = {
  words: ["attack", "kill", "murder"],
  usage: "attack NPC, or murder NPC",
  run(actor, text, zone, word) {
    if (!text) return undefined;
    const { moveOrders, space, stats } = zone;
    const target = findCreature(actor, text, zone);
    if (!target) return notFound(text);
    if (target.retreating || actor.retreating) return refuse("evading", `${target.name} cannot be fought just now.`);
    if (!canAttack(actor, target)) return refuse("wrong-target", `You cannot attack ${target.name}.`);
    const isMeant = word === "murder" || target.remembers(actor);
    const objection = !isMeant && objectionToAttack(actor, target, zone);
    if (objection) return objection;
    const { range } = stats.weapon(actor);
    if (!space.hasWay(actor, target, range) && !space.terrain.isInReach(actor, target, range)) {
      return refuse("unreachable", `There is no way to get to ${target.name}.`);
    }
    moveOrders.setChase(actor, attacking(zone, actor, target));
    return DONE;
  },
};
