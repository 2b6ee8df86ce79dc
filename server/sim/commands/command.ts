import type { Creature } from "../body/creature.js";
import type { Bag } from "../items/bag.js";
import type { Bodies } from "../items/bodies.js";
import type { Outcome } from "../kernel/outcome.js";
import { looseKey } from "../kernel/vocabulary.js";
import type { Surroundings } from "../mind/mind.js";
import type { Area } from "../space/area.js";
import { nearest, type Spot } from "../space/geometry.js";
import type { Conversations } from "../talk/conversations.js";
import type { Doors } from "./doors.js";
import type { Errands } from "./errands.js";

/** What a command can act on. */
export interface Scene extends Surroundings {
  readonly conversations: Conversations;
  readonly bodies: Bodies;
  readonly errands: Errands;
  readonly doors: Doors;
  readonly places: ReadonlyMap<string, Area>;
  /** How far a player sees, and can name what they see. */
  readonly view: number;
  /** From how far a player can talk and take. */
  readonly reach: number;
  bagOf(creature: Creature): Bag;
  /** Runs another line for the same actor, as if they had typed it. */
  run(actor: Creature, line: string): Outcome;
}

export interface Command {
  /** The first is its name, and the others are aliases. */
  words: readonly string[];
  /** For `help`, and for the refusal of a line that does not fit. */
  usage: string;
  ghostsMay?: boolean;
  /** `text` is the rest of the line, and `word` is the one that named the command. Returns nothing if `text` does not fit. */
  run(actor: Creature, text: string, scene: Scene, word: string): Outcome | undefined;
}

/** The nearest of `things` that has `text` as a name, or else as one word of a name. */
export function findNamed<T extends Spot>(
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
  return matching((name) => [name]) ?? matching((name) => name.split(" "));
}

export function findNpc(actor: Creature, text: string, { space, view }: Scene): Creature | undefined {
  const namesOf = ({ id, name, traits }: Creature) => [id, id.slice(0, id.lastIndexOf("#")), name, ...traits.id];
  return findNamed(actor, space.npcs.near(actor, view), text, namesOf);
}

export const notFound = (text: string): Outcome => ({
  ok: false,
  reason: "not-found",
  message: `You see no "${text}" here.`,
});
