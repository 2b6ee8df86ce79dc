import { DONE, refuse } from "../kernel/outcome.js";
import { type Command, findNpc, notFound } from "./command.js";
import { findBody } from "./take.js";

/** Walks up to an NPC or a body, and then talks or takes. This is what a click on one does. */
export const approach: Command = {
  words: ["approach"],
  usage: "approach NPC [talk], or approach BODY [take]",
  run(actor, text, scene) {
    const [, name, verb] = /^(.+?)(?: (talk|take))?$/i.exec(text) ?? [];
    if (!name) return undefined;
    const { errands, pursuits, population, bodies, space } = scene;
    const npc = verb?.toLowerCase() === "take" ? undefined : findNpc(actor, name, scene);
    const target = npc ?? findBody(actor, name, scene);
    if (!target) return notFound(name);
    // What cannot be walked to, such as a keeper behind a counter, may still be in reach.
    if (!space.terrain.areJoined(actor.tile, target.tile)) {
      return verb ? scene.run(actor, `${verb} ${target.id}`) : refuse("unreachable", "There is no way to get there.");
    }
    const shouldGoOn = () => population.npcs.has(target.id) || bodies.byId.has(target.id);
    const onReach = () => {
      errands.stop(actor);
      if (verb) scene.run(actor, `${verb} ${target.id}`);
    };
    const reach = npc ? Math.min(2, scene.reach) : 1;
    errands.start(actor, () => pursuits.start(actor, { target, reach, shouldGoOn, onReach }));
    return DONE;
  },
};
