import type { Checked, Reader } from "../reader.js";
import { suggest } from "../suggest.js";

const PHYSICAL = ["bludgeoning", "slashing", "piercing"];

type Tempered = Checked<{ resistances: object; weaknesses?: object }> | undefined;

/** Damage types are free words, so a misspelt one would do nothing in silence. This points out those that nothing deals. */
export function checkDamageTypes(reader: Reader, files: Iterable<Tempered>, dealt: Iterable<string>): void {
  const known = new Set([...PHYSICAL, ...dealt]);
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
