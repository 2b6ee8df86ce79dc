import { z } from "zod";
import { amount } from "../../kernel/vocabulary.js";
import { variableValue, variableWritten } from "../values.js";
import { findVariable } from "../variables.js";
import { defineAction } from "../words.js";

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
