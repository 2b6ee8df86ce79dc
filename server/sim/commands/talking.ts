import { DONE, refuse } from "../kernel/outcome.js";
import { ALWAYS, type Command, findNpc, notFound, splits } from "./command.js";

export const talk: Command = {
  words: ["talk"],
  usage: "talk NPC",
  run(actor, text, scene) {
    if (!text) return undefined;
    const npc = findNpc(actor, text.replace(/^(to|with) /i, ""), scene);
    return npc ? scene.dialogs.open(actor, npc) : notFound(text);
  },
};

export const choose: Command = {
  words: ["choose"],
  usage: "choose NUMBER",
  run(actor, text, { conversations }) {
    const [, number, turn] = /^(\d{1,9})(?: +(\d{1,15}))?$/.exec(text) ?? [];
    return number ? conversations.choose(actor, Number(number), turn ? Number(turn) : undefined) : undefined;
  },
};

export const bye: Command = {
  words: ["bye", "goodbye"],
  usage: "bye",
  run: (actor, _text, { conversations }) => conversations.close(actor, "goodbye"),
};

export const say: Command = {
  words: ["say"],
  usage: "say TEXT",
  isSpeech: true,
  ...ALWAYS,
  run(actor, text, { kernel, conversations, chats, questions }) {
    if (!text) return undefined;
    const conversation = conversations.of(actor);
    if (conversation && chats.concerns(conversation.npc) && questions.isAwaitedBy(actor))
      return refuse("busy", "Wait for the answer to your last question.");
    kernel.events.emit("said", actor, { text });
    conversations.keepOpen(actor);
    return conversation ? chats.hear(conversation, text) : DONE;
  },
};

export const ask: Command = {
  words: ["ask", "tell"],
  usage: "ask NPC TEXT",
  isSpeech: true,
  run(actor, text, scene) {
    for (const [name] of splits(text)) {
      const npc = name.length < text.length && findNpc(actor, name.replace(/[,:]$/, ""), scene);
      if (!npc) continue;
      const outcome = scene.dialogs.keepTalking(actor, npc);
      return outcome.ok ? scene.run(actor, `say${text.slice(name.length)}`) : outcome;
    }
    return text.includes(" ") ? notFound(text.split(" ")[0]!) : undefined;
  },
};

const SOCIALS: Record<string, string> = {
  bow: "bows.",
  burp: "burps.",
  cheer: "cheers.",
  dance: "dances.",
  jump: "jumps.",
  laugh: "laughs.",
  nod: "nods.",
  shrug: "shrugs.",
  wave: "waves.",
};

const emoting = (word: string, usage: string, deedOf: (text: string) => string): Command => ({
  words: [word],
  usage,
  isSpeech: true,
  run(actor, text, { kernel }) {
    if (!deedOf(text)) return undefined;
    kernel.events.emit("emoted", actor, { text: `${actor.name} ${deedOf(text)}` });
    return DONE;
  },
});

export const emotes = [
  emoting("emote", "emote TEXT", (text) => text),
  ...Object.entries(SOCIALS).map(([word, deed]) => emoting(word, word, (text) => `${deed}${text && ` "${text}"`}`)),
];
