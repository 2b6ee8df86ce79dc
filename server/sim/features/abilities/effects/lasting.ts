import { z } from "zod";
import { modifierKeys } from "../../../core/creatures/modifiers.js";
import type { Boon } from "../../../core/creatures/sheet.js";
import { label } from "../../../core/vocabulary.js";
import { defineEffect, duration, type Impact, type Step } from "./effect.js";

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
    zone.boons.grant(target, { name: "stunned", curse: true, state: "stunned", seconds: seconds * share });
  },
});

export const hide = defineEffect({
  intent: "help",
  args: duration.describe("Ends the target's fights and hides it for this many seconds, or until it fights again."),
  isUseful: (_, { target }) => !target.isHidden,
  apply(seconds, { zone, target }) {
    const isEscape = target.isHeldBy("battle") || target.isLyingLow;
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
