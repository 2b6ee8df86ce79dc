import { z } from "zod";
import { amount, fits } from "../../kernel/vocabulary.js";
import { variableRead, variableValue } from "../values.js";
import { readVariable } from "../variables.js";
import { defineCondition } from "../words.js";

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
