import type { Definitions } from "../../sim/content.js";
import { looseKey, term } from "../../sim/kernel/vocabulary.js";
import { FIRST_STAGE } from "../../sim/society/plot.js";
import type { NpcFiles } from "../creatures/npcs.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import { findPlace } from "../zones/places.js";
import { activitiesOf } from "./coined-names.js";
import type { ReadScript } from "./loader.js";

type World = Pick<Definitions, "zones" | "people">;

/** Checks the NPCs, places, stages and activities that scripts and routines name. */
export function checkPlot(
  reader: Reader,
  scripts: Iterable<ReadScript>,
  { files, npcs }: NpcFiles,
  world: World,
): void {
  const mentions = [...scripts].flatMap(({ mentions }) => mentions);
  const plots = mentions.flatMap(({ kind, value, at }) =>
    kind.endsWith("plot")
      ? Object.entries(value as object).map(([subject, stage]) => ({
          kind,
          subject,
          stage: term.safeParse(`${stage}`).data,
          at,
        }))
      : [],
  );
  /** By the action, and by the action with its subject. */
  const written = new Map<string, Set<string>>();
  for (const { kind, subject, stage } of plots)
    for (const key of stage === undefined ? [] : [kind, `${kind}:${looseKey(subject)}`])
      written.set(key, (written.get(key) ?? new Set<string>()).add(stage!));
  /** `self` could be anyone. */
  const stagesSet = (kind: string, subject: string) =>
    (looseKey(subject) === "self" ? [""] : [`:${looseKey(subject)}`, ":self"]).map((whose) =>
      written.get(`set ${kind}${whose}`),
    );
  const unset = (kind: string, subject: string, stage: string) => {
    const sets = stagesSet(kind, subject);
    if (stage === FIRST_STAGE || sets.some((set) => set?.has(stage))) return undefined;
    const known = [FIRST_STAGE, ...sets.flatMap((set) => [...(set ?? [])])];
    return `no script sets the ${kind} of "${subject}" to "${stage}". ${suggest(stage, known)}`.trim();
  };

  for (const { kind, subject, stage = "", at } of plots) {
    const complain = (message: string) => reader.report(at(), message);
    if (subject.includes("/")) findPlace(subject, world.zones, reader.catalog, complain);
    else if (
      looseKey(subject) !== "self" &&
      looseKey(reader.catalog.resolve(["npcs", "zones"], subject) ?? "") !== looseKey(subject)
    )
      complain(`${reader.catalog.explainUnknown(["npcs"], subject)} A place is written "zone/place".`);
    const warning = kind.startsWith("set") ? undefined : unset(kind, subject, stage);
    if (warning) reader.report(at(), warning, "warning");
  }

  for (const [id, file] of files) {
    for (const stage of file && npcs.has(id) ? Object.keys(file.value.routines) : []) {
      const { routine, unique } = npcs.get(id)!;
      const problem =
        routine || unique ? unset("world plot", id, stage) : 'these take the place of a "routine". Add one.';
      if (problem)
        reader.report(file!.at(["routines", stage], "key"), problem, routine || unique ? "warning" : "error");
    }
  }

  let activities: Set<string | undefined> | undefined;
  for (const { kind, value, at } of mentions) {
    if (kind === "npc" && world.people.byKind.has(`${value}`))
      reader.report(at(), `"${value}" is a person, of whom no more can be made. Create another NPC.`);
    if (kind !== "activity") continue;
    activities ??= activitiesOf(npcs);
    if (activities.has(term.safeParse(value).data)) continue;
    const advice = suggest(
      `${value}`,
      [...activities].filter((name) => name !== undefined),
    );
    reader.report(at(), `no routine has anyone "${value}". ${advice}`.trim(), "warning");
  }
}
