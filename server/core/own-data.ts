import { z } from "zod";
import type { Creature } from "../sim/core/creatures/creature.js";
import type { Population } from "../sim/core/creatures/population.js";
import { DONE, type Outcome, refuse } from "../sim/core/events.js";
import type { Runtime } from "./runtime.js";
import type { Npc } from "./types.js";

/** The game's own fields on an NPC. */
export interface OwnData {
  /** Sets these fields of one NPC's `data`, and leaves the rest. Values are JSON, and `undefined` removes a field. */
  setData(id: string, fields: Partial<Npc["data"]>): Outcome;
}

const dataFields = z.record(z.string(), z.json().optional());

export const NO_DATA = refuse(
  "bad-arguments",
  "An NPC's data is an object that holds only text, numbers, true, false, null, lists and plain objects.",
);

/** A copy of what a game gave as data, or nothing if it could not be saved. */
export function checkedData(fields: unknown): Record<string, unknown> | undefined {
  try {
    // This throws for data that holds itself.
    JSON.stringify(fields);
    return dataFields.safeParse(fields).data;
  } catch {
    return undefined;
  }
}

/** `population.changed` tells of it, and `traits.data` is then a new object. */
export function changeData(population: Population, npc: Creature, fields: Record<string, unknown>): void {
  const entries = Object.entries({ ...npc.traits.data, ...fields }).filter(([, value]) => value !== undefined);
  population.alter(npc, { data: Object.fromEntries(entries) });
}

export function ownData<Client>(runtime: Runtime<Client>): OwnData {
  return {
    setData(id, fields) {
      const checked = checkedData(fields);
      if (!checked) return NO_DATA;
      return runtime.changeNpc("setData", id, (npc) => changeData(runtime.zone.population, npc, checked) ?? DONE);
    },
  };
}
