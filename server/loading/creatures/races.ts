import { BUILT_IN_RACES, buildRace, type Race, type RaceFile } from "../../sim/core/creatures/race.js";
import { inherit } from "../inheritance.js";
import type { Checked, Reader } from "../reader.js";
import { suggest } from "../suggest.js";

export function loadRaces(
  reader: Reader,
  files: ReadonlyMap<string, Checked<RaceFile> | undefined>,
): Map<string, Race> {
  return inherit(reader, "race", files, BUILT_IN_RACES, ({ value, at, isWhole }, parent) => {
    const race = buildRace(value, parent);
    const parts = race.bodyParts.map(({ name }) => name);
    for (const [slot, covered] of isWhole ? race.slots : []) {
      for (const part of covered.filter((part) => !parts.includes(part))) {
        reader.report(
          at(["slots", slot]),
          `this race has no "${part}". ${suggest(part, parts, 'Add it to "body parts".')}`,
        );
      }
    }
    return race;
  });
}
