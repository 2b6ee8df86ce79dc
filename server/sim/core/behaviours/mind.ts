import type { Creature, Traits } from "../creatures/creature.js";
import type { AllServices } from "../needs.js";
import { ifSavable, type Saved } from "../saving.js";
import { Alarm, type Timer } from "../scheduler.js";
import type { Activity, MoveOrder, Reaction } from "./activity.js";

/** How a decision scored. */
export interface Verdict {
  name: string;
  /** Absent if its condition does not hold. */
  total?: number;
  scores: Record<string, number>;
}

const round = (points = 0) => Math.round(points * 10) / 10;

function describe({ name, total, scores }: Verdict): string {
  const parts = Object.entries(scores).map(([label, points]) => `${label} ${round(points)}`);
  return `${name} ${round(total)} (${parts.join(", ")})`;
}

/** A choice and its rivals, in a sentence. `challenger` leads, but not yet for long enough. */
export function justify(
  who: string,
  verdicts: readonly Verdict[],
  choice?: string,
  challenger?: string,
  work?: string,
): string {
  const possible = verdicts.filter(({ total }) => total !== undefined);
  const chosen = possible.find(({ name }) => name === choice);
  if (work && (!chosen || chosen.name === "wander")) return `${who} follows its routine: ${work}.`;
  if (!chosen) return `${who} is idle: no decision's condition holds.`;
  const rivals = possible.filter((verdict) => verdict !== chosen).map(describe);
  const doubt = challenger === undefined ? "" : ` It stays with it until ${challenger} has led for longer.`;
  return `${who} chose ${describe(chosen)} over ${rivals.join(", ") || "nothing else"}.${doubt}`;
}

/** How often a mind with decisions of its own weighs them. The built-in ones need only events. */
const THINK_MS = 1000;
const AUDIENCE_TILES = 32;
/** A decision that leads by less than this must keep its lead for `SWITCH_DELAY_MS` before it takes over. */
const CLOSE = 10;
const SWITCH_DELAY_MS = 3000;
/** How often in a row deciding may change the NPC and so call for deciding again. */
const MAX_PASSES = 16;

export interface Decision {
  readonly name: string;
  /** The built-in condition. */
  condition(mind: Mind): boolean;
  /** A further condition, from content or a game. */
  when?(mind: Mind): boolean;
  /** Named, so that the NPC can say how it came to their sum. */
  readonly scores: Readonly<Record<string, (mind: Mind) => number>>;
  /** `saved` is what its activity gave a snapshot. */
  start(mind: Mind, saved?: never): Activity;
  /** It comes from content or a game's code, and so may depend on anything. */
  readonly isCustom?: boolean;
  /** An NPC for which this is false need not think every second on its account. */
  appliesTo?(traits: Traits): boolean;
  /** Any other decision calls off a retreat, or the NPC would never get home and never be hurt again. */
  readonly keepsRetreat?: boolean;
}

export interface Behaviour extends Decision {
  readonly scores: ReturnType<typeof fixedScore>;
  /** Whether it is everyday activity, which a routine or small talk may replace. */
  readonly isAtEase?: boolean;
  /** When a reload changes one of these keys of an NPC, whatever it is doing begins again. */
  readonly dependsOn?: readonly (keyof Traits)[];
}

export const fixedScore = (points: number) => ({ base: () => points });

/** Chooses an NPC's one activity: the highest score whose condition holds, and the first listed of equals. */
export class Mind {
  decision: Decision | undefined = undefined;
  /** What it was told to do, until that is done. */
  order: MoveOrder | undefined = undefined;
  /** Where a script is sending it. This comes before its fights, its dialogs and any other order. */
  scriptOrder: MoveOrder | undefined = undefined;
  reaction: Reaction | undefined = undefined;
  /** A routine has it walking or asleep, and does the moving itself. */
  isOnDuty = false;
  /** Told of each decision before it is acted on. */
  observer: ((decision: Decision | undefined) => void) | undefined = undefined;
  /** The next stop of its patrol. */
  waypoint = 0;
  isAwake = false;
  private activity: Activity | undefined = undefined;
  private thinking: Timer | undefined = undefined;
  private verdicts: Verdict[] | undefined = undefined;
  private challenge: { decision: Decision; since: number } | undefined = undefined;
  private isDeciding = false;
  private mustDecideAgain = false;
  private hasReportedLoop = false;
  /** A fight has interrupted its following or escorting, and it keeps its ward until that fight ends. */
  private keepsWard = false;

  constructor(
    readonly npc: Creature,
    readonly zone: AllServices,
    public decisions: readonly Decision[],
  ) {}

  /** Whether it thinks every second, about things that may depend on anything. */
  get hasCustomDecisions(): boolean {
    return this.decisions.some(({ isCustom, appliesTo }) => isCustom && appliesTo?.(this.npc.traits) !== false);
  }

  reconsider(): void {
    // Starting an activity can change the NPC, which asks again. That waits until the activity has started.
    this.mustDecideAgain = true;
    if (this.isDeciding) return;
    this.isDeciding = true;
    try {
      for (let passes = 0; this.mustDecideAgain && this.canAct; passes++) {
        this.mustDecideAgain = false;
        if (passes < MAX_PASSES) this.decide();
        else {
          this.reportLoop();
          break;
        }
      }
    } finally {
      this.isDeciding = false;
    }
  }

  /** Whatever `action` changes is weighed once it has finished. */
  withoutDeciding(action: () => void): void {
    const { isDeciding } = this;
    this.isDeciding = true;
    try {
      action();
    } finally {
      this.isDeciding = isDeciding;
    }
    if (this.mustDecideAgain) this.reconsider();
  }

  /** Call when the activity has finished. */
  finish(): void {
    this.endActivity();
    this.reconsider();
  }

  sleep(): void {
    this.isAwake = false;
    this.thinking?.cancel();
    this.reaction = undefined;
    this.endActivity();
    this.releaseWard();
  }

  /** Replaces any other reaction. */
  react(reaction: Reaction): void {
    if (this.reaction) this.endReaction();
    this.reaction = reaction;
    this.reconsider();
  }

  endReaction(): void {
    this.reaction = undefined;
    if (this.decision?.name === "react") this.endActivity();
  }

  runMoveOrder(moveOrder: MoveOrder | undefined): void {
    if (this.activity?.runMoveOrder) {
      this.activity.runMoveOrder(moveOrder);
      return;
    }
    if (this.order) this.releaseWard();
    this.replaceOrder(moveOrder);
    if (this.decision?.name === "obey") this.finish();
    else this.reconsider();
  }

  setScriptOrder(moveOrder: MoveOrder | undefined): void {
    this.scriptOrder = moveOrder;
    if (this.decision?.name === "script") this.finish();
    else this.reconsider();
  }

  /** Unlike `runMoveOrder`, it leaves the activity as it is. */
  replaceOrder(moveOrder: MoveOrder | undefined): void {
    const { order } = this;
    this.order = moveOrder;
    if (order !== moveOrder) order?.onDropped?.();
  }

  save() {
    const { decision, activity, challenge, waypoint, isOnDuty, keepsWard } = this;
    const [order, scriptOrder, reaction] = [
      ifSavable(this.order),
      ifSavable(this.scriptOrder),
      ifSavable(this.reaction),
    ];
    const isWhole = order === this.order && scriptOrder === this.scriptOrder && reaction === this.reaction;
    return {
      order,
      scriptOrder,
      reaction,
      waypoint: waypoint || undefined,
      isOnDuty: isOnDuty || undefined,
      keepsWard: keepsWard || undefined,
      doing: isWhole ? ([decision?.name, activity?.save?.()] as const) : undefined,
      verdicts: this.verdicts?.filter(({ total }) => total !== undefined),
      hasReportedLoop: this.hasReportedLoop || undefined,
      thinking: this.zone.kernel.scheduler.dueOf(this.thinking),
      challenge: challenge && ([challenge.decision.name, challenge.since] as const),
    };
  }

  /** Says whether it carries on as it was, and if not needs `abandon`. It decides nothing, since it is not awake yet. */
  restore(saved: Saved<Mind>, mayCarryOn: boolean): boolean {
    const { order, scriptOrder, reaction, waypoint = 0, isOnDuty = false, keepsWard = false, doing, challenge } = saved;
    const { verdicts } = saved;
    const named = (name?: string) => this.decisions.find((decision) => decision.name === name);
    Object.assign(this, { order, scriptOrder, reaction, waypoint, isOnDuty, keepsWard });
    if (!mayCarryOn || !doing) return false;
    const verdictOn = ({ name }: Decision) => verdicts?.find((each) => each.name === name) ?? { name, scores: {} };
    this.verdicts = verdicts && this.decisions.map(verdictOn);
    this.hasReportedLoop = saved.hasReportedLoop ?? false;
    this.decision = named(doing[0]);
    this.activity = this.decision?.start(this, doing[1] as never);
    const challenger = named(challenge?.[0]);
    this.challenge = challenger && { decision: challenger, since: challenge![1] };
    if (saved.thinking) this.zone.kernel.scheduler.resume(this.thinker, saved.thinking);
    return this.decision?.name === doing[0];
  }

  /** Undoes what the end of a saved activity would have, for one that could not be started again. */
  abandon(): void {
    const { npc } = this;
    this.endActivity();
    if (npc.hurriedUntil === Number.MAX_SAFE_INTEGER) {
      npc.hurriedUntil = 0;
      this.reaction = undefined;
    }
    if (!this.keepsWard) npc.ward = undefined;
  }

  /** Every decision as it was last weighed. */
  explain(): Verdict[] {
    return this.verdicts ?? this.weigh();
  }

  /** The choice and its rivals, in a sentence. */
  justify(): string {
    return justify(this.npc.id, this.explain(), this.decision?.name, this.challenge?.decision.name, this.npc.activity);
  }

  private get thinker(): Timer {
    this.thinking ??= new Alarm(() => this.reconsider());
    return this.thinking;
  }

  private get canAct(): boolean {
    return this.isAwake && !this.npc.dead;
  }

  private holds(decision: Decision): boolean {
    return decision.condition(this) && decision.when?.(this) !== false;
  }

  /** As in its verdict, without the cost of the reasons. */
  private totalOf(decision: Decision): number | undefined {
    return this.holds(decision)
      ? Object.values(decision.scores).reduce((sum, score) => sum + score(this), 0)
      : undefined;
  }

  private weigh(): Verdict[] {
    return this.decisions.map((decision) => {
      if (!this.holds(decision)) return { name: decision.name, scores: {} };
      const scores = Object.entries(decision.scores).map(([name, score]) => [name, score(this)] as const);
      const total = scores.reduce((sum, [, points]) => sum + points, 0);
      return { name: decision.name, total, scores: Object.fromEntries(scores) };
    });
  }

  private decide(): void {
    const { decisions, npc, decision: previous } = this;
    if (this.keepsWard && !npc.isHeldBy("battle")) this.releaseWard();
    const hasCustom = this.hasCustomDecisions;
    // Weighing a custom decision again could roll dice, so its reasons are kept.
    this.verdicts = hasCustom ? this.weigh() : undefined;
    const totals = this.verdicts?.map(({ total }) => total) ?? decisions.map((decision) => this.totalOf(decision));
    if (!this.canAct) return;
    if (hasCustom) this.thinkLater();

    const best = totals.reduce<number>((most, total) => Math.max(most, total ?? most), Number.NEGATIVE_INFINITY);
    const winner = decisions[totals.indexOf(best)];
    const defence = previous && totals[decisions.indexOf(previous)];
    const isChange = this.shouldSwitch(winner, defence === undefined ? CLOSE : best - defence);
    this.observer?.(isChange ? winner : previous);
    if (isChange) this.turnTo(winner, hasCustom ? best : undefined);
    else this.activity?.update?.();
    if (npc.retreating && !winner?.keepsRetreat && !this.decision?.keepsRetreat) {
      npc.retreating = false;
      this.zone.population.changed.emit(npc);
    }
  }

  /** The change is an event if it has a `score`. */
  private turnTo(winner: Decision | undefined, score: number | undefined): void {
    const { npc } = this;
    const { ward } = npc;
    this.endActivity();
    this.challenge = undefined;
    if (!this.canAct) return;
    if (ward !== undefined && npc.isHeldBy("battle")) {
      npc.ward = ward;
      this.keepsWard = true;
    }
    this.decision = winner;
    if (winner && score !== undefined) {
      this.zone.kernel.events.emit("decided", npc, { decision: winner.name, score });
    }
    this.activity = winner?.start(this);
    // Something that the start set off has ended it already.
    if (this.decision !== winner) this.endActivity();
  }

  private releaseWard(): void {
    if (this.keepsWard) this.npc.ward = undefined;
    this.keepsWard = false;
  }

  /** Only once, since it would otherwise come every second. */
  private reportLoop(): void {
    if (this.hasReportedLoop) return;
    this.hasReportedLoop = true;
    const message = `it changed ${MAX_PASSES} times while deciding. A condition or a score must not change its NPC`;
    this.zone.kernel.events.emit("failed", this.npc, { what: "a decision", message });
  }

  private shouldSwitch(winner: Decision | undefined, lead: number): boolean {
    const { challenge, decision } = this;
    this.challenge = undefined;
    if (winner === decision) return false;
    if (!winner || lead >= CLOSE || !(winner.isCustom || decision?.isCustom)) return true;
    const { now } = this.zone.kernel;
    this.challenge = challenge?.decision === winner ? challenge : { decision: winner, since: now };
    return now - this.challenge.since >= SWITCH_DELAY_MS;
  }

  private thinkLater(): void {
    const { kernel, space } = this.zone;
    const { thinker } = this;
    if (thinker.isPending) return;
    kernel.scheduler.scheduleQuietly(thinker, kernel.now + THINK_MS);
    if (space.players.near(this.npc, AUDIENCE_TILES).length > 0) kernel.scheduler.wakeHostFor(thinker);
  }

  private endActivity(): void {
    const { activity } = this;
    this.activity = this.decision = undefined;
    activity?.stop();
  }
}
