import type { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Refusal } from "../kernel/outcome.js";
import type { Cue, Owner, OwnerKind, Stage } from "./stage.js";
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
}

export interface Trigger<Args = never> extends Word<Args> {
  kind: "trigger";
  /** Whether someone sets it off. */
  hasCause?: boolean;
  canPrevent?: boolean;
  /** It stands for the trigger of a `do` in a dialog or the like, which does not wait for its script. */
  isClause?: boolean;
  /** Whether it comes as its owner dies. Its scripts run on at the body. */
  outlivesOwner?: boolean;
  /** How the live inspector shows a value that is no longer as it was written. */
  show?(value: Args): string;
  /** Called once for a zone, when content first uses the trigger. Call `raise` whenever it happens. */
  listen?(stage: Stage, raise: (owners: readonly Owner[], occasion?: Occasion<Args>) => Response): void;
  /** For a trigger that goes by the clock: the milliseconds until it next happens. */
  period?(value: Args, stage: Stage): number;
}

export interface Condition<Args = never> extends Word<Args> {
  kind: "condition";
  /** Whether it asks about someone, who is then `subject`. With nobody there it is false. */
  isAboutSomeone?: boolean;
  test(value: Args, cue: Cue & { subject: Creature }): boolean;
}

/** Suspends a script until `resume` is called, which must be later. Returns a function that calls the wait off. */
export type Wait = (resume: () => void) => () => void;

export interface Act extends Cue {
  /** Who does it, for an action that has a `performer`. */
  readonly performer: Creature;
  /** To whom, for an action that has a `target`. It runs once for each of them. */
  readonly target: Creature;
  /** Puts names and variables into a `text` value. */
  fill(text: string): string;
  prevent(): void;
  /** Skips the rest of the script. */
  stop(): void;
  /** Lets the script go on, though this action removes its owner. */
  outliveOwner(): void;
  /** Called when the script ends, however it ends. */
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
  /** For an action that takes something from its target: why they cannot pay. It is then not run, and the script stops. */
  shortfall?(value: Args, payer: Creature, stage: Stage): Refusal | undefined;
  /** Called as content loads, for mistakes that `args` cannot see. */
  check?(value: Args, usage: Usage): void;
  /** Throwing stops the script, and names it in the log. */
  run(value: Args, act: Act): Wait | unknown;
}

export type AnyWord = Trigger | Condition | Action;

export const defineTrigger = <Args>(trigger: Omit<Trigger<Args>, "kind">) =>
  ({ ...trigger, kind: "trigger" }) as Trigger;

export const defineCondition = <Args>(condition: Omit<Condition<Args>, "kind">) =>
  ({ ...condition, kind: "condition" }) as Condition;

export const defineAction = <Args>(action: Omit<Action<Args>, "kind">) => ({ ...action, kind: "action" }) as Action;
