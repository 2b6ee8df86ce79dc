import { text } from "../../kernel/text.js";
import { isInEarshot, narrate, speakerOf } from "../voice.js";
import { defineAction } from "../words.js";

export const sayAction = defineAction({
  name: "say",
  args: text,
  sentence: "Say {value}.",
  performer: "optional",
  target: "optional",
  run(line, act) {
    const speaker = speakerOf(act);
    const words = act.fill(line);
    if (speaker) act.stage.kernel.events.emit("said", speaker, { text: words });
    else narrate(act, `${act.owner.name} says, "${words}"`, isInEarshot(act));
  },
});
