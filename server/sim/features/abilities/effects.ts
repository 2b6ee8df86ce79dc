import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import { modifierKeys } from "../../core/creatures/modifiers.js";
import type { Boon } from "../../core/creatures/sheet.js";
import type { Needs } from "../../core/needs.js";
import { DOOR } from "../../core/space/occupancy.js";
import { label, part } from "../../core/vocabulary.js";

/** One ability reaching one creature. */
export interface Impact {
  zone: Needs<"abilities">;
  user: Creature;
  target: Creature;
  ability: { id: string; name: string; damageType: string };
  isHostile: boolean;
  /** What the user's attribute multiplies amounts by. */
  power: number;
  /** 1, or a half after a saving throw. It scales amounts and times. */
  share: number;
}

/** One word of an ability's `effects`. */
export interface Effect<Args> {
  args: z.ZodType<Args>;
  /** Whether it is good or bad for its target, if it is always one or the other. */
  intent?: "help" | "harm";
  /** Whether an NPC would think it worth a turn. */
  isUseful(args: Args, impact: Impact): boolean;
  apply(args: Args, impact: Impact): void;
}

/** An effect as one ability has it. */
export interface Step {
  effect: Effect<never>;
  args: never;
}

export const defineEffect = <Args>(effect: Effect<Args>) => effect;

const points = z.number().min(0).max(1e6);

/** A number, or `[least, most]`. */
export const roll = z.union([
  points.transform((exact): [number, number] => [exact, exact]),
  z
    .tuple([part("least", points), part("most", points)])
    .refine(([least, most]) => least <= most, "must have the lower number first"),
]);

export const rolled = ([least, most]: [number, number], { zone, power, share }: Impact) =>
  zone.kernel.random.between(least, most) * power * share;

export const duration = z.number().positive().max(86_400);

/** An NPC heals only those who have less health than this. */
const WOUNDED = 70;

export const damage = defineEffect({
  intent: "harm",
  args: roll.describe("Hurts, by a number or `[least, most]`. Armour does not help."),
  isUseful: (_, { zone, target, ability }) => zone.stats.susceptibility(target, ability.damageType) > 0,
  apply(range, impact) {
    const { id, name, damageType } = impact.ability;
    const hit = { damage: rolled(range, impact), damageType, weapon: name, ability: id };
    impact.zone.damage.inflict(impact.user, impact.target, hit);
  },
});

export const heal = defineEffect({
  intent: "help",
  args: roll.describe("Heals, by a number or `[least, most]`."),
  isUseful: (_, { zone, target }) => target.health.at(zone.kernel.now) < WOUNDED,
  apply: (range, impact) => impact.zone.damage.heal(impact.user, impact.target, rolled(range, impact)),
});

function tileBehind({ zone, user, target }: Impact): number | undefined {
  const { terrain, occupancy } = zone.space.of(target);
  // From the middle of one body to the middle of the other.
  const offset = (target.size - user.size) / 2;
  const [across, down] = [target.x - user.x + offset, target.y - user.y + offset];
  const [dx, dy] = Math.abs(across) >= Math.abs(down) ? [Math.sign(across), 0] : [0, Math.sign(down)];
  const { tile } = terrain.spotAt(target.x + dx, target.y + dy);
  const isFree =
    tile !== target.tile && terrain.canStep(target, dx, dy) && !occupancy.has(tile, target.stoppedBy | DOOR);
  return isFree && target.readyAt <= zone.kernel.now ? tile : undefined;
}

export const push = defineEffect({
  intent: "harm",
  args: z.literal(true).describe("Knocks a target who stands still back one tile, if that is free."),
  isUseful: (_, impact) => tileBehind(impact) !== undefined,
  apply(_, impact) {
    const tile = tileBehind(impact);
    const { zone, target } = impact;
    if (tile === undefined) return;
    if (target.hosting) zone.population.teleport(target, tile);
    else zone.walks.shove(target, tile);
  },
});

export const boonSchema = z.strictObject({
  name: label.optional().describe("The ability's name, unless given. One of the same name is renewed, not added to."),
  seconds: duration.describe("How long it lasts."),
  armour: z.number().min(-1000).max(100).default(0).describe("Added to the armour of every part."),
  ...modifierKeys,
});

const lasting = (curse: boolean, description: string) =>
  defineEffect({
    intent: curse ? "harm" : "help",
    args: boonSchema.describe(description),
    isUseful: ({ name }, { target, ability }) => !target.sheet.boons.has(name ?? ability.name),
    apply({ name, seconds, ...modifiers }, { zone, target, ability, share }) {
      zone.boons.grant(target, { name: name ?? ability.name, curse, seconds: seconds * share, modifiers });
    },
  });

export const boon = lasting(false, "Helps for a time.");
export const curse = lasting(true, "Hinders for a time. It has the keys of `boon`, usually with numbers below 0.");

/** The keys of a step that is a boon or a curse. */
export const boonOf = ({ effect, args }: Step): z.output<typeof boonSchema> | undefined =>
  effect === boon || effect === curse ? args : undefined;

/** Names each unnamed boon and curse of an ability differently, or the last would replace the others. */
export function withBoonNames(steps: readonly Step[], ability: string): Step[] {
  const taken = new Set(["stunned", "hidden", ...steps.map((step) => boonOf(step)?.name)]);
  return steps.map((step) => {
    const keys = boonOf(step);
    if (!keys || keys.name !== undefined) return step;
    let name = ability;
    for (let count = 2; taken.has(name); count++) name = `${ability} ${count}`;
    taken.add(name);
    return { ...step, args: { ...keys, name } as never };
  });
}

export const stun = defineEffect({
  intent: "harm",
  args: duration.describe("For this many seconds, the target cannot move, strike or use abilities."),
  isUseful: (_, { target }) => !target.isStunned,
  apply(seconds, { zone, target, share }) {
    zone.boons.stun(target, seconds * share);
  },
});

export const hide = defineEffect({
  intent: "help",
  args: duration.describe("Ends the target's fights and hides it for this many seconds, or until it fights again."),
  isUseful: (_, { target }) => !target.isHidden,
  apply(seconds, { zone, target }) {
    const isEscape = target.isHeldBy("battle") || target.isHidingFromFight;
    zone.boons.grant(target, { name: "hidden", curse: false, state: "hidden", isEscape, seconds });
    zone.fights.withdraw(target);
  },
});

const dispellable =
  ({ isHostile }: Impact) =>
  (boon: Boon) =>
    boon.curse !== isHostile;

export const dispel = defineEffect({
  args: z.literal(true).describe("Takes the boons off an enemy, or the curses off a friend."),
  isUseful: (_, impact) => [...impact.target.boons].some(dispellable(impact)),
  apply: (_, impact) => impact.zone.boons.lift(impact.target, dispellable(impact)),
});
