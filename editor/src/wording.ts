import type { FileSummary, Json } from "../../server/protocol/editor.js";
import { isObject } from "./json.js";

export const spaced = (key: string) => key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `weaponName` as a label. */
export const titled = (key: string) => capitalised(spaced(key)).replace(/\bnpc\b/i, "NPC");

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Help comes in Markdown, and is shown as text. */
export const plain = (help = "") => help.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1").replaceAll("`", "");

/** A value on one line, for reading only. */
export function brief(value: Json, isNested = false): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object" || value === null) return String(value);
  const parts = isObject(value)
    ? Object.entries(value).map(([key, inner]) => `${spaced(key)}: ${brief(inner, true)}`)
    : value.map((inner) => brief(inner, true));
  return isNested ? `(${parts.join(", ")})` : parts.join(", ");
}

/** Whether every word of a search is somewhere in the texts, whatever the case and separators. */
export function matcher(search: string): (...texts: (string | undefined)[]) => boolean {
  const words = search.toLowerCase().split(/[\s_-]+/);
  return (...texts) => {
    const all = texts.join(" ").toLowerCase();
    return words.every((word) => all.includes(word));
  };
}

/** In the order of the file list. `folder` is also the plural that a schema's `refersTo` uses. */
export const KINDS: Record<FileSummary["kind"], { one: string; many: string; folder: string }> = {
  world: { one: "World", many: "World", folder: "" },
  zone: { one: "Zone", many: "Zones", folder: "zones" },
  npc: { one: "NPC", many: "NPCs", folder: "npcs" },
  dialog: { one: "Dialog", many: "Dialogs", folder: "dialogs" },
  quest: { one: "Quest", many: "Quests", folder: "quests" },
  item: { one: "Item", many: "Items", folder: "items" },
  table: { one: "Loot table", many: "Loot tables", folder: "tables" },
  faction: { one: "Faction", many: "Factions", folder: "factions" },
  ability: { one: "Ability", many: "Abilities", folder: "abilities" },
  race: { one: "Race", many: "Races", folder: "races" },
  class: { one: "Class", many: "Classes", folder: "classes" },
  personality: { one: "Personality", many: "Personalities", folder: "personalities" },
  aiml: { one: "AIML", many: "AIML", folder: "" },
};
