import type { z } from "zod";
import type { Ability, abilitySchema } from "../../sim/features/abilities/ability.js";
import type { Checked, Reader } from "../reader.js";
import type { ReadScript, ScriptLoader } from "../scripts/loader.js";

type AbilityFiles = ReadonlyMap<string, Checked<z.output<typeof abilitySchema>> | undefined>;

/** Gives each ability its id, and its `do` as a script. */
export function loadAbilities(reader: Reader, scripts: ScriptLoader, files: AbilityFiles) {
  const abilities = new Map<string, Ability>();
  const clauses: ReadScript[] = [];
  for (const [id, file] of files) {
    if (!file) continue;
    const actions = reader.remember(`ability ${id}`, [file], () => scripts.clauseIn(file, ["do"], file.value.do, []));
    abilities.set(id, { ...file.value, id, actions });
    if (actions) clauses.push(actions);
  }
  return { abilities, clauses };
}
