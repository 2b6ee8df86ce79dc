import type { Creature } from "../body/creature.js";
import { type Outcome, refuse } from "../kernel/outcome.js";
import { looseKey } from "../kernel/vocabulary.js";
import { approach } from "./approach.js";
import { attack, use } from "./attack.js";
import { type Command, type Scene, tell } from "./command.js";
import { drop, equip, remove } from "./equipping.js";
import { escort, follow } from "./following.js";
import { bag, look, score } from "./looking.js";
import { force, possess, release, why } from "./operating.js";
import { take } from "./take.js";
import { bye, choose, say, talk } from "./talking.js";
import { enter, goto, step, stop } from "./walking.js";

export const MAX_LINE_LENGTH = 300;

const help: Command = {
  words: ["help", "?"],
  usage: "help",
  ghostsMay: true,
  stunnedMay: true,
  run(actor, _text, scene) {
    const isOperator = actor.isOperator || actor.possessor !== undefined;
    const usages = COMMANDS.filter(({ isForOperators }) => isOperator || !isForOperators).map(({ usage }) => usage);
    return tell(actor, `Commands: ${usages.join("; ")}.`, scene);
  },
};

const COMMANDS = [
  ...[goto, step, stop, enter, approach, follow, escort, talk, choose, bye, say, attack, use],
  ...[take, drop, equip, remove, look, bag, score, help, possess, release, force, why],
];
const BY_WORD = new Map(COMMANDS.flatMap((command) => command.words.map((word) => [word, command] as const)));

export const commandNamed = (word: string) => BY_WORD.get(word.toLowerCase());

function attempt(caller: Creature, word: string, text: string, scene: Scene): Outcome {
  const command = commandNamed(word);
  const actor = (!command?.isForOperators && scene.population.npcs.get(caller.possessing ?? "")) || caller;
  if (!command) {
    // An ability's name is a command too: `kick troll`.
    const isAbility = scene.abilities.knownBy(actor).some(({ id }) => looseKey(id) === looseKey(word));
    if (isAbility) return attempt(caller, "use", `${word} ${text}`.trim(), scene);
    return refuse("unknown-command", `There is no command "${word}". Try "help".`);
  }
  if (command.isForOperators && !actor.isOperator) return refuse("not-allowed", "Only an operator can do that.");
  if (!actor.present || (actor.dead && !actor.isPlayer)) return refuse("gone", `${actor.name} is not in the zone.`);
  if (actor.dead && !command.ghostsMay) return refuse("ghost", "You cannot do that as a ghost.");
  if (actor.isStunned && !command.stunnedMay && !command.isForOperators) return refuse("stunned", "You are stunned.");
  return command.run(actor, text, scene, word) ?? refuse("bad-arguments", `Try: ${command.usage}.`);
}

/** Runs one line, whether from a click, a keyboard, a play file or an NPC's decision. A refusal is also an event. */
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
