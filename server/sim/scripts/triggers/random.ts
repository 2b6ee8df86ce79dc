import { z } from "zod";
import { defineTrigger } from "../words.js";

export const randomTrigger = defineTrigger({
  name: "random",
  args: z.never().optional(),
  sentence: "About every 10 seconds.",
  period: (_, { kernel }) => kernel.random.between(5000, 15_000),
});
