import type { Point } from "../events.js";
import type { Creature, Traits } from "./creature.js";
import type { Grudge } from "./grudge.js";
import type { Boon, Vital } from "./sheet.js";

type VitalRecord = ReturnType<Vital["save"]>;

/** What is kept of a creature whatever it is doing. It is plain JSON, and anything but a new optional key needs a migration. */
export interface CreatureRecord {
  id: string;
  renamedTo?: string;
  lastingId?: string;
  level: number;
  /** What its file then said, so that an edit to that is followed. */
  levels: string;
  gender: string;
  at: Point;
  home: Point;
  health: VitalRecord;
  /** All but `loot`, which may hold functions and is among its `parts`. */
  overrides?: Partial<Traits>;
  /** The keys that code has set to nothing. */
  unset?: string[];
  grudges?: readonly Grudge[];
  sheet?: {
    sp: VitalRecord;
    mp: VitalRecord;
    experience: number;
    busyUntil: number;
    trained: [string, number][];
    boons: Boon[];
    cooldowns: [string, number][];
  };
  /** What features keep of an NPC. */
  parts?: Record<string, unknown>;
}

function recordOfOverrides({ loot, ...overrides }: Partial<Traits>): Pick<CreatureRecord, "overrides" | "unset"> {
  const unset = Object.entries(overrides).flatMap(([key, value]) => (value === undefined ? [key] : []));
  return { overrides, unset: unset.length > 0 ? unset : undefined };
}

export const overridesIn = ({ overrides, unset = [] }: CreatureRecord): Partial<Traits> | undefined =>
  overrides && { ...overrides, ...Object.fromEntries(unset.map((key) => [key, undefined])) };

export function recordOfCreature(creature: Creature): CreatureRecord {
  const { id, renamedTo, lastingId, level, gender, x, y, home, overrides, grudges, ownSheet: sheet } = creature;
  const altered = overrides && recordOfOverrides(overrides);
  return {
    id,
    renamedTo,
    lastingId,
    level,
    gender,
    overrides: altered?.overrides,
    unset: altered?.unset,
    levels: `${creature.traits.level}`,
    at: [x, y],
    home: [home.x, home.y],
    health: creature.health.save(),
    grudges: grudges.length > 0 ? grudges.filter(({ identity }) => typeof identity === "string") : undefined,
    sheet: sheet && {
      sp: sheet.sp.save(),
      mp: sheet.mp.save(),
      experience: sheet.experience,
      busyUntil: sheet.busyUntil,
      trained: [...sheet.trained],
      boons: [...sheet.boons.values()],
      cooldowns: [...sheet.cooldowns],
    },
  };
}

/** All but its place, its traits and its parts. */
export function restoreCreature(creature: Creature, record: CreatureRecord): void {
  const { renamedTo, lastingId, level, gender, grudges = creature.grudges, sheet: saved } = record;
  Object.assign(creature, { renamedTo, lastingId, level, gender, grudges });
  creature.health.restore(record.health);
  if (!saved) return;
  const { sheet } = creature;
  sheet.sp.restore(saved.sp);
  sheet.mp.restore(saved.mp);
  sheet.experience = saved.experience;
  sheet.busyUntil = saved.busyUntil;
  for (const [skill, points] of saved.trained) sheet.trained.set(skill, points);
  for (const boon of saved.boons) sheet.boons.set(boon.name, boon);
  for (const [name, until] of saved.cooldowns) sheet.cooldowns.set(name, until);
}

export function partsOfId(id: string): [kind: string, number: number] {
  const mark = id.lastIndexOf("#");
  return [id.slice(0, mark), Number(id.slice(mark + 1))];
}

export const kindIn = ({ id, renamedTo }: CreatureRecord) => renamedTo ?? partsOfId(id)[0];
