import type { Creature } from "../body/creature.js";
import type { Refusal } from "../kernel/outcome.js";
import { NO_PAYER, shortfallIn } from "./prices.js";
import type { Script, Step, Test } from "./script.js";
import type { Cue, Owner, Stage } from "./stage.js";
import { findTargets, type Target } from "./targets.js";
import { fillText } from "./variables.js";
import type { Act, Wait } from "./words.js";

/** Scripts that set each other off, from one first event. */
export interface Chain {
  runs: number;
  isCut: boolean;
}

export function passes(test: Test, cue: Cue, outer: Target = cue.cause ? "cause" : "self"): boolean {
  const of = test.of ?? outer;
  const holds = ({ word, value }: Test["words"][number], subject?: Creature) =>
    word.test(value, { stage: cue.stage, owner: cue.owner, cause: cue.cause, subject: subject! });
  const aboutSomeone = test.words.filter(({ word }) => word.isAboutSomeone);
  const isDeadCause = of === "cause" && cue.cause?.dead;
  const subjects = () => (isDeadCause ? [cue.cause!] : findTargets(cue, of));
  return (
    test.words.every((entry) => entry.word.isAboutSomeone || holds(entry)) &&
    (aboutSomeone.length === 0 || subjects().some((subject) => aboutSomeone.every((entry) => holds(entry, subject)))) &&
    test.all.every((inner) => passes(inner, cue, of)) &&
    (test.any?.some((inner) => passes(inner, cue, of)) ?? true) &&
    !(test.not && passes(test.not, cue, of))
  );
}

/** One script on its way through its actions. */
export class Run implements Cue {
  prevented = false;
  isOver = false;
  /** Why it stopped at a price, if it did. */
  unpaid?: Refusal;
  /** A death script runs on at the body, and so does one that has removed its own owner. */
  outlivesOwner: boolean;
  private isStopped = false;
  callOffWait?: () => void;
  readonly depth: number;
  readonly chain: Chain;
  readonly actions: Generator<Wait, void, void>;
  private readonly cleanUps: (() => void)[] = [];

  constructor(
    readonly stage: Stage,
    readonly script: Script,
    public owner: Owner,
    readonly cause: Creature | undefined,
    /** The run whose action set this one off. */
    readonly parent: Run | undefined,
    /** Asked before each action. */
    private readonly mayGoOn: (run: Run) => boolean,
  ) {
    this.outlivesOwner = script.trigger.outlivesOwner ?? false;
    this.depth = (parent?.depth ?? 0) + 1;
    this.chain = parent?.chain ?? { runs: 0, isCut: false };
    this.actions = this.perform(script.steps);
  }

  descendsFrom(other: Run): boolean {
    return this.parent === other || (this.parent?.descendsFrom(other) ?? false);
  }

  end(): void {
    this.isOver = true;
    this.callOffWait?.();
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
  }

  private *perform(steps: readonly Step[]): Generator<Wait, void, void> {
    const { random } = this.stage.kernel;
    for (const [index, step] of steps.entries()) {
      if (this.isOver || this.isStopped || this.unpaid || !this.mayGoOn(this)) return;
      if (step.chance < 100 && !random.chance(step.chance)) continue;
      if ("test" in step) yield* this.perform(passes(step.test, this) ? step.ifSo : step.otherwise);
      else if ("options" in step) yield* this.perform(random.weighted(step.options, ({ weight }) => weight).steps);
      else {
        if (step.word.shortfall) this.unpaid = shortfallIn(steps.slice(index), this);
        if (!this.unpaid) yield* this.runAction(step);
      }
    }
  }

  /** Once for each performer and target. */
  private *runAction({ word, value, as, target: aim }: Extract<Step, { word: unknown }>): Generator<Wait, void, void> {
    const whom = aim ?? (word.target === "optional" ? undefined : word.target);
    const hasPerformer = as !== undefined || word.performer === "required";
    for (const performer of hasPerformer ? findTargets(this, as ?? "self") : [undefined]) {
      const targets = whom ? findTargets(this, whom) : [undefined];
      if (word.shortfall && targets.length === 0) this.unpaid = NO_PAYER;
      for (const target of targets) {
        const shortfall = target && word.shortfall?.(value, target, this.stage);
        this.unpaid ??= shortfall;
        const wait = !shortfall && word.run(value, this.act(performer, target));
        if (word.waits && wait) yield wait as Wait;
      }
    }
  }

  private act(performer: Creature | undefined, target: Creature | undefined): Act {
    const { stage, owner, cause } = this;
    return {
      stage,
      owner,
      cause,
      performer: performer!,
      target: target!,
      fill: (text) => fillText(this, text, target),
      prevent: () => {
        this.prevented = true;
      },
      stop: () => {
        this.isStopped = true;
      },
      outliveOwner: () => {
        this.outlivesOwner = true;
      },
      atEnd: (cleanUp) => void this.cleanUps.push(cleanUp),
    };
  }
}
