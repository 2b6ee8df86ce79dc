import { ALWAYS, type Command, findNpc, notFound, splits } from "../../core/commands/command.js";
import { DONE } from "../../core/events.js";
import type { Services } from "../../core/needs.js";

export const talk: Command<Services<"dialog">> = {
  words: ["talk"],
  usage: "talk NPC",
  run(actor, text, zone) {
    if (!text) return undefined;
    const npc = findNpc(actor, text.replace(/^(to|with) /i, ""), zone);
    return npc ? zone.dialogs.open(actor, npc) : notFound(text);
  },
};

export const choose: Command<Services<"dialog">> = {
  words: ["choose"],
  usage: "choose NUMBER",
  run(actor, text, { dialogs }) {
    const [, number, turn] = /^(\d{1,9})(?: +(\d{1,15}))?$/.exec(text) ?? [];
    return number ? dialogs.choose(actor, Number(number), turn ? Number(turn) : undefined) : undefined;
  },
};

export const bye: Command<Services<"dialog">> = {
  words: ["bye", "goodbye"],
  usage: "bye",
  run: (actor, _text, { conversations }) => conversations.close(actor, "goodbye"),
};

export const say: Command<Services<"dialog">> = {
  words: ["say"],
  usage: "say TEXT",
  isSpeech: true,
  ...ALWAYS,
  run(actor, text, { kernel, conversations, dialogs: { topics } }) {
    if (!text) return undefined;
    const conversation = conversations.of(actor);
    const [obstacle] = conversation ? topics.flatMap((topic) => topic.obstacleToSpeech?.(conversation) ?? []) : [];
    if (obstacle) return obstacle;
    kernel.events.emit("said", actor, { text });
    conversations.keepOpen(actor);
    const outcomes = conversation ? topics.flatMap((topic) => topic.hear?.(conversation, text) ?? []) : [];
    return outcomes.find(({ ok }) => !ok) ?? DONE;
  },
};

export const ask: Command<Services<"dialog">> = {
  words: ["ask", "tell"],
  usage: "ask NPC TEXT",
  isSpeech: true,
  run(actor, text, zone) {
    for (const [name] of splits(text)) {
      const npc = name.length < text.length && findNpc(actor, name.replace(/[,:]$/, ""), zone);
      if (!npc) continue;
      const outcome = zone.dialogs.keepTalking(actor, npc);
      return outcome.ok ? zone.run(actor, `say${text.slice(name.length)}`) : outcome;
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

const emoting = (word: string, usage: string, deedOf: (text: string) => string): Command<Services<"dialog">> => ({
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
