import { z } from "zod";
import { defineAction } from "../scripts/word.js";

export const seekAction = defineAction({
  name: "seek",
  args: z.literal(true),
  sentence: "Break off any routine, walk up to the target, and open a dialog that is not cut short.",
  performer: "required",
  target: "cause",
  run: (_, { stage, performer, target }) => target.isPlayer && stage.talkTimeLimits!.seek(performer, target),
});
