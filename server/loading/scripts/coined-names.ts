import type { Definitions } from "../../sim/core/definitions.js";
import { COMMON_WORK, FIRST_STAGE } from "../../sim/features/routines/routine.js";
import type { ReadScript } from "./loader.js";
import { Mentions, variableKey } from "./mentions.js";

/** Of several spellings of a name, the first serves. */
function distinct(names: unknown[]): string[] {
  const spellings = new Map<string, string>();
  for (const name of new Set(names)) {
    const key = variableKey(name);
    if (name !== undefined && !spellings.has(key)) spellings.set(key, `${name}`);
  }
  return [...spellings.values()].sort();
}

/** What any routine has someone do, and all their kinds of work. */
export function activitiesOf(npcs: Definitions["npcs"]): Set<string> {
  const traits = [...npcs.values()];
  const entries = traits.flatMap(({ routine = [], routines }) => [routine, ...Object.values(routines)].flat());
  return new Set([...entries.flatMap((entry) => entry.do ?? []), ...traits.flatMap(({ work }) => Object.keys(work))]);
}

/** Names that nothing declares, and that exist by being used. */
export function coinedNames({ scripts, npcs }: Pick<Definitions, "scripts" | "npcs">): Record<string, string[]> {
  const mentions = new Mentions(scripts.all as ReadonlySet<ReadScript>);
  const traits = [...npcs.values()];
  return {
    variables: distinct(mentions.valuesOf("assignment", "variable")),
    signals: distinct(mentions.valuesOf("signal", "hearing")),
    verbs: distinct(mentions.valuesOf("verb")),
    stages: distinct([
      FIRST_STAGE,
      ...mentions.plots().map(({ written }) => written),
      ...traits.flatMap(({ routines }) => Object.keys(routines)),
    ]),
    activities: distinct([...activitiesOf(npcs), ...Object.keys(COMMON_WORK)]),
  };
}
