import { text } from "../../kernel/text.js";
import { defineAction } from "../words.js";

export const interpretCommandAction = defineAction({
  name: "interpretCommand",
  args: text.max(300).meta({ mentions: "command" }),
  sentence: "Run the command {value}.",
  performer: "required",
  target: "optional",
  run: (line, { stage, performer, fill }) => stage.run(performer, fill(line)),
});
