import type { z } from "zod";
import type { Definitions } from "../../core/definitions.js";
import { addTo } from "../../core/lists.js";
import type { Checked, Load } from "../../core/load.js";
import { digest } from "../../core/random.js";
import { looseKey, spaced } from "../../core/vocabulary.js";
import { actionsIn, conditionsIn, type Script } from "../scripts/script.js";
import { type Quest, type QuestStep, questSchema, STEP_KINDS } from "./quest.js";

type Keys = z.output<typeof questSchema>["steps"][number];
type Complain = (key: string, message: string) => void;

/** An NPC, and all that have it as a type. */
function kindsOf(id: string, { npcFiles, content }: Load): Set<string> {
  const descends = (child: string) => {
    const lineage = new Set([child]);
    for (const kind of lineage) lineage.add(npcFiles.get(kind)?.value.type ?? kind);
    return lineage.has(id);
  };
  return new Set([...content.npcs.keys()].filter(descends));
}

function placeNamed(where: string, load: Load, complain: (message: string) => void) {
  const { zones, key, name } = load.findPlace(where, complain);
  const words = zones.length === 1 && load.zones.size > 1 ? `${name}, in ${zones[0]!.title}` : name;
  return { zones, words, places: new Map(zones.map(({ id }) => [id, key])) };
}

const kindOf = (keys: Keys) => STEP_KINDS.find((kind) => kind in keys)!;

/** It leaves out the count, the texts and the rest, so that a step stays the same step when they change. */
const keyOfStep = (keys: Keys) => `${kindOf(keys)} ${looseKey(keys[kindOf(keys)]!).slice(0, 60)}`;

/** Resolves what a quest's step names, and puts its task into words. */
function linkStep(keys: Keys, giver: string | undefined, load: Load, complain: Complain): QuestStep {
  const { catalog, content } = load;
  const kind = kindOf(keys);
  const { count, say, to } = keys;
  const subject = keys[kind]!;
  const nameOf = (id: string) => content.npcs.get(id)?.name ?? id;
  const step = (task: string, npc?: string, rest?: Partial<QuestStep>): QuestStep => {
    const npcs = npc === undefined ? new Set<string>() : kindsOf(npc, load);
    return { kind, task: keys.text ?? task, count, say, npcs, ...rest };
  };
  const hasGoods = kind === "fetch" || kind === "deliver";
  if (count > 1 && !hasGoods && kind !== "kill") complain("count", `"${kind}" has no count. Remove it.`);
  if (to !== undefined && !hasGoods && kind !== "escort" && kind !== "wait")
    complain("to", `"${kind}" has no "to". Remove it.`);
  const destination = to ?? (kind === "fetch" ? giver : undefined);
  if (destination === undefined && (hasGoods || kind === "escort")) {
    complain(kind, `"${kind}" needs "to". Add the ${hasGoods ? "NPC" : "place"} there.`);
    return step("");
  }

  const npcAtEnd = () => {
    const npc = catalog.resolve(["npcs"], destination!);
    if (npc === undefined) complain("to", catalog.explainUnknown(["npcs"], destination!));
    return npc;
  };

  switch (kind) {
    case "kill":
      return step(`Defeat: ${nameOf(subject)}.`, subject);
    case "talk":
      return step(`Talk to ${nameOf(subject)}.`, subject);
    case "wait":
      return step(subject, to && npcAtEnd());
    case "reach": {
      const { words, places } = placeNamed(subject, load, (message) => complain(kind, message));
      return step(`Go to ${words}.`, undefined, { places });
    }
    case "escort": {
      const { words, places, zones } = placeNamed(destination!, load, (message) => complain("to", message));
      const linked = step(`Lead ${nameOf(subject)} to ${words}.`, subject, { places });
      const spawnsEscorted = ({ spawns }: (typeof zones)[number]) => spawns.some(({ npc }) => linked.npcs.has(npc));
      if (zones.length > 0 && !zones.some(spawnsEscorted) && [...load.zones.values()].some(spawnsEscorted))
        complain("to", `"${subject}" lives in another zone, and cannot leave it. Choose a place there.`);
      return linked;
    }
    default: {
      const npc = npcAtEnd();
      return step(`Bring ${content.items.get(subject)?.name} to ${nameOf(npc ?? "")}.`, npc, { item: subject });
    }
  }
}

type QuestFile = Checked<z.output<typeof questSchema>>;

function summarise(
  { items, coins = {}, experience, opinion }: QuestFile["value"]["reward"],
  content: Definitions,
): string {
  const signed = (amount: number) => (amount > 0 ? `+${amount}` : `−${-amount}`);
  return [
    ...items.map(({ item, count }) => `${content.items.get(item)?.name}${count > 1 ? ` × ${count}` : ""}`),
    ...Object.entries(coins).map(([coin, count]) => `${count} ${coin}`),
    ...(experience > 0 ? [`${experience} experience`] : []),
    ...Object.entries(opinion).map(([id, amount]) => `${signed(amount)} with ${content.factions.get(id)?.name}`),
  ].join(", ");
}

/** A quest's clauses are owned by the player, so a word that means its owner's faction means nothing there. */
function factionlessUses(clause: Script): string[] {
  return [...conditionsIn(clause), ...actionsIn(clause.steps)].flatMap(({ word, value }) => {
    const example = word.withFactionNamed?.(value);
    return example ? `in a quest, "${spaced(word.name)}" must name its faction, as in ${example}.` : [];
  });
}

function checkOrder(load: Load, files: ReadonlyMap<string, QuestFile>): void {
  const possible = new Set<string>();
  const isPossible = (id: string) => possible.has(id) || !files.get(id);
  for (let count = -1; count < possible.size; ) {
    count = possible.size;
    for (const [id, file] of files) if (file.value.after.every(isPossible)) possible.add(id);
  }
  for (const [id, file] of files) {
    if (!isPossible(id))
      load.report(file.at(["after"]), `"${id}" can never be offered: these quests wait for each other. Remove one.`);
  }
}

export function loadQuests(load: Load) {
  const files = load.read("quests", questSchema);
  const quests = new Map<string, Quest>();
  const questsWith = new Map<string, Quest[]>();
  for (const [id, file] of files) {
    const { if: rawTest, formerly, reward, offer, steps: rawSteps, ...keys } = file.value;
    const { do: rawActions, ...goods } = reward;
    if (load.typesOnly.has(keys.giver ?? ""))
      load.report(file.at(["giver"]), `"${keys.giver}" is only a type. Name an NPC that has a name.`);
    const steps = rawSteps.map((step, index) =>
      linkStep(step, keys.giver, load, (key, message) => load.report(file.at(["steps", index, key]), message)),
    );
    const summary = summarise(reward, load.content);
    // A quest stays the same object until it, or something that it names, has changed.
    const outline = JSON.stringify([summary, steps.map(({ task, npcs, places = [] }) => [task, ...npcs, ...places])]);
    const quest = load.remember(`quest ${id}`, [file, outline], () => {
      load.checkTexts(file);
      const clauseAt = (path: string[], raw: unknown) => {
        const clause = load.readClause(file, path, raw);
        for (const message of clause ? factionlessUses(clause as Script) : []) load.report(file.at(path), message);
        return clause;
      };
      const [test, actions] = [clauseAt(["if"], rawTest), clauseAt(["reward", "do"], rawActions)];
      const pitch = offer ?? keys.description ?? steps[0]!.task;
      return {
        ...keys,
        id,
        digest: digest(JSON.stringify([id, file.value, outline])),
        test,
        offer: pitch,
        steps,
        stepKeys: rawSteps.map(keyOfStep),
        reward: { ...goods, actions, summary },
      };
    });
    quests.set(id, quest);
    const partners = steps.flatMap(({ kind, npcs }) => (kind === "kill" ? [] : [...npcs]));
    for (const kind of new Set([keys.giver ?? [], partners].flat())) addTo(questsWith, kind, quest);
  }
  checkOrder(load, files);
  return { quests, questsWith };
}
