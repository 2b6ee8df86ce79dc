import { type Refusal, refuse } from "../kernel/outcome.js";
import type { Step } from "./script.js";
import type { Cue } from "./stage.js";
import { findTargets } from "./targets.js";
import type { Usage } from "./words.js";

export const NO_PAYER = refuse("gone", "There is nobody to pay.");

const branchesOf = (step: Step) =>
  "test" in step ? [step.ifSo, step.otherwise] : "options" in step ? step.options.map(({ steps }) => steps) : [];

export const hasPrice = (steps: readonly Step[]): boolean =>
  steps.some((step) => ("word" in step && step.word.shortfall) || branchesOf(step).some(hasPrice));

/** Why the prices that are sure to be asked before the next wait could not all be paid. So none is paid in vain. */
export function shortfallIn(steps: readonly Step[], cue: Cue): Refusal | undefined {
  for (const step of steps) {
    if (!("word" in step)) continue;
    const { word, value, chance, target = "cause" } = step;
    if (word.waits) break;
    if (!word.shortfall || chance < 100 || typeof target !== "string") continue;
    const [payer] = findTargets(cue, target);
    const refusal = payer ? word.shortfall(value, payer, cue.stage) : NO_PAYER;
    if (refusal) return refusal;
  }
  return undefined;
}

export function checkPrice({ trigger, hasWaited, warn }: Usage): void {
  if (trigger.isClause && hasWaited) warn("comes after a wait, when it is too late to refuse. Move it before.");
}
