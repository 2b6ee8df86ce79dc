import type { NpcState } from "./state.js";

/** The fields of an NPC's `data` that its room syncs. `Data` is the game's own `NpcData`. */
export function dataOf<Data = Record<string, unknown>>({ data }: Pick<NpcState, "data">): Partial<Data> {
  return Object.fromEntries(Array.from(data ?? [], ([key, json]) => [key, JSON.parse(json)])) as Partial<Data>;
}
