import type { Definitions } from "../../sim/core/definitions.js";
import { addTo } from "../../sim/core/lists.js";
import { looseKey, term } from "../../sim/core/vocabulary.js";
import { FIRST_STAGE } from "../../sim/features/routines/routine.js";
import type { NpcFiles } from "../creatures/npcs.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import { findPlace } from "../zones/places.js";
import { activitiesOf } from "./coined-names.js";
import type { ReadScript } from "./loader.js";
import { Mentions, type PlacedMention, type PlotMention } from "./mentions.js";

type World = Pick<Definitions, "zones" | "people">;

/** Gives a warning for a stage that no script sets. */
function stageChecker(plots: readonly PlotMention[]) {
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
    return `no script sets the ${plot} of "${subject}" to "${stage}". ${suggest(stage, known)}`.trim();
  };
}

function checkSubject(reader: Reader, { subject, at }: PlotMention, { zones }: World): void {
  const { catalog } = reader;
  const complain = (message: string) => reader.report(at(), message);
  const isKnown = ["self", catalog.resolve(["npcs", "zones"], subject) ?? ""].map(looseKey).includes(looseKey(subject));
  if (subject.includes("/")) findPlace(subject, zones, catalog, complain);
  else if (!isKnown) complain(`${catalog.explainUnknown(["npcs"], subject)} A place is written "zone/place".`);
}

function checkStages(reader: Reader, plots: readonly PlotMention[], { files, npcs }: NpcFiles): void {
  const unset = stageChecker(plots);
  for (const { plot, isSet, subject, stage = "", at } of plots) {
    const warning = !isSet && unset(plot, subject, stage);
    if (warning) reader.report(at(), warning, "warning");
  }
  for (const [id, file] of files) {
    for (const stage of file && npcs.has(id) ? Object.keys(file.value.routines) : []) {
      const { routine, unique } = npcs.get(id)!;
      const at = () => file!.at(["routines", stage], "key");
      const warning = unset("world plot", id, stage);
      if (!routine && !unique) reader.report(at(), 'these take the place of a "routine". Add one.');
      else if (warning) reader.report(at(), warning, "warning");
    }
  }
}

function checkActivities(reader: Reader, named: readonly PlacedMention[], { npcs }: NpcFiles): void {
  if (named.length === 0) return;
  const activities = activitiesOf(npcs);
  for (const { value, at } of named) {
    if (activities.has(term.safeParse(value).data ?? "")) continue;
    reader.report(at(), `no routine has anyone "${value}". ${suggest(`${value}`, activities)}`.trim(), "warning");
  }
}

/** Checks the people, places, stages and activities that scripts and routines name. */
export function checkPlot(reader: Reader, scripts: Iterable<ReadScript>, npcFiles: NpcFiles, world: World): void {
  const mentions = new Mentions(scripts);
  const plots = mentions.plots();
  for (const plot of plots) checkSubject(reader, plot, world);
  checkStages(reader, plots, npcFiles);
  checkActivities(reader, mentions.of("activity"), npcFiles);
  for (const { value, at } of mentions.of("npc"))
    if (world.people.byKind.has(`${value}`))
      reader.report(at(), `"${value}" is a person, of whom no more can be made. Create another NPC.`);
}
