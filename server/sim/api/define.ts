// A game's definitions become the same features, commands and behaviours as the built-in ones, with its code guarded.
import { z } from "zod";
import { type Activity, type MoveOrder, MoveOrderSlot } from "../core/behaviours/activity.js";
import type { Decision, Mind } from "../core/behaviours/mind.js";
import * as steps from "../core/behaviours/steps.js";
import type * as commands from "../core/commands/command.js";
import { type Audience, DONE, type Outcome, refuse } from "../core/events.js";
import type * as features from "../core/feature.js";
import type { AllServices } from "../core/needs.js";
import { TICK_MS } from "../core/scheduler.js";
import { Mover } from "../core/space/mover.js";
import { amount, label, looseKey, seconds } from "../core/vocabulary.js";
import * as words from "../features/scripts/word.js";
import { Actor, checked } from "./actor.js";
import type { ActionDefinition, AnyWord, ConditionDefinition, Creature, TriggerDefinition, Zone } from "./types.js";

declare module "../core/needs.js" {
  interface AllServices extends Omit<Zone, "id" | "rules" | "population" | "locator" | "run"> {}
}

/** What a `define` function or a step gives. Only Populace looks inside it. */
export interface Defined<Type extends "step" | "behaviour" | "command" | "feature"> {
  readonly type: Type;
}
export type Step = Defined<"step">;

/** It may run commands, and return the step to take next. */
export type StepAction = (npc: Creature, zone: Zone) => unknown;

export interface BehaviourDefinition {
  name: string;
  /** Only NPCs that have this key consider it, and it costs the others nothing. */
  key?: string;
  /** Both are asked every second, and must not change the NPC. Wandering scores 10, a routine 22 and a fight 40. */
  when?(npc: Creature, zone: Zone): unknown;
  score: number | ((npc: Creature, zone: Zone) => number);
  /** The behaviour ends with the step that this returns. With none, it lasts for as long as it is the best. */
  start: StepAction;
  /** Called however it ends. */
  stop?(npc: Creature, zone: Zone): void;
  /** For how many seconds after it ends it is not chosen. It is 1 unless given. */
  cooldown?: number;
}

export interface CommandDefinition {
  name: string;
  aliases?: readonly string[];
  /** For `help`. It is the name, unless given. */
  usage?: string;
  ghostsMay?: boolean;
  stunnedMay?: boolean;
  isForOperators?: boolean;
  /** `text` is the rest of the line, which a player may have typed. The command is done unless this returns a refusal. */
  run(creature: Creature, text: string, zone: Zone): unknown;
}

export interface FeatureDefinition {
  name: string;
  /** The names of features that it cannot do without. A game's own must be listed before it. */
  needs?: readonly string[];
  /** What it adds to an NPC's file, and to the `player` and `rules` of `world.lpml`. Each is optional or has a default. */
  keys?: { npc?: z.ZodRawShape; player?: z.ZodRawShape; rules?: z.ZodRawShape };
  /** Which clients are told of each, and whether a player is told only once their character is saved. */
  events?: Record<string, { audience: Audience; durable: boolean }>;
  words?: readonly AnyWord[];
  commands?: readonly Defined<"command">[];
  behaviours?: readonly Defined<"behaviour">[];
  /** Called for each kind of NPC as content loads, for a mistake that no one schema shows. It is reported at `key`. */
  check?(npc: Creature["traits"]): { key: string; message: string } | undefined;
  /** Called each time that a zone is made, with its saved variables in place. One that was stopped has its NPCs already. */
  install?(zone: Zone): void;
  /** Gives plain JSON when a zone is stopped. A crash loses it, so what must last belongs in variables. */
  save?(zone: Zone): unknown;
  /** Called after `install` with what `save` gave, unless that was nothing. */
  restore?(zone: Zone, saved: unknown): void;
}

const anyFunction = z.custom<() => void>((value) => typeof value === "function", "must be a function");
const callback = anyFunction.refine(
  (value) => value.constructor.name !== "AsyncFunction",
  "cannot be async, since the simulation never waits",
);
const lineOrCallback = z.union([z.string(), callback], "must be a command or a function");
const isStep = (value: unknown) => (value as Step | undefined)?.type === "step";
const step = z.custom<Step>(isStep, "must be a step, such as pause(1)");
const listOf = (type: string, maker: string) =>
  z.array(z.custom((value) => (value as Step | undefined)?.type === type, `must come from ${maker}`)).optional();
const camelCase = z.string().regex(/^[a-z][a-zA-Z0-9]*$/, "must be in camel case");
const commandWord = z.string().regex(/^[\p{Ll}\p{Lo}\p{N}_-]+$/u, "must be one word, in lower case");
const schema = z.instanceof(z.ZodType, { error: "must be a schema, such as z.number()" });
const shape = z.record(camelCase, schema, {
  error: (issue) => (issue.code === "invalid_key" ? issue.issues[0]?.message : undefined),
});

const behaviourSchema = z.strictObject({
  name: label,
  key: camelCase.optional(),
  when: callback.optional(),
  score: z.union([amount, callback], "must be a number or a function"),
  start: callback,
  stop: callback.optional(),
  cooldown: seconds.optional(),
});

const commandSchema = z.strictObject({
  name: commandWord,
  aliases: z.array(commandWord).optional(),
  usage: label.optional(),
  ghostsMay: z.boolean().optional(),
  stunnedMay: z.boolean().optional(),
  isForOperators: z.boolean().optional(),
  run: callback,
});

const json: z.ZodType = z.lazy(() =>
  z.union([z.undefined(), z.null(), z.boolean(), z.number(), z.string(), z.array(json), z.record(z.string(), json)]),
);

const refusalSchema = z.object({ reason: z.string(), message: z.string() });

const featureSchema = z.strictObject({
  name: label,
  needs: z.array(label).optional(),
  keys: z.strictObject({ npc: shape, player: shape, rules: shape }).partial().optional(),
  events: z
    .record(label, z.strictObject({ audience: z.enum(["who", "onlookers", "nobody"]), durable: z.boolean() }))
    .optional(),
  words: z.array(z.looseObject({ kind: z.string("must come from defineAction or the like") })).optional(),
  commands: listOf("command", "defineCommand"),
  behaviours: listOf("behaviour", "defineBehaviour"),
  check: callback.optional(),
  install: callback.optional(),
  save: callback.optional(),
  restore: callback.optional(),
});

function checkWord<Word extends { name: string }>(kind: string, word: Word, ...methods: string[]): Word {
  const required = Object.fromEntries(methods.map((name) => [name, anyFunction]));
  checked(
    z.object({ name: label, args: schema, sentence: z.string(), ...required }),
    word,
    `The ${kind} "${word?.name}"`,
  );
  return word;
}

export const defineTrigger = <Args, Name extends string = string, Schema = unknown>(
  trigger: TriggerDefinition<Args> & { name: Name; args: Schema },
): words.NamedWord<"trigger", Name, z.input<Schema>> =>
  words.defineTrigger(checkWord("trigger", trigger) as never) as never;

export const defineCondition = <Args, Name extends string = string, Schema = unknown>(
  condition: ConditionDefinition<Args> & { name: Name; args: Schema },
): words.NamedWord<"condition", Name, z.input<Schema>> =>
  words.defineCondition<Args, Name, Schema>(checkWord("condition", condition, "test"));

export const defineAction = <Args, Name extends string = string, Schema = unknown>(
  action: ActionDefinition<Args> & { name: Name; args: Schema },
): words.NamedWord<"action", Name, z.input<Schema>> =>
  words.defineAction<Args, Name, Schema>(checkWord("action", action, "run"));

/** One NPC's turn at a behaviour. */
interface Run {
  readonly mind: Mind;
  readonly activity: Activity;
  /** Runs the game's code, and gives nothing if that throws. */
  guard<T>(action: () => T): T | undefined;
}

const stepOf = (build: (run: Run) => MoveOrder) => ({ type: "step", build }) as Step;
const build = (step: Step, run: Run) => (step as Step & { build(run: Run): MoveOrder }).build(run);

/** The step that a game's function returned, if it did. */
function stepIn(result: unknown): Step | undefined {
  if (Array.isArray(result) && result.some(isStep)) throw new Error("a list of steps must be given to inTurn(...)");
  return isStep(result) ? (result as Step) : undefined;
}

/** Walks to within `reach` tiles of a creature, a tile or a named place. If it cannot, the behaviour ends. */
export const goNear = (target: Creature | { x: number; y: number } | string, reach = 1): Step =>
  stepOf(({ mind }) => {
    const { npc, zone } = mind;
    const spot = target instanceof Mover ? target : spotOf(target, zone);
    const walk = steps.goNear(npc, spot, checked(z.int().min(0), reach, "goNear's reach"), zone);
    return (done) => walk(() => (zone.space.terrain.isInReach(npc, spot, reach) ? done() : mind.finish()));
  });

function spotOf(target: { x: number; y: number } | string, { places, space: { terrain } }: AllServices) {
  const isTile = typeof target === "object" && target?.x >= 0 && target.y >= 0;
  const spot = isTile
    ? target.x < terrain.width &&
      target.y < terrain.height &&
      terrain.openNear({ x: Math.round(target.x), y: Math.round(target.y) })
    : places.get(looseKey(String(target)))?.middle();
  if (spot) return spot;
  const shown = target instanceof Actor ? "an actor" : JSON.stringify(target);
  throw new Error(`goNear: ${shown} is no creature, tile or place of this zone`);
}

export const pause = (duration: number): Step =>
  stepOf(({ mind }) => steps.pause(checked(seconds, duration, "pause's seconds") * 1000, mind.zone));

export const inTurn = (...all: Step[]): Step =>
  stepOf((run) => steps.inTurn(...checked(z.array(step).min(1), all, "inTurn").map((each) => build(each, run))));

/** Goes on to the next step after that many seconds, if this one is not done by then. */
export const withinTime = (duration: number, limited: Step): Step =>
  stepOf((run) => {
    const milliseconds = checked(seconds, duration, "withinTime's seconds") * 1000;
    return steps.withinTime(milliseconds, build(checked(step, limited, "withinTime"), run), run.mind.zone);
  });

/** Runs a command or a function. It lasts until the end of any walk that this starts, and of any step that it returns. */
export const perform = (action: string | StepAction): Step =>
  stepOf((run) => performing(checked(lineOrCallback, action, "perform") as typeof action, run));

const performing =
  (action: string | StepAction, run: Run): MoveOrder =>
  (done) => {
    const { mind, activity, guard } = run;
    const { npc, zone } = mind;
    /** The step that the action returned, until it begins. Nothing, if the action threw. */
    let orders: MoveOrder[] | undefined;
    let isStopped = false;
    const next = () => (orders?.length ? slot.runMoveOrder(orders.shift()) : done());
    const slot = new MoveOrderSlot(next);
    // It takes a tick, so that steps which return each other cannot stop the clock.
    const timer = zone.kernel.scheduler.after(TICK_MS, () => {
      mind.withoutDeciding(() => {
        activity.runMoveOrder = (order) => slot.runMoveOrder(order);
        orders = guard(() => {
          const step = stepIn(typeof action === "string" ? zone.run(npc, action) : action(npc, zone));
          return step ? [build(step, run)] : [];
        });
        activity.runMoveOrder = undefined;
      });
      if (isStopped) return;
      if (!orders) mind.finish();
      else if (!slot.isBusy) next();
    });
    return {
      stop() {
        isStopped = true;
        timer.cancel();
        slot.stop();
      },
    };
  };

const standStill = stepOf(() => () => ({ stop() {} }));

/** Something that NPCs may choose to do. Each does whatever scores highest. */
export function defineBehaviour(definition: BehaviourDefinition): Defined<"behaviour"> {
  checked(behaviourSchema, definition, `The behaviour "${definition?.name}"`);
  const { name, key, when, score, start, stop, cooldown = 1 } = definition;
  const [what, restKey] = [`the behaviour "${name}"`, `decision:${name}`];
  const call = <T>({ npc, zone }: Mind, action: (npc: Creature, zone: Zone) => T) =>
    zone.kernel.guard(npc, what, () => action(npc, zone));
  const appliesTo = (traits: object) => key === undefined || (Reflect.get(traits, key) ?? false) !== false;
  const pointsOf = (mind?: Mind) =>
    typeof score === "number" ? score : Math.min(1e6, Number(mind && call(mind, score))) || 0;
  const behaviour: Decision = {
    name,
    isCustom: true,
    appliesTo,
    condition: (mind) =>
      appliesTo(mind.npc.traits) &&
      (mind.decision?.name === name || mind.zone.kernel.now >= (mind.npc.sheet.cooldowns.get(restKey) ?? 0)) &&
      (!when || Boolean(call(mind, when))),
    scores: { base: pointsOf },
    start(mind) {
      const { kernel } = mind.zone;
      let hasStarted = false;
      const activity: Activity = {
        stop() {
          order.stop();
          mind.npc.sheet.cooldowns.set(restKey, kernel.now + Math.max(TICK_MS, cooldown * 1000));
          if (hasStarted && stop) call(mind, stop);
        },
      };
      const first = perform((npc, zone) => {
        hasStarted = true;
        return stepIn(start(npc, zone)) ?? standStill;
      });
      const run: Run = { mind, activity, guard: (action) => kernel.guard(mind.npc, what, action) };
      const order = build(first, run)(() => mind.finish());
      return activity;
    },
  };
  return { ...behaviour, dependsOn: key && [key], type: "behaviour" } as Defined<"behaviour">;
}

/** A line that players can type, and that scripts and decisions can have NPCs run. */
export function defineCommand(definition: CommandDefinition): Defined<"command"> {
  checked(commandSchema, definition, `The command "${definition?.name}"`);
  const { name, aliases = [], usage = name, run, ...flags } = definition;
  const command: commands.Command = {
    ...flags,
    words: [name, ...aliases],
    usage,
    run: (creature, text, zone) =>
      zone.kernel.guard(creature, `the command "${name}"`, () => {
        const outcome = run(creature, text, zone) as Outcome | undefined;
        if (outcome?.ok !== false) return DONE;
        checked(refusalSchema, outcome, "refuse(reason, message)");
        return refuse(outcome.reason, outcome.message);
      }) ?? refuse("busy", "That cannot be done now."),
  };
  return { ...command, type: "command" } as Defined<"command">;
}

function lifecycleOf({ name, install, save, restore }: FeatureDefinition, zone: AllServices): features.Lifecycle {
  const { kernel, whole } = zone;
  const call = <T>(action: (zone: Zone) => T) => {
    try {
      return action(whole());
    } catch (error) {
      const report = () => kernel.fail(zone, `the feature "${name}"`, error);
      // Nothing hears the events of a zone that is being restored.
      if (kernel.restoring) kernel.scheduler.after(0, report);
      else report();
      return undefined;
    }
  };
  let isOpen = false;
  const open = () => {
    if (!isOpen && install) call(install);
    isOpen = true;
  };
  return {
    open,
    save: () => call((zone) => JSON.stringify(checked(json, save?.(zone), "`save` must give plain JSON"))),
    restore(text?: string) {
      open();
      if (text !== undefined) call((zone) => restore?.(zone, JSON.parse(text)));
    },
  };
}

/** Keys, events, words, commands and behaviours that belong together, for the `features` of `loadContent`. */
export function defineFeature<Word extends AnyWord = never>(
  definition: FeatureDefinition & { words?: readonly Word[] },
): Defined<"feature"> & { readonly words?: readonly Word[] } {
  checked(featureSchema, definition, `The feature "${definition?.name}"`);
  const { needs = [], check } = definition;
  const checkNpcs: features.Feature["check"] = ({ content, npcFiles, report }) => {
    for (const [id, traits] of content.npcs) {
      const mistake = check?.(traits);
      if (mistake) report(npcFiles.get(id)!.at([mistake.key]), mistake.message);
    }
  };
  const install = (zone: AllServices) => lifecycleOf(definition, zone);
  return { ...definition, needs, check: checkNpcs, install, type: "feature" } as Defined<"feature">;
}
