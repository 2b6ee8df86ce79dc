import type { Creature } from "../body/creature.js";
import type { Outcome } from "../kernel/outcome.js";
import { type Command, findNpc, notFound, type Scene, tell } from "./command.js";

/** An operator can name any NPC in the zone by its id. */
function withNpc(actor: Creature, name: string, scene: Scene, use: (npc: Creature) => Outcome): Outcome | undefined {
  if (!name) return undefined;
  const npc = scene.population.npcs.get(name) ?? findNpc(actor, name, scene);
  return npc ? use(npc) : notFound(name);
}

export const possess: Command = {
  words: ["possess"],
  usage: "possess NPC",
  isForOperators: true,
  run: (actor, text, scene) =>
    withNpc(actor, text, scene, (npc) => {
      const outcome = scene.possessions.possess(actor, npc);
      if (outcome.ok) scene.errands.set(actor, undefined);
      return outcome;
    }),
};

export const release: Command = {
  words: ["release"],
  usage: "release",
  isForOperators: true,
  run: (actor, _text, { possessions }) => possessions.release(actor),
};

export const force: Command = {
  words: ["force"],
  usage: "force NPC COMMAND",
  isForOperators: true,
  run(actor, text, scene) {
    const [name = "", ...line] = text.split(" ");
    return line.length > 0 ? withNpc(actor, name, scene, (npc) => scene.run(npc, line.join(" "))) : undefined;
  },
};

export const why: Command = {
  words: ["why"],
  usage: "why NPC",
  isForOperators: true,
  ghostsMay: true,
  run: (actor, text, scene) => withNpc(actor, text, scene, (npc) => tell(actor, scene.minds.of(npc)!.justify(), scene)),
};
