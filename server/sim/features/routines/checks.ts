import type { Definitions } from "../../core/definitions.js";
import { addTo } from "../../core/lists.js";
import type { Load, Mention, Position } from "../../core/load.js";
import { looseKey, term } from "../../core/vocabulary.js";
import { Mentions, variableKey } from "../scripts/checks.js";
import { COMMON_WORK, FIRST_STAGE } from "./routine.js";

/** One subject of a condition or an action on a plot. */
interface PlotMention {
  plot: "plot" | "world plot";
  isSet: boolean;
  subject: string;
  /** As it was written. */
  written: unknown;
  /** Absent if it is no word. */
  stage: string | undefined;
  at(): Position;
}

function plotsIn(mentions: Mentions): PlotMention[] {
  const of = (plot: PlotMention["plot"], isSet: boolean) =>
    mentions.of(isSet ? `set ${plot}` : plot).flatMap(({ value, at }) =>
      Object.entries(value as object).map(([subject, written]) => {
        return { plot, isSet, subject, written, stage: term.safeParse(`${written}`).data, at };
      }),
    );
  return [...of("plot", true), ...of("world plot", true), ...of("plot", false), ...of("world plot", false)];
}

/** Gives a warning for a stage that no script sets. */
function stageChecker(load: Load, plots: readonly PlotMention[]) {
  /** By the plot, and by the plot with its subject. */
  const written = new Map<string, string[]>();
  for (const { plot, isSet, subject, stage } of plots)
    if (isSet && stage !== undefined)
      for (const key of [plot, `${plot}:${looseKey(subject)}`]) addTo(written, key, stage);
  const stagesOf = new Map([...written].map(([key, stages]) => [key, new Set(stages)]));

  return (plot: PlotMention["plot"], subject: string, stage: string) => {
    // `self` could be anyone.
    const whose = looseKey(subject) === "self" ? [plot] : [`${plot}:${looseKey(subject)}`, `${plot}:self`];
    const sets = whose.flatMap((key) => stagesOf.get(key) ?? []);
    if (stage === FIRST_STAGE || sets.some((set) => set.has(stage))) return undefined;
    const known = [FIRST_STAGE, ...sets.flatMap((set) => [...set])];
    return `no script sets the ${plot} of "${subject}" to "${stage}". ${load.suggest(stage, known)}`.trim();
  };
}

function checkSubject(load: Load, { subject, at }: PlotMention): void {
  const { catalog } = load;
  const complain = (message: string) => load.report(at(), message);
  const isKnown = ["self", catalog.resolve(["npcs", "zones"], subject) ?? ""].map(looseKey).includes(looseKey(subject));
  if (subject.includes("/")) load.findPlace(subject, complain);
  else if (!isKnown) complain(`${catalog.explainUnknown(["npcs"], subject)} A place is written "zone/place".`);
}

function checkStages(load: Load, plots: readonly PlotMention[]): void {
  const { npcs } = load.content;
  const unset = stageChecker(load, plots);
  for (const { plot, isSet, subject, stage = "", at } of plots) {
    const warning = !isSet && unset(plot, subject, stage);
    if (warning) load.report(at(), warning, "warning");
  }
  for (const [id, file] of load.npcFiles) {
    for (const stage of npcs.has(id) ? Object.keys(file.value.routines) : []) {
      const { routine, unique } = npcs.get(id)!;
      const at = () => file.at(["routines", stage], "key");
      const warning = unset("world plot", id, stage);
      if (!routine && !unique) load.report(at(), 'these take the place of a "routine". Add one.');
      else if (warning) load.report(at(), warning, "warning");
    }
  }
}

function checkActivities(load: Load, named: readonly Mention[]): void {
  if (named.length === 0) return;
  const activities = activitiesOf(load.content.npcs);
  for (const { value, at } of named) {
    if (activities.has(term.safeParse(value).data ?? "")) continue;
    load.report(at(), `no routine has anyone "${value}". ${load.suggest(`${value}`, activities)}`.trim(), "warning");
  }
}

/** Checks the people, places, stages and activities that scripts and routines name. */
export function checkPlot(load: Load): void {
  if (!load.areZonesSound) return;
  const mentions = new Mentions(load.content.scripts);
  const plots = plotsIn(mentions);
  for (const plot of plots) checkSubject(load, plot);
  checkStages(load, plots);
  for (const [kind, file] of load.npcFiles)
    if (load.content.people.byKind.has(kind) && load.content.npcs.get(kind)!.size > 1)
      load.report(file.at(["size"]), "a person's day is planned for a body of one tile. Leave out the size.");
  checkActivities(load, mentions.of("activity"));
  for (const { value, at } of mentions.of("npc"))
    if (load.content.people.byKind.has(`${value}`))
      load.report(at(), `"${value}" is a person, of whom no more can be made. Create another NPC.`);
}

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
function activitiesOf(npcs: Definitions["npcs"]): Set<string> {
  const traits = [...npcs.values()];
  const entries = traits.flatMap(({ routine = [], routines }) => [routine, ...Object.values(routines)].flat());
  return new Set([...entries.flatMap((entry) => entry.do ?? []), ...traits.flatMap(({ work }) => Object.keys(work))]);
}

/** Names that nothing declares, and that exist by being used. */
export function namesInUse({ scripts, npcs }: Definitions): Record<string, string[]> {
  const mentions = new Mentions(scripts);
  const traits = [...npcs.values()];
  return {
    variables: distinct(mentions.valuesOf("assignment", "variable")),
    signals: distinct(mentions.valuesOf("signal", "hearing")),
    verbs: distinct(mentions.valuesOf("verb")),
    stages: distinct([
      FIRST_STAGE,
      ...plotsIn(mentions).map(({ written }) => written),
      ...traits.flatMap(({ routines }) => Object.keys(routines)),
    ]),
    activities: distinct([...activitiesOf(npcs), ...Object.keys(COMMON_WORK)]),
  };
}
