import type { Creature } from "../body/creature.js";
import { DONE, type Outcome } from "../kernel/outcome.js";
import { squaredDistance } from "../space/geometry.js";
import { type Command, findNpc, notFound, type Scene } from "./command.js";
import { findBody } from "./take.js";

const MAX_LISTED = 12;

export function tell(actor: Creature, text: string, { kernel }: Scene): Outcome {
  kernel.events.emit("told", actor, { text });
  return DONE;
}

export const look: Command = {
  words: ["look", "l", "examine"],
  usage: "look, look NPC, or look BODY",
  ghostsMay: true,
  run(actor, text, scene) {
    if (!text) {
      const npcs = scene.space.npcs.near(actor, scene.view);
      npcs.sort((a, b) => squaredDistance(actor, a) - squaredDistance(actor, b));
      const names = npcs.slice(0, MAX_LISTED).map(({ name, traits }) => traits.short ?? name);
      return tell(actor, `You are at ${actor.x}, ${actor.y}. You see ${names.join(", ") || "nobody"}.`, scene);
    }
    const name = text.replace(/^at /i, "");
    const npc = findNpc(actor, name, scene);
    if (npc) return tell(actor, `${npc.traits.long ?? npc.traits.short ?? npc.name} (level ${npc.level})`, scene);
    const body = findBody(actor, name, scene);
    return body ? tell(actor, `The remains of ${body.name}, with ${body.goods.describe()}.`, scene) : notFound(name);
  },
};

export const bag: Command = {
  words: ["bag", "inventory", "i"],
  usage: "bag",
  ghostsMay: true,
  run: (actor, _text, scene) => tell(actor, `You carry ${scene.bagOf(actor).describe()}.`, scene),
};
