import { canAttack, objectionToAttack } from "../combat/abilities.js";
import { DONE, refuse } from "../kernel/outcome.js";
import { looseKey } from "../kernel/vocabulary.js";
import { type Command, findCreature, mustKeep, notFound, splits, tell } from "./command.js";

export const attack: Command = {
  words: ["attack", "kill", "murder"],
  usage: "attack NPC, or murder NPC",
  run(actor, text, scene, word) {
    if (!text) return undefined;
    const { fights, errands, pursuits, space, stats } = scene;
    const target = findCreature(actor, text, scene);
    if (!target) return notFound(text);
    if (target.retreating || actor.retreating) return refuse("evading", `${target.name} cannot be fought just now.`);
    if (!canAttack(actor, target)) return refuse("wrong-target", `You cannot attack ${target.name}.`);
    const objection = word !== "murder" && objectionToAttack(actor, target, scene);
    if (objection) return objection;
    const { range } = stats.weapon(actor);
    if (!space.terrain.areJoined(actor.tile, target.tile) && !space.terrain.isInReach(actor, target, range)) {
      return refuse("unreachable", `There is no way to get to ${target.name}.`);
    }
    errands.setChase(actor, (onEnd) => {
      if (canAttack(actor, target) && !target.isHidden) fights.aim(actor, target);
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

export const use: Command = {
  words: ["use", "cast"],
  usage: "use ABILITY [TARGET], or use ITEM",
  run(actor, text, scene) {
    if (!text) return undefined;
    const { abilities, fights } = scene;
    const known = abilities.knownBy(actor);
    for (const [word, rest] of splits(text)) {
      const ability = known.find(({ id, name }) => [id, name].some((it) => looseKey(it) === looseKey(word)));
      if (!ability) continue;
      const name = rest.replace(/^(at|on) /i, "");
      const chosen = name
        ? findCreature(actor, name, scene)
        : ability.target === "enemy"
          ? fights.targetOf(actor)
          : undefined;
      if (name && !chosen) return notFound(name);
      const centre = abilities.centreOf(actor, ability, chosen);
      return centre ? abilities.use(actor, ability, centre) : refuse("wrong-target", `${ability.name} needs a target.`);
    }
    const items = scene.inventories.bagOf(actor).named(text);
    const item = items.find(({ parcelOf }) => !parcelOf) ?? items[0];
    if (item?.parcelOf) return mustKeep(item);
    if (item) {
      scene.inventories.used.emit({ user: actor, item });
      return tell(actor, `You use the ${item.definition.name}.`, scene);
    }
    return refuse(
      "not-found",
      `You know no "${text}". You know: ${known.map(({ name }) => name).join(", ") || "nothing"}.`,
    );
  },
};
