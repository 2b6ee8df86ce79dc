import type { z } from "zod";
import type { Definitions } from "../../sim/core/definitions.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import { type QuestStep, type questSchema, STEP_KINDS } from "../../sim/features/quests/quest.js";
import type { Catalog } from "../catalog.js";
import type { NpcFiles } from "../creatures/npcs.js";
import { findPlace } from "../zones/places.js";

type Keys = z.output<typeof questSchema>["steps"][number];
type Known = Pick<Definitions, "items" | "zones"> & { npcFiles: NpcFiles; catalog: Catalog };
type Complain = (key: string, message: string) => void;

/** An NPC, and all that have it as a type. */
function kindsOf(id: string, { files, npcs }: NpcFiles): Set<string> {
  const descends = (heir: string) => {
    const lineage = new Set([heir]);
    for (const kind of lineage) lineage.add(files.get(kind)?.value.type ?? kind);
    return lineage.has(id);
  };
  return new Set([...npcs.keys()].filter(descends));
}

function placeNamed(where: string, known: Known, complain: (message: string) => void) {
  const { zones, key, name } = findPlace(where, known.zones, known.catalog, complain);
  const words = zones.length === 1 && known.zones.size > 1 ? `${name}, in ${zones[0]!.title}` : name;
  return { zones, words, places: new Map(zones.map(({ id }) => [id, key])) };
}

const kindOf = (keys: Keys) => STEP_KINDS.find((kind) => kind in keys)!;

/** It leaves out the count, the texts and the rest, so that a step stays the same step when they change. */
export const keyOfStep = (keys: Keys) => `${kindOf(keys)} ${looseKey(keys[kindOf(keys)]!).slice(0, 60)}`;

/** Resolves what a quest's step names, and words its task. */
export function linkStep(keys: Keys, giver: string | undefined, known: Known, complain: Complain): QuestStep {
  const { npcFiles, catalog, items } = known;
  const kind = kindOf(keys);
  const { count, say, to } = keys;
  const subject = keys[kind]!;
  const nameOf = (id: string) => npcFiles.npcs.get(id)?.name ?? id;
  const step = (task: string, npc?: string, rest?: Partial<QuestStep>): QuestStep => {
    const npcs = npc === undefined ? new Set<string>() : kindsOf(npc, npcFiles);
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
      const { words, places } = placeNamed(subject, known, (message) => complain(kind, message));
      return step(`Go to ${words}.`, undefined, { places });
    }
    case "escort": {
      const { words, places, zones } = placeNamed(destination!, known, (message) => complain("to", message));
      const linked = step(`Lead ${nameOf(subject)} to ${words}.`, subject, { places });
      const hasWard = ({ spawns }: (typeof zones)[number]) => spawns.some(({ npc }) => linked.npcs.has(npc));
      if (zones.length > 0 && !zones.some(hasWard) && [...known.zones.values()].some(hasWard))
        complain("to", `"${subject}" lives in another zone, and cannot leave it. Choose a place there.`);
      return linked;
    }
    default: {
      const npc = npcAtEnd();
      return step(`Bring ${items.get(subject)?.name} to ${nameOf(npc ?? "")}.`, npc, { item: subject });
    }
  }
}
