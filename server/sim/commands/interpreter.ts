import type { Creature } from "../body/creature.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";
import { plainLine } from "../kernel/text.js";
import { looseKey } from "../kernel/vocabulary.js";
import { approach } from "./approaching.js";
import { attack } from "./attacking.js";
import { ALWAYS, type Attempt, type Command, type Scene, tell } from "./command.js";
import { equip, remove } from "./equipping.js";
import { escort, follow } from "./following.js";
import { accept, give } from "./giving.js";
import { abandon, quests, standing } from "./journal.js";
import { bag, look, score } from "./looking.js";
import { force, possess, release, why } from "./operating.js";
import { drop, take } from "./taking.js";
import { ask, bye, choose, emotes, say, talk } from "./talking.js";
import { buy, sell, shop } from "./trading.js";
import { use } from "./using.js";
import { enter, goto, step, stop } from "./walking.js";
import { crimeCommands } from "./wrongdoing.js";

const MAX_LINE_LENGTH = 300;

const help: Command = {
  words: ["help", "?"],
  usage: "help",
  ...ALWAYS,
  run(actor, _text, scene) {
    const isOperator = actor.isOperator || actor.possessor !== undefined;
    const usages = COMMANDS.filter(({ isForOperators }) => isOperator || !isForOperators).map(({ usage }) => usage);
    return tell(actor, `Commands: ${usages.join("; ")}.`, scene);
  },
};

const COMMANDS = [
  ...[goto, step, stop, enter, approach, follow, escort, talk, choose, bye, say, ask, attack, use, give, accept],
  ...[shop, buy, sell, quests, abandon, standing, ...crimeCommands],
  ...[take, drop, equip, remove, look, bag, score, help, possess, release, force, why],
  ...emotes,
];
const BY_WORD = new Map(COMMANDS.flatMap((command) => command.words.map((word) => [word, command] as const)));

export const commandNamed = (word: string) => BY_WORD.get(word.toLowerCase());

/** Hints show commands with the slash that the browser needs, so it is allowed from any client. */
const wordsOf = (line: string) => plainLine(line.slice(0, MAX_LINE_LENGTH)).replace(/^\//, "").split(" ");

export const isSpeech = (line: string) => commandNamed(wordsOf(line)[0]!)?.isSpeech === true;

function obstacleTo(actor: Creature, command: Command | undefined): Outcome | undefined {
  if (command?.isForOperators && !actor.isOperator) return refuse("not-allowed", "Only an operator can do that.");
  if (!actor.present || (actor.dead && !actor.isPlayer)) return refuse("gone", `${actor.name} is not in the zone.`);
  if (command && actor.dead && !command.ghostsMay) return refuse("ghost", "You cannot do that as a ghost.");
  const isExempt = command?.stunnedMay || command?.isForOperators;
  return actor.isStunned && !isExempt ? refuse("stunned", "You are stunned.") : undefined;
}

function attempt(caller: Creature, word: string, given: string, scene: Scene): Outcome {
  const named = commandNamed(word);
  const actor = (!named?.isForOperators && scene.population.npcs.get(caller.possessing ?? "")) || caller;
  // An ability's name is a command too: `kick troll`.
  const isAbility = !named && scene.abilities.knownBy(actor).some(({ id }) => looseKey(id) === looseKey(word));
  const [command, text] = isAbility ? [use, `${word} ${given}`.trim()] : [named, given];
  const obstacle = obstacleTo(actor, command);
  if (obstacle) return obstacle;

  const attempted: Attempt = { actor, words: [word, ...(command?.words ?? [])], text, ran: false, prevented: false };
  if (!command?.isForOperators) scene.attempted.emit(attempted);
  if (attempted.prevented) return attempted.refusal ?? refuse("prevented", "Something stops you.");
  if (!command && !attempted.ran && attempted.refusal) return attempted.refusal;
  if (!command) return attempted.ran ? DONE : refuse("unknown-command", `There is no command "${word}". Try "/help".`);
  // A script may have moved, stunned or killed them.
  const outcome =
    obstacleTo(actor, command) ??
    command.run(actor, text, scene, word) ??
    refuse("bad-arguments", `Try: /${command.usage}.`);
  // A world's scripts may have offers of their own to accept.
  return attempted.ran && command === accept && !outcome.ok && outcome.reason === "not-found" ? DONE : outcome;
}

/** Runs one line, whether from a click, a keyboard, a play file or an NPC's decision. A refusal is also an event. */
export function interpret(actor: Creature, line: string, scene: Scene): Outcome {
  const [first = "", ...rest] = wordsOf(line);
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
