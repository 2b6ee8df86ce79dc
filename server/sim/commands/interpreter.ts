import type { Creature } from "../body/creature.js";
import { type Outcome, refuse } from "../kernel/outcome.js";
import { approach } from "./approach.js";
import { attack } from "./attack.js";
import type { Command, Scene } from "./command.js";
import { bag, look, tell } from "./looking.js";
import { take } from "./take.js";
import { bye, choose, say, talk } from "./talking.js";
import { enter, goto, step, stop } from "./walking.js";

export const MAX_LINE_LENGTH = 300;

const help: Command = {
  words: ["help", "?"],
  usage: "help",
  ghostsMay: true,
  run: (actor, _text, scene) => tell(actor, `Commands: ${COMMANDS.map(({ usage }) => usage).join("; ")}.`, scene),
};

const COMMANDS = [goto, step, stop, enter, approach, talk, choose, bye, say, attack, take, look, bag, help];
const BY_WORD = new Map(COMMANDS.flatMap((command) => command.words.map((word) => [word, command] as const)));

function attempt(actor: Creature, word: string, text: string, scene: Scene): Outcome {
  const command = BY_WORD.get(word);
  if (!command) return refuse("unknown-command", `There is no command "${word}". Try "help".`);
  if (actor.dead && !command.ghostsMay) return refuse("ghost", "You cannot do that as a ghost.");
  return command.run(actor, text, scene, word) ?? refuse("bad-arguments", `Try: ${command.usage}.`);
}

/** Runs one line, whether it came from a click, a keyboard or a play file. A refusal is also an event. */
export function interpret(actor: Creature, line: string, scene: Scene): Outcome {
  // Control characters and direction overrides could make text pose as something else in a log or a terminal.
  const plain = line.slice(0, MAX_LINE_LENGTH).replace(/[\p{Cc}\p{Cs}\s\u202a-\u202e\u2066-\u2069]+/gu, " ");
  const [first = "", ...rest] = plain.trim().split(" ");
  const word = first.toLowerCase();
  const outcome =
    line.length > MAX_LINE_LENGTH
      ? refuse("bad-arguments", `A command may have at most ${MAX_LINE_LENGTH} characters.`)
      : attempt(actor, word, rest.join(" "), scene);
  if (!outcome.ok) {
    scene.kernel.events.emit("refused", actor, { command: word, reason: outcome.reason, message: outcome.message });
  }
  return outcome;
}
