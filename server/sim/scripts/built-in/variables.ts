import { z } from "zod";
import { amount, fits } from "../../kernel/vocabulary.js";
import { variableRead, variableValue, variableWritten } from "../values.js";
import { findVariable, readVariable } from "../variables.js";
import { defineAction, defineCondition } from "../words.js";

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
    const value = readVariable(cue, name);
    if (is === undefined && above === undefined && below === undefined) return Boolean(value);
    const isEqual = is === undefined || value === is || (is === false && !value);
    return isEqual && (above === undefined && below === undefined ? true : fits(Number(value), { above, below }));
  },
});

export const setVariableAction = defineAction({
  name: "setVariable",
  args: z
    .strictObject({ name: variableWritten, to: variableValue.optional(), add: amount.optional() })
    .refine(({ to, add }) => (to === undefined) !== (add === undefined), 'needs either "to" or "add"'),
  sentence: "Set a variable: {value} is `{ name, to }` or `{ name, add }`. With a target, `player` means them.",
  target: "optional",
  run({ name, to, add = 0 }, act) {
    const [holder, key] = findVariable(act, name, act.target);
    const value = typeof to === "string" ? act.fill(to).slice(0, 200) : to;
    if (holder) act.stage.memory.write(holder, key, value === undefined ? { add } : { to: value });
  },
});
