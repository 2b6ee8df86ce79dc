import { z } from "zod";
import { label } from "../kernel/vocabulary.js";

const bodyPart = z.strictObject({
  size: z.number().positive().describe("How often it is hit, against the other parts."),
  vitalness: z.int().min(1).max(3).default(1).describe("1, 2 and 3 multiply damage by 1, 1.25 and 1.5."),
});

const pair = (part: string, size: number) => ({
  [`left ${part}`]: { size, vitalness: 1 },
  [`right ${part}`]: { size, vitalness: 1 },
});

const HUMANOID = {
  head: { size: 3, vitalness: 3 },
  neck: { size: 2, vitalness: 2 },
  torso: { size: 30, vitalness: 1 },
  ...pair("arm", 4),
  ...pair("hand", 2),
  ...pair("leg", 4),
  ...pair("foot", 2),
};

/** Regeneration is given for this span of time. */
export const HEARTBEAT_MS = 2000;

export const raceSchema = z.strictObject({
  bodyParts: z.record(label, bodyPart).default(HUMANOID).describe("Where blows land. A human's, unless given."),
  regeneration: z
    .strictObject({ hp: z.number().min(0).default(2).describe("Hit points.") })
    .prefault({})
    .describe("Points regained every 2 seconds out of a fight."),
});

export type Race = z.output<typeof raceSchema>;

export const BUILT_IN_RACES: Record<string, Race> = {
  human: raceSchema.parse({}),
  ghost: raceSchema.parse({ bodyParts: {}, regeneration: { hp: 0 } }),
};
