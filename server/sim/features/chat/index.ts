import { defineFeature } from "../../core/feature.js";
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

/** NPCs that answer free text, from AIML or from a responder. */
export const chatFeature = defineFeature({
  ...declaration,
  install(zone) {
    const questions = new Questions(zone);
    const chats = new Chats(zone.with({ questions }));
    zone.dialogs.addTopic(chats);
    return { questions, chats };
  },
});
