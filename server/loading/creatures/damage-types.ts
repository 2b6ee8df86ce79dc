import type { Definitions } from "../../sim/core/definitions.js";
import type { Checked, Reader } from "../reader.js";
import { suggest } from "../suggest.js";

const PHYSICAL = ["bludgeoning", "slashing", "piercing"];

/** Those that something in the world deals. */
export function damageTypesOf({
  npcs,
  items,
  abilities,
  world,
}: Pick<Definitions, "npcs" | "items" | "abilities" | "world">): Set<string> {
  const weapons = [...npcs.values(), ...items.values(), world.player].map(({ weaponType }) => weaponType);
  return new Set([...PHYSICAL, ...weapons, ...[...abilities.values()].map(({ damageType }) => damageType)]);
}

type Tempered = Checked<{ resistances: object; weaknesses?: object }> | undefined;

/** Damage types are free words, so a misspelt one would do nothing in silence. This points out those that nothing deals. */
export function checkDamageTypes(reader: Reader, files: Iterable<Tempered>, known: ReadonlySet<string>): void {
  for (const file of files) {
    for (const key of ["resistances", "weaknesses"] as const) {
      for (const type of Object.keys(file?.value[key] ?? {}).filter((type) => !known.has(type))) {
        reader.report(
          file!.at([key, type], "key"),
          `nothing deals "${type}" damage. ${suggest(type, known)}`.trim(),
          "warning",
        );
      }
    }
  }
}
