import { z } from "zod";
import { text } from "../text.js";
import { formerlyKeys, label, own, reference } from "../vocabulary.js";
import { type Band, type Bounds, bandAt, MAX_OPINION, opinion, opinionChange } from "./bands.js";

const cries = z.strictObject({
  welcome: text.optional().describe("To a hero, on sight."),
  warning: text.optional().describe("To someone hostile, before it attacks."),
  alarm: text.optional().describe("To its allies, at the sight of someone most hated."),
  snub: text.optional().describe("What a player is told when it will not talk to them."),
});

const fine = z
  .union([z.int().min(0).max(1e9), z.literal(false)])
  .optional()
  .describe("In copper, or `false` if it cannot be paid for.");

export const fines = z.union([z.literal(false), z.strictObject({ theft: fine, assault: fine, murder: fine })]);

const USUAL_CRIES: Record<keyof typeof cries.shape, string> = {
  welcome: "Welcome, {target}! It is an honour.",
  warning: "Keep your distance, {target}, or I will make you.",
  alarm: "It is {target}! To arms!",
  snub: "{self} ignores you.",
};

export const factionSchema = z.strictObject({
  name: label.optional().describe("What players call it. Its id, unless given."),
  ...formerlyKeys,
  defaultOpinion: opinion.default(1500).describe("What it thinks of a player whom it has just met."),
  opinions: z.record(reference("factions"), opinion).default({}).describe("Of other factions. Any not listed has 0."),
  kill: opinionChange.default(-500).describe("The change in its opinion of a player who helps to kill a member."),
  murder: opinionChange
    .default(-1000)
    .describe("The change for being known to have attacked a member who meant no harm."),
  theft: opinionChange.default(-250).describe("The change for being seen to rob a member, or to knock one out."),
  fines: fines.optional().describe("For crimes against its members, in place of the world's. `false` for no fines."),
  gift: z.number().min(0).max(MAX_OPINION).default(1).describe("The change for each copper's worth given to a member."),
  cries: cries.default({}).describe("What its members say. `{target}` is whom they mean."),
});

export const memberKeys = {
  faction: reference("factions").optional().describe("A file in `factions/`. Its members are allies."),
  cries: cries.optional().describe("In place of its faction's."),
};

/** A side that NPCs belong to. What it thinks of each player is on that player's sheet. */
export class Faction {
  readonly name: string;

  constructor(
    readonly id: string,
    readonly traits: z.output<typeof factionSchema>,
    private readonly bounds: Bounds,
  ) {
    this.name = traits.name ?? id;
  }

  opinionOfFaction(other: Faction): number {
    return other.id === this.id ? MAX_OPINION : (own(this.traits.opinions, other.id) ?? 0);
  }

  /** `opinions` are those of one player, by faction. */
  opinionIn(opinions: ReadonlyMap<string, number>): number {
    return opinions.get(this.id) ?? this.traits.defaultOpinion;
  }

  bandAt(value: number): Band {
    return bandAt(value, this.bounds);
  }

  /** The lowest opinion above this one at which a band begins, of those from `lowest` up. */
  nextBandAt(value: number, lowest: keyof Bounds): number | undefined {
    return Object.values(this.bounds).find((bound) => bound > value && bound >= this.bounds[lowest]);
  }

  cry(which: keyof typeof USUAL_CRIES, member: { cries?: z.output<typeof cries> }): string {
    return member.cries?.[which] ?? this.traits.cries[which] ?? USUAL_CRIES[which];
  }
}
