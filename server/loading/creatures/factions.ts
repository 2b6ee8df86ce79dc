import { type Bounds, bandRules } from "../../sim/core/creatures/bands.js";
import { Faction } from "../../sim/core/creatures/faction.js";
import type { Checked, Reader } from "../reader.js";

export function loadFactions(
  reader: Reader,
  files: ReadonlyMap<string, Checked<Faction["traits"]> | undefined>,
  bounds: Bounds = bandRules.bands.parse({}),
): Map<string, Faction> {
  const factions = new Map<string, Faction>();
  for (const [id, file] of files) {
    if (!file) continue;
    if (Object.hasOwn(file.value.opinions, id))
      reader.report(file.at(["opinions", id], "key"), "a faction always thinks the world of itself. Remove this.");
    const make = () => new Faction(id, file.value, bounds);
    factions.set(id, reader.remember(`faction ${id}`, [file, JSON.stringify(bounds)], make));
  }
  return factions;
}
