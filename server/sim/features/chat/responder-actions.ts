import { z } from "zod";
import { type Outcome, refuse } from "../../core/events.js";
import type { Checked, Load } from "../../core/load.js";
import type { Needs } from "../../core/needs.js";
import { actions, conditions, type InlineScript, label, prose } from "../../core/vocabulary.js";
import type { Conversation } from "../dialog/conversations.js";
import { ownerOfCreature } from "../scripts/locator.js";

export const responderActions = z
  .record(
    label,
    z.strictObject({
      description: prose.describe("Tells the responder what it does, and when to pick it."),
      if: conditions.describe("It is offered only while this holds."),
      once: z
        .union([z.boolean(), z.enum(["perPlayer"])])
        .default(false)
        .describe("`true`, or `per player`."),
      do: actions.describe("What happens when it is picked."),
    }),
  )
  .default({})
  .describe("What its responder may pick with an answer, by name.");

type Keys = z.output<typeof responderActions>;

export interface ResponderAction extends Pick<Keys[string], "description" | "once"> {
  name: string;
  test?: InlineScript;
  actions?: InlineScript;
}

export const readResponderActions = (load: Load, file: Checked<{ responderActions: Keys }>): ResponderAction[] =>
  Object.entries(file.value.responderActions).map(([name, keys]) => ({
    ...{ name, description: keys.description, once: keys.once },
    test: load.readClause(file, ["responderActions", name, "if"], keys.if),
    actions: load.readClause(file, ["responderActions", name, "do"], keys.do),
  }));

const actionsOf = ({ content }: Needs<"chat">, { npc }: Conversation) =>
  content.personalities.get(npc.traits.personality ?? "")?.repertoire ?? [];

/** Kept where a script's `once` is and in its form, so that it is saved and follows a renamed NPC. */
function onceOf({ npc, player }: Conversation, { name, once }: ResponderAction) {
  const key = `once:personalities/${npc.traits.personality} ${JSON.stringify(name)} 1`;
  return once === true
    ? ([ownerOfCreature(npc), key] as const)
    : ([ownerOfCreature(player), `${key}:${npc.kind}`] as const);
}

function isOpen({ scripts, memory }: Needs<"chat">, conversation: Conversation, action: ResponderAction): boolean {
  const isSpent = action.once && memory.read(...onceOf(conversation, action));
  return !isSpent && scripts.allows(action.test, conversation.npc, conversation.player);
}

export const openActions = (zone: Needs<"chat">, conversation: Conversation) =>
  actionsOf(zone, conversation).filter((action) => isOpen(zone, conversation, action));

/** The game has gone on since it was offered, so it is checked again, as a dialog's choice is. */
export function takeAction(zone: Needs<"chat">, conversation: Conversation, name: string): Outcome {
  const { scripts, memory } = zone;
  const { npc, player } = conversation;
  const action = actionsOf(zone, conversation).find((action) => action.name === name);
  if (!action || !isOpen(zone, conversation, action))
    return refuse("stale-choice", `${npc.name} can no longer do that.`);
  const shortfall = scripts.check([action], npc, player);
  if (shortfall) return shortfall;
  // Before the actions, which may take either of them out of the zone.
  if (action.once) memory.write(...onceOf(conversation, action), { to: true });
  const outcome = scripts.perform(action.actions, npc, player);
  if (action.once && !outcome.ok) memory.erase(...onceOf(conversation, action));
  return outcome;
}
