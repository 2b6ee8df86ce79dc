import { z } from "zod";
import { modifierKeys } from "../../body/modifiers.js";
import type { Boon } from "../../body/sheet.js";
import { label } from "../../kernel/vocabulary.js";
import { defineEffect, duration, type Impact } from "./effect.js";

export const boonSchema = z.strictObject({
  name: label.optional().describe("The ability's name, unless given. One of the same name is renewed, not added to."),
  seconds: duration.describe("How long it lasts."),
  armour: z.number().min(-1000).max(100).default(0).describe("Added to the armour of every part."),
  ...modifierKeys,
});

const lasting = (curse: boolean, description: string) =>
  defineEffect({
    args: boonSchema.describe(description),
    isUseful: ({ name }, { target, ability }) => !target.sheet.boons.has(name ?? ability.name),
    apply({ name, seconds, ...modifiers }, { arena, target, ability, share }) {
      arena.boons.grant(target, { name: name ?? ability.name, curse, seconds: seconds * share, modifiers });
    },
  });

export const boon = lasting(false, "Helps for a time.");
export const curse = lasting(true, "Hinders for a time. It has the keys of `boon`, usually with numbers below 0.");

export const stun = defineEffect({
  args: duration.describe("For this many seconds, the target cannot move, strike or use abilities."),
  isUseful: (_, { target }) => !target.isStunned,
  apply(seconds, { arena, target, share }) {
    arena.boons.grant(target, { name: "stunned", curse: true, state: "stunned", seconds: seconds * share });
  },
});

export const hide = defineEffect({
  args: duration.describe("Ends the target's fights and hides it for this many seconds, or until it fights again."),
  isUseful: (_, { target }) => !target.isHidden,
  apply(seconds, { arena, target }) {
    arena.boons.grant(target, { name: "hidden", curse: false, state: "hidden", seconds });
    arena.fights.withdraw(target);
  },
});

const dispellable =
  ({ isHostile }: Impact) =>
  (boon: Boon) =>
    boon.curse !== isHostile;

export const dispel = defineEffect({
  args: z.literal(true).describe("Takes the boons off an enemy, or the curses off a friend."),
  isUseful: (_, impact) => [...impact.target.boons].some(dispellable(impact)),
  apply: (_, impact) => impact.arena.boons.lift(impact.target, dispellable(impact)),
});
