import type { Creature } from "../body/creature.js";
import { objectionToAttack } from "../combat/abilities.js";
import type { Crimes } from "../crime/crimes.js";
import type { Dragging } from "../crime/dragging.js";
import type { Misdeeds } from "../crime/misdeeds.js";
import type { Bodies } from "../items/bodies.js";
import type { Inventories } from "../items/inventories.js";
import type { Item } from "../items/item.js";
import { DONE, type Outcome, type Refusal, refuse } from "../kernel/outcome.js";
import type { Signal } from "../kernel/signal.js";
import { looseKey } from "../kernel/vocabulary.js";
import type { Minds } from "../mind/minds.js";
import type { Surroundings } from "../mind/surroundings.js";
import type { Manners } from "../people/manners.js";
import type { People } from "../people/people.js";
import type { Director } from "../society/director.js";
import type { Memoirs } from "../society/memoirs.js";
import type { Quests } from "../society/quests.js";
import type { Standings } from "../society/standings.js";
import type { Area } from "../space/area.js";
import { nearest, type Spot } from "../space/geometry.js";
import type { Chats } from "../talk/chats.js";
import type { Conversations } from "../talk/conversations.js";
import type { Dialogs } from "../talk/dialogs.js";
import type { Questions } from "../talk/questions.js";
import type { Shops } from "../talk/shops.js";
import type { Doors } from "./doors.js";
import type { Errands } from "./errands.js";
import type { Possessions } from "./possessions.js";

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

/** What a command can act on. */
export interface Scene extends Surroundings {
  /** Someone is about to run a command, or a word that is none. */
  readonly attempted: Signal<Attempt>;
  readonly conversations: Conversations;
  readonly dialogs: Dialogs;
  readonly chats: Chats;
  readonly questions: Questions;
  readonly people: People;
  readonly manners: Manners;
  readonly memoirs: Memoirs;
  readonly crimes: Crimes;
  readonly dragging: Dragging;
  readonly misdeeds: Misdeeds;
  readonly shadowing: { follow(follower: Creature, leader: Creature): void };
  readonly shops: Shops;
  readonly standings: Standings;
  readonly quests: Quests;
  readonly director: Director;
  readonly inventories: Inventories;
  readonly bodies: Bodies;
  readonly minds: Minds;
  readonly errands: Errands;
  readonly possessions: Possessions;
  readonly doors: Doors;
  readonly places: ReadonlyMap<string, Area>;
  /** How far a player sees, and can name what they see. */
  readonly view: number;
  /** From how far a player can talk and take. */
  readonly reach: number;
}

export interface Command {
  /** The first is its name, and the others are aliases. */
  words: readonly string[];
  /** For `help`, and for the refusal of a line that does not fit. */
  usage: string;
  ghostsMay?: boolean;
  stunnedMay?: boolean;
  /** It puts the actor's own words before others. */
  isSpeech?: boolean;
  /** An operator runs it as themselves, even while they possess an NPC. */
  isForOperators?: boolean;
  /** `text` is the rest of the line, and `word` is the one that named the command. Returns nothing if `text` does not fit. */
  run(actor: Creature, text: string, scene: Scene, word: string): Outcome | undefined;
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

const namesOf = ({ id, kind, name, traits }: Creature) => [id, kind, name, traits.name, ...traits.id];

/** Operators see the hidden. */
export const isVisibleTo = (actor: Creature, other: Creature) =>
  other !== actor && (actor.isOperator || !other.isHidden);

export function findNpc(actor: Creature, text: string, { space, view }: Scene): Creature | undefined {
  return findNamed(
    actor,
    space.npcs.near(actor, view).filter((npc) => isVisibleTo(actor, npc)),
    text,
    namesOf,
  );
}

/**
 * `@NAME` is that player and nothing else. A player's exact name wins over an NPC's, but unless the intent is peaceful
 * it takes nothing from a monster. `player` names the nearest one.
 */
export function findCreature(
  actor: Creature,
  text: string,
  scene: Scene,
  intent: "any" | "peaceful" = "any",
): Creature | undefined {
  const word = text.toLowerCase();
  const nearby = scene.space.players.near(actor, scene.view);
  // An NPC's line may have been filled in with any player's name, and what it hands them must reach them.
  const isFavour = !actor.isPlayer && intent === "peaceful";
  const seen = nearby.filter((other) => other === actor || !other.isHidden);
  const withId = (id: string) => (isFavour ? nearby : seen).find((other) => other.id === id);
  if (text.startsWith("@")) return withId(text.slice(1)) ?? seen.find(({ id }) => id.toLowerCase() === word.slice(1));
  const exact = withId(text);
  if (exact && isFavour) return exact;
  if (word === "me" || word === "self") return actor;
  if (word === "target") return scene.fights.targetOf(actor);
  const others = seen.filter((other) => other !== actor);
  const npc = findNpc(actor, text, scene);
  if (word === "player") return npc ?? nearest(actor, others);
  const isMonster = npc && actor.isPlayer && intent === "any" && !objectionToAttack(actor, npc, scene);
  if (exact && exact !== actor && !isMonster) return exact;
  return npc ?? findNamed(actor, others, text, namesOf);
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

export const mustKeep = ({ definition }: Item): Refusal =>
  refuse("not-yours", `The ${definition.name} is for you to deliver. To be rid of it, abandon the quest.`);

/** Why someone cannot drop an item or give it away, if they cannot. */
export function obstacleToParting(holder: Creature, item: Item): Refusal | undefined {
  if (item.parcelOf) return mustKeep(item);
  const { isBound, name } = item.definition;
  return isBound && holder.isPlayer ? refuse("not-allowed", `You cannot part with the ${name}.`) : undefined;
}

export function tell(actor: Creature, text: string, { kernel }: Scene): Outcome {
  kernel.events.emit("told", actor, { text });
  return DONE;
}
