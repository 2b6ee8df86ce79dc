import { z } from "zod";
import { type Activity, MoveOrderSlot, stand } from "../../core/behaviours/activity.js";
import type { Decision, Mind } from "../../core/behaviours/mind.js";
import type { Handle } from "../../core/creatures/creature.js";
import type { Definitions } from "../../core/definitions.js";
import type { Saved } from "../../core/saving.js";
import { Alarm, type Due } from "../../core/scheduler.js";
import { amount, code, type InlineScript, label, type Parsed, seconds, spaced } from "../../core/vocabulary.js";
import { fight } from "../fighting/fight.js";
import { flee } from "../fighting/flight.js";
import { MEASURES, measureName, passes } from "../scripts/conditions.js";
import type { Grammar } from "../scripts/grammar.js";
import { ownerOfCreature } from "../scripts/locator.js";
import type { Script, Test } from "../scripts/script.js";
import type { Cue } from "../scripts/stage.js";
import { goHome, roam } from "../wandering/homing.js";

/** What a decision in content may name as its `activity`. */
const ACTIVITIES: Record<"stand" | "wander" | "goHome" | "fight" | "flee", Decision["start"]> = {
  stand,
  wander: roam.start,
  goHome: goHome.start,
  fight: fight.start,
  flee: flee.start,
};

const activityNames = Object.keys(ACTIVITIES) as (keyof typeof ACTIVITIES)[];

const line = z.string().trim().min(1).max(300);

/** Its words depend on what a game has added, so the loader checks each by itself. */
const condition = z.record(z.string(), z.unknown());
const HOLDS_CONDITION = { holds: "condition" };

export const whenSchema = z.union([condition, code<(npc: Handle) => unknown>()]);

export const scoreSchema = z.union([
  amount,
  code<(npc: Handle) => number>(),
  z.strictObject({
    add: amount.default(0).describe("A fixed number of points."),
    measure: measureName.optional().describe("Adds this measure."),
    times: amount.default(1).describe("What the measure is multiplied by."),
    random: amount.default(0).describe("Adds a random amount up to this."),
    when: condition
      .default({})
      .meta(HOLDS_CONDITION)
      .describe("A [condition](#conditions). Unless it holds, this score is 0."),
  }),
]);

export const decisionSchema = z
  .strictObject({
    name: label.describe("A built-in decision of this name is replaced."),
    when: whenSchema
      .default({})
      .meta(HOLDS_CONDITION)
      .describe("Its [condition](#conditions), such as `{ health: { below: 25 }, enemies: { above: 0 } }`."),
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
  data: z.record(z.string(), z.unknown()).default({}).describe("Free-form, for a game's own code to read."),
  setup: code<(npc: Handle) => void>()
    .optional()
    .describe("In code only. Called for each new NPC once its keys are applied, after the hooks of its types."),
};

declare module "../../core/creatures/creature.js" {
  interface Traits extends Parsed<typeof decisionKeys> {}
}

declare module "../../core/definitions.js" {
  interface Definitions {
    grammar: Grammar;
    /** What the loader made of each `when` in the decisions of NPCs. */
    decisionClauses: ReadonlyMap<object, InlineScript>;
  }
}

type Conditions = Pick<Definitions, "grammar" | "decisionClauses">;

/** Each condition that a decision has in data, with its path in the NPC's file. */
export function conditionsOf({ when, scores }: DecisionData, index: number) {
  const inScores = Object.entries(scores).flatMap(([label, score]) =>
    typeof score === "object" ? [[["decisions", index, "scores", label, "when"], score.when] as const] : [],
  );
  return typeof when === "function" ? inScores : [[["decisions", index, "when"], when] as const, ...inScores];
}

/** A game's own function or condition may throw. */
const guarded = <T>({ npc, zone }: Mind, name: string, run: () => T) =>
  zone.kernel.guard(npc, `the decision "${name}"`, run);

/** Nobody sets a decision off, so its conditions ask about its NPC. */
const cueOf = ({ npc, zone }: Mind): Cue => ({ stage: zone, owner: ownerOfCreature(npc), cause: undefined });

/** Throws if a condition that was given to a living NPC is wrong. The loader has checked all others. */
function testOf(when: object, { grammar, decisionClauses }: Conditions): Test {
  const known = (decisionClauses.get(when) as Script | undefined)?.test;
  if (known) return known;
  const { data, error } = grammar.test.safeParse(when);
  if (error) throw new Error(`a condition: ${z.prettifyError(error)}`);
  return data;
}

export function compileCondition(
  name: string,
  when: z.output<typeof whenSchema>,
  content: Conditions,
): (mind: Mind) => boolean {
  if (typeof when === "function")
    return (mind) => Boolean(guarded(mind, name, () => when(mind.zone.handleOf(mind.npc))));
  if (Object.keys(when).length === 0) return () => true;
  const test = testOf(when, content);
  return (mind) => guarded(mind, name, () => passes(test, cueOf(mind))) ?? false;
}

export function compileScore(
  name: string,
  score: z.output<typeof scoreSchema>,
  content: Conditions,
): (mind: Mind) => number {
  if (typeof score === "number") return () => score;
  if (typeof score === "function")
    return (mind) => Math.min(1e6, Number(guarded(mind, name, () => score(mind.zone.handleOf(mind.npc))))) || 0;
  const { add, measure, times, random, when } = score;
  const holds = compileCondition(name, when, content);
  return (mind) => {
    if (!holds(mind)) return 0;
    const luck = random && mind.zone.kernel.random.between(0, random);
    return add + ((measure && MEASURES[measure].of(mind.npc, cueOf(mind))) ?? 0) * times + luck;
  };
}

/** Runs a decision's commands or code. Any walk that they start is part of this activity, and ends with it. */
function perform(
  mind: Mind,
  { name, do: action = [], every, cooldown }: DecisionData,
  onActed: () => void,
  saved?: [due: Due | undefined, walk: Saved<MoveOrderSlot>],
): Activity {
  const { npc, zone } = mind;
  const { kernel } = zone;
  let isOver = false;
  const afterwards = () => (cooldown > 0 ? mind.finish() : kernel.scheduler.schedule(act, kernel.now + every * 1000));
  const slot = new MoveOrderSlot(afterwards);
  const act: Alarm = new Alarm(() => {
    onActed();
    // The first line may well undo the decision's own condition, and the rest are still meant.
    mind.withoutDeciding(() => {
      if (typeof action === "function") guarded(mind, name, () => action(zone.handleOf(npc)));
      else for (const line of action) if (!isOver) zone.run(npc, line);
    });
    if (!isOver && !slot.isBusy) afterwards();
  });
  if (saved) slot.restore(saved[1]);
  if (saved?.[0] || slot.isBusy) kernel.scheduler.resume(act, saved?.[0]);
  else kernel.scheduler.schedule(act, kernel.now);
  return {
    save: () => [kernel.scheduler.dueOf(act), slot.save()],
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

export function compileDecision(data: DecisionData, content: Conditions): Decision {
  const { name, when, scores, activity, cooldown } = data;
  const key = `decision:${name}`;
  return {
    name,
    isCustom: true,
    condition: ({ npc, decision, zone }) =>
      decision?.name === name || zone.kernel.now >= (npc.sheet.cooldowns.get(key) ?? 0),
    when: compileCondition(name, when, content),
    scores: Object.fromEntries(
      Object.entries(scores).map(([label, score]) => [label, compileScore(name, score, content)]),
    ),
    start(mind, saved) {
      const { npc, zone } = mind;
      // Even with no cooldown it rests for a tick, or an action that ends itself could begin again without end.
      const rest = () => npc.sheet.cooldowns.set(key, zone.kernel.now + Math.max(1, cooldown * 1000));
      if (!activity) return perform(mind, data, rest, saved);
      if (!zone.kernel.restoring) rest();
      return ACTIVITIES[activity](mind, saved);
    },
  };
}

/** One's own come first, and so win ties. */
export function withDecisions(own: readonly Decision[], others: readonly Decision[]): readonly Decision[] {
  return own.length === 0 ? others : [...own, ...others.filter(({ name }) => !own.some((mine) => mine.name === name))];
}
