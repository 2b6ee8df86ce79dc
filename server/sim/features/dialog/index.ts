import type { Traits } from "../../core/creatures/creature.js";
import type { Definitions } from "../../core/definitions.js";
import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { ask, bye, choose, emotes, say, talk } from "./commands.js";
import { Conversations, type Parting, talkRules } from "./conversations.js";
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

/** Speech, and conversations with choices. */
export const dialogFeature = defineFeature({
  ...declaration,
  commands: [talk, choose, bye, say, ask, ...emotes],
  load: loadDialogs,
  install(zone) {
    const conversations = new Conversations(zone);
    const dialogs = new Dialogs(zone.with({ conversations }));
    dialogs.addTopic(new CommonTopics(dialogs));
    return {
      conversations,
      dialogs,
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
