import type { Creature, Traits } from "../../core/creatures/creature.js";
import type { Definitions } from "../../core/definitions.js";
import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { digest } from "../../core/random.js";
import { keep, savable } from "../../core/saving.js";
import { ask, bye, choose, emotes, say, talk } from "./commands.js";
import { type Conversation, Conversations, type Parting, snubs, talkRules } from "./conversations.js";
import { type DialogNode, talkKeys } from "./dialog-tree.js";
import { CommonTopics, Dialogs, topicKeys } from "./dialogs.js";
import { loadDialogs } from "./load.js";

const declaration = {
  name: "dialog",
  needs: ["factions"],
  keys: { npc: { ...talkKeys, ...topicKeys }, rules: talkRules },
  events: {
    talked: event<{ target: string }>({ audience: "who", durable: false }),
    parted: event<{ target: string; reason: Parting }>({ audience: "who", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    dialog: Declared<typeof declaration, { conversations: Conversations; dialogs: Dialogs }>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    /** The first node of each dialog. */
    dialogs: ReadonlyMap<string, DialogNode>;
  }
}

/** All that an open conversation with an NPC rests on. */
const talkOf = ({ dialogs, questsWith }: Definitions, { dialog, greeting, shop }: Traits, kind: string) => [
  dialog === undefined ? JSON.stringify(greeting) : dialogs.get(dialog),
  JSON.stringify(shop),
  ...(questsWith.get(kind) ?? []),
];

const isSameList = (one: unknown[], other: unknown[]) =>
  one.length === other.length && one.every((entry, index) => entry === other[index]);

/** The same as a checksum, since a snapshot has no earlier content to compare with. */
function digestOfTalk(content: Definitions, { traits, kind }: Creature): number {
  const parts = talkOf(content, traits, kind).map((part) =>
    typeof part !== "object" ? part : "digest" in part ? part.digest : part.source!.digest,
  );
  return digest(JSON.stringify(parts));
}

const followEdit = savable(
  "dialog edit",
  ({ conversations }: { conversations: Conversations }, player: Creature, isOutdated: boolean) =>
    () =>
      isOutdated ? conversations.close(player, "reload") : conversations.checkWelcome(player),
);

/** Speech, and conversations with choices. */
export const dialogFeature = defineFeature({
  ...declaration,
  commands: [talk, choose, bye, say, ask, ...emotes],
  load: loadDialogs,
  install(zone) {
    const conversations = new Conversations(zone);
    const dialogs = new Dialogs(zone.with({ conversations }));
    dialogs.addTopic(new CommonTopics(dialogs));
    zone.references.push(dialogs.reference);
    const basisOf = ({ npc, player }: Conversation) => [digestOfTalk(zone.content, npc), snubs(npc, player)] as const;
    const edits = {
      save: () => conversations.all().map(basisOf),
      restore(bases: ReturnType<typeof basisOf>[]) {
        for (const [index, conversation] of conversations.all().entries()) {
          const [[talk, isSnubbed], was] = [basisOf(conversation), bases[index]!];
          // Nobody would hear of it during a restore.
          if (talk !== was[0] || isSnubbed !== was[1])
            zone.kernel.scheduler.after(0, followEdit({ conversations }, conversation.player, talk !== was[0]));
        }
      },
    };
    return {
      conversations,
      dialogs,
      ...keep({ conversations, dialogs: dialogs.saved, edits }),
      reload({ before, after, rebased }) {
        for (const npc of zone.population.npcs.values()) {
          if (npc.holds.length === 0) continue;
          const was = talkOf(before, rebased.get(npc) ?? npc.traits, npc.kind);
          if (!isSameList(was, talkOf(after, npc.traits, npc.kind))) conversations.closeAll(npc, "reload");
        }
        for (const player of zone.population.players.values()) conversations.checkWelcome(player);
      },
    };
  },
});
