import type { Definitions } from "../core/definitions.js";
import type { Reply } from "../features/chat/aiml/brain.js";
import { Character } from "../features/players/character.js";
import { MIDDLE, openField, putNpc, withField } from "./fight.js";

export interface Exchange {
  line: string;
  /** What the NPC said, with anything that its `<do>` made it say. */
  replies: string[];
  /** The category that matched, and then those that `<srai>` led to. */
  matched: Reply["matched"];
  /** In the game, this responder would have been asked instead of the fallback. */
  responder?: string;
  topic: string;
  variables: readonly (readonly [name: string, value: string])[];
  failures: string[];
}

/** A new player says each line to a stand-in, which has the name of the first NPC with that personality. */
export function* tryChat(
  content: Definitions,
  personality: string,
  lines: string[],
  seed: string,
): Generator<Exchange> {
  const chatter = content.personalities.get(personality)!;
  const name = [...content.npcs.values()].find((npc) => npc.personality === personality)?.name ?? personality;
  // A responder is the game's own code, and may cost money or reach another service.
  const personalities = new Map(content.personalities).set(personality, { ...chatter, responder: undefined });
  const failures: string[] = [];
  const zone = openField({ ...withField(content), personalities }, seed, (text) => failures.push(text));
  const player = zone.players.enter(new Character("Visitor", zone.id));
  const npc = putNpc(
    zone,
    "scratch/stand-in#1",
    { ...content.features.schemas.npc.parse({ name }), personality },
    MIDDLE + 1,
  );
  const replies: string[] = [];
  const answers: Reply[] = [];
  zone.kernel.events.on("said", ({ who, text }) => who === npc.id && replies.push(text));
  zone.chats?.consulted.on((answer) => answers.push(answer));

  for (const line of lines) {
    const conversation = zone.conversations.of(player) ?? zone.conversations.open(player, npc);
    if ("ok" in conversation) failures.push(conversation.message);
    else if (chatter.brain) zone.chats?.hear(conversation, line);
    else replies.push(zone.conversations.phrase(conversation, chatter.fallback));
    zone.settle();
    const answer = answers.pop();
    const { topic = "", variables = [] } = player.sheet.story.chats.get(npc.kind) ?? {};
    yield {
      line,
      replies: replies.splice(0),
      matched: answer?.matched ?? [],
      responder: answer?.text ? undefined : chatter.responder,
      topic,
      variables,
      failures: failures.splice(0),
    };
  }
}
