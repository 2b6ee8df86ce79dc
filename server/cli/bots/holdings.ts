import type { Game } from "../../protocol/connect.js";
import type { CharacterRecord } from "../../store/records.js";

/** All that a player must still have after a crash. */
export interface Holdings {
  /** The kind of each item, by key. */
  items: Map<string, string>;
  coins: Map<string, number>;
  level: number;
  experience: number;
  standings: Map<string, number>;
  /** A save does not have the words of a task, nor the count that a player is shown. */
  quests: Map<string, { isDone: boolean; task?: string; count?: number }>;
}

/** Nothing, between zones. */
export function holdingsShown({ me, bag, sheet, journal }: Game): Holdings | undefined {
  if (!me || !bag || !sheet || !journal) return undefined;
  return {
    items: new Map([...bag.items].map(([key, { item }]) => [key, item])),
    coins: new Map(bag.coins),
    level: me.level,
    experience: sheet.experience,
    standings: new Map([...journal.standings].map(([faction, { opinion }]) => [faction, opinion])),
    quests: new Map([...journal.quests].map(([id, { task, count }]) => [id, { isDone: !task, task, count }])),
  };
}

export function holdingsSaved({ bag, level = 0, experience, opinions, underway, finished }: CharacterRecord): Holdings {
  return {
    items: new Map(bag.items.map(({ key, kind }) => [key, kind])),
    coins: new Map(bag.coins),
    level,
    experience,
    standings: new Map(opinions),
    quests: new Map([...underway.map(([id]) => id), ...finished].map((id) => [id, { isDone: finished.includes(id) }])),
  };
}

/** By key, the holders of each item that has more than one. */
export function heldTwice(holders: Iterable<[holder: string, keys: Iterable<string>]>): Map<string, string[]> {
  const all = new Map<string, string[]>();
  for (const [holder, keys] of holders) for (const key of keys) all.set(key, [...(all.get(key) ?? []), holder]);
  return new Map([...all].filter(([, places]) => places.length > 1));
}

export const describeDuplicate = (key: string, holders: string[]) =>
  `duplicate: ${key} is with ${holders.join(" and ")}`;
