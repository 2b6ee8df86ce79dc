import type { Creature } from "../creatures/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../events.js";
import type { AllServices, Core } from "../needs.js";
import { nearest, type Spot } from "../space/geometry.js";
import { looseKey } from "../vocabulary.js";

export interface Attempt {
  readonly actor: Creature;
  /** The word that they gave, and its aliases. */
  readonly words: readonly string[];
  readonly text: string;
  /** A listener sets these. */
  ran: boolean;
  prevented: boolean;
  refusal?: Refusal;
}

/** Tells scripts of an attempt, and gives the refusal if one prevents it. */
export function preventionOf(attempt: Attempt, { attempted }: Core): Refusal | undefined {
  attempted.emit(attempt);
  return attempt.prevented ? (attempt.refusal ?? refuse("prevented", "Something stops you.")) : undefined;
}

export interface Command<Zone = AllServices> {
  /** The first is its name, and the others are aliases. */
  words: readonly string[];
  /** For `help`, and for the refusal of a line that does not fit. */
  usage: string;
  ghostsMay?: boolean;
  stunnedMay?: boolean;
  /** It shows the actor's own text to other players. */
  isSpeech?: boolean;
  /** It is a walk that ends, so a script may put it before a fight. */
  isWalk?: boolean;
  /** Scripts may answer to its word as well, so it is not refused when one has run and it finds nothing to do. */
  isSharedWithScripts?: boolean;
  /** Whether, with this text, it is something that scripts neither hear of nor can prevent. */
  isHiddenFromScripts?: (text: string) => boolean;
  /** An operator runs it as themselves, even while they possess an NPC. */
  isForOperators?: boolean;
  /** `text` is the rest of the line, and `word` is the one that named the command. Returns nothing if `text` does not fit. */
  run: (actor: Creature, text: string, zone: Zone, word: string) => Outcome | undefined;
}

export const ALWAYS = { ghostsMay: true, stunnedMay: true };

/** The nearest of `things` that has `text` as its id, or else as a name, or else as one word of a name. */
export function findNamed<T extends Spot & { readonly id: string }>(
  actor: Spot,
  things: readonly T[],
  text: string,
  namesOf: (thing: T) => readonly string[],
): T | undefined {
  const wanted = looseKey(text);
  const matching = (split: (name: string) => string[]) =>
    nearest(
      actor,
      things.filter((thing) =>
        namesOf(thing)
          .flatMap(split)
          .some((name) => looseKey(name) === wanted),
      ),
    );
  return things.find(({ id }) => id === text) ?? matching((name) => [name]) ?? matching((name) => name.split(" "));
}

export const namesOf = ({ id, kind, name, traits }: Creature) => [id, kind, name, traits.name, ...traits.id];

/** Operators see the hidden. */
export const isVisibleTo = (actor: Creature, other: Creature) =>
  other !== actor && (actor.isOperator || !other.isHidden);

export function findNpc(actor: Creature, text: string, { space, view }: Core): Creature | undefined {
  return findNamed(
    actor,
    space.npcs.near(actor, view).filter((npc) => isVisibleTo(actor, npc)),
    text,
    namesOf,
  );
}

/** Every way to read some words as two names, longest first name first. The second may be empty. */
export function splits(text: string): [string, string][] {
  const words = text.split(" ").slice(0, 12);
  return words.map((_, index) => [
    words.slice(0, words.length - index).join(" "),
    words.slice(words.length - index).join(" "),
  ]);
}

/** A click sends an id such as `rat#1`, `body:rat#1` or `town:5`, which its player has never seen. */
export const isId = (text: string) => /\S[#:]\S/.test(text);

function absenceOf(text: string): string {
  if (text.startsWith("@")) return `${text.slice(1)} is not here.`;
  if (!isId(text)) return `You see no "${text}" here.`;
  return /^(body|heap):/.test(text) ? "It is no longer there." : "They are no longer here.";
}

export const notFound = (text: string): Refusal => refuse("not-found", absenceOf(text));

export const notCarried = (text: string): Refusal =>
  refuse("not-found", isId(text) ? "You no longer have that." : `You have no "${text}".`);

export function tell(actor: Creature, text: string, { kernel }: Core): Outcome {
  kernel.events.emit("told", actor, { text });
  return DONE;
}
