import { text } from "../../kernel/text.js";
import { narrate } from "../voice.js";
import { defineAction } from "../words.js";

export const zoneEchoAction = defineAction({
  name: "zoneEcho",
  args: text,
  sentence: "Show {value} to everyone in the zone.",
  run: (line, act) => narrate(act, act.fill(line), () => true),
});
