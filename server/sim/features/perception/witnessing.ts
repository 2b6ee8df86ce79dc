import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Parsed } from "../../core/vocabulary.js";

const reaction = z.enum(["flee", "shout", "fetchGuard", "attack", "ignore"]);
export type WitnessReaction = z.output<typeof reaction>;

const some = (sight: string) =>
  z
    .union([reaction.transform((only) => [only]), z.array(reaction).min(1)])
    .optional()
    .describe(`On seeing ${sight}: \`flee\`, \`shout\`, \`fetch guard\`, \`attack\` or \`ignore\`, or a list of them.`);

const reactions = z.strictObject({
  player: some("a player"),
  murder: some("a murder, or someone knocked out"),
  body: some("someone dead or unconscious"),
  theft: some("a theft"),
});
export type SightKind = keyof z.output<typeof reactions>;

export const reactionKeys = {
  reactions: reactions.default({}).describe("What it does about what it sees. Adds to its type's."),
};

export const witnessKeys = {
  ...reactionKeys,
  isGuard: z
    .boolean()
    .default(false)
    .describe("Whether witnesses run to it, and it looks into crimes and pursues culprits."),
};

declare module "../../core/creatures/creature.js" {
  interface Traits extends Parsed<typeof witnessKeys> {}
}

export interface Personalities {
  readonly personalities: ReadonlyMap<string, Parsed<typeof reactionKeys>>;
}

const USUAL: Record<"guard" | "person" | "member", Partial<Record<SightKind, WitnessReaction[]>>> = {
  guard: { murder: ["attack"], body: ["shout"], theft: ["attack"] },
  person: { murder: ["fetchGuard"], body: ["fetchGuard"], theft: ["shout"] },
  member: { murder: ["attack"], body: ["shout"], theft: ["shout"] },
};

/** Its personality's, or else its own and its types', or else those of its sort. A beast has none. */
function chosen(
  sight: SightKind,
  { traits, faction, lastingId }: Creature,
  { personalities }: Personalities,
): WitnessReaction[] | undefined {
  const sort = traits.isGuard ? "guard" : lastingId !== undefined ? "person" : faction && "member";
  const personal =
    traits.personality === undefined ? undefined : personalities.get(traits.personality)?.reactions[sight];
  return personal ?? traits.reactions[sight] ?? (sort && USUAL[sort][sight]);
}

/** One that has none is no witness. */
export const reactionsTo = (sight: SightKind, npc: Creature, content: Personalities): WitnessReaction[] =>
  chosen(sight, npc, content)?.filter((each) => each !== "ignore") ?? [];

const SIGHTS = reactions.keyof().options;

export const isWitness = (npc: Creature, content: Personalities) =>
  SIGHTS.some((sight) => chosen(sight, npc, content)?.some((each) => each !== "ignore"));

/** Whether it comes to the help of an ally who is attacked. */
export const isFighter = (npc: Creature, content: Personalities) =>
  npc.ward !== undefined || (chosen("murder", npc, content)?.includes("attack") ?? true);
