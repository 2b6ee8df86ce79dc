import { ALWAYS, type Command, tell } from "../../core/commands/command.js";
import { DONE, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import { looseKey } from "../../core/vocabulary.js";

export const journal: Command<Services<"quests">> = {
  words: ["quests", "journal"],
  usage: "quests",
  ...ALWAYS,
  run(actor, _text, zone) {
    const lines = zone.quests.tasksOf(actor).map((task) => {
      const { quest, step } = task;
      return `${quest.name}: ${step.task}${step.count > 1 ? ` (${zone.quests.countOf(task)} of ${step.count})` : ""}`;
    });
    return tell(actor, lines.join(" ") || "You have no quests under way.", zone);
  },
};

export const abandon: Command<Services<"quests">> = {
  words: ["abandon"],
  usage: "abandon QUEST",
  ...ALWAYS,
  run(actor, text, zone) {
    if (!text) return undefined;
    const isMeant = (name: string) => looseKey(name) === looseKey(text);
    const task = zone.quests.tasksOf(actor).find(({ quest }) => isMeant(quest.id) || isMeant(quest.name));
    if (!task) return refuse("not-found", "You have no such quest under way.");
    zone.quests.abandon(task);
    return DONE;
  },
};
