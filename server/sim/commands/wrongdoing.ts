import { DONE, refuse } from "../kernel/outcome.js";
import { type Command, findNpc, notFound } from "./command.js";
import { findBody } from "./taking.js";

const steal: Command = {
  words: ["steal", "pickpocket", "rob"],
  usage: "steal from NPC, or steal ITEM from NPC",
  run(actor, text, scene) {
    const [, what = "", name] = /^(?:(?:(.+) )?from )?(.+)$/i.exec(text) ?? [];
    if (!name) return undefined;
    const victim = findNpc(actor, name, scene);
    return victim ? scene.misdeeds.steal(actor, victim, what) : notFound(name);
  },
};

const knockOut: Command = {
  words: ["knockout", "knock"],
  usage: "knock out NPC",
  run(actor, text, scene) {
    const name = text.replace(/^out | out$/i, "");
    if (!name) return undefined;
    const victim = findNpc(actor, name, scene);
    return victim ? scene.misdeeds.knockOut(actor, victim) : notFound(name);
  },
};

const drag: Command = {
  words: ["drag"],
  usage: "drag BODY, or drag to let go",
  run(actor, text, scene) {
    const { dragging, space } = scene;
    if (!text && !dragging.loadOf(actor)) return undefined;
    if (!text) {
      dragging.letGo(actor);
      return DONE;
    }
    const [npc, body] = [findNpc(actor, text, scene), findBody(actor, text, scene)];
    const remains = npc?.isUnconscious ? npc : body && !body.decayed ? body : undefined;
    if (!remains)
      return npc || body ? refuse("wrong-target", "Only the dead and the unconscious can be dragged.") : notFound(text);
    if (!actor.isPlayer) return refuse("not-allowed", "Only a player can do that.");
    return space.terrain.isInReach(actor, remains, 1)
      ? dragging.drag(actor, remains)
      : refuse("too-far", "That is too far away.");
  },
};

export const crimeCommands = [steal, knockOut, drag];
