import { z } from "zod";
import { type Activity, MoveOrderSlot, stand } from "../../core/behaviours/activity.js";
import type { Decision, Mind } from "../../core/behaviours/mind.js";
import type { Handle } from "../../core/creatures/creature.js";
import { Alarm } from "../../core/scheduler.js";
import { amount, code, label, type Parsed, seconds, spaced } from "../../core/vocabulary.js";
import { fight } from "../fighting/fight.js";
import { flee } from "../fighting/flight.js";
import { goHome, roam } from "../wandering/homing.js";
import { condition, holds, measure, measured } from "./measures.js";

/** What a decision in content may name as its `activity`. */
const ACTIVITIES: Record<"stand" | "wander" | "goHome" | "fight" | "flee", (mind: Mind) => Activity> = {
  stand,
  wander: roam.start,
  goHome: goHome.start,
  fight: fight.start,
  flee: flee.start,
};

const activityNames = Object.keys(ACTIVITIES) as (keyof typeof ACTIVITIES)[];

const line = z.string().trim().min(1).max(300);

export const whenSchema = z.union([condition, code<(npc: Handle) => unknown>()]);

export const scoreSchema = z.union([
  amount,
  code<(npc: Handle) => number>(),
  z.strictObject({
    add: amount.default(0).describe("A fixed number of points."),
    measure: measure.optional().describe("Adds this measure."),
    times: amount.default(1).describe("What the measure is multiplied by."),
    random: amount.default(0).describe("Adds a random amount up to this."),
    when: condition.default({}).describe("Otherwise this score is 0."),
  }),
]);

export const decisionSchema = z
  .strictObject({
    name: label.describe("A built-in decision of this name is replaced."),
    when: whenSchema.default({}).describe("Its condition, such as `{ health: { below: 25 }, enemies: { above: 0 } }`."),
    scores: z
      .union([z.record(label, scoreSchema), amount.transform((base) => ({ base }))])
      .describe("A number, or named scores that are added up."),
    do: z
      .union([line.transform((only) => [only]), z.array(line).max(20), code<(npc: Handle) => void>()])
      .optional()
      .describe("A command, or a list of them."),
    activity: z
      .enum(activityNames)
      .optional()
      .describe(`In place of \`do\`, one of ${activityNames.map((name) => `\`${spaced(name)}\``).join(", ")}.`),
    every: seconds.min(0.1).default(2).describe("How often `do` is repeated while the decision stays the best."),
    cooldown: seconds.default(0).describe("With this, `do` runs once, and the decision then rests for this long."),
  })
  .refine(
    (decision) => (decision.do === undefined) !== (decision.activity === undefined),
    'needs either "do" or "activity"',
  );

type DecisionData = z.output<typeof decisionSchema>;

export const decisionKeys = {
  decisions: z
    .array(decisionSchema)
    .max(100)
    .default([])
    .describe("Things that it may choose to do. The highest score wins."),
};

declare module "../../core/creatures/creature.js" {
  interface Traits extends Parsed<typeof decisionKeys> {}
}

function callGame<T>({ npc, zone }: Mind, name: string, callback: (npc: Handle) => T): T | undefined {
  return zone.kernel.guard(npc, `the decision "${name}"`, () => callback(zone.handleOf(npc)));
}

export const compileCondition = (name: string, when: z.output<typeof whenSchema>) => (mind: Mind) =>
  typeof when === "function" ? Boolean(callGame(mind, name, when)) : holds(when, mind);

export function compileScore(name: string, score: z.output<typeof scoreSchema>): (mind: Mind) => number {
  if (typeof score === "number") return () => score;
  if (typeof score === "function") return (mind) => Math.min(1e6, Number(callGame(mind, name, score))) || 0;
  const { add, measure, times, random, when } = score;
  return (mind) => {
    if (!holds(when, mind)) return 0;
    const luck = random && mind.zone.kernel.random.between(0, random);
    return add + ((measure && measured(measure, mind)) ?? 0) * times + luck;
  };
}

/** Runs a decision's commands or code. Any walk that they start is part of this activity, and ends with it. */
function perform(mind: Mind, { name, do: action = [], every, cooldown }: DecisionData, onActed: () => void): Activity {
  const { npc, zone } = mind;
  const { kernel } = zone;
  let isOver = false;
  const afterwards = () => (cooldown > 0 ? mind.finish() : kernel.scheduler.schedule(act, kernel.now + every * 1000));
  const slot = new MoveOrderSlot(afterwards);
  const act: Alarm = new Alarm(() => {
    onActed();
    // The first line may well undo the decision's own condition, and the rest are still meant.
    mind.withoutDeciding(() => {
      if (typeof action === "function") callGame(mind, name, action);
      else for (const line of action) if (!isOver) zone.run(npc, line);
    });
    if (!isOver && !slot.isBusy) afterwards();
  });
  kernel.scheduler.schedule(act, kernel.now);
  return {
    runMoveOrder(moveOrder) {
      const wasBusy = slot.isBusy;
      slot.runMoveOrder(moveOrder);
      if (wasBusy && !moveOrder && !isOver) kernel.scheduler.schedule(act, kernel.now + every * 1000);
    },
    stop() {
      isOver = true;
      act.cancel();
      slot.stop();
    },
  };
}

export function compileDecision(data: DecisionData): Decision {
  const { name, when, scores, activity, cooldown } = data;
  const key = `decision:${name}`;
  return {
    name,
    isCustom: true,
    condition: ({ npc, decision, zone }) =>
      decision?.name === name || zone.kernel.now >= (npc.sheet.cooldowns.get(key) ?? 0),
    when: compileCondition(name, when),
    scores: Object.fromEntries(Object.entries(scores).map(([label, score]) => [label, compileScore(name, score)])),
    start(mind) {
      const { npc, zone } = mind;
      // Even with no cooldown it rests for a tick, or an action that ends itself could begin again without end.
      const rest = () => npc.sheet.cooldowns.set(key, zone.kernel.now + Math.max(1, cooldown * 1000));
      if (!activity) return perform(mind, data, rest);
      rest();
      return ACTIVITIES[activity](mind);
    },
  };
}

/** One's own come first, and so win ties. */
export function withDecisions(own: readonly Decision[], others: readonly Decision[]): readonly Decision[] {
  return own.length === 0 ? others : [...own, ...others.filter(({ name }) => !own.some((mine) => mine.name === name))];
}
