// What a game's own code sees of the simulation. The engine's objects satisfy these types, so nothing is wrapped.
import type { z } from "zod";
import type { Traits } from "../core/creatures/creature.js";
import type { EventFields, EventType, Outcome, Refusal, ZoneEvent } from "../core/events.js";
import type { Assignment, Value } from "../core/variables.js";
import type { Target } from "../features/scripts/targets.js";
import type { Actor } from "./actor.js";

/** The keys that a game's features add to NPCs and players. A game fills it in with `declare module "populace"`. */
// biome-ignore lint/suspicious/noEmptyInterface: see above
export interface CustomKeys {}

/** The same for the `rules` of `world.lpml`. */
// biome-ignore lint/suspicious/noEmptyInterface: see above
export interface CustomRules {}

/** An NPC or a player. `zone.actor(id)` has more on it, and the ways to change it. */
export interface Creature {
  /** A player's name, or an NPC's id such as `rat#1`. */
  readonly id: string;
  /** The id of an NPC's file, such as `rat`. */
  readonly kind: string;
  readonly name: string;
  readonly isPlayer: boolean;
  readonly level: number;
  /** In tiles. */
  readonly x: number;
  readonly y: number;
  /** A dead player is a ghost. */
  readonly dead: boolean;
  /** Its keys, with those of its types. */
  readonly traits: Readonly<Traits & CustomKeys>;
  /** What keeps an NPC from going about its day. `owner` is the id of whoever caused it. */
  readonly holds: readonly { readonly kind: "dialog" | "battle"; readonly owner: string }[];
}

/** Who keeps a variable. Scripts read the same ones as `player.NAME` or `self.NAME`, `zone.NAME` and `world.NAME`. */
export type VariableHolder = Creature | "zone" | "world";

/** The game on one map. */
export interface Zone {
  readonly id: string;
  /** The zone's clock, in seconds. */
  readonly now: number;
  readonly rules: Readonly<CustomRules>;
  /** Everyone in the zone, by id. */
  readonly population: {
    readonly npcs: ReadonlyMap<string, Creature>;
    readonly players: ReadonlyMap<string, Creature>;
    get(id: string): Creature | undefined;
  };
  /** For a trigger: the zone as an owner of scripts, and a creature with whatever it carries that has scripts. */
  readonly locator: { readonly zoneOwner: Owner; ownersOf(creature: Creature): Owner[] };
  actor(id: string): Actor | undefined;
  /** Runs a line as if the creature had typed it. */
  run(creature: Creature, line: string): Outcome;
  /** The listener is called in the same tick, once the step that caused the event is complete. */
  on<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>, zone: Zone) => void): void;
  /** Raises an event that a feature has declared. */
  emit<Type extends EventType>(type: Type, who: Creature, fields: EventFields[Type]): void;
  /** Both return a function that cancels the timer. One that falls due in a sleeping zone fires once, as that wakes. */
  after(seconds: number, action: () => void): () => void;
  every(seconds: number, action: () => void): () => void;
  getVariable(holder: VariableHolder, name: string): Value | undefined;
  setVariable(holder: VariableHolder, name: string, value: Value): void;
  /** Gives the sum. Two processes can add to a variable of the world at once, and neither addition is lost. */
  addToVariable(holder: VariableHolder, name: string, amount: number): number;
}

/** The zone, as a script's words call it. */
export type Stage = Zone;

/** Whatever has scripts. */
export interface Owner {
  readonly kind: "creature" | "item" | "place" | "zone";
  readonly id: string;
  readonly name: string;
  /** The creature itself, or an item's carrier. */
  readonly creature?: Creature;
  /** Where it is, or last was. A place is at its middle, and a zone at its start. */
  readonly spot: { readonly x: number; readonly y: number };
}

/** What a running script knows. */
export interface Cue {
  readonly stage: Stage;
  readonly owner: Owner;
  /** Whoever set the script off. They may have gone since. */
  readonly cause: Creature | undefined;
}

/** What an action is given. */
export interface Act extends Cue {
  /** Who does it, for an action that has a `performer`. */
  readonly performer: Creature;
  /** To whom, for an action that has a `target`. It runs once for each of them. */
  readonly target: Creature;
  /** Puts names and variables into a `text` value. */
  fill(text: string): string;
  /** Sets a variable. It is set back if the script's price is refunded, or its owner's fight is reset. */
  write(holder: Owner | "world", key: string, assignment: Assignment): void;
  /** Prevents what set the script off, if its trigger `canPrevent`. */
  prevent(): void;
  /** Skips the rest of the script. */
  stop(): void;
}

/** Where a script uses an action. The messages go on from the action's name. */
export interface Usage {
  readonly trigger: Pick<TriggerDefinition<unknown>, "name" | "hasCause" | "canPrevent" | "outlivesOwner">;
  readonly cooldown: number;
  /** Whether the script may have waited before it gets here. */
  readonly hasWaited: boolean;
  readonly as: Target | undefined;
  readonly target: Target | undefined;
  refuse(message: string): void;
  warn(message: string): void;
}

export interface WordDefinition<Args> {
  /** In camel case. Content may write it in any case and with any separators. */
  name: string;
  /** The schema of its value. */
  args: z.ZodType<Args>;
  /** How it reads to a builder. `{value}` stands for its value. */
  sentence: string;
  /** Whose scripts may use it. Anyone's, unless given. */
  owners?: readonly Owner["kind"][];
  /** For a value that means its owner's faction, which a quest lacks: an example of one that names a faction. */
  withFactionNamed?(value: Args): string | undefined;
}

export interface TriggerDefinition<Args> extends WordDefinition<Args> {
  /** Whether someone sets it off. */
  hasCause?: boolean;
  /** Whether its scripts start at once, so that `raise` can say whether one of them prevented it. */
  canPrevent?: boolean;
  /** Whether it comes as its owner dies. Its scripts run on at the body. */
  outlivesOwner?: boolean;
  /** How the live inspector shows its value. */
  show?(value: Args): string;
  /** Called once for a zone that uses the trigger. Call `raise` whenever it happens. */
  listen?(
    stage: Stage,
    raise: (
      owners: readonly Owner[],
      occasion?: { cause?: Creature; matches?(value: Args): boolean },
    ) => { ran: boolean; prevented: boolean },
  ): void;
}

export interface ConditionDefinition<Args> extends WordDefinition<Args> {
  /** Whether it asks about someone, who is then `subject`. With nobody there it is false. */
  isAboutSomeone?: boolean;
  test(value: Args, cue: Cue & { subject: Creature }): boolean;
}

/** docs/scripts.md explains the optional members. */
export interface ActionDefinition<Args> extends WordDefinition<Args> {
  /** Whether a creature does it: the owner, or whoever `as` names. `optional` runs without one too. */
  performer?: "required" | "optional";
  /** Whom it is done to, unless the script gives a `target`. `optional` has no default, and runs without one too. */
  target?: "cause" | "self" | "optional";
  isForTheLiving?: boolean;
  sendsPerformer?: boolean;
  changes?: "nothing" | "world";
  isService?: boolean;
  shortfall?(value: Args, payer: Creature, stage: Stage): Refusal | undefined;
  dryRun?(value: Args, act: Act): void;
  obstacle?(value: Args, act: Act): Refusal | undefined;
  defer?(value: Args, act: Act, player: Creature): Args | undefined;
  check?(value: Args, usage: Usage): void;
  /** Throwing stops the script, and names it in the log. */
  run(value: Args, act: Act): unknown;
}

export interface AnyWord {
  readonly kind: "trigger" | "condition" | "action";
  readonly name: string;
}
