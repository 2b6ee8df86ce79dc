import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { Chats, type Chatter, chatKeys } from "./chats.js";
import { Questions, type Responder } from "./questions.js";

const declaration = {
  name: "chat",
  needs: ["dialog"],
  keys: { personality: chatKeys },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    chat: Declared<typeof declaration, { questions: Questions; chats: Chats }>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    responders: ReadonlyMap<string, Responder>;
  }
}

declare module "../abilities/index.js" {
  interface PersonalityExtras extends Pick<Chatter, "brain"> {}
}

declare module "../../core/load.js" {
  interface Load {
    /** Compiles a personality's AIML, if it has any. */
    readBrain(personality: string): Chatter["brain"];
  }
}

/** NPCs that answer free text, from AIML or from a responder. */
export const chatFeature = defineFeature({
  ...declaration,
  load({ content, readBrain }) {
    const personalities = [...content.personalities].map(
      ([id, keys]) => [id, { ...keys, brain: readBrain(id) }] as const,
    );
    return { personalities: new Map(personalities) };
  },
  check({ content: { features, responders }, read, report, suggest }) {
    for (const { value, at } of read("personalities", features.schemas.personality).values()) {
      const { responder } = value;
      if (responder === undefined || responders.has(responder)) continue;
      const advice = suggest(
        responder,
        responders.keys(),
        "Define it in the game's code, and load that with --module.",
      );
      report(at(["responder"]), `there is no responder "${responder}". ${advice}`);
    }
  },
  install(zone) {
    const questions = new Questions(zone);
    const chats = new Chats(zone.with({ questions }));
    zone.dialogs.addTopic(chats);
    const { reportedAt } = chats;
    return { questions, chats, reload: () => reportedAt.clear(), ...keep({ questions, reportedAt }) };
  },
});
