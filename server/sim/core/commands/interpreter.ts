import type { Creature } from "../creatures/creature.js";
import { DONE, type Outcome, refuse } from "../events.js";
import type { AllServices, Core } from "../needs.js";
import { plainLine } from "../text.js";
import { ALWAYS, type Attempt, type Command, preventionOf, tell } from "./command.js";

const MAX_LINE_LENGTH = 300;

export const help: Command = {
  words: ["help", "?"],
  usage: "help",
  ...ALWAYS,
  run(actor, _text, zone) {
    const isOperator = actor.isOperator || actor.possessor !== undefined;
    const usages = zone.content.features.commands
      .filter(({ isForOperators }) => isOperator || !isForOperators)
      .map(({ usage }) => usage);
    return tell(actor, `Commands: ${usages.join("; ")}.`, zone);
  },
};

/** Hints show commands with the slash that the browser needs, so it is allowed from any client. */
function split(line: string): { word: string; text: string } {
  const plain = plainLine(line.slice(0, MAX_LINE_LENGTH));
  const space = `${plain} `.indexOf(" ");
  return { word: plain.slice(plain[0] === "/" ? 1 : 0, space).toLowerCase(), text: plain.slice(space + 1) };
}

/** Whether a line shows the player's own text to other players. */
export const isSpeech = (line: string, { content }: Core) =>
  content.features.commandNamed(split(line).word)?.isSpeech === true;

function obstacleTo(actor: Creature, command: Command | undefined): Outcome | undefined {
  if (command?.isForOperators && !actor.isOperator) return refuse("not-allowed", "Only an operator can do that.");
  if (!actor.present || (actor.dead && !actor.isPlayer)) return refuse("gone", `${actor.name} is not in the zone.`);
  if (command && actor.dead && !command.ghostsMay) return refuse("ghost", "You cannot do that as a ghost.");
  const isExempt = command?.stunnedMay || command?.isForOperators;
  return actor.isStunned && !isExempt ? refuse("stunned", "You are stunned.") : undefined;
}

function attempt(caller: Creature, word: string, given: string, zone: AllServices): Outcome {
  const { features } = zone.content;
  const named = features.commandNamed(word);
  const actor = (!named?.isForOperators && zone.population.npcs.get(caller.possessing ?? "")) || caller;
  const alias = named ? undefined : zone.aliases.flatMap((read) => read(actor, word) ?? [])[0];
  const command = alias ? features.commandNamed(alias) : named;
  const text = alias ? `${word} ${given}`.trim() : given;
  const obstacle = obstacleTo(actor, command);
  if (obstacle) return obstacle;

  const attempted: Attempt = { actor, words: [word, ...(command?.words ?? [])], text, ran: false, prevented: false };
  const isHidden = command?.isForOperators || command?.isHiddenFromScripts?.(text);
  const prevention = !isHidden && preventionOf(attempted, zone);
  if (prevention) return prevention;
  if (!command && !attempted.ran && attempted.refusal) return attempted.refusal;
  if (!command) return attempted.ran ? DONE : refuse("unknown-command", `There is no command "${word}". Try "/help".`);
  // A script may have moved, stunned or killed them.
  const outcome =
    obstacleTo(actor, command) ??
    command.run(actor, text, zone, word) ??
    refuse("bad-arguments", `Try: /${command.usage}.`);
  return attempted.ran && command.isSharedWithScripts && !outcome.ok && outcome.reason === "not-found" ? DONE : outcome;
}

/** Runs one line, whether from a click, a keyboard, a play file or an NPC's decision. A refusal is also an event. */
export function interpret(actor: Creature, line: string, zone: AllServices): Outcome {
  const { word, text } = split(line);
  const outcome =
    line.length > MAX_LINE_LENGTH
      ? refuse("bad-arguments", `A command may have at most ${MAX_LINE_LENGTH} characters.`)
      : attempt(actor, word, text, zone);
  if (!outcome.ok) {
    zone.kernel.events.emit("refused", actor, { command: word, reason: outcome.reason, message: outcome.message });
  }
  return outcome;
}
