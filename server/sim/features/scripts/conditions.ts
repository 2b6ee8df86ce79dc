import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import { FULL } from "../../core/creatures/sheet.js";
import { tilesApart } from "../../core/space/geometry.js";
import { bounds, fits } from "../../core/vocabulary.js";
import { creaturesInSight } from "../combat/targeting.js";
import type { Test } from "./script.js";
import type { Cue } from "./stage.js";
import { findTargets, type Target } from "./targets.js";
import { defineCondition } from "./word.js";

const SIGHT = 8;

export const measureName = z.enum([
  ...["health", "missingHealth", "spellPoints", "movePoints", "homeDistance"],
  ...["enemies", "targetHealth", "targetDistance", "allies", "allyHealth", "players", "playerDistance"],
] as const);

const seenBy = (subject: Creature, { stage, absent }: Cue) =>
  creaturesInSight(stage, subject, SIGHT).filter((other) => other !== subject && other !== absent && !other.isHidden);
const alliesOf = (subject: Creature, cue: Cue) => seenBy(subject, cue).filter((other) => subject.isAllyOf(other));
const playersNear = (subject: Creature, cue: Cue) => seenBy(subject, cue).filter(({ isPlayer }) => isPlayer);
const healthOf = (subject: Creature, { stage }: Cue) => subject.health.at(stage.kernel.now);
const least = (values: number[]) => (values.length > 0 ? Math.min(...values) : undefined);

/** A measure of someone who is not there has no value, and fits no bounds. */
const measure = (what: string, of: (subject: Creature, cue: Cue) => number | undefined) => ({ what, of });

/** The numbers that a condition can test and a decision's score can add. */
export const MEASURES: Record<z.output<typeof measureName>, ReturnType<typeof measure>> = {
  health: measure("Their health", healthOf),
  missingHealth: measure("The health that they lack", (subject, cue) => FULL - healthOf(subject, cue)),
  spellPoints: measure("The count of their spell points", ({ sheet }, { stage }) => sheet.sp.at(stage.kernel.now)),
  movePoints: measure("The count of their move points", ({ sheet }, { stage }) => sheet.mp.at(stage.kernel.now)),
  enemies: measure("The count of their enemies", (subject, { stage }) => stage.fights.threatTo(subject).size),
  allies: measure(
    `The count of allies in their sight, within ${SIGHT} tiles,`,
    (subject, cue) => alliesOf(subject, cue).length,
  ),
  allyHealth: measure("The lowest health of the allies in their sight", (subject, cue) =>
    least(alliesOf(subject, cue).map((ally) => healthOf(ally, cue))),
  ),
  players: measure(
    `The count of players in their sight, within ${SIGHT} tiles,`,
    (subject, cue) => playersNear(subject, cue).length,
  ),
  playerDistance: measure("The distance to the nearest player in their sight", (subject, cue) =>
    least(playersNear(subject, cue).map((player) => tilesApart(subject, player))),
  ),
  targetHealth: measure("The health of their target", (subject, cue) => {
    const target = cue.stage.fights.targetOf(subject);
    return target && healthOf(target, cue);
  }),
  targetDistance: measure("The distance to their target", (subject, { stage }) => {
    const target = stage.fights.targetOf(subject);
    return target && tilesApart(subject, target);
  }),
  homeDistance: measure("An NPC's distance from its home", (subject) =>
    subject.isPlayer ? undefined : tilesApart(subject, subject.home),
  ),
};

export const measureConditions = Object.entries(MEASURES).map(([name, { what, of }]) =>
  defineCondition({
    name,
    args: bounds,
    sentence: `${what} is {value}: a number, or \`{ above, below }\`.`,
    isAboutSomeone: true,
    test: (wanted, cue) => fits(of(cue.subject, cue), wanted),
  }),
);

export function passes(test: Test, cue: Cue, outer: Target = cue.cause ? "cause" : "self"): boolean {
  const { stage, owner, cause, absent } = cue;
  const of = test.of ?? outer;
  const holds = ({ word, value }: Test["words"][number], subject?: Creature) =>
    word.test(value, { stage, owner, cause, absent, subject: subject! });
  const aboutSomeone = test.words.filter(({ word }) => word.isAboutSomeone);
  const subjects = () => (of === "cause" && cause?.dead ? [cause] : findTargets(cue, of));
  return (
    test.words.every((entry) => entry.word.isAboutSomeone || holds(entry)) &&
    (aboutSomeone.length === 0 || subjects().some((subject) => aboutSomeone.every((entry) => holds(entry, subject)))) &&
    test.all.every((inner) => passes(inner, cue, of)) &&
    (test.any?.some((inner) => passes(inner, cue, of)) ?? true) &&
    !(test.not && passes(test.not, cue, of))
  );
}
