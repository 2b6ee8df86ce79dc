import { type Bounds, bandRules } from "../../sim/body/bands.js";
import { Faction, factionSchema } from "../../sim/body/faction.js";
import type { Reader } from "../reader.js";

export function loadFactions(reader: Reader, bounds: Bounds = bandRules.bands.parse({})): Map<string, Faction> {
  const factions = new Map<string, Faction>();
  for (const [id, file] of reader.readAll("factions", factionSchema)) {
    if (!file) continue;
    if (Object.hasOwn(file.value.opinions, id))
      reader.report(file.at(["opinions", id], "key"), "a faction always thinks the world of itself. Remove this.");
    const make = () => new Faction(id, file.value, bounds);
    factions.set(id, reader.remember(`faction ${id}`, [file, JSON.stringify(bounds)], make));
  }
  return factions;
}
