import type { z } from "zod";
import type { Definitions } from "../../sim/core/definitions.js";
import { addTo } from "../../sim/core/lists.js";
import { spaced } from "../../sim/core/vocabulary.js";
import { type Quest, questSchema } from "../../sim/features/quests/quest.js";
import { actionsIn, conditionsIn, type Script } from "../../sim/features/scripts/script.js";
import type { NpcFiles } from "../creatures/npcs.js";
import type { Checked, Reader } from "../reader.js";
import { type ReadScript, type ScriptLoader, textsOf } from "../scripts/loader.js";
import { keyOfStep, linkStep } from "./quest-steps.js";

type Known = Pick<Definitions, "items" | "zones" | "factions">;
type QuestFile = Checked<z.output<typeof questSchema>>;

function summarise({ items, coins = {}, experience, opinion }: QuestFile["value"]["reward"], known: Known): string {
  const signed = (amount: number) => (amount > 0 ? `+${amount}` : `−${-amount}`);
  return [
    ...items.map(({ item, count }) => `${known.items.get(item)?.name}${count > 1 ? ` × ${count}` : ""}`),
    ...Object.entries(coins).map(([coin, count]) => `${count} ${coin}`),
    ...(experience > 0 ? [`${experience} experience`] : []),
    ...Object.entries(opinion).map(([id, amount]) => `${signed(amount)} with ${known.factions.get(id)?.name}`),
  ].join(", ");
}

/** A quest's clauses are owned by the player, so a word that means its owner's faction means nothing there. */
function factionlessUses(clause: Script): string[] {
  return [...conditionsIn(clause), ...actionsIn(clause.steps)].flatMap(({ word, value }) => {
    const example = word.withFactionNamed?.(value);
    return example ? `in a quest, "${spaced(word.name)}" must name its faction, as in ${example}.` : [];
  });
}

function checkOrder(reader: Reader, files: ReadonlyMap<string, QuestFile | undefined>): void {
  const possible = new Set<string>();
  const isPossible = (id: string) => possible.has(id) || !files.get(id);
  for (let count = -1; count < possible.size; ) {
    count = possible.size;
    for (const [id, file] of files) if (file?.value.after.every(isPossible)) possible.add(id);
  }
  for (const [id, file] of files) {
    if (!isPossible(id))
      reader.report(file!.at(["after"]), `"${id}" can never be offered: these quests wait for each other. Remove one.`);
  }
}

export function loadQuests(reader: Reader, scripts: ScriptLoader, npcFiles: NpcFiles, known: Known) {
  const files = reader.readAll("quests", questSchema);
  const quests = new Map<string, Quest>();
  const questsWith = new Map<string, Quest[]>();
  const clauses: ReadScript[] = [];
  for (const [id, file] of files) {
    if (!file) continue;
    const { if: rawTest, formerly, reward, offer, steps: rawSteps, ...keys } = file.value;
    const { do: rawActions, ...goods } = reward;
    if (npcFiles.typesOnly.has(keys.giver ?? ""))
      reader.report(file.at(["giver"]), `"${keys.giver}" is only a type. Name an NPC that has a name.`);
    const steps = rawSteps.map((step, index) =>
      linkStep(step, keys.giver, { ...known, npcFiles, catalog: reader.catalog }, (key, message) =>
        reader.report(file.at(["steps", index, key]), message),
      ),
    );
    const summary = summarise(reward, known);
    // A quest stays the same object until it, or something that it names, has changed.
    const outline = JSON.stringify([summary, steps.map(({ task, npcs, places = [] }) => [task, ...npcs, ...places])]);
    const { quest, found } = reader.remember(`quest ${id}`, [file, outline], () => {
      const found = [textsOf(file)];
      const clauseAt = (path: string[], raw: unknown) => {
        const clause = scripts.clauseIn(file, path, raw, found);
        for (const message of clause ? factionlessUses(clause) : []) reader.report(file.at(path), message);
        return clause;
      };
      const [test, actions] = [clauseAt(["if"], rawTest), clauseAt(["reward", "do"], rawActions)];
      const pitch = offer ?? keys.description ?? steps[0]!.task;
      return {
        found,
        quest: {
          ...keys,
          id,
          test,
          offer: pitch,
          steps,
          stepKeys: rawSteps.map(keyOfStep),
          reward: { ...goods, actions, summary },
        },
      };
    });
    quests.set(id, quest);
    clauses.push(...found);
    const partners = steps.flatMap(({ kind, npcs }) => (kind === "kill" ? [] : [...npcs]));
    for (const kind of new Set([keys.giver ?? [], partners].flat())) addTo(questsWith, kind, quest);
  }
  checkOrder(reader, files);
  return { quests, questsWith, clauses, files };
}
