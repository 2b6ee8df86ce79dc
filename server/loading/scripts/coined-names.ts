import type { Definitions } from "../../sim/content.js";
import { looseKey } from "../../sim/kernel/vocabulary.js";
import { COMMON_WORK } from "../../sim/people/routine.js";
import { FIRST_STAGE } from "../../sim/society/plot.js";
import type { ReadScript } from "./loader.js";

/** Of several spellings of a name, the first serves. */
function distinct(names: unknown[]): string[] {
  const spellings = new Map<string, string>();
  for (const name of new Set(names)) {
    const key = `${name}`.split(".").map(looseKey).join(".");
    if (name !== undefined && !spellings.has(key)) spellings.set(key, `${name}`);
  }
  return [...spellings.values()].sort();
}

/** What any routine has someone do, and all their kinds of work. */
export function activitiesOf(npcs: Definitions["npcs"]): Set<string | undefined> {
  const traits = [...npcs.values()];
  const entries = traits.flatMap(({ routine = [], routines }) => [routine, ...Object.values(routines)].flat());
  return new Set([...entries.map((entry) => entry.do), ...traits.flatMap(({ work }) => Object.keys(work))]);
}

/** Names that nothing declares, and that exist by being used. */
export function coinedNames({ scripts, npcs }: Pick<Definitions, "scripts" | "npcs">): Record<string, string[]> {
  const mentions = [...(scripts.all as ReadonlySet<ReadScript>)].flatMap((script) => script.mentions);
  const named = (...kinds: string[]) => mentions.filter(({ kind }) => kinds.includes(kind)).map(({ value }) => value);
  const traits = [...npcs.values()];
  const plots = named("plot", "set plot", "world plot", "set world plot") as object[];
  return {
    variables: distinct(named("assignment", "variable")),
    signals: distinct(named("signal", "hearing")),
    verbs: distinct(named("verb")),
    stages: distinct([
      FIRST_STAGE,
      ...plots.flatMap(Object.values),
      ...traits.flatMap(({ routines }) => Object.keys(routines)),
    ]),
    activities: distinct([...activitiesOf(npcs), ...Object.keys(COMMON_WORK)]),
  };
}
