import { z } from "zod";
import type { Value } from "../../../core/variables.js";
import { amount, fits } from "../../../core/vocabulary.js";
import { variableRead, variableValue, variableWritten } from "../values.js";
import { fillText, findVariable, readVariable } from "../variables.js";
import { type Act, defineAction, defineCondition } from "../word.js";

export const variableCondition = defineCondition({
  name: "variable",
  args: z.union([
    variableRead.transform((name) => ({ name, is: undefined, above: undefined, below: undefined })),
    z.strictObject({
      name: variableRead,
      is: variableValue.optional(),
      above: amount.optional(),
      below: amount.optional(),
    }),
  ]),
  sentence: "The variable {value} is set to something other than 0 or `false`, or `{ name, is, above, below }` holds.",
  test({ name, is, above, below }, cue) {
    const wanted = typeof is === "string" ? fillText(cue, is, undefined) : is;
    const passes = (value: Value = 0) => {
      const isSet = !["0", "false", ""].includes(String(value));
      if (is === undefined && above === undefined && below === undefined) return isSet;
      // Text and numbers are compared as they would be shown, so that 5 is "5" however it was set.
      const isEqual = wanted === undefined || String(value) === String(wanted) || (wanted === false && !isSet);
      return isEqual && (above === undefined && below === undefined ? true : fits(Number(value), { above, below }));
    };
    return passes(readVariable(cue, name, passes));
  },
});

const filled = (to: Value | undefined, act: Act) => (typeof to === "string" ? act.fill(to).slice(0, 200) : to);

function setVariable({ name, to, add = 0 }: { name: string; to?: Value; add?: number }, act: Act): void {
  const [holder, key] = findVariable(act, name, act.target);
  const value = filled(to, act);
  if (holder) act.write(holder, key, value === undefined ? { add } : { to: value });
}

export const setVariableAction = defineAction({
  name: "setVariable",
  args: z
    .strictObject({ name: variableWritten, to: variableValue.optional(), add: amount.optional() })
    .refine(({ to, add }) => (to === undefined) !== (add === undefined), 'needs either "to" or "add"'),
  sentence: "Set a variable: {value} is `{ name, to }` or `{ name, add }`. With a target, `player` means them.",
  target: "optional",
  changes: "world",
  defer({ name, to, add }, act, player) {
    const [holder, key] = findVariable(act, name, act.target);
    const isTheirs = holder !== "world" && holder?.kind === "creature" && holder.identity === player.identity;
    return isTheirs ? { name: `player.${key}`, to: filled(to, act), add } : undefined;
  },
  dryRun: setVariable,
  run: setVariable,
});
