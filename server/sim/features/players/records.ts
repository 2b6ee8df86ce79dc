import type { Boon, Progress, Recollection } from "../../core/creatures/sheet.js";
import type { Value } from "../../core/variables.js";
import { type BagRecord, fillBag, type Items, recordOfBag } from "../items/bag.js";
import type { Character } from "./character.js";

/** The JSON in a save. Anything but a new optional key needs a migration. */
export interface CharacterRecord {
  level?: number;
  overrides?: Character["overrides"];
  /** `zone` differs from the character's only if that zone has been removed. */
  at?: { zone: string; x: number; y: number; hasExit?: boolean };
  health: number;
  sp: number;
  mp: number;
  nextBlowAt: number;
  busyUntil: number;
  experience: number;
  bag: BagRecord;
  trained: [string, number][];
  boons: Boon[];
  cooldowns: [string, number][];
  opinions: [string, number][];
  underway: [string, Progress][];
  abandoned?: [string, Progress][];
  finished: string[];
  owed: string[];
  variables: [string, Value][];
  chats: [string, Recollection][];
}

export function recordOfCharacter(character: Character, now: number): CharacterRecord {
  const { level, zone, at, health, nextBlowAt, bag, sheet } = character;
  const { busyUntil, experience, story } = sheet;
  return {
    level,
    at: at && { zone, x: at.x, y: at.y, hasExit: at.hasExit },
    health,
    sp: sheet.sp.at(now),
    mp: sheet.mp.at(now),
    nextBlowAt,
    busyUntil,
    experience,
    bag: recordOfBag(bag),
    trained: [...sheet.trained],
    overrides: character.overrides,
    boons: [...sheet.boons.values()],
    cooldowns: [...sheet.cooldowns].filter(([, until]) => until > now),
    opinions: [...story.opinions],
    underway: [...story.underway],
    ...(story.abandoned.size > 0 && { abandoned: [...story.abandoned] }),
    finished: [...story.finished],
    owed: [...story.owed],
    variables: [...story.variables],
    chats: [...story.chats],
  };
}

export function restoreCharacter(character: Character, record: CharacterRecord, definitions: Items, now: number): void {
  const { level, at, health, nextBlowAt, busyUntil, experience } = record;
  const { sheet } = character;
  const { story } = sheet;
  const copy = <T>(map: Map<string, T>, entries: [string, T][]) => {
    for (const [key, value] of entries) map.set(key, value);
  };
  Object.assign(character, { level, health, nextBlowAt, overrides: record.overrides });
  character.at = at?.zone === character.zone ? at : undefined;
  Object.assign(sheet, { busyUntil, experience });
  fillBag(character.bag, record.bag, definitions);
  for (const vital of ["sp", "mp"] as const) sheet[vital].set(record[vital], now);
  for (const boon of record.boons) sheet.boons.set(boon.name, boon);
  for (const list of ["finished", "owed"] as const) for (const quest of record[list]) story[list].add(quest);
  copy(sheet.trained, record.trained);
  copy(sheet.cooldowns, record.cooldowns);
  copy(story.opinions, record.opinions);
  copy(story.underway, record.underway);
  copy(story.abandoned, record.abandoned ?? []);
  copy(story.variables, record.variables);
  copy(story.chats, record.chats);
}
