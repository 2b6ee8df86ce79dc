import { seconds } from "../../kernel/vocabulary.js";
import type { Wait } from "../words.js";
import { defineAction } from "../words.js";

export const delayAction = defineAction({
  name: "delay",
  args: seconds.min(0.01),
  sentence: "Wait {value} seconds. Only this script waits.",
  waits: true,
  run:
    (time, { stage }): Wait =>
    (resume) => {
      const timer = stage.kernel.scheduler.after(time * 1000, resume);
      return () => timer.cancel();
    },
});
