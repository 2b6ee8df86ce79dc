import { z } from "zod";
import { type Band, band, type Line, line, opinionChange } from "../../core/creatures/bands.js";
import {
  actions,
  conditions,
  finds,
  formerlyKeys,
  type InlineScript,
  label,
  prose,
  reference,
} from "../../core/vocabulary.js";
import { someCoins } from "../items/bag.js";
import { someItems } from "../items/item.js";

export const STEP_KINDS = ["kill", "fetch", "deliver", "talk", "reach", "escort", "wait"] as const;

const step = z
  .strictObject({
    kill: reference("npcs").optional().describe("Help to kill this NPC, or any that has it as a type."),
    fetch: reference("items").optional().describe("Find this item, and bring it `to` an NPC."),
    deliver: reference("items").optional().describe("The player is handed this item, to bring `to` an NPC."),
    talk: reference("npcs").optional().describe("Talk to this NPC."),
    reach: label.meta(finds("zone places")).optional().describe("Go to `place` or `zone/place`."),
    escort: reference("npcs").optional().describe("Lead this NPC `to` a place in its zone."),
    wait: prose.optional().describe("A task in words, which the action `advance quest` ends."),
    count: z.int().min(1).max(100).default(1).describe("How many to kill, fetch or deliver."),
    to: label
      .meta(finds("npcs", "places"))
      .optional()
      .describe(
        "An NPC, or for `escort` a place. For `fetch` it is the giver, unless given. For `wait` it is only marked.",
      ),
    text: prose.optional().describe("The task, in place of the journal's own words."),
    say: line.optional().describe("What the NPC says when the player talks to it, hands things over or gets it there."),
  })
  .refine(
    (keys) => STEP_KINDS.filter((kind) => kind in keys).length === 1,
    `needs exactly one of ${STEP_KINDS.map((kind) => `"${kind}"`).join(", ")}`,
  );

const reward = z.strictObject({
  items: z.array(someItems).max(20).default([]).describe("Each an item, or `{ item, count }`."),
  coins: someCoins.optional().describe("Such as `{ silver: 5 }`."),
  experience: z.int().min(0).max(1e9).default(0).describe("Points of it."),
  opinion: z.record(reference("factions"), opinionChange).default({}).describe("Gains and losses, by faction."),
  do: actions.describe("Any other actions. Their owner is the player."),
});

export const questSchema = z.strictObject({
  name: label.describe("Its title."),
  ...formerlyKeys,
  description: prose.optional().describe("For the journal."),
  giver: reference("npcs").optional().describe("Who offers it. Without one, only the action `start quest` starts it."),
  band: band.default("cordial").describe("The lowest band with the giver's faction at which it is offered."),
  after: z.array(reference("quests")).default([]).describe("Quests that must be done before it is offered."),
  if: conditions.describe("It is offered only while this holds. Its owner is the player."),
  offer: line.optional().describe("What the giver says. The description, unless given."),
  accepted: line.default("Good. I am counting on you.").describe("What the giver says once the player agrees."),
  steps: z.array(step).min(1).max(50).describe("What to do, in order."),
  reward: reward.prefault({}).describe("Given once, at the end of the last step."),
});

export interface QuestStep {
  kind: (typeof STEP_KINDS)[number];
  task: string;
  count: number;
  /** The kinds of NPC to kill, talk to, lead or hand things to. */
  npcs: ReadonlySet<string>;
  item?: string;
  /** By zone: the loose key of the place to reach there. */
  places?: ReadonlyMap<string, string>;
  say?: Line;
}

export interface Quest {
  id: string;
  /** A checksum of its file, and of what that names. */
  digest: number;
  name: string;
  description?: string;
  giver?: string;
  band: Band;
  after: readonly string[];
  test?: InlineScript;
  offer: Line;
  accepted: Line;
  steps: readonly QuestStep[];
  /** For each step, its kind and what it is about. Saved progress names steps by these. */
  stepKeys: readonly string[];
  reward: Omit<z.output<typeof reward>, "do"> & { actions?: InlineScript; summary: string };
}
