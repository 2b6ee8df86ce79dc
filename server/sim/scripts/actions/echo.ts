import { text } from "../../kernel/text.js";
import { isInEarshot, narrate } from "../voice.js";
import { defineAction } from "../words.js";

export const echoAction = defineAction({
  name: "echo",
  args: text,
  sentence: "Show {value} to the room, or to the target alone.",
  target: "optional",
  run: (line, act) => narrate(act, act.fill(line), act.target ? (player) => player === act.target : isInEarshot(act)),
});
