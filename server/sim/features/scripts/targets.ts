import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Faction } from "../../core/creatures/faction.js";
import { nearest } from "../../core/space/geometry.js";
import { looseKey, type NpcKindSchema } from "../../core/vocabulary.js";
import type { Cue } from "./stage.js";
import { place } from "./values.js";

const or = ["player", "anyone"] as const;
const who = z.string().meta({ refersTo: ["npcs"], or }) as NpcKindSchema<(typeof or)[number]>;

const surroundingKeys = {
  within: z
    .number()
    .min(0)
    .max(64)
    .optional()
    .describe("How many tiles from the script's owner. The zone's view, unless given."),
  in: place.optional().describe("A place to look in."),
};

export const crowd = z.strictObject({ who, ...surroundingKeys });

const picked = z
  .strictObject({ nearest: who.optional(), random: who.optional(), everyone: who.optional(), ...surroundingKeys })
  .refine(
    ({ nearest, random, everyone }) => [nearest, random, everyone].filter(Boolean).length === 1,
    'needs one of "nearest", "random" and "everyone"',
  );

export const targetSchema = z.union([z.enum(["self", "cause", "player", "enemy"]), picked]);
export type Target = z.output<typeof targetSchema>;

/** The living creatures of a kind near a script's owner, or in a place. A place or a zone looks within itself. */
export function findCrowd(
  { stage, owner, absent }: Cue,
  { who, within, in: name }: z.output<typeof crowd>,
): Creature[] {
  const { space, locator, population, places, view } = stage;
  const area = name === undefined ? undefined : places.get(looseKey(name));
  if (name !== undefined && !area) throw new Error(`there is no place "${name}" in ${stage.id}`);
  const inside = area ?? (within === undefined ? owner.room?.area : undefined);
  const isWholeZone = owner.kind === "zone" && within === undefined;
  if (who !== "player") {
    if (inside) space.looked.emit(inside.box);
    else if (isWholeZone) space.lookAtAll();
    else space.lookAround(owner.spot, within ?? view);
  }
  const near = (radius: number) => space.near(owner.spot, radius);
  const all = () => [...(who === "player" ? [] : population.npcs.values()), ...population.players.values()];
  const found =
    within !== undefined ? near(within) : inside ? locator.creaturesOn(inside) : isWholeZone ? all() : near(view);
  const isKind = (other: Creature) => who === "anyone" || (other.isPlayer ? who === "player" : who === other.kind);
  return found.filter(
    (other) =>
      isKind(other) &&
      other !== owner.creature &&
      other !== absent &&
      !other.dead &&
      !other.isHidden &&
      (inside?.has(other) ?? true),
  );
}

/** Whoever set a script off, if they are still in the zone. */
export function presentCause({ stage, cause }: Cue): Creature | undefined {
  if (cause?.isPlayer) return stage.population.playerWith(cause.identity);
  return cause?.present ? cause : undefined;
}

export function findTargets(cue: Cue, target: Target): Creature[] {
  const { stage, owner } = cue;
  const only = (creature: Creature | undefined) => (creature ? [creature] : []);
  if (target === "self") return only(owner.creature);
  if (target === "enemy") return only(owner.creature && stage.fights.targetOf(owner.creature));
  if (typeof target === "string")
    return only(presentCause(cue)).filter(({ isPlayer }) => isPlayer || target === "cause");
  const found = findCrowd(cue, { ...target, who: (target.nearest ?? target.random ?? target.everyone)! });
  if (target.everyone) return found;
  return only(target.nearest ? nearest(owner.spot, found) : stage.kernel.random.pick(found));
}

/** The faction with that id, or else the owner's. */
export const factionMeant = ({ stage, owner }: Cue, id: string | undefined): Faction | undefined =>
  id === undefined ? owner.creature?.faction : stage.standings.factions.get(id);
