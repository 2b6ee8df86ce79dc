import { FIRST_STAGE, plotKey } from "../society/plot.js";
import type { Holder } from "./stage.js";
import type { Cue } from "./words.js";

/** `self` is the NPC, place or zone whose script it is. */
export function subjectOf(name: string, { stage, owner }: Cue): string {
  if (name.toLowerCase() !== "self") return name;
  return owner.creature?.kind ?? (owner.room ? `${stage.id}/${owner.room.name}` : stage.id);
}

export const isAtStages = (wanted: Record<string, string>, holder: Holder, cue: Cue) =>
  Object.entries(wanted).every(
    ([name, stage]) => (cue.stage.memory.read(holder, plotKey(subjectOf(name, cue))) ?? FIRST_STAGE) === stage,
  );
