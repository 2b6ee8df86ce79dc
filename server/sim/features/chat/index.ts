import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import type { Steps } from "../../core/steps.js";
import { Chats, type Chatter, chatKeys } from "./chats.js";
import { Questions } from "./questions.js";
import type { Responder } from "./responder.js";
import { readResponderActions } from "./responder-actions.js";

const declaration = {
  name: "chat",
  needs: ["quests"],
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
  interface PersonalityExtras extends Pick<Chatter, "brain" | "repertoire"> {}
}

declare module "../../core/load.js" {
  interface Load {
    /** Compiles a personality's AIML, if it has any. */
    readBrain(personality: string): Steps<Chatter["brain"]>;
  }
}

/** NPCs that answer free text, from AIML or from a responder. */
export const chatFeature = defineFeature({
  ...declaration,
  *load(load) {
    const files = load.read("personalities", load.content.features.schemas.personality);
    const personalities = new Map(load.content.personalities);
    for (const [id, keys] of load.content.personalities) {
      const file = files.get(id);
      const repertoire =
        file && load.remember(`responder actions ${id}`, [file], () => readResponderActions(load, file));
      personalities.set(id, { ...keys, brain: yield* load.readBrain(id), repertoire });
      yield;
    }
    return { personalities };
  },
  check({ content: { features, responders }, read, report, suggest }) {
    for (const { value, at } of read("personalities", features.schemas.personality).values()) {
      const { responder, responderActions } = value;
      if (responder === undefined && Object.keys(responderActions).length > 0)
        report(at(["responderActions"], "key"), 'nothing can pick these. Add a "responder".', "warning");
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
