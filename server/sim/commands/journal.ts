import { DONE, refuse } from "../kernel/outcome.js";
import { looseKey, spaced } from "../kernel/vocabulary.js";
import { ALWAYS, type Command, tell } from "./command.js";
import { describeWarrants } from "./wrongdoing.js";

export const quests: Command = {
  words: ["quests", "journal"],
  usage: "quests",
  ...ALWAYS,
  run(actor, _text, scene) {
    const lines = scene.quests.tasksOf(actor).map((task) => {
      const { quest, step } = task;
      return `${quest.name}: ${step.task}${step.count > 1 ? ` (${scene.quests.countOf(task)} of ${step.count})` : ""}`;
    });
    return tell(actor, lines.join(" ") || "You have no quests under way.", scene);
  },
};

export const abandon: Command = {
  words: ["abandon"],
  usage: "abandon QUEST",
  ...ALWAYS,
  run(actor, text, scene) {
    if (!text) return undefined;
    const isMeant = (name: string) => looseKey(name) === looseKey(text);
    const task = scene.quests.tasksOf(actor).find(({ quest }) => isMeant(quest.id) || isMeant(quest.name));
    if (!task) return refuse("not-found", "You have no such quest under way.");
    scene.quests.abandon(task);
    return DONE;
  },
};

export const standing: Command = {
  words: ["standing", "standings", "factions"],
  usage: "standing",
  ...ALWAYS,
  run(actor, _text, scene) {
    const lines = scene.standings
      .of(actor)
      .map(({ faction, opinion, band }) => `${faction.name}: ${spaced(band)} (${opinion}).`);
    return tell(actor, [...lines, ...describeWarrants(actor, scene)].join(" ") || "No faction knows you yet.", scene);
  },
};
