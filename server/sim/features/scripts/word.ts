import type { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Refusal } from "../../core/events.js";
import type { Alarm } from "../../core/scheduler.js";
import type { Assignment } from "../../core/variables.js";
import type { Bag } from "../items/bag.js";
import type { Cue, Holder, Owner, OwnerKind, Stage } from "./stage.js";
import type { Target } from "./targets.js";

interface Word<Args> {
  /** In camel case. Content may write it in any case and with any separators. */
  name: string;
  /** The schema of its value. */
  args: z.ZodType<Args>;
  /** How it reads to a builder. `{value}` stands for its value. */
  sentence: string;
  /** Whose scripts may use it. Anyone's, unless given. */
  owners?: readonly OwnerKind[];
  /** For a value that means its owner's faction, which a quest lacks: an example of one that names a faction. */
  withFactionNamed?(value: Args): string | undefined;
}

export interface Occasion<Args> {
  cause?: Creature;
  /** Whether a script with this value is meant. Every one is, unless given. */
  matches?(value: Args): boolean;
}

export interface Response {
  /** Both are known only for a trigger that `canPrevent`, whose scripts start at once. Others start later in the tick. */
  ran: boolean;
  prevented: boolean;
  /** Why a script could not be paid for. */
  refusal?: Refusal;
}

export interface Trigger<Args = never> extends Word<Args> {
  kind: "trigger";
  /** Whether someone sets it off. */
  hasCause?: boolean;
  canPrevent?: boolean;
  /** It stands for the trigger of a `do` in a dialog or the like, which does not wait for its script. */
  isInline?: boolean;
  /** Whether a player has already given or done something for it. Its goods then reach them even if the script fails. */
  isEarned?: boolean;
  /** Whether it comes of its owner's fight, so that a reset undoes what its scripts did. */
  isOfFight?: boolean;
  /** Whether it comes as its owner dies. Its scripts run on at the body. */
  outlivesOwner?: boolean;
  /** How the live inspector shows a value that is no longer as it was written. */
  show?(value: Args): string;
  /** Called once for a zone, when content first uses the trigger. Call `raise` whenever it happens. An alarm that it returns is kept in snapshots. */
  listen?(stage: Stage, raise: (owners: readonly Owner[], occasion?: Occasion<Args>) => Response): Alarm | unknown;
  /** For a trigger that goes by the clock: the milliseconds until it next happens. */
  period?(value: Args, stage: Stage): number;
  /** Whether that is a time of day, and not an interval. */
  isByTimeOfDay?: boolean;
}

export interface Condition<Args = never> extends Word<Args> {
  kind: "condition";
  /** Whether it asks about someone, who is then `subject`. With nobody there it is false. */
  isAboutSomeone?: boolean;
  test(value: Args, cue: Cue & { subject: Creature }): boolean;
}

/**
 * Suspends a script until `resume` is called, or ends it with `fail`. Either must come later, and a snapshot can hold
 * both. Returns an alarm whose callback is a `savable`, or a function that calls the wait off. With the function, a
 * snapshot cuts the script short.
 */
export type Wait = (resume: () => void, fail: Fail) => Alarm | (() => void);

export type Fail = (message: string, isInterruption?: boolean) => void;

export interface Act extends Cue {
  /** Who does it, for an action that has a `performer`. */
  readonly performer: Creature;
  /** To whom, for an action that has a `target`. It runs once for each of them. */
  readonly target: Creature;
  /** The same for every action of one run of a script. */
  readonly run: object;
  /** Puts names and variables into a `text` value. */
  fill(text: string): string;
  /** What the script's player has paid. A price puts what it takes in here, so that it can be given back. */
  readonly paid: Bag | undefined;
  /** Sets a variable. It is set back if the script's price is refunded, or its owner's fight is reset. */
  write(holder: Holder, key: string, assignment: Assignment): void;
  /** Says that this action rewards no player, and how to take it back at those same times. Give it a `savable`. */
  atUndo(undo: () => void): void;
  prevent(): void;
  /** Skips the rest of the script. */
  stop(): void;
  /** Lets the script go on, though this action removes its owner. */
  outliveOwner(): void;
  /** Called when the script ends, however it ends. Give it a `savable`. */
  atEnd(cleanUp: () => void): void;
}

/** Where a script uses an action, as the loader sees it. */
export interface Usage {
  readonly trigger: Trigger;
  readonly cooldown: number;
  /** Whether the script may have waited before it gets here. */
  readonly hasWaited: boolean;
  readonly as: Target | undefined;
  readonly target: Target | undefined;
  /** Reports an error at the action. The message goes on from the action's name. */
  refuse(message: string): void;
  warn(message: string): void;
}

export interface Action<Args = never> extends Word<Args> {
  kind: "action";
  /** Whether a creature does it: the owner, or whoever `as` names. `optional` runs without one too. */
  performer?: "required" | "optional";
  /** Whom it is done to, unless the script gives a `target`. `optional` has no default, and runs without one too. */
  target?: "cause" | "self" | "optional";
  /** Whether it suspends the script. */
  waits?: boolean;
  /** Whether the dead cannot be its performer. */
  isForTheLiving?: boolean;
  /** Whether it sends its performer to its value, which for an NPC must be in its own zone. */
  sendsPerformer?: boolean;
  /** For one that waits: the milliseconds that it takes, where that is known. */
  duration?(value: Args): number;
  /** The most that it changes. Unless given, it may reward a player, and its script is never run again or refunded. */
  changes?: "nothing" | "world";
  /** For one that changes only the world: whether a player who paid for it has had something, and so gets no refund. */
  isService?: boolean;
  /** For an action that takes something from its target: why they cannot pay. None of the script is then run. */
  shortfall?(value: Args, payer: Creature, stage: Stage): Refusal | undefined;
  /** Whether it destroys the item whose script it is, which is then a price too. */
  usesUpOwner?(value: Args, cue: Cue): boolean;
  /** Why it would do nothing. A script that would take a price for only such actions is refused. */
  obstacle?(value: Args, act: Act, isAfterWait: boolean): Refusal | undefined;
  /** Makes its change to copies of bags and variables, with no event, so that later prices can be checked. */
  dryRun?(value: Args, act: Act): void;
  /** A JSON value that means the same for `player` in any zone, with no owner. They then get it even if they leave. */
  defer?(value: Args, act: Act, player: Creature): Args | undefined;
  /** Called as content loads, for mistakes that `args` cannot see. */
  check?(value: Args, usage: Usage): void;
  /** Throwing stops the script, and names it in the log. */
  run(value: Args, act: Act): Wait | unknown;
}

export type AnyWord = Trigger | Condition | Action;

/** What the compiler keeps of a word, to check content in code. `input` is only a type. */
export interface NamedWord<Kind extends AnyWord["kind"], Name extends string, Input> {
  readonly kind: Kind;
  readonly name: Name;
  readonly input?: Input;
}

export const defineTrigger = <Args, Name extends string, Schema>(
  trigger: Omit<Trigger<Args>, "kind"> & { name: Name; args: Schema },
) => ({ ...trigger, kind: "trigger" }) as Trigger & NamedWord<"trigger", Name, z.input<Schema>>;

export const defineCondition = <Args, Name extends string, Schema>(
  condition: Omit<Condition<Args>, "kind"> & { name: Name; args: Schema },
) => ({ ...condition, kind: "condition" }) as Condition & NamedWord<"condition", Name, z.input<Schema>>;

export const defineAction = <Args, Name extends string, Schema>(
  action: Omit<Action<Args>, "kind"> & { name: Name; args: Schema },
) => ({ ...action, kind: "action" }) as Action & NamedWord<"action", Name, z.input<Schema>>;
