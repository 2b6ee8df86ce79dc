import { z } from "zod";
import { defineAction } from "../words.js";

export const preventActionAction = defineAction({
  name: "preventAction",
  args: z.literal(true),
  sentence: "Prevent the command or the exit. Only for `action` and `player exit`, and before any wait.",
  run: (_, { prevent }) => prevent(),
});
