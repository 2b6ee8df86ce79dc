import { type Command, findNpc, notFound, tell } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Outcome } from "../../core/events.js";
import type { Services } from "../../core/needs.js";

/** An operator can name any NPC in the zone by its id. */
function withNpc(
  actor: Creature,
  name: string,
  zone: Services<"operators">,
  use: (npc: Creature) => Outcome,
): Outcome | undefined {
  if (!name) return undefined;
  const npc = zone.population.npcs.get(name) ?? findNpc(actor, name, zone);
  return npc ? use(npc) : notFound(name);
}

export const possess: Command<Services<"operators">> = {
  words: ["possess"],
  usage: "possess NPC",
  isForOperators: true,
  run: (actor, text, zone) =>
    withNpc(actor, text, zone, (npc) => {
      const outcome = zone.possessions.possess(actor, npc);
      if (outcome.ok) zone.moveOrders.set(actor, undefined);
      return outcome;
    }),
};

export const release: Command<Services<"operators">> = {
  words: ["release"],
  usage: "release",
  isForOperators: true,
  run: (actor, _text, { possessions }) => possessions.release(actor),
};

export const force: Command<Services<"operators">> = {
  words: ["force"],
  usage: "force NPC COMMAND",
  isForOperators: true,
  run(actor, text, zone) {
    const [name = "", ...line] = text.split(" ");
    return line.length > 0 ? withNpc(actor, name, zone, (npc) => zone.run(npc, line.join(" "))) : undefined;
  },
};

export const why: Command<Services<"operators">> = {
  words: ["why"],
  usage: "why NPC",
  isForOperators: true,
  ghostsMay: true,
  run: (actor, text, zone) =>
    withNpc(actor, text, zone, (npc) => tell(actor, zone.minds.of(npc)!.justify() + zone.rounds.describe(npc), zone)),
};
