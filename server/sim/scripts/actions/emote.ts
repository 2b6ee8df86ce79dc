import { text } from "../../kernel/text.js";
import { isInEarshot, narrate, speakerOf } from "../voice.js";
import { defineAction } from "../words.js";

export const emoteAction = defineAction({
  name: "emote",
  args: text,
  sentence: "Be seen to do {value}, such as `bows low.`",
  performer: "optional",
  target: "optional",
  run(line, act) {
    const speaker = speakerOf(act);
    const words = `${(speaker ?? act.owner).name} ${act.fill(line)}`;
    if (speaker) act.stage.kernel.events.emit("emoted", speaker, { text: words });
    else narrate(act, words, isInEarshot(act));
  },
});
